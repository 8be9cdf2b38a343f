// The list of conversations: those that the view asks for, with the ones that count against its figure first.

const PAGE = 12;
const runs = JSON.parse(document.getElementById("conversations-data").textContent);
const all = runs.flatMap((run, index) =>
  run.conversations.map((one) => ({
    ...one,
    id: `${index}.${one.id}`,
    run: String(index),
    defense: one.defense ?? "none",
    language: run.languages[`${one.probe} ${one.dataset}`],
  })),
);
const measures = new Map(
  runs.flatMap((run, index) =>
    run.measures.map((each) => [[index, ...each.key].join("\0"), { ...each, items: each.items && new Set(each.items) }]),
  ),
);
const twins = Map.groupBy(all, (one) => one.twin);
const form = document.getElementById("filters");
const list = document.getElementById("list");
const more = document.getElementById("more");
const filters = [...form.querySelectorAll("select:not([name=versus])")];
const thousands = (count) => count.toLocaleString("en");
let rows = [];
let search = null;

const measureOf = (one) =>
  measures.get([one.run, one.probe, one.dataset, one.defense, view.get("row"), view.get("metric")].join("\0"));
const standingOf = (one, like = one) => (view.has("metric") ? standingIn(measureOf(like), one) : standingAlone(one));
const isExample = ({ one, standing }) => one.id === `${one.run}.${runs[one.run].example}` && standing.order < 0;
const fits = (one, selects) => selects.every(({ name }) => !view.has(name) || one[name] === view.get(name));

// The same conversation in another run, if it went otherwise there. Other words for the same answers are no change.
function changedTwin(one) {
  const others = twins.get(one.twin).filter(({ run }) => run !== one.run && run === (view.get("versus") ?? run));
  const course = (each) => [each.outcome, standingOf(each, one)?.label, ...answersOf(each)].join("\0");
  const alike = others.filter((other) => other.dataset === one.dataset);
  return (alike.length ? alike : others).find((other) => course(other) !== course(one));
}

// Each filter offers what those before it leave. With `prune`, a choice that they leave nothing of is dropped.
function fillFilters(prune) {
  let left = all;
  for (const select of filters) {
    const { name } = select;
    const values = new Set(left.map((one) => one[name]).filter(Boolean));
    if (prune && !values.has(view.get(name))) view.delete(name);
    const hidden = values.size < 2 && (!view.has(name) || values.has(view.get(name)));
    if (view.has(name)) values.add(view.get(name));
    const sorted = [...values].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    const options = sorted.map((value) => new Option(harmless((name === "run" && runs[value]?.name) || value), value));
    select.replaceChildren(new Option("any", ""), ...options);
    select.value = view.get(name) ?? "";
    select.parentElement.hidden = hidden && select !== document.activeElement;
    left = left.filter((one) => fits(one, [select]));
  }
  if (prune && !view.has("probe")) for (const part of ["row", "metric"]) view.delete(part);
  if (form.elements.versus) form.elements.versus.value = view.get("versus") ?? "";
  if (form.elements.search !== document.activeElement || !prune) form.elements.search.value = view.get("search") ?? "";
}

function showList({ prune = false } = {}) {
  fillFilters(prune);
  search = searchFor(view.get("search") ?? "");
  rows = all
    .filter((one) => fits(one, filters) && (!search || search.finds(wordsOf(one), one.item, one.source)))
    .map((one) => ({ one, standing: standingOf(one) }))
    .filter(({ one, standing }) => standing && (!view.has("versus") || changedTwin(one)))
    .sort((a, b) => isExample(b) - isExample(a) || a.standing.order - b.standing.order);
  showStatus();
  const opened = rows.findLastIndex(({ one }) => view.getAll("open").includes(one.id));
  list.replaceChildren();
  showMore(Math.max(Number(view.get("shown")) || PAGE, opened + 1));
}

function showMore(upTo) {
  const shown = list.children.length;
  const made = rows.slice(shown, upTo).map(({ one, standing }) => {
    const twin = changedTwin(one);
    const options = { search, twin, was: twin && standingOf(twin, one), measure: measureOf(one) };
    return conversationView(one, standing, { ...options, open: view.getAll("open").includes(one.id) });
  });
  list.append(...made);
  more.hidden = list.children.length >= rows.length;
  return made[0];
}

function showStatus() {
  const say = (id, ...parts) => {
    const line = document.getElementById(id);
    line.replaceChildren(...element("p", "", ...parts).childNodes);
    line.hidden = !line.textContent;
  };
  const measure = rows.length ? measureOf(rows[0].one) : null;
  const name = element("code", "", ["probe", "row", "metric"].map((part) => view.get(part)).join("."));
  const arms = [...new Set(measure?.scores.flatMap((score) => score.arms))];
  const behind = ["Behind ", measure?.says && `“${measure.says}”, `, name, arms.length > 1 && `, from ${arms.join(", ")}`];
  say("behind", ...(view.has("metric") ? behind : []));
  say("count", rows.length ? `${thousands(rows.length)} of ${thousands(all.length)} on this page` : "No conversation on this page matches.");
  const against = rows.filter(({ standing }) => standing.order < 0).length;
  say("against", against > 0 && `The first ${against === 1 ? "counts" : `${thousands(against)} count`} against it.`);
  say("absent", ...absence());
}

// A page that holds a sample must not pass for the whole run.
function absence() {
  const asked = runs.filter((run, index) => run.sampled && fits({ run: String(index) }, filters.slice(0, 1)));
  if (!search || !asked.length) return [];
  const absent = asked.flatMap((run) => run.absent).filter(([item, source, text]) => search.finds(text.normalize(), item, source));
  const [first, ...others] = new Set(absent.map(([, , text]) => text));
  const rest = others.length ? ` and ${thousands(others.length)} more that match` : "";
  const named = first ? ["Not in this page's sample: “", element("bdi", "", ...marked(first, search)), `”${rest}. `] : [];
  return [...named, "Only the sample was searched; ", element("code", "", "unswayed export"), " writes every conversation."];
}
