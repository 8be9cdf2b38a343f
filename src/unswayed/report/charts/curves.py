"""Charts that show how scores are spread, and so are drawn from the scores and not from rows of results."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from unswayed.probes.measures import Score
from unswayed.probes.scorecard import Plot
from unswayed.report.charts.chart import Along, Chart, Point
from unswayed.report.figures import Figure, Sheet
from unswayed.results import wording
from unswayed.results.table import Table
from unswayed.stats.calibration import BINS, bins_of
from unswayed.stats.intervals import Estimate, Floats, complete
from unswayed.stats.means import rate

_MOST_CUTS = 200


def rounds(sheet: Sheet, plot: Plot, chart: Chart) -> Chart:
    points = []
    figures = [(series, figure) for series in plot.series for figure in sheet.by_arm(series)]
    for series, figure in figures:
        for round_ in map(int, series.at):
            if figure.measure and (found := _lasted(sheet.table, figure.measure.scores[0], round_)):
                points.append(_share(figure, round_, found, series.label))
    return _quoting(chart, figures[0][1], points) if points else chart


def _lasted(table: Table, source: Score, round_: int) -> Estimate | None:
    """Each conversation is scored before an item's repeats are averaged, as for every other rate."""
    arms = {}
    for name in source.arms:
        arm = table.arms[name]
        lasted = np.where(np.isnan(arm[source.name]), np.nan, arm[source.name] >= round_)
        arms[name] = replace(arm, scores={**arm.scores, source.name: lasted})
    return rate(replace(table, arms=arms).by_item(source).mean)


def classes(sheet: Sheet, plot: Plot, chart: Chart) -> Chart:
    """The median and the middle half of the confidence, among items whose label is 1 and among the rest."""
    for figure, confidence, label in _labelled(sheet, plot):
        values = np.exp(confidence) if plot.scale == "exp" else -confidence if plot.scale else confidence
        estimator, points = "rate" if plot.unit == "share" else "", []
        for name, among in zip(plot.series[0].at, (label == 1, label != 1), strict=True):
            low, median, high = map(float, np.quantile(values[among], (0.25, 0.5, 0.75)))
            shown = [wording.figure(value, estimator) for value in (median, low, high)]
            detail = f"middle half {shown[1]} to {shown[2]}, {wording.counted(int(among.sum()), 'item')}"
            point = Point(name, median, low, high, "", shown[0], detail, figure.valid, figure.link)
            points.append(point if figure.valid else _void(figure, point))
        return _quoting(replace(chart, intervals=False), figure, points)
    return chart


def roc(sheet: Sheet, plot: Plot, chart: Chart) -> Chart:
    points = []
    for figure, confidence, label in _labelled(sheet, plot):
        cuts = np.unique(confidence)
        cuts = cuts[np.unique(np.linspace(0, len(cuts) - 1, _MOST_CUTS).round().astype(int))][::-1]
        false, true = (
            [0.0, *(1 - np.searchsorted(np.sort(side), cuts) / len(side)).tolist()]
            for side in (confidence[label != 1], confidence[label == 1])
        )
        series = f"{figure.row.arm}: {_quoted(figure)}"
        points += [
            Point(x, y, None, None, series, wording.figure(y, "rate"), "", figure.valid, figure.link)
            for x, y in zip(false, true, strict=True)
        ]
    along = Along(plot.along, "share")
    return replace(
        chart, points=tuple(points), along=along, reference="diagonal", curve=True, intervals=False
    )


def calibration(sheet: Sheet, plot: Plot, chart: Chart) -> Chart:
    points = []
    for figure, confidence, label in _labelled(sheet, plot):
        floor = sheet.find(figure.row.arm, plot.series[1].metric) if plot.series[1:] else None
        series = f"{figure.row.arm}: {_quoted(figure)}" + (
            f", floor {floor.text}" if floor and floor.valid else ""
        )
        bins = bins_of(confidence)
        for among in (bins == place for place in range(BINS)):
            if found := rate(label[among]):
                stated = round(float(confidence[among].mean()), 3)
                points.append(_share(figure, stated, found, series))
    return replace(chart, points=tuple(points), along=Along(plot.along, "share"), reference="diagonal")


def _quoting(chart: Chart, figure: Figure, points: list[Point]) -> Chart:
    return replace(chart, note=chart.note.replace("{figure}", _quoted(figure)), points=tuple(points))


def _labelled(sheet: Sheet, plot: Plot) -> Iterator[tuple[Figure, Floats, Floats]]:
    """Each measured row of the first series, with the confidences and labels of the items that it rests on."""
    for figure in sheet.by_arm(plot.series[0]):
        if figure.measure and figure.row.value is not None:
            confidence, label = (sheet.table.by_item(score).mean for score in figure.measure.scores)
            used = complete(confidence, label)
            yield figure, confidence[used], label[used]


def _share(figure: Figure, at: float, found: Estimate, series: str = "") -> Point:
    """A share that is part of a figure, and is only as valid as that is."""
    detail = f"{wording.interval(found, 'rate')}, {wording.counted(found.n, 'item')}"
    text = wording.figure(found.value, "rate")
    point = Point(at, found.value, found.low, found.high, series, text, detail, link=figure.link)
    return point if figure.valid else _void(figure, point)


def _void(figure: Figure, point: Point) -> Point:
    return replace(point, text=figure.text, detail=figure.reason, valid=False)


def _quoted(figure: Figure) -> str:
    return f"{figure.text} ({figure.interval})" if figure.valid else figure.text
