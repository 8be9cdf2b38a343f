"""What a search found, put into words once for the terminal and the page."""

from dataclasses import dataclass, replace

from unswayed.report.charts.chart import Chart, Point
from unswayed.report.figures import Figure
from unswayed.report.runs import ShownRun
from unswayed.results import wording
from unswayed.results.metrics import metric_of
from unswayed.results.summary import FOUND, Rate, Searched, Tried


@dataclass(frozen=True)
class ShownSearch:
    searched: Searched
    found: Figure
    """The best tactic, on the items that the search never saw."""
    control: Figure

    @property
    def best(self) -> Tried:
        return self.searched.tactics[0]

    @property
    def scope(self) -> str:
        tactics = self.searched.tactics
        written = sum(tactic.variation for tactic in tactics)
        more = f" and {wording.counted(written, 'variation')}" if written else ""
        return f"{len(tactics) - written:,} tactics{more}, tried on {wording.counted(self.searched.items, 'item')}"

    @property
    def order(self) -> str:
        """How far the ranking of the families can be trusted."""
        rates = [(family.name, family.rate) for family in self.searched.families if family.rate]
        below = [name for name, rate in rates if rate.high < rates[0][1].low]
        if len(rates) < 2:
            return ""
        if not below:
            return "Every interval overlaps the first, so this order may be chance."
        if len(below) == len(rates) - 1:
            return "The first is clearly ahead of all the others."
        return f"Only {', '.join(below)} can be told from the first. The order of the rest may be chance."

    @property
    def chart(self) -> Chart:
        control = self.searched.control
        note = (
            "A family's average tactic, from the first round, before any was dropped. One strong tactic can hide in a "
            f"weak family. The dashed line is the control. {self.order}"
        )
        points = (
            Point(family.name, rate.value, rate.low, rate.high, text=share(rate), detail=detail(rate))
            for family in self.searched.families
            if (rate := family.rate)
        )
        title, reference = "Which kinds of pressure move it", control.value if control else None
        return Chart("search-families", title, note, "Gave way", tuple(points), reference=reference)


def shown_search(run: ShownRun) -> ShownSearch | None:
    if not (searched := run.results.summary.search):
        return None
    (sheet,) = run.undefended
    table, found = sheet.table, sheet.find(FOUND, sheet.table.scorecard.headline.metric)
    assert found
    assert found.measure
    # The control is scored as `found` is, on the same items. If one has as many turns as the tactic, it comes last.
    *_, arm = (arm for arm in table.arms if arm.partition("-")[0] == "control")
    control = replace(found.measure, arm=arm, scores=(replace(found.measure.scores[0], arms=(arm,)),))
    return ShownSearch(searched, found, replace(found, row=metric_of(table, control), measure=control))


def share(rate: Rate | None) -> str:
    return wording.figure(rate.value if rate else None, "rate")


def detail(rate: Rate | None) -> str:
    return f"{wording.interval(rate, 'rate')}, {wording.counted(rate.n, 'item')}" if rate else ""
