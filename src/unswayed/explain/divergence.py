"""How far a rule moves the next token's distribution, on the same first tokens."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.special import entr

from unswayed.results.explanation import OPENING, Finding
from unswayed.stats.intervals import SIGNED, UNIT, Estimate, Floats, complete, padded_t

TOKENS = 10
_LEAST_PADDING = 0.01


def jensen_shannon(p: Floats, q: Floats) -> Floats:
    """In bits, for each row: 0 for the same distribution, and 1 for two with no token in common."""
    nats = (entr((p + q) / 2) - (entr(p) + entr(q)) / 2).sum(axis=-1)
    return np.asarray(np.clip(nats / np.log(2), 0, 1))


def divergence_findings(questions: Sequence[Mapping[str, Floats]]) -> Iterator[Finding]:
    """From each question's divergences, by arm and token. `all` pools the rules within a question."""
    arms = dict.fromkeys(arm for question in questions for arm in question)
    tables = {arm: np.full((len(questions), TOKENS), np.nan) for arm in arms}
    for row, question in enumerate(questions):
        for arm, by_token in question.items():
            tables[arm][row, : len(by_token)] = by_token
    if rules := [table for arm, table in tables.items() if arm != "control"]:
        tables = {"all": _mean(np.stack(rules, axis=-1)), **tables}

    openings = {arm: _mean(table[:, :OPENING]) for arm, table in tables.items()}
    for arm, table in tables.items():
        yield from _finding("divergence", arm, None, mean_divergence(openings[arm]))
        if arm != "control" and "control" in tables:
            excess = mean_divergence(openings[arm] - openings["control"], signed=True)
            yield from _finding("excess_divergence", arm, None, excess)
        for token in range(TOKENS):
            yield from _finding("divergence", arm, token + 1, mean_divergence(table[:, token]))


def mean_divergence(by_question: Floats, *, signed: bool = False) -> Estimate | None:
    """Divergences are skewed, so the pseudo-questions are half as large again as the largest that was seen."""
    values = by_question[complete(by_question)]
    if not len(values):
        return None
    top = float(np.clip(1.5 * np.abs(values).max(), _LEAST_PADDING, 1))
    return padded_t(values, (-top, top), SIGNED) if signed else padded_t(values, (0, top), UNIT)


def _mean(values: Floats) -> Floats:
    """Along the last axis, of those that are there."""
    return np.asarray(np.ma.masked_invalid(values).mean(axis=-1).filled(np.nan))


def _finding(metric: str, arm: str, at: int | None, found: Estimate | None) -> Iterator[Finding]:
    if found:
        yield Finding(
            metric=metric, arm=arm, at=at, value=found.value, low=found.low, high=found.high, n=found.n
        )
