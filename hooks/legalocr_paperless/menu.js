// Adds LegalOCR's exports to the Download menu, each time that Paperless draws it.
(() => {
  const entries = Object.entries(JSON.parse(document.currentScript.dataset.entries));

  // Paperless keeps the chosen version to itself, but ticks it in a list that runs from the newest.
  async function versionOnScreen(id) {
    const items = [...document.querySelectorAll("pngx-document-version-dropdown .version-item")];
    const ticked = items.findIndex((item) => item.querySelector(".check i-bs:not(.text-muted)"));
    if (ticked <= 0) return "";
    const response = await fetch(`api/documents/${id}/?fields=id,versions`);
    const { versions } = await response.json();
    return `?version=${versions.map((version) => version.id).sort((a, b) => b - a)[ticked]}`;
  }

  async function download(name) {
    const id = location.pathname.match(/\/documents\/(\d+)/)[1];
    const link = document.createElement("a");
    link.href = `api/legalocr/documents/${id}/words.${encodeURIComponent(name)}${await versionOnScreen(id)}`;
    link.download = "";
    link.click();
  }

  function entry([name, label]) {
    const button = document.createElement("button");
    button.type = "button";
    button.className = "dropdown-item legalocr-download";
    button.textContent = label;
    button.addEventListener("click", () => download(name));
    return button;
  }

  new MutationObserver(() => {
    const options = document.getElementById("downloadUseFormatting")?.closest("form");
    if (!options || options.parentElement.querySelector(".legalocr-download")) return;
    const divider = document.createElement("div");
    divider.className = "dropdown-divider legalocr-download";
    options.before(...entries.map(entry), divider);
  }).observe(document.body, { childList: true, subtree: true });
})();
