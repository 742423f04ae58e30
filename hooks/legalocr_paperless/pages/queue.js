// The documents that carry the review tag, oldest first. Paperless's own API decides who sees which.
const { tag } = document.body.dataset;
const [status, queue, more] = ["status", "queue", "more"].map((id) => document.getElementById(id));
let page = 0;

function entry({ id, title, page_count: pages, added, notes }) {
  const link = Object.assign(document.createElement("a"), {
    href: `legalocr/proofread/${id}/`,
    className: "list-group-item list-group-item-action",
  });
  const toCheck = notes.map(({ note }) => note.match(/^To check\n\n(.+?)\n\n/s)?.[1] ?? "").join("");
  const size = pages ? `${pages} page${pages > 1 ? "s" : ""}, ` : "";
  for (const [className, textContent] of [
    ["float-end small text-muted", `${size}added ${new Date(added).toLocaleDateString()}`],
    ["fw-bold", title],
    ["small text-muted", toCheck],
  ]) {
    link.append(Object.assign(document.createElement("div"), { className, textContent }));
  }
  return link;
}

async function load() {
  const query = { tags__name__iexact: tag, ordering: "added", page: ++page, page_size: 50 };
  const response = await fetch(`api/documents/?${new URLSearchParams(query)}&fields=id,title,page_count,added,notes`);
  const { count, next, results = [], detail } = await response.json();
  status.textContent = detail ?? `${count || "No"} document${count === 1 ? " is" : "s are"} tagged “${tag}”.`;
  queue.append(...results.map(entry));
  more.hidden = !next;
}

more.addEventListener("click", load);
load();
