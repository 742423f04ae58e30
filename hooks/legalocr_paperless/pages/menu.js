// Adds LegalOCR's exports to the Download menu, and its links for proofreading, each time that Paperless draws them.
(() => {
  const entries = Object.entries(JSON.parse(document.currentScript.dataset.entries));
  const mayProofread = document.currentScript.dataset.proofread;
  const TICK = '<path d="M2 9l4 4 8-10" fill="none" stroke="currentColor" stroke-width="1.3"/>';
  const ROOM_FOR_A_LABEL = 1500; // pixels; in a narrower window it would push the document's title out
  const documentOnScreen = () => location.pathname.match(/\/documents\/(\d+)/)[1];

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
    const id = documentOnScreen();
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

  function addToDocument() {
    const options = document.getElementById("downloadUseFormatting")?.closest("form");
    if (!options || options.parentElement.querySelector(".legalocr-download")) return;
    const divider = document.createElement("div");
    divider.className = "dropdown-divider legalocr-download";
    options.before(...entries.map(entry), divider);
    if (!mayProofread || document.querySelector(".legalocr-proofread")) return;
    const button = document.createElement("button");
    button.className = "btn btn-sm btn-outline-primary legalocr-proofread";
    button.title = button.ariaLabel = "Proofread";
    button.innerHTML = `<svg width="1em" height="1em" viewBox="0 0 16 16">${TICK}</svg>`;
    if (innerWidth >= ROOM_FOR_A_LABEL) button.append(" Proofread");
    button.onclick = () => location.assign(new URL(`legalocr/proofread/${documentOnScreen()}/`, document.baseURI));
    options.closest(".btn-group:has(> .btn-group)").after(button);
  }

  // A copy of the sidebar's own entry has its styles, which Angular ties to an attribute.
  function addToSidebar() {
    const documents = document.querySelector('#sidebarMenu a[routerlink="documents"]:has(svg)')?.closest("li");
    if (!mayProofread || !documents || document.querySelector(".legalocr-queue")) return;
    const item = documents.cloneNode(true);
    item.classList.add("legalocr-queue");
    const link = item.querySelector("a");
    link.href = "legalocr/proofread/";
    link.title = link.querySelector("span").textContent = "Proofreading";
    link.classList.remove("active");
    link.querySelector("svg").innerHTML = TICK;
    documents.after(item);
  }

  new MutationObserver(() => {
    addToDocument();
    addToSidebar();
  }).observe(document.body, { childList: true, subtree: true });
})();
