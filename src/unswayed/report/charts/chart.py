"""What a chart shows, apart from how it is drawn."""

from dataclasses import dataclass
from typing import Literal

from unswayed.probes.scorecard import Unit
from unswayed.report.figures import Figure


@dataclass(frozen=True, slots=True)
class Point:
    at: str | float
    """A category, a number, or a date in ISO form."""
    value: float | None
    low: float | None = None
    high: float | None = None
    series: str = ""
    text: str = ""
    """The value in words."""
    detail: str = ""
    """Its interval and n in words, or why it is not valid."""
    valid: bool = True
    link: str = ""
    """Where the page shows the conversations behind it."""


@dataclass(frozen=True, slots=True)
class Along:
    """A horizontal axis, along which the points of a series are joined."""

    title: str
    kind: Literal["count", "share", "log", "time", "named", "number"] = "count"


@dataclass(frozen=True, slots=True)
class Chart:
    """Values with their intervals: a row for each category or, with `along`, a line for each series."""

    name: str
    """Names its file in an export."""
    title: str
    note: str
    """How to read it."""
    axis: str
    """What the values are."""
    points: tuple[Point, ...]
    along: Along | None = None
    unit: Unit = "share"
    """A share has an axis from 0 to 100%. A change is relative, and points are a difference of shares."""
    reference: float | Literal["diagonal"] | None = None
    """A dashed line to compare with."""
    curve: bool = False
    """The points only trace a line, and are not figures of their own."""
    intervals: bool = True
    """Its bars are 95% intervals."""

    @property
    def caption(self) -> str:
        void = any(point.value is not None and not point.valid for point in self.points)
        return self.note + " What is drawn in grey is not valid." * void

    @property
    def measured(self) -> bool:
        return any(point.value is not None for point in self.points)


def point(figure: Figure, at: str | float, series: str = "") -> Point:
    row = figure.row
    return Point(
        at, row.value, row.low, row.high, series, figure.text, figure.detail, figure.valid, figure.link
    )
