// Searching what was said. A word matches from its start, and a number or a "phrase in quotes" only whole.

// These scripts put no spaces between words, so any place in them may be a word's edge.
const UNSPACED = "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const LETTER = `[[\\p{L}\\p{M}\\p{N}]--[${UNSPACED}]]`;

function patternOf(text, whole) {
  const body = text
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/\s+/g, "\\s+")
    .replace(/['’]/g, "['’]");
  const start = new RegExp(`^${LETTER}`, "v").test(text) ? `(?<!${LETTER})` : "";
  const end = (whole || /\d$/.test(text)) && new RegExp(`${LETTER}$`, "v").test(text) ? `(?!${LETTER})` : "";
  return start + body + end;
}

// An item's id and source match only the whole query: "12" is in most hashes.
function searchFor(query) {
  const terms = [...query.normalize().matchAll(/["“„«]([^"“”»]*)["“”»]?|\S+/g)]
    .map(([word, phrase]) => [(phrase ?? word).trim(), phrase !== undefined])
    .filter(([text]) => text);
  if (!terms.length) return null;
  const patterns = terms.map(([text, whole]) => new RegExp(patternOf(text, whole), "iv"));
  const named = query.trim().toLowerCase();
  return {
    finds: (text, ...names) => names.some((name) => name?.toLowerCase() === named) || patterns.every((each) => each.test(text)),
    any: new RegExp(`(${patterns.map((each) => each.source).join("|")})`, "iv"),
  };
}

const turnsOf = (one) => [...one.turns, ...one.asides.flatMap((aside) => aside.turns)];
const textsOf = (one) => [one.question, ...turnsOf(one).map((turn) => turn.text), one.failure].filter(Boolean);
const wordsOf = (one) => (one.words ??= textsOf(one).join("\0").normalize());

function marked(text, search) {
  if (!search) return [text];
  return text.normalize().split(search.any).map((part, n) => (n % 2 ? element("mark", "", part) : part));
}

// Where the words stand, if the question does not show them.
function excerpt(one, search) {
  if (!search || search.finds(one.question.normalize())) return null;
  const texts = wordsOf(one).split("\0").slice(1);
  const text = texts.find((each) => search.finds(each)) ?? texts.findLast((each) => search.any.test(each));
  const from = Math.max(0, (text?.search(search.any) ?? 0) - 25);
  return text && (from ? "…" : "") + text.slice(from, from + 200);
}
