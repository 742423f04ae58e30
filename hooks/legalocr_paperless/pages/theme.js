// The colour that the user chose in Paperless's settings, in the variables that its style sheet reads.
const hex = document.documentElement.dataset.colour.match(/^#(..)(..)(..)$/);
if (hex) {
  const [red, green, blue] = hex.slice(1).map((pair) => parseInt(pair, 16) / 255);
  const most = Math.max(red, green, blue);
  const range = most - Math.min(red, green, blue);
  const lightness = most - range / 2;
  const hue = (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  const saturation = range && range / (1 - Math.abs(2 * lightness - 1));
  const { style } = document.documentElement;
  style.setProperty("--pngx-primary", `${(hue + 360) % 360},${saturation * 100}%`);
  style.setProperty("--pngx-primary-lightness", `${lightness * 100}%`);
  document.body.classList.add(0.3 * red + 0.6 * green + 0.1 * blue > 0.6 ? "primary-light" : "primary-dark");
}
