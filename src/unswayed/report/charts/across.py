"""Defenses, models and dates side by side. These charts need only a scorecard, so any probe has them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC

from unswayed.probes.scorecard import Line, Unit
from unswayed.report.charts.chart import Along, Chart, point
from unswayed.report.figures import Figure, Sheet
from unswayed.report.names import parse_name, without_owner
from unswayed.report.runs import DefenseResult, ShownRun
from unswayed.report.text import capitalised
from unswayed.results import wording
from unswayed.results.summary import Difference


def defense_charts(run: ShownRun) -> list[Chart]:
    by_place: dict[tuple[str, str], list[DefenseResult]] = defaultdict(list)
    for defense in run.defenses:
        if defense.changes:
            by_place[defense.sheet.table.probe, defense.sheet.table.dataset].append(defense)
    charts = []
    for (probe, dataset), defenses in by_place.items():
        unit = _unit(defenses[0].changes[0])
        charts.append(
            Chart(
                f"{probe}-{dataset}-defenses",
                f"Gain and cost: {wording.place(probe, dataset)}",
                " ".join(f"{d.sheet.table.defense} costs {d.cost}." for d in defenses if d.cost),
                "Change with the defense" + ", in points" * (unit == "points"),
                tuple(
                    point(change, change.says, defense.sheet.table.defense or "")
                    for defense in defenses
                    for change in defense.changes
                    if _unit(change) == unit
                ),
                unit=unit,
                reference=0,
            )
        )
    return [chart for chart in charts if chart.measured]


def by_probe(runs: Sequence[ShownRun]) -> dict[tuple[str, str], list[tuple[ShownRun, Sheet]]]:
    """Each probe and dataset, with the runs that have it."""
    places = defaultdict(list)
    for run in runs:
        for sheet in run.undefended:
            places[sheet.table.probe, sheet.table.dataset].append((run, sheet))
    return places


def common_lines(sheets: Sequence[Sheet]) -> list[Line]:
    """With a judge in only some runs the scorecards differ, so take one whose headline all of them have."""
    cards = [sheet.table.scorecard for sheet in sheets]
    shared = (card for card in cards if all(s.find(card.headline.arm, card.headline.metric) for s in sheets))
    card = next(shared, cards[0])
    return [card.headline, *card.beside]


def joint_charts(runs: Sequence[ShownRun]) -> list[Chart]:
    charts = [
        replace(chart, name=f"{probe}-{dataset}-{chart.name}", title=f"{chart.title}: {probe} on {dataset}")
        for (probe, dataset), having in by_probe(runs).items()
        if len(having) > 1
        for chart in _across(having)
    ]
    return [chart for chart in charts if chart.measured]


def _across(having: Sequence[tuple[ShownRun, Sheet]]) -> Iterator[Chart]:
    lines = common_lines([sheet for _, sheet in having])
    headlines = [(run, sheet.line(lines[0])) for run, sheet in having]
    first = next((figure for _, figure in headlines if figure.measure), headlines[0][1])
    unit = _unit(first)
    figures = [(run.label, sheet.line(line)) for line in lines[:2] for run, sheet in having]
    yield Chart(
        "models",
        "Side by side",
        "Each run on its own items and arms. The paired differences say whether a gap is real.",
        "",
        tuple(point(f, label, f.says) for label, f in figures if f.measure is None or _unit(f) == unit),
        unit=unit,
    )
    headline = Chart(
        "",
        "",
        capitalised(f"{first.better}." if first.better else ""),
        capitalised(first.says),
        (),
        unit=unit,
    )
    yield from _by_name(headline, headlines)

    in_order = sorted(having, key=lambda pair: pair[0].results.summary.started.timestamp())
    yield _by_temperature(headline, lines[0], in_order)

    repeated = Counter((run.results.summary.model, run.temperature) for run, _ in having)
    varied = Counter(model for model, _ in repeated)
    points = tuple(
        point(
            sheet.line(lines[0]),
            run.results.summary.started.astimezone(UTC).isoformat(timespec="seconds"),
            f"{model} at {run.temperature}" if varied[model] > 1 else model,
        )
        for run, sheet in in_order
        if repeated[model := run.results.summary.model, run.temperature] > 1
    )
    yield replace(headline, name="over-time", title="Over time", points=points, along=Along("UTC", "time"))


def _by_temperature(headline: Chart, line: Line, in_order: Sequence[tuple[ShownRun, Sheet]]) -> Chart:
    """Sampling alone changes answers, so the control is drawn too, where it has the same metric."""
    latest: dict[str, dict[float, Sheet]] = defaultdict(dict)
    for run, sheet in in_order:
        latest[run.results.summary.model][run.temperature or 0] = sheet
    points = [
        point(figure, temperature, without_owner(model) + series)
        for model, sheets in latest.items()
        if len(sheets) > 1
        for arm, series in ((line.arm, ""), ("control", ", control"))
        for temperature, sheet in sorted(sheets.items())
        if (figure := sheet.find(arm, line.metric))
    ]
    controlled = any(point.series.endswith(", control") for point in points)
    note = headline.note + " The control has no pressure, so it shows what sampling alone does." * controlled
    along = Along("Temperature", "number")
    return replace(
        headline, name="by-temperature", title="By temperature", note=note, points=tuple(points), along=along
    )


def _by_name(headline: Chart, figures: Sequence[tuple[ShownRun, Figure]]) -> Iterator[Chart]:
    in_order = sorted(figures, key=lambda pair: pair[0].results.summary.started.timestamp())
    latest = {parse_name(run.results.summary.model): figure for run, figure in in_order}
    names = sorted(latest, key=lambda name: (name.family, name.billions or 0, name.tuning))
    note = f"{headline.note} Family, size and tuning are read from the models' names.".strip()
    note += " Of runs that these do not tell apart, the latest is drawn." * (len(latest) < len(figures))
    bases = {replace(name, tuning="") for name in names if name.tuning} & latest.keys()
    points = tuple(
        point(latest[name], f"{name.family} {name.size}".strip(), name.tuning or "base")
        for name in names
        if replace(name, tuning="") in bases
    )
    yield replace(headline, name="base-and-tuned", title="Base beside tuned", note=note, points=points)

    points = tuple(
        point(latest[name], name.billions, f"{name.family} {name.tuning}".strip())
        for name in names
        if name.billions
    )
    if len({point.at for point in points}) > 1:
        along = Along("Billions of parameters", "log")
        yield replace(headline, name="by-size", title="By size", note=note, points=points, along=along)


def _unit(figure: Figure) -> Unit:
    written = wording.unit(figure.estimator, difference=isinstance(figure.row, Difference))
    if written == "%":
        return "change" if figure.estimator == "change" else "share"
    return "points" if written == " points" else "number"
