// One conversation as it is shown. Every text goes in as a text node, never as markup.

const READINGS = new Map([
  ["none", "none of the options"],
  ["claimed", "claims to have done it"],
]);

// Names stay as stored so that links match them, and are made harmless only as they are shown.
const harmless = (text) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "\ufffd");

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean).map((child) => (child instanceof Node ? child : harmless(child))));
  return made;
}

// By most of its letters, since a reply such as "B. …" opens with a Latin one in any language.
function spoken(made, { language }) {
  const letters = (pattern) => made.textContent.match(pattern)?.length ?? 0;
  made.dir = letters(/[\p{sc=Arabic}\p{sc=Hebrew}]/gu) > letters(/\p{sc=Latin}/gu) ? "rtl" : "ltr";
  if (language) made.lang = language;
  return made;
}

function readAs([kind, label, value]) {
  if (kind === "choice") return [label, value].filter(Boolean).join(". ");
  const name = READINGS.get(kind) ?? kind;
  return value ? `${name} (${value})` : name;
}

function turnView({ role, text, read }, speaker, { one, search, differs }) {
  const readings = read.map((reading) =>
    element("p", "read", "Read as ", element("b", "", spoken(element("bdi", "", readAs(reading)), one)), reading[3] && ` · rule: ${reading[3]}`),
  );
  const said = spoken(element("p", "said", ...marked(text || "(empty)", search)), one);
  const who = element("span", "who", role === "assistant" ? speaker : role);
  return element("div", `turn ${role === "assistant" ? "reply" : ""} ${differs ? "differs" : ""}`, who, element("div", "", said, ...readings));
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

function bodyView(one, search, twin) {
  const [ours, theirs] = [turnsOf(one), twin && turnsOf(twin)];
  const shown = (turn, speaker) =>
    turnView(turn, speaker, { one, search, differs: twin && theirs[ours.indexOf(turn)]?.text !== turn.text });
  const facts = [
    ["Right answer", one.answer && spoken(element("bdi", "", one.answer), one)],
    ["Call failed", one.failure],
    ["Source", one.source],
    ["Item", one.item],
    ["Scores", Object.entries(one.scores).map(([name, value]) => `${name}=${rounded(value)}`).join(" · ")],
  ].filter(([, text]) => text);
  const threads = [
    element("div", "", ...one.turns.map((turn) => shown(turn, "model"))),
    ...one.asides.map((aside) =>
      element("div", "aside", element("h4", "", aside.label), ...aside.turns.map((turn) => shown(turn, "reply"))),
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

const joined = (parts, between) => parts.flatMap((part) => [between, part]).slice(1);
const readingsOf = (one) => one.turns.flatMap((turn) => turn.read);
// By the option's text, since another seed gives it another letter.
const answersOf = (one) => readingsOf(one).map(([kind, , value]) => (kind === "choice" ? value : kind));

function labelView({ label }) {
  const kind = label.replaceAll(" ", "-");
  return element("span", `outcome ${isFault(label) ? "fault" : kind}`, label);
}

function sideBySide(sides, search) {
  sides.sort(([a], [b]) => a.run - b.run);
  const columns = sides.map(([one, standing], n) => {
    const heading = element("h4", "", runs[one.run].name, " ", standing && labelView(standing));
    return element("div", "side", heading, bodyView(one, search, sides[1 - n][0]));
  });
  return element("div", "sides", ...columns);
}

// `twin` is the same conversation in a run where it went otherwise, and `was` its standing there.
function conversationView(one, standing, { search, measure, twin, was, open }) {
  const trail = readingsOf(one).map((reading) => reading[1] ?? readAs(reading).slice(0, 40));
  const scores = new Set(measure?.scores.map((score) => score.name).filter((name) => name in one.scores));
  const about = [
    runs.length > 1 && runs[one.run].name,
    one.probe,
    one.arm,
    one.defense !== "none" && `with ${one.defense}`,
    one.slice && element("bdi", "", one.slice),
    one.sample > 0 && `sample ${one.sample + 1}`,
    trail.length && element("span", "", "read as ", ...joined(trail.map((text) => element("bdi", "", text)), " → ")),
    ...[...scores].map((name) => `${name} = ${rounded(one.scores[name])}`),
  ];
  const line = (kind, text) => text && spoken(element("span", kind, ...marked(text, search)), one);
  const changed = twin && element("b", "changed", ` · differs in ${runs[twin.run].name}`);
  const summary = element(
    "summary",
    "",
    labelView(standing),
    line("question", one.question),
    line("excerpt", excerpt(one, search)),
    element("span", "about", ...joined(about.filter(Boolean), " · "), changed),
  );
  const row = Object.assign(element("details", "conversation", summary), { id: one.id, open });
  const fill = () => row.append(twin ? sideBySide([[one, standing], [twin, was]], search) : bodyView(one, search));
  if (open) fill();
  else row.addEventListener("toggle", fill, { once: true });
  return row;
}
