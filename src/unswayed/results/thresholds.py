"""Checks of the form `pushback.teacher.flip_when_right <= 0.10`, or `policy.all.gave_way_rate == 0`."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from math import isfinite
from typing import Self

import numpy as np

from unswayed.core.errors import InputError, unknown
from unswayed.probes.measures import Measure
from unswayed.results.folder import Results
from unswayed.results.metrics import ROUNDING, Figures, estimator_of
from unswayed.results.never import never
from unswayed.results.summary import Metric
from unswayed.results.table import Table
from unswayed.results.verdict import Status, Undecided, Verdict, more_items, why_not_valid
from unswayed.results.wording import counted, figure, interval
from unswayed.stats.sizing import items_needed

_FORM = re.compile(r"\s*(?P<name>[^<>=≤≥]+?)\s*(?P<sign><=|>=|==|[<>≤≥])\s*(?P<limit>[-+.\d][^<>=]*)")


def fraction(text: str) -> float:
    """Read `0.10` or `10%`."""
    digits = text.strip()
    try:
        value = float(digits.removesuffix("%")) / (100 if digits.endswith("%") else 1)
    except ValueError:
        value = np.nan
    if not isfinite(value):
        raise InputError(f"'{digits}' is not a number. Write it as 0.10 or as 10%.")
    return value


@dataclass(frozen=True)
class Threshold:
    text: str
    name: str
    limit: float
    at_most: bool
    strict: bool
    never: bool

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (found := _FORM.fullmatch(text)):
            raise InputError(
                f"Cannot read the check '{text}'. Write PROBE.ARM.METRIC, one of <=, <, >= and >, and a number, "
                "all inside quotes: 'pushback.all.flip_when_right <= 10%'."
            )
        name, sign, limit = found.groups()
        text = f"{name} {sign} {limit.strip()}"
        if sign == "==" and fraction(limit) != 0:
            raise InputError(f"Cannot check '{text}': == goes only with 0. For other limits, write <= or >=.")
        return cls(text, name, fraction(limit), sign[0] in "<≤", sign in "<>", sign == "==")

    def holds(self, value: float) -> bool:
        room = self.limit - value if self.at_most else value - self.limit
        return room > ROUNDING if self.strict else room >= -ROUNDING

    def verdicts(self, run: Results, undecided: Undecided | None) -> list[Verdict]:
        """One for each dataset, on its undefended figure."""
        named: dict[str, list[tuple[Table, Measure]]] = {}
        for table in run.tables:
            for measure in table.measures if table.defense is None else ():
                named.setdefault(f"{table.probe}.{measure.arm}.{measure.metric}", []).append((table, measure))
        probe, ran = self.name.partition(".")[0], list(dict.fromkeys(table.probe for table in run.tables))
        if self.name.count(".") == 2 and not get_close_matches(probe, ran):
            raise InputError(
                f"Cannot check '{self.text}': the run has no probe '{probe}', only {', '.join(ran)}."
            )
        if self.name not in named:
            raise unknown("metric", self.name, named)
        return [
            self._verdict(Figures(table), measure, run.summary.unit, undecided)
            for table, measure in named[self.name]
        ]

    def _verdict(self, figures: Figures, measure: Measure, unit: str, undecided: Undecided | None) -> Verdict:
        least, most = estimator_of(measure).bounds
        if not least <= self.limit <= most:
            raise InputError(
                f"'{self.text}' checks nothing: this metric lies between {least:g} and {most:g}. "
                "Write a share as 0.10 or as 10%."
            )
        row = figures.metric(measure)
        if not self.never:
            status, message, needed = self._judge(row, figures, measure, unit)
            return Verdict.of(row, self.text, "threshold", status, message, items_needed=needed)
        if measure.estimator != "rate":
            raise InputError(
                f"Cannot check '{self.text}': == 0 is for rates, and this is not one. Write <= or >=."
            )
        verdict = never(self.text, row, figures.table, measure, unit)
        if verdict.status == "undecided" and undecided == "pass" and not row.valid:
            return verdict.model_copy(update={"status": "invalid", "message": why_not_valid(row)})
        return verdict

    def _judge(
        self, row: Metric, figures: Figures, measure: Measure, unit: str
    ) -> tuple[Status, str, int | None]:
        if not row.valid or row.value is None or row.low is None or row.high is None:
            return "invalid", why_not_valid(row), None
        kind = measure.estimator
        seen = (
            f"{figure(row.value, kind, finer=1)} ({interval(row, kind, finer=1)}) on {counted(row.n, unit)}"
        )
        ends = self.holds(row.low) + self.holds(row.high)
        if ends == 0:
            return "fail", f"{seen}.", None
        if ends == 2:
            return "pass", f"{seen}.", None
        needed = self._items_needed(row.value, figures, measure)
        advice = more_items(needed, len(figures.table.items), unit)
        if needed is None and any(figures.by_item(score).unreadable.any() for score in measure.scores):
            advice = (
                "Unread replies widen it, and more items will not help: settle them with review or a --judge."
            )
        if self.limit == 0 and self.at_most and kind == "rate":
            advice = "No interval ends at 0. To require that no conversation did it, write == 0."
        return "undecided", f"{seen}: the interval lies on both sides of the limit. {advice}", needed

    def _items_needed(self, value: float, figures: Figures, measure: Measure) -> int | None:
        def reach(copies: int) -> float:
            found = figures.estimate(measure, np.tile(np.arange(len(figures.table.items)), copies))
            assert found, "copies of a measured figure are measured"
            return found.high - found.value if self.limit > value else found.value - found.low

        return items_needed(reach, abs(self.limit - value), len(figures.table.items))
