// The proofreading station: one doubt after another, the least certain first.
import { Sheet } from "./sheet.js";

const address = `api/legalocr/documents/${document.body.dataset.document}`;
const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((element) => [element.id, element]));
const WAIT_FOR_BOXES = 5000; // milliseconds

let overview, shown, current;
let position = 0; // among overview.doubts
let unsaved = false;
let sheets = new Map(); // promises, by page number
let steps = Promise.resolve();

/** One step at a time, and no typing during it: a quick Enter must not land on a word that is not shown yet. */
function step(work) {
  ui.entry.readOnly = true;
  steps = steps
    .then(work)
    .catch((error) => say("danger", `${error.message} Nothing that you entered is lost while this page stays open.`))
    .finally(() => (ui.entry.readOnly = false));
}

async function call(path, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": document.body.dataset.csrf };
  const response = await fetch(`${address}/${path}`, body && { method: "POST", headers, body: JSON.stringify(body) });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.detail ?? `Paperless answered ${response.status}.`);
  return answer;
}

function say(kind, textContent) {
  const className = `alert alert-${kind} py-1 mb-2`;
  ui.messages.append(Object.assign(document.createElement("div"), { className, textContent }));
}

function sheet(number) {
  if (!sheets.has(number)) {
    const loading = call(`pages/${number}`).then((data) => new Sheet(number, data, `${address}/pages/${number}.jpg`));
    loading.catch(() => sheets.delete(number));
    sheets.set(number, loading);
  }
  return sheets.get(number);
}

async function show(number) {
  const wanted = await sheet(number);
  if (wanted === shown) return;
  shown?.hide();
  shown = wanted;
  shown.show(ui.scan, ui.text, (item) => step(() => (keepTyping(), select(item))));
  ui.number.value = number;
}

function select(item) {
  current?.paint(false);
  current = item;
  ui.station.hidden = !item;
  if (!item) return;
  item.paint(true);
  const about = item.doubtful ? `${Math.floor(100 * item.confidence)}% sure` : "";
  ui.prompt.textContent = `Page ${shown.number}. ${item.unread ? "Not read: type it, or press Enter to leave it out" : about}`;
  ui.entry.value = item.value;
  ui.entry.focus();
  ui.entry.select();
  shown.drawCrop(item, ui.crop, () => item === current && item.sheet === shown).then(() => {
    if (item === current) for (const element of item.elements.slice(0, 2)) element.scrollIntoView({ block: "center" });
  });
}

async function doubt(at) {
  const [number, index, unread] = overview.doubts[at];
  return (await sheet(number))[unread ? "regions" : "words"][index];
}

/** To the first doubt that is still open, from `start` on and round again. */
async function goTo(start, direction = 1) {
  const count = overview.doubts.length;
  for (let passed = 0; passed < count; passed++) {
    position = (((start + passed * direction) % count) + count) % count;
    const item = await doubt(position);
    if (item && item.entered === undefined) {
      await show(item.sheet.number);
      select(item);
      ui.status.textContent = `Doubt ${position + 1} of ${count}`;
      doubt((position + 1) % count).then((next) => next?.sheet.fetchPicture(), () => {});
      return true;
    }
  }
  await show(Math.min(shown?.number ?? 1, overview.pages));
  select(undefined);
  ui.status.textContent = overview.boxes ? "No doubts left" : "";
  return false;
}

function settle(text) {
  current.entered = text;
  current.paint(true);
  unsaved = true;
  ui.save.disabled = false;
}

function keepTyping() {
  const typed = ui.entry.value.trim();
  if (current && typed !== current.value) settle(typed);
}

async function save(finished) {
  keepTyping();
  const pages = (await Promise.all(sheets.values())).map((each) => each.changes).filter(Boolean);
  const answer = await call("proofreading", { version: overview.version, pages, finished });
  await open(answer);
  for (const { page, yours, theirs } of answer.conflicts) {
    const now = theirs ? `changed that word to “${theirs}”` : "removed that word";
    say("warning", `Page ${page}: “${yours}” was not saved, because someone else has ${now}.`);
  }
  say("success", answer.finished ? "Saved. The document is finished, and has left the queue." : "Saved.");
}

async function open(fresh) {
  [overview, sheets, unsaved, current] = [fresh, new Map(), false, undefined];
  ui.save.disabled = true;
  ui.title.textContent = overview.title;
  ui.pages.textContent = `of ${overview.pages}`;
  ui.number.max = overview.pages;
  ui.messages.replaceChildren();
  for (const warning of overview.finished ? [] : overview.warnings) say("warning", warning);
  if (overview.coming) {
    say("info", "The words are being found on the scan. Meanwhile you can click any word of the text.");
    setTimeout(awaitBoxes, WAIT_FOR_BOXES);
  }
  await goTo(0);
}

async function awaitBoxes() {
  const fresh = await call("proofreading");
  if (!fresh.boxes || unsaved || current) setTimeout(awaitBoxes, WAIT_FOR_BOXES);
  else step(() => open(fresh));
}

const keys = {
  async Enter() {
    settle(ui.entry.value.trim());
    const wasADoubt = current.doubtful || current.unread;
    if (!(await goTo(position)) && wasADoubt) await save(false);
  },
  Tab(event) {
    keepTyping();
    return event.shiftKey ? goBack() : goTo(position + 1);
  },
  Escape() {
    current.entered = undefined;
    select(current);
  },
};

/** To the doubt before, settled or not, so that a slip can be undone. */
async function goBack() {
  if (!overview.doubts.length) return;
  const item = await doubt((position = Math.max(0, position - 1)));
  await show(item.sheet.number);
  select(item);
  ui.status.textContent = `Doubt ${position + 1} of ${overview.doubts.length}`;
}

ui.entry.addEventListener("keydown", (event) => {
  if (!(event.key in keys) || event.isComposing) return;
  event.preventDefault();
  if (!ui.entry.readOnly) step(() => keys[event.key](event));
});
ui.entry.addEventListener("input", () => (ui.save.disabled = false));
document.addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  ui.save.click();
});
ui.save.addEventListener("click", () => step(() => save(false)));
ui.finish.addEventListener("click", () => step(() => save(true)));
ui.number.addEventListener("change", () => {
  if (ui.number.value && ui.number.reportValidity()) step(() => (keepTyping(), select(undefined), show(Number(ui.number.value))));
});
addEventListener("beforeunload", (event) => {
  keepTyping();
  if (unsaved) event.preventDefault();
});

step(async () => open(await call("proofreading")));
