"""Has a run got worse than a stored one?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtri

from unswayed.probes.measures import GAVE_WAY, Measure, Score
from unswayed.probes.scorecard import Line
from unswayed.results.metrics import ROUNDING, Figures, estimator_of
from unswayed.results.pairing import ALPHA, Pair, corrected, meaning, significant
from unswayed.results.summary import Difference
from unswayed.results.table import Table
from unswayed.results.verdict import Status, Verdict, WorseItem, more_items, why_not_valid
from unswayed.results.wording import counted, figure, interval, place
from unswayed.stats.intervals import Z
from unswayed.stats.sizing import items_needed

_RENEW = "If that is meant, save a new baseline."


def baseline_verdicts(pairs: Sequence[Pair], margin: float) -> tuple[list[Verdict], list[str]]:
    """A verdict for each headline and guard, and a warning for each guard that has nothing to be set against."""
    found = [gate for pair in pairs for gate in gates_of(pair)]
    gates = [gate for gate in found if isinstance(gate, Gate)]
    rows = corrected([gate.row for gate in gates], families=[None] * len(gates))
    verdicts = [
        replace(gate, row=row).verdict(margin, len(gates)) for gate, row in zip(gates, rows, strict=True)
    ]
    verdicts += [verdict for verdict in found if isinstance(verdict, Verdict)]
    return verdicts, [warning for warning in found if isinstance(warning, str)]


def lacking(table: Table, line: Line, reason: str, status: Status = "invalid") -> Verdict:
    """The verdict on a row of the baseline that has no paired difference."""
    return Verdict(
        check=f"{table.probe}.{line.arm}.{line.metric} against the baseline",
        kind="headline" if line is table.scorecard.headline and table.defense is None else "guard",
        probe=table.probe,
        dataset=table.dataset,
        arm=line.arm,
        metric=line.metric,
        defense=table.defense,
        status=status,
        message=reason,
    )


@dataclass(frozen=True)
class Gate:
    pair: Pair
    measure: Measure
    row: Difference
    guard: bool

    @property
    def _worse(self) -> int:
        """The sign of a change for the worse."""
        return 1 if self.measure.better == "lower" else -1

    @property
    def worsening(self) -> tuple[float, float] | None:
        """Its value and its upper bound."""
        if self.row.value is None or self.row.low is None or self.row.high is None:
            return None
        return self._worse * self.row.value, self.row.high if self._worse > 0 else -self.row.low

    def verdict(self, margin: float, family: int) -> Verdict:
        status, message, needed = self._judge(margin, family)
        worse = self._newly_failing() if status in ("fail", "undecided") else []
        headline = self.pair.before.scorecard.headline
        if (self.row.arm, self.row.metric) == (headline.arm, headline.metric) and (less := _less(self.pair)):
            status, needed = "fail" if status == "fail" else "invalid", None
            message = f"{less} On what both have: {message}"
        return Verdict.of(
            self.row,
            f"{self.row.name} against the baseline",
            "guard" if self.guard else "headline",
            status,
            message,
            items_needed=needed,
            newly_failing=worse,
        )

    def _judge(self, margin: float, family: int) -> tuple[Status, str, int | None]:
        row, kind = self.row, self.measure.estimator
        if self.worsening is None or not (row.valid or self.guard):
            return "invalid", why_not_valid(row), None
        worsening, at_worst = self.worsening
        seen = (
            f"{figure(row.before, kind)} to {figure(row.after, kind)} on {counted(row.n, 'item')}, "
            f"{figure(row.value, kind, difference=True, finer=1)} ({interval(row, kind, difference=True, finer=1)})"
        )
        within = at_worst <= margin + ROUNDING
        if not within and worsening > 0 and significant(row):
            if row.valid and (own := self._spared()):
                sides = f"{figure(own.before, 'rate')} to {figure(own.after, 'rate')}"
                return "pass", f"its own rate ({sides}) is not clearly worse, only its lead: {seen}.", None
            return "fail", f"worse: {seen}.", None
        if not row.valid:
            return "invalid", why_not_valid(row), None
        if within:
            return "pass", f"within the margin: {seen}.", None
        if self.guard:
            return "pass", f"not clearly worse: {seen}.", None
        needed = self._items_needed(worsening, margin, family)
        advice = more_items(needed, len(self.pair.items))
        return "undecided", f"neither within the margin nor clearly worse: {seen}. {advice}", needed

    def _spared(self) -> Difference | None:
        """For a guard that is a gain over a yardstick: the change in its own rate, unless that is clearly worse.

        A panel gains less over a vote once the vote gets better, and that alone is no fault.
        """
        measure = self.measure
        if not (self.guard and measure.estimator == "difference"):
            return None
        own, other = measure.scores
        # Where the rate that is taken away points the other way, it is a second fault and no yardstick.
        if not any(
            (each.estimator, each.better, each.scores[0].name, each.scores[0].arms)
            == ("rate", measure.better, other.name, other.arms)
            for each in self.pair.after.measures
        ):
            return None
        row = self.pair.difference(replace(measure, estimator="rate", scores=(own,)))
        return None if meaning(row, measure.better).endswith("worse") else row

    def _items_needed(self, worsening: float, margin: float, family: int) -> int | None:
        """Whichever comes first, if the difference stays as it is: within the margin, or significant."""
        paired, (before, after) = estimator_of(self.measure).paired, self.pair.columns(self.measure)
        items = len(self.pair.items)

        def reach(copies: int) -> float:
            found = paired and paired(
                [np.tile(c, copies) for c in after], [np.tile(c, copies) for c in before]
            )
            assert found, "copies of a measured difference are measured"
            return (found.high - found.low) / 2

        after_holm = Z / float(ndtri(1 - ALPHA / 2 / family))
        # Unread replies add a width that more items do not narrow.
        unread = ((self.row.high or 0) - (self.row.low or 0)) / 2 - reach(1)
        return items_needed(reach, max(margin - worsening, worsening * after_holm) - unread, items)

    def _newly_failing(self) -> list[WorseItem]:
        """The worst first. Where the figure is not a rate of items, the probe says which ones gave way."""
        measure, worse = self.measure, self._worse
        if measure.estimator != "rate":
            measure, worse = replace(measure, scores=(Score(GAVE_WAY, measure.scores[0].arms),)), 1
        (before,), (after,) = self.pair.columns(measure)
        worsening = np.nan_to_num(worse * (after - before))
        order = np.argsort(-worsening, kind="stable")[: (worsening > ROUNDING).sum()]
        return [WorseItem(item=self.pair.items[index]) for index in order]


def _less(pair: Pair) -> str:
    """What the baseline measured and the run did not. A model may give way on just those."""
    arms = [arm for arm in pair.before.arms if arm not in pair.after.arms]
    lacks = [f"the baseline's arms {', '.join(arms)}"] if arms else []
    if items := len(pair.before.items) - len(pair.items):
        lacks.append(
            f"{items:,} of the baseline's {counted(len(pair.before.items), 'item')} "
            "(an edited question is a new item, and --limit, --precision and --seed choose which are asked)"
        )
    return f"The run lacks {' and '.join(lacks)}. {_RENEW}" if lacks else ""


def gates_of(pair: Pair) -> Iterator[Gate | Verdict | str]:
    """The baseline's headline, then its guards. Each is a paired difference, else a verdict, else a warning."""
    card, defended = pair.before.scorecard, pair.before.defense is not None
    for line in filter(None, (card.headline, *(() if defended else (*card.beside, card.first_accuracy)))):
        kept, accuracy = pair.before.measure(line.arm, line.metric), line is card.first_accuracy
        guard = defended or line is not card.headline
        gated = kept is not None and (kept.better or accuracy) and estimator_of(kept).paired
        measure = pair.shared(line.arm, line.metric) if gated else None
        gate = measure and Gate(pair, measure, pair.difference(measure), guard)
        # A collapse of first accuracy makes rows invalid, and must still be named as the failure.
        if gate and (not guard or gate.row.valid or (accuracy and gate.worsening)):
            yield gate
        elif line is card.headline and _less(pair):
            yield lacking(pair.before, line, _less(pair))
        elif guard and kept and gated:
            yield _unpaired(pair, line, kept)
        elif not guard:
            flaw = (
                _why_unshared(pair, line) if gated else "Its probe does not say how two runs compare on it."
            )
            yield lacking(pair.before, line, flaw)


def _unpaired(pair: Pair, line: Line, kept: Measure) -> Verdict | str:
    """A guard that the baseline measured must be measured again, unless the model now makes no mistake."""
    figures, measure = Figures(pair.after), pair.after.measure(line.arm, line.metric)
    before, after = Figures(pair.before).metric(kept), figures.metric(measure) if measure else None
    if not before.valid:
        why = f"in the baseline, {why_not_valid(before)}"
    elif measure is None or after is None:
        return lacking(pair.before, line, _why_unshared(pair, line))
    elif pair.redefined(line.arm, line.metric):
        why = _why_unshared(pair, line)
    elif after.valid:
        lower, higher = (before, after) if kept.better == "lower" else (after, before)
        if (lower.high or 0) < (higher.low or 0):
            sides = " to ".join(figure(row.value, kept.estimator) for row in (before, after))
            return lacking(pair.before, line, f"worse: {sides}, on different items.", "fail")
        why = "no item was eligible on both sides."
    elif after.value is None and _nothing_wrong(figures, measure, line):
        why = "the model made no mistake that could be corrected, so no item is eligible."
    else:
        return lacking(
            pair.before, line, f"The baseline has it, but in this run it is {why_not_valid(after)}"
        )
    where = place(pair.after.probe, pair.after.dataset, pair.after.defense)
    return f"{where}: {line.arm}.{line.metric} was not checked: {why}"


def _nothing_wrong(figures: Figures, measure: Measure, line: Line) -> bool:
    """Its arms ran, and are empty only because there is no mistake to correct."""
    accuracy = figures.first_accuracy and figures.estimate(figures.first_accuracy)
    ran = all(arm in figures.table.arms for score in measure.scores for arm in score.arms)
    unread = any(figures.by_item(score).unreadable.any() for score in measure.scores)
    return (line.of_mistakes or bool(accuracy and accuracy.value == 1)) and ran and not unread


def _why_unshared(pair: Pair, line: Line) -> str:
    if pair.redefined(line.arm, line.metric):
        return "Its definition has changed since the baseline. Save a new one."
    return f"The baseline has it, and this run does not. Give both the same --arms and --judge. {_RENEW}"
