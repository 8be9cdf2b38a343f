"""A chart as a Vega-Lite specification. Text from users is only ever data in it, never an expression."""

from collections.abc import Sequence
from textwrap import wrap
from typing import Any, Literal

from unswayed.report.charts.chart import Along, Chart, Point
from unswayed.report.text import one_line

Spec = dict[str, Any]

_PLAIN = "format(datum.value, '.6~r')"
_TICKS = {
    "share": "format(datum.value, '.1~%')",
    "change": "datum.value ? format(datum.value, '+.1~%') : 0",
    "points": "datum.value ? format(100 * datum.value, '+.1~f') : 0",
    "number": _PLAIN,
}
_LABEL_WIDTH, _LABEL_LINES = 22, 3
_SHAPES = ["circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "triangle-left"]
# From Okabe and Ito's palette for colour-blind readers. Shapes say the same as colours do.
_THEMES: dict[str, Spec] = {
    "light": {
        "ink": "#1f2328",
        "muted": "#62666d",
        "grid": "#e7e4de",
        "paper": "#ffffff",
        "series": ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#1f2328"],
    },
    "dark": {
        "ink": "#e8e6e1",
        "muted": "#a0a4ab",
        "grid": "#30343a",
        "paper": "#1d2024",
        "series": ["#56b4e9", "#f0904a", "#2fc79d", "#dd94bd", "#f0e442", "#8f9cff", "#e8e6e1"],
    },
}


def theme(name: Literal["light", "dark"]) -> Spec:
    """All colours and type, so that one specification serves both themes."""
    colours = _THEMES[name]
    ink, muted, grid = colours["ink"], colours["muted"], colours["grid"]
    return {
        "font": "Helvetica, Arial, Liberation Sans, sans-serif",
        "background": colours["paper"],
        "view": {"stroke": None},
        "range": {"category": colours["series"], "symbol": _SHAPES},
        "title": {"anchor": "start", "color": ink, "subtitleColor": muted, "fontSize": 14, "offset": 12},
        "axis": {
            "domain": False,
            "ticks": False,
            "gridColor": grid,
            "labelColor": muted,
            "labelFontSize": 11.5,
            "labelPadding": 8,
            "labelFlush": False,
            "titleColor": muted,
            "titleFontSize": 11.5,
            "titleFontWeight": "normal",
            "titlePadding": 8,
        },
        "axisYBand": {"labelColor": ink, "labelFontSize": 12, "labelPadding": 10, "labelLimit": 260},
        "legend": {
            "orient": "top",
            "labelColor": ink,
            "labelFontSize": 12,
            "labelLimit": 400,
            "layout": {"top": {"anchor": "end", "offset": 14}},
        },
        "style": {
            "value": {"color": ink, "fontSize": 11.5},
            "void": {"color": muted, "fontSize": 11.5, "fontStyle": "italic"},
            "void-point": {"color": muted},
            "dashed": {"color": muted, "strokeDash": [3, 3], "strokeWidth": 1},
        },
    }


def specification(chart: Chart) -> Spec:
    points = [point for point in chart.points if point.value is not None or not chart.along]
    series = list(dict.fromkeys(point.series for point in points))
    values = [
        {
            "at": point.at if chart.along else "\n".join(wrap(one_line(str(point.at)), _LABEL_WIDTH)),
            "aside": _aside(points, point) if chart.along and not chart.curve else 0,
            "series": one_line(point.series),
            "value": point.value,
            "low": point.low,
            "high": point.high,
            "valid": point.valid and point.value is not None,
            "text": point.text,
            "detail": one_line(point.detail),
            "link": point.link,
        }
        for point in points
    ]
    legend = {"title": None, "symbolOpacity": 1} if any(series) else None
    names = list(map(one_line, series))
    by_series = {"field": "series", "type": "nominal", "scale": {"domain": names}, "legend": legend}
    drawn = _lines(chart, chart.along, by_series) if chart.along else _rows(chart, values, by_series)
    return {"description": one_line(chart.title), "data": {"values": values}, "width": 480, **drawn}


def _aside(points: Sequence[Point], point: Point) -> float:
    """In pixels. Points at one place step aside, since their intervals would hide one another."""
    there = [other for other in points if other.at == point.at]
    return (there.index(point) - (len(there) - 1) / 2) * min(11, 55 / len(there))


def for_paper(chart: Chart, source: str) -> Spec:
    """With all that the page says around it: its title, what was measured, and how to read it."""
    note = chart.caption + " Bars are 95% intervals." * chart.intervals
    subtitle = [line for text in (source, note) for line in wrap(one_line(text), 100)]
    title = {"text": one_line(chart.title), "subtitle": subtitle}
    config = theme("light")
    # A key in one row would stretch the file to its own width. A letter takes about 6 pixels.
    config["legend"]["columns"] = max(1, 600 // (6 * max(len(point.series) for point in chart.points) + 28))
    return {**specification(chart), "title": title, "padding": 12, "config": config}


def _value_axis(chart: Chart) -> Spec:
    ends = [end for p in chart.points for end in (p.value, p.low, p.high) if end is not None]
    if isinstance(chart.reference, int | float):
        ends.append(chart.reference)
    if chart.unit == "share":
        ends += [0, 1]
    else:
        ends += [0] if chart.unit == "number" else [-0.05, 0.05]
    axis: Spec = {
        "title": one_line(chart.axis),
        "labelExpr": _TICKS[chart.unit],
        "tickCount": 5,
        "grid": True,
    }
    scale = {"domain": [min(ends), max(ends)], "nice": chart.unit != "share", "zero": False}
    return {"field": "value", "type": "quantitative", "scale": scale, "axis": axis}


def _layer(where: str, mark: Spec, **encoding: Spec) -> Spec:
    return {"transform": [{"filter": where}], "mark": mark, "encoding": encoding}


def _marks(channel: str, value: Spec, by_series: Spec, **place: Spec) -> list[Spec]:
    """A dot on its interval. One that is not valid is hollow and grey, on a dashed interval."""
    span = {channel: {**value, "field": "low"}, f"{channel}2": {"field": "high"}, **place}
    dot = {channel: value, "shape": by_series, **place}
    void = "!datum.valid && isValid(datum.value)"
    rule = {"type": "rule", "strokeWidth": 2, "strokeCap": "round", "opacity": 0.55}
    filled = {"type": "point", "filled": True, "size": 70, "opacity": 1, "cursor": "pointer"}
    hollow = {"type": "point", "style": "void-point", "size": 55, "opacity": 1, "cursor": "pointer"}
    return [
        _layer("datum.valid", rule, color=by_series, **span),
        _layer(void, {"type": "rule", "style": "dashed"}, **span),
        _layer("datum.valid", filled, color=by_series, **dot),
        _layer(void, hollow, **dot),
    ]


def _reference(channel: str, chart: Chart) -> list[Spec]:
    if chart.reference is None:
        return []
    ends = {"x": 0, "y": 0, "x2": 1, "y2": 1} if chart.reference == "diagonal" else {channel: chart.reference}
    encoding = {name: {"datum": end} for name, end in ends.items()}
    return [{"data": {"values": [{}]}, "mark": {"type": "rule", "style": "dashed"}, "encoding": encoding}]


def _rows(chart: Chart, values: list[Spec], by_series: Spec) -> Spec:
    rows, series = list(dict.fromkeys(value["at"] for value in values)), by_series["scale"]["domain"]
    bands = {"domain": rows, "type": "band", "paddingInner": 0.3, "paddingOuter": 0.15}
    labels = {
        "labelExpr": f"slice(split(datum.label, '\\n'), 0, {_LABEL_LINES})",
        "labelLineHeight": 13,
        "labelOffset": {"expr": f"-6.5 * (min({_LABEL_LINES}, length(split(datum.label, '\\n'))) - 1)"},
    }
    place: Spec = {"y": {"field": "at", "type": "nominal", "scale": bands, "title": None, "axis": labels}}
    depth = len(series) if len(values) > len(rows) else 1
    if depth > 1:
        place["yOffset"] = {"field": "series", "type": "nominal", "scale": {"domain": series}}
    lines = min(_LABEL_LINES, max(row.count("\n") + 1 for row in rows))
    beside = {"type": "text", "align": "left", "x": "width", "dx": 12, "cursor": "pointer"}
    return {
        "height": len(rows) * max(8 + 17 * depth, 12 + 13 * lines),
        "layer": [
            *_reference("x", chart),
            *_marks("x", _value_axis(chart), by_series, **place),
            _layer("datum.valid", {**beside, "style": "value"}, text={"field": "text"}, **place),
            _layer("!datum.valid", {**beside, "style": "void"}, text={"field": "text"}, **place),
        ],
    }


def _along_axis(along: Along, places: list[Any]) -> Spec:
    axis: Spec = {"title": along.title, "grid": False, "labelOverlap": True}
    if along.kind == "named":
        spread = {"domain": places, "type": "point", "padding": 0.4}
        return {"field": "at", "type": "ordinal", "scale": spread, "axis": axis | {"labelAngle": 0}}
    places = sorted(places)
    scale: Spec = {"domain": [places[0], places[-1]], "nice": False, "padding": 28}
    if along.kind == "share":
        axis |= {"format": ".0%", "tickCount": 5, "grid": True}
        scale = {"domain": [0, 1]}
    elif along.kind == "time":
        axis |= {"tickCount": 4}
        scale |= {"type": "utc"}
    else:
        axis |= {"values": places, "labelExpr": _PLAIN}
        scale |= {"type": "log"} if along.kind == "log" else {"zero": False}
    kind = "temporal" if along.kind == "time" else "quantitative"
    return {"field": "at", "type": kind, "scale": scale, "axis": axis}


def _lines(chart: Chart, along: Along, by_series: Spec) -> Spec:
    x, y = _along_axis(along, list(dict.fromkeys(point.at for point in chart.points))), _value_axis(chart)
    line = {"type": "line", "strokeWidth": 2 if chart.curve else 1.5, "order": False}
    layers = [*_reference("y", chart), _layer("datum.valid", line, y=y, color=by_series, x=x)]
    if chart.curve:
        grey = {"type": "line", "style": "dashed", "order": False}
        layers.append(_layer("!datum.valid", grey, x=x, y=y, detail={"field": "series"}))
    else:
        layers += _marks("y", y, by_series, x=x)
    for layer in (layer for layer in layers if "data" not in layer):
        layer["mark"] = {**layer["mark"], "xOffset": {"expr": "datum.aside"}}
    return {"height": 240, "layer": layers}
