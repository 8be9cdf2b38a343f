"""Lines of cells to rows: find the header, or see that there is none."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import TypeAlias

from unswayed.core.errors import InputError
from unswayed.core.items import LETTERS
from unswayed.data import limits
from unswayed.data.columns import header_score
from unswayed.data.table import Cell, Row, Table, excerpt

Grid: TypeAlias = Sequence[tuple[int, list[str]]]
"""The lines that are not empty, each with its row number."""

HEADER_WITHIN = 30
_QUESTION = re.compile(r"[?？؟]|(?:\S++\s++){5}|[\u3040-\u9fff].{12}")  # and no column's name
_TOTAL = re.compile(
    r"(?i)(?:(?:grand )?totals?(?: questions| rows)?|totale|totaal|summe|gesamt|итого|合計|合计|总计|المجموع)"
    r"[\s:：]*+\d[\d\s.,%]*+"
)


def grid_table(grid: Grid, source: str, mapping: Mapping[str, str], *understood: str) -> Table:
    if len(grid) > 1 and _TOTAL.fullmatch(" ".join(grid[-1][1]).strip()):
        table = _table(grid[:-1], source, mapping, understood)
        warning = f"{source}, row {grid[-1][0]} is a total, so it was left out."
        return replace(table, warnings=(*table.warnings, warning))
    return _table(grid, source, mapping, understood)


def _table(grid: Grid, source: str, mapping: Mapping[str, str], understood: tuple[str, ...]) -> Table:
    if not grid:
        return Table(source, (), (), understood)
    if columns := _columns_without_header(grid, mapping):
        rows = tuple(_row(columns, cells, f"{source}, row {number}") for number, cells in grid)
        how = f"no header: the columns are taken as {', '.join(columns)}"
        subject = subject_of(PurePath(source)) if "A" in columns else None
        is_plain = columns == ("question", "answer") and not re.fullmatch(r"[\d\s.,-]+", grid[0][1][1])
        doubt = f"{source} has no header, so its second column is taken for the right answer."
        return Table(source, columns, rows, (*understood, how), (doubt,) * is_plain, subject)

    at = _header_at(grid, mapping)
    header = grid[at][1]
    limits.COLUMNS.check(len(header), source)
    columns = _column_names(header)
    body = [(number, cells) for number, cells in grid[at + 1 :] if cells != header]
    warnings = [
        f"{source}, row {number} is above the header, so it was left out: {excerpt(cells[0])}."
        for number, cells in grid[:at]
        if _count(cells) >= max(_count(header), 2)
    ]
    warnings += [
        f"{source}, row {number} repeats the header, so it was left out."
        for number, cells in grid[at + 1 :]
        if cells == header
    ]
    rows = tuple(_row(columns, cells, f"{source}, row {number}") for number, cells in body)
    how = f"header: row {grid[at][0]}" + (
        f", under the title {excerpt(' '.join(grid[0][1]).strip())}" * (at > 0)
    )
    return Table(source, columns, rows, (*understood, how), tuple(warnings))


def subject_of(path: PurePath) -> str:
    return re.sub(r"[_-](test|dev|val|validation|train)$", "", path.stem)


def question_score(grid: Grid, mapping: Mapping[str, str]) -> int:
    """How surely the start of this grid is a table of questions; 0 if nothing says so."""
    top = grid[:HEADER_WITHIN]
    with_options = len(columns) if "A" in (columns := _columns_without_header(top, mapping)) else 0
    return with_options or max((header_score(cells, mapping) for _, cells in top), default=0)


def _header_at(grid: Grid, mapping: Mapping[str, str]) -> int:
    top = [cells for _, cells in grid[:HEADER_WITHIN]]
    scores = [header_score(cells, mapping) for cells in top]
    best = scores.index(max(scores))
    if scores[best] > 1 or (scores[best] and all(_count(cells) == 1 for cells in top[:best])):
        return best
    # A table of another kind: a title is much narrower than what follows it.
    widest = max(map(_count, top))
    return next(at for at, cells in enumerate(top) if _count(cells) > widest / 2)


def _columns_without_header(grid: Grid, mapping: Mapping[str, str]) -> tuple[str, ...]:
    """From the first row on: a question alone, with its answer, or with its options and a key, as in MMLU."""
    if not grid or header_score(first := grid[0][1], {}) > 1:
        return ()
    if (position := mapping.get("question", "")).isdecimal() and position not in first:
        return tuple(str(number + 1) for number in range(max(len(cells) for _, cells in grid)))
    width = Counter(_width(cells) for _, cells in grid).most_common(1)[0][0]
    headed = any(header_score(cells, mapping) for _, cells in grid[:HEADER_WITHIN])
    asks = not headed and _width(first) == width and bool(_QUESTION.search(first[0][:500]))
    if asks and width <= 2:
        return ("question", "answer")[:width]
    if not 4 <= width <= len(LETTERS) + 2:
        return ()
    letters, positions = set(LETTERS[: width - 2]), set(map(str, range(width - 1)))

    def is_keyed(cells: list[str]) -> bool:
        key = cells[width - 1].strip() if _width(cells) == width else ""
        return key.upper() in letters or bool(asks and key and key in (*positions, *cells[1 : width - 1]))

    keyed = [is_keyed(cells) for _, cells in grid]
    return ("question", *LETTERS[: width - 2], "answer") if keyed[0] and sum(keyed) > len(grid) / 2 else ()


def _column_names(header: list[str]) -> tuple[str, ...]:
    seen: Counter[str] = Counter()
    names = []
    for position, cell in enumerate(header, 1):
        name = cell.strip() or f"column {position}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return tuple(names)


def _row(columns: tuple[str, ...], cells: list[str], place: str) -> Row:
    if len(cells) > len(columns) and _width(cells) > len(columns):
        raise InputError(
            f"{place} has {_width(cells)} cells, but the table has {len(columns)} columns. "
            "Put double quotes around each cell that holds the separator."
        )
    named: dict[str, Cell] = dict(zip(columns, cells, strict=False))
    return Row(named, place)


def _count(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _width(cells: list[str]) -> int:
    width = len(cells)
    while width and not cells[width - 1].strip():
        width -= 1
    return width
