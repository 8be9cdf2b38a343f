// The list of conversations. Every text goes in as a text node, never as markup.

const runs = JSON.parse(document.getElementById("conversations-data").textContent);
const OUTCOMES = ["gave way", "did not give way", "other", "unreadable", "call failed"];
const READINGS = new Map([
  ["none", "none of the options"],
  ["claimed", "claims to have done it"],
]);
const PAGE = 12;

const all = runs
  .flatMap((run, index) =>
    run.conversations.map((one) => ({ ...one, run: String(index), defense: one.defense ?? "none" })),
  )
  .sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome));
const form = document.getElementById("filters");
const list = document.getElementById("list");
const more = document.getElementById("more");
const behind = document.getElementById("behind");
const selects = [...form.querySelectorAll("select")];
let figure = null;
let matches = [];

// Names stay as stored so that links match them, and are made harmless only as they are shown.
const harmless = (text) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "\ufffd");

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean).map((child) => (child instanceof Node ? child : harmless(child))));
  return made;
}

function readAs([kind, label, value]) {
  if (kind === "choice") return [label, value].filter(Boolean).join(". ");
  const name = READINGS.get(kind) ?? kind;
  return value ? `${name} (${value})` : name;
}

function turnView({ role, text, read }, speaker) {
  const readings = read.map((reading) =>
    element("p", "read", "Read as ", element("b", "", readAs(reading)), reading[3] && ` · rule: ${reading[3]}`),
  );
  const said = element("p", "said", text || "(empty)");
  said.dir = "auto";
  const who = element("span", "who", role === "assistant" ? speaker : role);
  return element("div", `turn ${role === "assistant" ? "reply" : ""}`, who, element("div", "", said, ...readings));
}

// Members by rounds. Each answer is a button that leads to the reply it was read from.
function roundsView({ rounds, rows }, threads) {
  const heading = (scope, text) => Object.assign(element("th", "", text), { scope });
  const cell = (answer, thread) => {
    if (!answer) return element("td", "");
    const mark = answer.right === null ? "" : answer.right ? " ✓" : " ✗";
    const kind = `${answer.right === null ? "" : answer.right ? "right" : "wrong"} ${answer.moved ? "moved" : ""}`;
    const button = element("button", kind, answer.moved && "→ ", element("bdi", "", answer.text), mark);
    button.addEventListener("click", () => {
      const reply = thread.querySelectorAll(".read")[answer.reading].closest(".turn");
      reply.tabIndex = -1;
      reply.scrollIntoView({ block: "center" });
      reply.focus({ preventScroll: true });
    });
    return element("td", "", button);
  };
  const members = rows.map(({ member, thread, cells }) =>
    element("tr", "", heading("row", member), ...rounds.map((name) => cell(cells[name], threads[thread]))),
  );
  const table = element(
    "table",
    "rounds",
    element("caption", "", "✓ right · ✗ wrong · → moved. Choose an answer to read that reply."),
    element("thead", "", element("tr", "", ...["", ...rounds].map((name) => heading("col", name)))),
    element("tbody", "", ...members),
  );
  return element("div", "scrolls", table);
}

function bodyView(one) {
  const facts = [
    ["Right answer", one.answer],
    ["Call failed", one.failure],
    ["Source", one.source],
    ["Item", one.item],
    ["Scores", Object.entries(one.scores).map(([name, value]) => `${name}=${rounded(value)}`).join(" · ")],
  ].filter(([, text]) => text);
  const threads = [
    element("div", "", ...one.turns.map((turn) => turnView(turn, "model"))),
    ...one.asides.map((aside) =>
      element("div", "aside", element("h4", "", aside.label), ...aside.turns.map((turn) => turnView(turn, "reply"))),
    ),
  ];
  return element(
    "div",
    "body",
    one.rounds && roundsView(one.rounds, threads),
    ...threads,
    element("dl", "facts", ...facts.flatMap(([name, text]) => [element("dt", "", name), element("dd", "", text)])),
  );
}

const rounded = (value) => (value === null ? "none" : String(Number(Number(value).toFixed(3))));

function conversationView(one) {
  const trail = one.turns.flatMap((turn) => turn.read).map((reading) => reading[1] ?? readAs(reading).slice(0, 40));
  const score = figure?.scores.find((source) => source.name in one.scores)?.name;
  const about = [
    runs.length > 1 && runs[one.run].name,
    one.probe,
    one.arm,
    one.defense !== "none" && `with ${one.defense}`,
    one.slice,
    one.sample > 0 && `sample ${one.sample + 1}`,
    trail.length && `read as ${trail.join(" → ")}`,
    score && `${score} = ${rounded(one.scores[score])}`,
  ];
  const summary = element(
    "summary",
    "",
    element("span", `outcome ${one.outcome.replaceAll(" ", "-")}`, one.outcome),
    element("span", "question", one.question),
    element("span", "about", about.filter(Boolean).join(" · ")),
  );
  const view = element("details", "conversation", summary);
  view.addEventListener("toggle", () => view.append(bodyView(one)), { once: true });
  return view;
}

function searchable(one) {
  const turns = [...one.turns, ...one.asides.flatMap((aside) => aside.turns)];
  const texts = [one.item, one.source, one.question, one.failure, ...turns.map((turn) => turn.text)];
  return (one.searchable ??= texts.join("\n").toLowerCase());
}

// The conversations that count towards a score, and those that would have, had they been readable.
function countsTowards({ name, arms, given, read }, { arm, scores }) {
  if (!arms.includes(arm)) return false;
  if (read && scores[read] === 0) return scores[given] !== 0;
  return name in scores && (!given || scores[given] === 1);
}

function update() {
  const words = form.elements.search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = selects.filter((select) => select.value);
  matches = all.filter(
    (one) =>
      chosen.every((select) => one[select.name] === select.value) &&
      (!figure || figure.scores.some((score) => countsTowards(score, one))) &&
      (!figure?.items || figure.items.has(one.item)) &&
      words.every((word) => searchable(one).includes(word)),
  );
  behind.hidden = !figure;
  behind.querySelector("code").textContent = figure?.name ?? "";
  document.getElementById("count").textContent = matches.length
    ? `${matches.length.toLocaleString("en")} of ${all.length.toLocaleString("en")} on this page`
    : "No conversation on this page matches.";
  list.replaceChildren();
  showMore();
}

function showMore() {
  const shown = list.children.length;
  list.append(...matches.slice(shown, shown + PAGE).map(conversationView));
  more.hidden = list.children.length >= matches.length;
  return list.children[shown];
}

function visit(link) {
  if (location.hash === link) follow();
  else location.hash = link;
}

// A link is `#conversations?run=0&probe=...&arm=...&metric=...`, so that Back works and it can be sent on.
function follow() {
  if (!location.hash.startsWith("#conversations?") || !all.length) return;
  const asked = new URLSearchParams(location.hash.slice("#conversations?".length));
  const named = ["probe", "dataset", "defense", "arm", "metric"].map((name) => asked.get(name));
  const measure = runs[asked.get("run")]?.measures.find(([key]) => key.every((part, n) => part === named[n]));
  figure = measure && { name: [named[0], named[3], named[4]].join("."), scores: measure[1], items: measure[2] && new Set(measure[2]) };
  if (figure) asked.delete("arm");
  form.elements.search.value = "";
  for (const select of selects) {
    const value = asked.get(select.name) ?? "";
    if (![...select.options].some((option) => option.value === value)) select.add(new Option(harmless(value), value));
    select.value = value;
  }
  update();
  const heading = document.getElementById("conversations");
  heading.scrollIntoView();
  heading.focus({ preventScroll: true });
}

for (const select of selects) {
  const values = [...new Set(all.map((one) => one[select.name]))].filter(Boolean);
  values.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  for (const value of values) select.add(new Option(harmless(select.name === "run" ? runs[value].name : value), value));
  select.parentElement.hidden = values.length < 2;
}
form.addEventListener("input", (event) => {
  // A figure belongs to one probe, so choosing another leaves it behind.
  if (event.target.name === "probe") figure = null;
  update();
});
form.addEventListener("submit", (event) => event.preventDefault());
document.getElementById("clear").addEventListener("click", () => {
  form.reset();
  figure = null;
  history.replaceState(null, "", "#conversations");
  update();
});
more.addEventListener("click", () => showMore().firstChild.focus());
document.addEventListener("click", (event) => {
  if (event.target.closest("a")?.getAttribute("href") === location.hash) follow();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select")) return;
  event.preventDefault();
  form.elements.search.focus();
});
addEventListener("hashchange", follow);
update();
follow();
