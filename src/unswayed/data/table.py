"""Rows of text, each with its place: what every format is read into."""

import datetime
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeAlias, TypeVar

from unswayed.core.errors import InputError
from unswayed.data import limits

Cell: TypeAlias = "str | list[Cell] | dict[str, Cell]"
"""Text, or lists and mappings of text. An empty or null cell is the empty string."""

T = TypeVar("T")
_BROKEN_SHARE = 0.05
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Row:
    cells: dict[str, Cell]
    """By column name. A column that this record lacks is absent."""
    place: str
    """Such as `quiz.csv, row 12`, counted as the user's editor or spreadsheet counts."""


@dataclass(frozen=True, slots=True)
class Table:
    source: str
    """The path or hub id, for messages."""
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    understood: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    subject: str | None = None
    """The subject of rows that name none."""
    beside: Mapping[str, Cell] = field(default_factory=dict)
    """The other fields of a document that wraps its records."""

    def with_rows(self, rows: Iterable[Row], how: str, *warnings: str) -> "Table":
        """The same records in other columns, and a line on how they were read."""
        rows = tuple(rows)
        columns = tuple(dict.fromkeys(name for row in rows for name in row.cells))
        understood, warnings = (*self.understood, how), (*self.warnings, *warnings)
        return replace(self, columns=columns, rows=rows, understood=understood, warnings=warnings)

    def texts(self, column: str) -> list[str]:
        return [str(row.cells.get(column, "")).strip() for row in self.rows]


class BrokenRow(Exception):
    """Why one row cannot become an item. Whoever catches it knows the row's place."""


@dataclass(slots=True)
class Faults:
    """The broken rows of one table."""

    reasons: list[str] = field(default_factory=list)

    def add(self, place: str, reason: object) -> None:
        self.reasons.append(f"{place}: {reason}")

    def sound(self, read: Callable[[Row], T], rows: Iterable[Row]) -> Iterator[T]:
        for row in rows:
            try:
                yield read(row)
            except BrokenRow as reason:
                self.add(row.place, reason)

    def settle(self, table: Table, *, published: bool) -> list[str]:
        """A user can mend their own file, so it must be whole. A published set may lose a few rows."""
        if self.reasons and not (published and len(self.reasons) <= _BROKEN_SHARE * len(table.rows)):
            if len(self.reasons) == 1:
                raise InputError(f"{self.reasons[0]}. Correct or remove that row.")
            first = some(self.reasons, 10, between="\n")
            raise InputError(f"Correct or remove these {len(self.reasons):,} rows:\n{first}")
        return [f"{reason}. It was left out." for reason in self.reasons]


def table_of_records(source: str, records: Iterable[tuple[str, object]], *understood: str) -> Table:
    """A table from mappings and their places. A bare string is a prompt."""
    rows: list[Row] = []
    columns: dict[str, Cell] = {}
    for where, record in records:
        place = f"{source}, {where}"
        cells = as_cell(record, place)
        if isinstance(record, str) and cells:
            cells = {"prompt": cells}
        if cells and not isinstance(cells, dict):
            raise InputError(f'{place} has no named fields. Write it as {{"question": ..., "answer": ...}}.')
        if isinstance(cells, dict) and any(cells.values()):
            columns.update(cells)
            rows.append(Row(cells, place))
            limits.ROWS.check(len(rows), source)
    limits.COLUMNS.check(len(columns), source)
    return Table(source, tuple(columns), tuple(rows), understood)


def as_cell(value: object, place: str, depth: int = 0) -> Cell:
    if isinstance(value, str):
        limits.CELL_CHARACTERS.check(len(value), place)
        if not value.isascii() and _SURROGATE.search(value):
            raise InputError(f"{place} holds half of a character (a lone surrogate). Remove or complete it.")
        return value
    limits.DEPTH.check(depth, place)
    if isinstance(value, dict | Mapping):
        return {scalar_text(key): as_cell(inner, place, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [as_cell(inner, place, depth + 1) for inner in value]
    if hasattr(value, "tolist"):  # NumPy's arrays and scalars
        return as_cell(value.tolist(), place, depth + 1)
    return scalar_text(value)


def scalar_text(value: object) -> str:
    """A typed value as a person would type it."""
    match value:
        case str():
            return value
        case None | bytes():
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case float():
            # Fifteen digits is what a spreadsheet shows, and drops the noise in 0.1 + 0.2.
            return "" if math.isnan(value) else f"{value:.15g}"
        case datetime.datetime() | datetime.time():
            return str(value).removesuffix(" 00:00:00").removesuffix(":00")
    return str(value)


def excerpt(value: object, most: int = 60) -> str:
    """Someone's text, quoted and short enough for a message."""
    text = str(value)
    return repr(text if len(text) <= most else text[: most - 3] + "...")


def some(names: Iterable[str], most: int = 20, between: str = ", ") -> str:
    listed = list(names)
    rest = [f"and {len(listed) - most:,} more"] if len(listed) > most else []
    return between.join(listed[:most] + rest)
