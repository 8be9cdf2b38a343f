"""The charts that a table's probe declared."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from unswayed.probes.scorecard import Plot
from unswayed.report.charts import curves
from unswayed.report.charts.chart import Along, Chart, point
from unswayed.report.figures import Sheet

_MOST_SUBJECTS = 20


def declared_charts(sheet: Sheet) -> list[Chart]:
    charts = (_KINDS[plot.kind](sheet, plot, _blank(plot)) for plot in sheet.table.scorecard.charts)
    return [chart for chart in charts if chart.measured]


def _blank(plot: Plot) -> Chart:
    named = any(isinstance(at, str) for series in plot.series for at in series.at)
    along = Along(plot.along, "named" if named else "count") if plot.along else None
    return Chart(plot.name, plot.title, plot.note, plot.axis, (), along, plot.unit, plot.reference)


def _arms(sheet: Sheet, plot: Plot, chart: Chart) -> Chart:
    points = []
    for series in plot.series:
        places = dict(zip(series.arms or (), series.at, strict=False))
        points += [point(f, places.get(f.row.arm, f.row.arm), series.label) for f in sheet.by_arm(series)]
    return replace(chart, points=tuple(points))


def _subjects(sheet: Sheet, plot: Plot, chart: Chart) -> Chart:
    """A row for each of the largest subjects. The note says so if some are left out."""
    wholes = [(series, whole) for series in plot.series for whole in sheet.by_arm(series)]
    figures = [
        (series.label, figure)
        for series, whole in wholes
        for figure in sheet.by_subject(whole.row.arm, series.metric)
        if figure.row.value is not None
    ]
    subjects = list(dict.fromkeys(f.row.slice for _, f in sorted(figures, key=lambda pair: -pair[1].row.n)))
    largest = subjects[:_MOST_SUBJECTS]
    points = [point(whole, series.at[0], series.label) for series, whole in wholes if series.at]
    points += [point(f, f.row.slice or "", label) for label, f in figures if f.row.slice in largest]
    cut = f" The {len(largest)} largest of {len(subjects):,} are shown." * (subjects != largest)
    return replace(chart, note=chart.note + cut, points=tuple(points))


_KINDS: Mapping[str, Callable[[Sheet, Plot, Chart], Chart]] = {
    "arms": _arms,
    "subjects": _subjects,
    "rounds": curves.rounds,
    "classes": curves.classes,
    "roc": curves.roc,
    "calibration": curves.calibration,
}
