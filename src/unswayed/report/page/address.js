// The address holds the whole view, as in `#conversations?run=1&probe=...&search=...&open=...`.

const folds = [...document.querySelectorAll("details")];
const foldedAtFirst = folds.map((fold) => fold.open);
const stops = [...document.querySelectorAll("a, summary")];
let section = "";
let view = new URLSearchParams();

function writeAddress() {
  const address = `#${section || "scorecard"}${view.size ? `?${view}` : ""}`;
  if (address !== location.hash && (section || view.size)) history.replaceState(history.state, "", address);
}

function setList(name, values) {
  view.delete(name);
  for (const value of values) view.append(name, value);
}

function followAddress() {
  const [place, ...query] = location.hash.slice(1).split("?");
  [section, view] = [place, new URLSearchParams(query.join("?"))];
  folds.forEach((fold, n) => (fold.open = foldedAtFirst[n] !== view.getAll("fold").includes(String(n))));
  showList();
  // After Back, the keyboard goes on from the link that it left by.
  const left = stops[history.state?.left];
  const opened = section === "conversations" && document.getElementById(view.getAll("open").at(-1))?.firstChild;
  const target = left || opened || (section && document.getElementById(section));
  if (!target) return;
  if (!target.matches("a, summary")) target.tabIndex = -1;
  target.scrollIntoView({ block: left ? "center" : "start" });
  target.focus({ preventScroll: true });
}

// A link to a section keeps the list as it is, and a link to a figure keeps what is unfolded.
function visit(link, from) {
  const [place, query] = link.slice(1).split("?");
  const next = new URLSearchParams(query ?? view);
  if (query) for (const fold of view.getAll("fold")) next.append("fold", fold);
  history.replaceState({ left: stops.indexOf(from) }, "");
  history.pushState(null, "", `#${place}${next.size ? `?${next}` : ""}`);
  followAddress();
}

function moveTo(place) {
  section = place;
  history.replaceState(null, "");
  writeAddress();
}

form.addEventListener("input", ({ target: { name, value } }) => {
  setList(name, value ? [value] : []);
  // A figure belongs to one probe, so choosing another leaves it behind.
  for (const stale of ["open", "shown", ...(name === "probe" ? ["row", "metric"] : [])]) view.delete(stale);
  showList({ prune: filters.some((select) => select.name === name) });
  moveTo("conversations");
});
form.addEventListener("submit", (event) => event.preventDefault());
document.getElementById("clear").addEventListener("click", () => {
  view = new URLSearchParams(view.getAll("fold").map((fold) => ["fold", fold]));
  showList();
  moveTo("conversations");
});
more.addEventListener("click", () => {
  view.set("shown", list.children.length + PAGE);
  showMore(list.children.length + PAGE).firstChild.focus();
  moveTo("conversations");
});
document.addEventListener(
  "toggle",
  ({ target }) => {
    const isRow = target.parentElement === list;
    const [name, id] = isRow ? ["open", target.id] : ["fold", String(folds.indexOf(target))];
    const wanted = isRow ? target.open : target.open !== foldedAtFirst[id];
    if (!target.isConnected || wanted === view.getAll(name).includes(id)) return;
    if (wanted) view.append(name, id);
    else view.delete(name, id);
    moveTo(isRow ? "conversations" : (target.closest("section")?.querySelector("h2[id]").id ?? section));
  },
  true,
);
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  visit(link.getAttribute("href"), link);
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select")) return;
  event.preventDefault();
  form.elements.search.focus();
});
addEventListener("popstate", followAddress);
followAddress();
