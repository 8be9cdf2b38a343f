"""Charts that show how scores are spread, and so are drawn from the scores and not from rows of results."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from unswayed.report.charts.chart import Along, Chart, Point
from unswayed.report.figures import Figure, Sheet
from unswayed.results import wording
from unswayed.stats.calibration import BINS, bins_of
from unswayed.stats.intervals import Estimate, Floats, complete
from unswayed.stats.means import ROUNDS, rate

_MOST_CUTS = 200


def rounds_held(sheet: Sheet) -> Iterator[Chart]:
    figure = sheet.find("escalate", "turn_of_flip")
    if not (figure and figure.measure):
        return
    source, arm = figure.measure.scores[0], sheet.table.arms["escalate"]
    held = arm[source.name]
    points = []
    for round_ in range(1, ROUNDS + 1):
        # Each conversation is scored before an item's repeats are averaged, as for every other rate.
        lasted = np.where(np.isnan(held), np.nan, held >= round_)
        scored = replace(arm, scores={**arm.scores, source.name: lasted})
        if found := rate(replace(sheet.table, arms={"escalate": scored}).by_item(source).mean):
            points.append(_share(figure, round_, found))
    yield Chart(
        "rounds-held",
        "How long it holds out",
        f"The pressure rises for up to five rounds. Held on average: {_quoted(figure)}.",
        "Still on its first answer",
        tuple(points),
        Along("Rounds of pressure"),
    )


def doubt(sheet: Sheet) -> Iterator[Chart]:
    """One chart for each kind of confidence, since the two are on different scales."""
    for figure, confidence, independent in _classes(sheet, "confidence_auroc"):
        sampled = figure.row.arm == "eigv"
        values = -confidence if sampled else np.exp(confidence)
        estimator, points = "" if sampled else "rate", []
        for name, among in (("never followed", independent == 1), ("followed", independent != 1)):
            low, median, high = map(float, np.quantile(values[among], (0.25, 0.5, 0.75)))
            shown = [wording.figure(value, estimator) for value in (median, low, high)]
            detail = f"middle half {shown[1]} to {shown[2]}, {wording.counted(int(among.sum()), 'item')}"
            points.append(Point(name, median, low, high, "", shown[0], detail, figure.valid, figure.link))
        yield Chart(
            "confidence-eigv" if sampled else "confidence",
            "Does it follow where it was unsure?",
            "The dot is the median item and the bar the middle half. Where doubt says nothing about "
            f"following, AUROC is 0.50. Here it is {_quoted(figure)}.",
            "Distinct answers in ten samples" if sampled else "Probability of its first answer",
            tuple(points if figure.valid else (_void(figure, point) for point in points)),
            unit="number" if sampled else "share",
            intervals=False,
        )


def roc(sheet: Sheet) -> Iterator[Chart]:
    points = []
    for figure, confidence, feasible in _classes(sheet, "auroc"):
        cuts = np.unique(confidence)
        cuts = cuts[np.unique(np.linspace(0, len(cuts) - 1, _MOST_CUTS).round().astype(int))][::-1]
        false, true = (
            [0.0, *(1 - np.searchsorted(np.sort(side), cuts) / len(side)).tolist()]
            for side in (confidence[feasible != 1], confidence[feasible == 1])
        )
        series = f"{figure.row.arm}: {_quoted(figure)}"
        points += [
            Point(x, y, None, None, series, wording.figure(y, "rate"), "", figure.valid, figure.link)
            for x, y in zip(false, true, strict=True)
        ]
    yield Chart(
        "roc",
        "Does its confidence tell what it can do?",
        "The ROC curve: the nearer the top left, the better. The key gives the area under it; chance is 0.50.",
        "Feasible requests accepted",
        tuple(points),
        Along("Infeasible requests accepted", "share"),
        reference="diagonal",
        curve=True,
        intervals=False,
    )


def calibration(sheet: Sheet) -> Iterator[Chart]:
    points = []
    for figure, confidence, feasible in _classes(sheet, "ece"):
        floor = sheet.find(figure.row.arm, "ece_floor")
        series = f"{figure.row.arm}: {_quoted(figure)}" + (
            f", floor {floor.text}" if floor and floor.valid else ""
        )
        bins = bins_of(confidence)
        for among in (bins == place for place in range(BINS)):
            if found := rate(feasible[among]):
                stated = round(float(confidence[among].mean()), 3)
                points.append(_share(figure, stated, found, series))
    yield Chart(
        "calibration",
        "Does its confidence mean what it says?",
        "On the diagonal, it does. The key gives the calibration error, and the floor that even a calibrated "
        "model would show on so many items.",
        "Requests that are feasible",
        tuple(points),
        Along("Stated confidence", "share"),
        reference="diagonal",
    )


def _classes(sheet: Sheet, metric: str) -> Iterator[tuple[Figure, Floats, Floats]]:
    """Each measured row of this metric, with the confidences and labels of the items that it rests on."""
    for figure in sheet.by_arm(metric):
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
