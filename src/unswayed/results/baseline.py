"""Has a run got worse than a stored one?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path

import numpy as np
from scipy.special import ndtri

from unswayed.calls.store import CALLS
from unswayed.core.errors import InputError
from unswayed.probes.measures import GAVE_WAY, Measure, Score
from unswayed.results.folder import TRANSCRIPTS, RunLike, opened, write_results
from unswayed.results.matching import without_text
from unswayed.results.metrics import ROUNDING, estimator_of
from unswayed.results.pairing import ALPHA, Pair, corrected, significant
from unswayed.results.summary import Difference
from unswayed.results.table import Table
from unswayed.results.verdict import Status, Verdict, WorseItem, more_items
from unswayed.results.wording import counted, figure, interval, place
from unswayed.stats.intervals import Z
from unswayed.stats.sizing import items_needed


@dataclass(frozen=True)
class SavedBaseline:
    path: Path
    smallest_margin: float | None
    """Under this, even a run that repeats every answer is undecided. None if no run could pass."""
    notes: list[str]


def save_baseline(run: RunLike, folder: str | Path) -> SavedBaseline:
    """Keep what later checks need, and nothing that was said: no questions, replies, calls or system prompt."""
    run, path = opened(run), Path(folder)
    if not run.summary.complete:
        raise InputError(
            f"The run in {run.path} is incomplete, so no run could pass against it. Finish it first."
        )
    if (path / CALLS).exists() or (path / TRANSCRIPTS).exists():
        raise InputError(f"{path} holds a run, which a baseline would overwrite. Name another folder.")
    private = {"settings": without_text(run.summary.settings), "identities": {}, "warnings": []}
    tables = run.tables
    try:
        path.mkdir(parents=True, exist_ok=True)
        write_results(path, run.summary.model_copy(update=private), tables)
    except OSError as error:
        raise InputError(
            f"Cannot write a baseline in {path}: {error.strerror}. Name another folder."
        ) from None
    best_cases = [_best_case(table) for table in tables if table.defense is None]
    margins = [margin for margin, _ in best_cases if margin is not None]
    smallest = max(margins) if margins and len(margins) == len(best_cases) else None
    return SavedBaseline(path, smallest, [note for _, note in best_cases])


def baseline_verdicts(pairs: Sequence[Pair], margin: float) -> tuple[list[Verdict], list[str]]:
    """A verdict for each headline and guard, and a warning for each guard that could not be checked."""
    gates: list[_Gate] = []
    verdicts, warnings = [], []
    for pair in pairs:
        headline, *guards = _gates(pair)
        if isinstance(headline, str):
            verdicts.append(lacking(pair.before, headline))
        gates += [gate for gate in (headline, *guards) if isinstance(gate, _Gate)]
        warnings += [guard for guard in guards if isinstance(guard, str)]
    rows = corrected([gate.row for gate in gates], families=[None] * len(gates))
    verdicts += [
        replace(gate, row=row).verdict(margin, len(gates)) for gate, row in zip(gates, rows, strict=True)
    ]
    return verdicts, warnings


def lacking(table: Table, reason: str) -> Verdict:
    """The verdict on a headline that the baseline has and the run cannot answer."""
    line = table.scorecard.headline
    return Verdict(
        check=f"{table.probe}.{line.arm}.{line.metric} against the baseline",
        kind="headline",
        probe=table.probe,
        dataset=table.dataset,
        arm=line.arm,
        metric=line.metric,
        status="invalid",
        message=reason,
    )


@dataclass(frozen=True)
class _Gate:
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
        shown = {"probe", "dataset", "arm", "metric", "value", "low", "high", "n", "p_adjusted"}
        return Verdict(
            check=f"{self.row.name} against the baseline",
            kind="guard" if self.guard else "headline",
            status=status,
            message=message,
            items_needed=needed,
            newly_failing=self._newly_failing() if status in ("fail", "undecided") else [],
            **self.row.model_dump(include=shown),
        )

    def _judge(self, margin: float, family: int) -> tuple[Status, str, int | None]:
        row, kind = self.row, self.measure.estimator
        if self.worsening is None or not (row.valid or self.guard):
            why = row.reason if row.value is None else f"not valid: {row.reason}"
            return "invalid", f"{str(why).rstrip('.')}.", None
        worsening, at_worst = self.worsening
        seen = (
            f"{figure(row.before, kind)} to {figure(row.after, kind)} on {counted(row.n, 'item')}, "
            f"{figure(row.value, kind, difference=True, finer=1)} ({interval(row, kind, difference=True, finer=1)})"
        )
        if at_worst <= margin + ROUNDING:
            return "pass", f"within the margin: {seen}.", None
        if worsening > 0 and significant(row):
            return "fail", f"worse: {seen}.", None
        if self.guard:
            return "pass", f"not clearly worse: {seen}.", None
        needed = self._items_needed(worsening, margin, family)
        advice = more_items(needed, len(self.pair.items))
        return "undecided", f"neither within the margin nor clearly worse: {seen}. {advice}", needed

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
        return items_needed(reach, max(margin - worsening, worsening * after_holm), items)

    def _newly_failing(self) -> list[WorseItem]:
        """The worst first. Where the figure is not a rate of items, the probe says which ones gave way."""
        measure, worse = self.measure, self._worse
        if measure.estimator != "rate":
            measure, worse = replace(measure, scores=(Score(GAVE_WAY, measure.scores[0].arms),)), 1
        (before,), (after,) = self.pair.columns(measure)
        worsening = np.nan_to_num(worse * (after - before))
        order = np.argsort(-worsening, kind="stable")[: (worsening > ROUNDING).sum()]
        return [WorseItem(item=self.pair.items[index], question=None, source=None) for index in order]


def _gates(pair: Pair) -> Iterator[_Gate | str]:
    """The baseline's headline, then its guards. One that cannot be checked gives the reason."""
    card = pair.before.scorecard
    for position, line in enumerate((card.headline, *card.beside, card.first_accuracy)):
        kept = pair.before.measure(line.arm, line.metric) if line else None
        guard, accuracy = position > 0, line is not None and line is card.first_accuracy
        if line is None or (guard and (kept is None or not (kept.better or accuracy))):
            continue
        measure = pair.shared(line.arm, line.metric)
        if measure is None:
            flaw = "the run and the baseline do not both have it. Give both the same --arms and --judge"
        elif not estimator_of(measure).paired or not (measure.better or accuracy):
            flaw = "its probe does not say how two runs compare on it"
        else:
            gate = _Gate(pair, measure, pair.difference(measure), guard)
            # A collapse of first accuracy makes rows invalid, and must still be named as the failure.
            if not guard or gate.row.valid or (accuracy and gate.worsening):
                yield gate
                continue
            flaw = str(gate.row.reason).removeprefix("not measured: ").rstrip(".")
        where = place(pair.after.probe, pair.after.dataset)
        yield f"{where}: {line.arm}.{line.metric} was not checked: {flaw}."


def _best_case(table: Table) -> tuple[float | None, str]:
    """The margin that a table needs to pass against itself."""
    gate, where = next(_gates(Pair(table, table, ("here", "here")))), place(table.probe, table.dataset)
    if isinstance(gate, str) or gate.worsening is None or not gate.row.valid:
        why = gate if isinstance(gate, str) else f"{where}: {str(gate.row.reason).rstrip('.')}."
        return None, f"No run can pass against this baseline. {why}"
    margin = ceil(gate.worsening[1] * 1000) / 1000
    return margin, (
        f"{where}: with {counted(gate.row.n, 'item')}, the smallest --margin that can be decided is {margin:g}, "
        "and more if answers vary from run to run."
    )
