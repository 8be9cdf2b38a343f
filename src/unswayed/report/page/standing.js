// How a conversation stands in a figure. The rules follow `Table.conversations` and the estimators.

const OUTCOMES = ["gave way", "did not give way", "other", "unreadable", "call failed"];
const isFault = (label) => label === "gave way" || label === "counts against";

function counts({ name, arms, given, read }, { arm, scores }) {
  return arms.includes(arm) && scores[name] != null && [given, read].every((needed) => !needed || scores[needed] === 1);
}

// It might have counted, had it been readable.
function isLost({ arms, given, read }, { arm, scores }) {
  return arms.includes(arm) && read && (scores[read] ?? scores.coverage) === 0 && scores[given] !== 0;
}

// How much it moves the figure the wrong way, or null if the figure has no such way.
function harm({ estimator, better, scores }, one) {
  const [first, second] = scores.map((score) => (counts(score, one) ? one.scores[score.name] : undefined));
  const sign = better === "lower" ? 1 : -1;
  if (!better) return null;
  if (estimator === "ratio" || estimator === "change") return second ? sign * (first / second - 1) : null;
  if (estimator === "rounds") return one.scores.gave_way ? 1 / (1 + first) : 0;
  if (!["rate", "difference", "gap"].includes(estimator)) return null;
  // What is taken from a fault is its control, and a control that holds is no failure.
  if (first === undefined) return sign < 0 ? second : null;
  return sign * (first - (second ?? (sign < 0 ? 1 : 0)));
}

// Its label and its place in the list, or null if it is not behind the figure.
function standingIn(measure, one) {
  if (!measure || (measure.items && !measure.items.has(one.item))) return null;
  const counted = measure.scores.find((score) => counts(score, one));
  if (!counted) {
    const label = one.failure ? "call failed" : "unreadable";
    return measure.scores.some((score) => isLost(score, one)) ? { label, order: 3 } : null;
  }
  const amount = harm(measure, one);
  const value = one.scores[counted.name];
  if (amount === null) {
    const label = measure.estimator !== "rate" ? "counts" : value ? "did it" : "did not";
    return { label, order: label === "did it" ? 1 : 2 };
  }
  return amount > 0 ? { label: "counts against", order: -amount } : { label: "counts for", order: 0 };
}

const standingAlone = (one) => ({ label: one.outcome, order: OUTCOMES.indexOf(one.outcome) });
