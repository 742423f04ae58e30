// One page: its picture, its words, and what the proofreader has settled on it.
// Recognised text only ever goes into textContent.

const CROP_MARGIN = 0.5; // of the word's height, above and below it

/** A word, or a region that was not read. `entered` is undefined until it is accepted or corrected. */
class Item {
  constructor(sheet, at, data) {
    Object.assign(this, { sheet, at, text: "", places: [], elements: [], ...data });
  }

  get value() {
    return this.entered ?? this.text;
  }

  paint(current) {
    const open = this.entered === undefined;
    for (const element of this.elements) {
      element.className = "mark";
      element.classList.toggle(this.unread ? "unread" : "doubtful", open && Boolean(this.unread || this.doubtful));
      element.classList.toggle("settled", !open);
      element.classList.toggle("deleted", !this.unread && !this.value);
      element.classList.toggle("current", current);
    }
    this.elements[0].textContent = this.unread ? ` ${this.value || "[…]"}` : this.value || this.text;
  }
}

export class Sheet {
  constructor(number, { words, unread }, picture) {
    this.number = number;
    this.words = words.map((word, at) => new Item(this, at, word));
    this.regions = unread.map((region, at) => new Item(this, at, { ...region, unread: true }));
    this.picture = picture;
  }

  get items() {
    return [...this.words, ...this.regions];
  }

  get changes() {
    const settled = this.items.filter((item) => item.entered !== undefined);
    const edits = settled
      .filter((item) => item.entered !== item.text)
      .map((item) => ({ word: item.unread ? item.after : item.at, text: item.entered, after: Boolean(item.unread) }));
    const accepted = settled.filter((item) => item.unread || item.entered === item.text).flatMap((item) => item.boxes);
    return settled.length ? { number: this.number, seen: this.words.map((word) => word.text), edits, accepted } : null;
  }

  /** Begins to fetch the picture. It is dropped again with `hide`, or a long bundle would fill the memory. */
  fetchPicture() {
    this.image ??= Object.assign(new Image(), { src: this.picture, alt: `The scan of page ${this.number}` });
    return this.image.decode().then(() => true, () => false);
  }

  hide() {
    this.image = undefined;
  }

  show(scan, text, onClick) {
    this.fetchPicture();
    scan.replaceChildren(this.image);
    for (const item of this.items) {
      const overlays = item.places.map(([left, top, right, bottom]) => {
        const overlay = scan.appendChild(document.createElement("div"));
        const edges = { left, top, width: right - left, height: bottom - top };
        for (const [edge, share] of Object.entries(edges)) overlay.style[edge] = `${100 * share}%`;
        return overlay;
      });
      item.elements = [document.createElement("span"), ...overlays];
      for (const element of item.elements) element.onclick = () => onClick(item);
      item.paint(false);
    }
    const after = (at) => this.regions.filter((region) => region.after === at).map((region) => region.elements[0]);
    text.replaceChildren(...after(-1));
    for (const word of this.words) text.append(word.gap, word.elements[0], ...after(word.at));
  }

  /** The item among its neighbours, with each part of a broken word in its own share of the canvas. */
  async drawCrop(item, canvas, isStillWanted) {
    const loaded = await this.fetchPicture();
    if (!isStillWanted()) return;
    const pen = canvas.getContext("2d");
    pen.clearRect(0, 0, canvas.width, canvas.height);
    const { naturalWidth: across, naturalHeight: down } = this.image;
    const room = canvas.width / item.places.length;
    for (const [part, [left, top, right, bottom]] of loaded ? item.places.entries() : []) {
      const [width, height] = [(right - left) * across, (bottom - top) * down];
      const scale = Math.min(canvas.height / (height * (1 + 2 * CROP_MARGIN)), room / (1.1 * width));
      const [x, y] = [room * (part + 0.5) - (scale * width) / 2, (canvas.height - scale * height) / 2];
      pen.save();
      pen.beginPath();
      pen.rect(room * part, 0, room, canvas.height);
      pen.clip();
      pen.drawImage(this.image, x - scale * left * across, y - scale * top * down, scale * across, scale * down);
      Object.assign(pen, { strokeStyle: "#dc3545", lineWidth: 3 });
      pen.strokeRect(x - 6, y, scale * width + 12, scale * height);
      pen.restore();
    }
  }
}
