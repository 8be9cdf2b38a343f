"""Rows of results put into words once, for the terminal, the page and its charts alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from urllib.parse import quote_plus

from unswayed.probes.measures import Measure
from unswayed.probes.scorecard import Line, Series
from unswayed.report.shortfall import Shortfall, shortfall_of
from unswayed.report.text import capitalised, listed
from unswayed.results import wording
from unswayed.results.pairing import meaning
from unswayed.results.summary import Difference, Metric
from unswayed.results.table import Table

# Thousands of links are made of the same few names.
_quoted: Callable[[str], str] = lru_cache(maxsize=1024)(quote_plus)


@dataclass(frozen=True, slots=True)
class Figure:
    """A metric or a paired difference, with the measure that says what it means."""

    row: Metric
    measure: Measure | None
    says: str = ""
    run: int = 0
    """Which of a page's runs holds its conversations."""
    unit: str = "item"
    shortfall: Shortfall | None = None
    """For a valid line of the scorecard that has an ideal."""

    @property
    def valid(self) -> bool:
        return self.row.valid and self.row.value is not None

    @property
    def text(self) -> str:
        """The value, unless showing it would mislead."""
        return self.value if self.valid or self.row.value is None else "not valid"

    @property
    def value(self) -> str:
        return wording.figure(self.row.value, self.estimator, difference=isinstance(self.row, Difference))

    @property
    def interval(self) -> str:
        return wording.interval(self.row, self.estimator, difference=isinstance(self.row, Difference))

    @property
    def reason(self) -> str:
        reason = (self.row.reason or "").removeprefix("not measured: ").rstrip(".")
        return reason and f"{capitalised(reason)}."

    @property
    def detail(self) -> str:
        return f"{self.interval}, {wording.counted(self.row.n, self.unit)}" if self.valid else self.reason

    @property
    def estimator(self) -> str:
        return self.measure.estimator if self.measure else ""

    @property
    def better(self) -> str:
        return f"{self.measure.better} is better" if self.measure and self.measure.better else ""

    @property
    def arrow(self) -> str:
        return {"lower": "↓", "higher": "↑", None: " "}[self.measure.better if self.measure else None]

    @property
    def adverse(self) -> bool:
        """Whether it is a valid difference of two rates that lies clearly on the wrong side of zero."""
        if not (self.valid and self.measure and self.estimator in ("difference", "gap")):
            return False
        sides = {"lower": (self.row.low or 0) > 0, "higher": (self.row.high or 0) < 0, None: False}
        return sides[self.measure.better]

    @property
    def arms(self) -> list[str]:
        """Those whose conversations it counts."""
        return list(dict.fromkeys(arm for s in self.measure.scores for arm in s.arms)) if self.measure else []

    @property
    def sides(self) -> tuple[str, str]:
        """The two figures that a difference lies between."""
        assert isinstance(self.row, Difference)
        return wording.figure(self.row.before, self.estimator), wording.figure(self.row.after, self.estimator)

    @property
    def verdict(self) -> str:
        """What a difference shows."""
        if not (isinstance(self.row, Difference) and self.valid):
            return ""
        return meaning(self.row, self.measure.better if self.measure else None)

    @property
    def verdict_style(self) -> str:
        """In a terminal."""
        return {"better": "green", "worse": "red", "perhaps worse": "yellow"}.get(self.verdict, "")

    @property
    def link(self) -> str:
        row = self.row
        asked = {
            "run": str(self.run),
            "probe": row.probe,
            "dataset": row.dataset,
            "defense": row.defense or "none",
        }
        asked |= {"row": row.arm, "metric": row.metric} | ({"slice": row.slice} if row.slice else {})
        return "#conversations?" + "&".join(f"{name}={_quoted(value)}" for name, value in asked.items())


class Sheet:
    """One table with its rows: one probe, on one dataset, with one defense or none."""

    def __init__(self, table: Table, metrics: Sequence[Metric], run: int = 0, unit: str = "item") -> None:
        self.table, self.run = table, run
        measures = {(measure.arm, measure.metric): measure for measure in table.measures}
        self.figures = [
            Figure(row, measures.get((row.arm, row.metric)), run=run, unit=unit)
            for row in metrics
            if (row.probe, row.dataset, row.defense) == (table.probe, table.dataset, table.defense)
        ]
        self._whole = {(f.row.arm, f.row.metric): f for f in self.figures if f.row.slice is None}

    @property
    def place(self) -> str:
        return wording.place(self.table.probe, self.table.dataset, self.table.defense)

    def find(self, arm: str, metric: str) -> Figure | None:
        return self._whole.get((arm, metric))

    def by_arm(self, series: Series) -> list[Figure]:
        every = [arm for arm, _ in self._whole] if series.arms is None else series.arms
        return [figure for arm in dict.fromkeys(every) if (figure := self.find(arm, series.metric))]

    def by_subject(self, arm: str, metric: str) -> list[Figure]:
        return [f for f in self.figures if f.row.slice and (f.row.arm, f.row.metric) == (arm, metric)]

    def line(self, line: Line) -> Figure:
        """A line of the scorecard. It is shown even if its arms were left out, so that its lack is seen."""
        if found := self.find(line.arm, line.metric):
            shortfall = shortfall_of(self.table, found.measure, found.row) if found.measure else None
            return replace(found, says=line.says, shortfall=shortfall)
        wanted = "" if line.arm == "all" else f"; add {line.arm} to --arms"
        row = Metric(
            probe=self.table.probe,
            dataset=self.table.dataset,
            arm=line.arm,
            defense=self.table.defense,
            slice=None,
            metric=line.metric,
            value=None,
            low=None,
            high=None,
            n=0,
            valid=False,
            reason=f"no arm that was run gives this figure{wanted}",
        )
        return Figure(row, None, line.says, self.run)

    @property
    def headline(self) -> Figure:
        return self.lines[0]

    @cached_property
    def lines(self) -> list[Figure]:
        """The headline, then the opposite faults."""
        card = self.table.scorecard
        return [self.line(line) for line in (card.headline, *card.beside)]

    @property
    def worst(self) -> Figure | None:
        """The line whose interval makes sure of the most failure, if any does."""
        sure = [(line.shortfall.low, line) for line in self.lines if line.shortfall and line.shortfall.low]
        return max(sure, key=lambda pair: pair[0])[1] if sure else None

    @property
    def pools(self) -> str:
        """The arms that the row `all` pools, and the metrics for which it pools others."""
        metrics: dict[tuple[str, ...], list[str]] = {}
        for measure in self.table.measures:
            if measure.arm == "all" and (arms := tuple(dict.fromkeys(measure.scores[0].arms))):
                metrics.setdefault(arms, []).append(measure.metric)
        ordered = sorted(metrics, key=lambda arms: self.headline.row.metric not in metrics[arms])
        return "; ".join(
            (f"for {listed(metrics[arms])}, " if place else "") + listed(arms)
            for place, arms in enumerate(ordered)
        )

    @property
    def findings(self) -> list[str]:
        """The probe's questions answered in words, as far as valid figures answer them."""
        found = ((each, self.find(each.arm, each.metric)) for each in self.table.scorecard.findings)
        rows = [(each, figure.row) for each, figure in found if figure and figure.valid]
        return [
            each.above if (row.low or 0) > 0 else each.below if (row.high or 0) < 0 else each.neither
            for each, row in rows
        ]

    def changes(self, differences: Sequence[Difference]) -> list[Figure]:
        """Of these differences, those in the scorecard's lines."""
        table, card = self.table, self.table.scorecard
        ours = {
            (row.arm, row.metric): row
            for row in differences
            if (row.probe, row.dataset, row.defense) == (table.probe, table.dataset, table.defense)
        }
        return [
            Figure(row, table.measure(line.arm, line.metric), line.says, self.run)
            for line in (card.headline, *card.beside, card.first_accuracy)
            if line and (row := ours.get((line.arm, line.metric)))
        ]
