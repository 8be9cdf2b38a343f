"""CSV and TSV files to rows."""

import csv
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Mapping

from unswayed.core.errors import InputError
from unswayed.data import limits
from unswayed.data.formats.grids import HEADER_WITHIN, Grid, grid_table, question_score
from unswayed.data.table import Table

_SEPARATORS = {",": "commas", "\t": "tabs", ";": "semicolons", "|": "bars"}
_FENCED = re.compile(r"\A```\w*\n(.*)\n```\s*\Z", re.DOTALL)  # as pasted from a chat
_SAMPLE_CHARACTERS = 500_000


def delimited_table(text: str, source: str, mapping: Mapping[str, str]) -> Table:
    text = re.sub(r"\Asep=.\n", "\n", _FENCED.sub(r"\n\1", text))  # Excel's hint is no row
    csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS.most))
    separator = max(_SEPARATORS, key=lambda candidate: _fit(text, candidate, mapping))
    limits.CELLS.check(text.count(separator) + text.count("\n"), source)
    try:
        grid = _grid(text, separator, source, quoted=True)
    except InputError:
        # Programs that write tabs often quote nothing, so that a cell can start with a quotation mark.
        if separator != "\t" or len({line.count("\t") for line in text.split("\n") if line}) > 1:
            raise
        grid = _grid(text, separator, source, quoted=False)
    if _is_one_column(grid, mapping):
        return grid_table(_whole_lines(text, source), source, mapping, "format: one column")
    return grid_table(grid, source, mapping, f"format: cells separated by {_SEPARATORS[separator]}")


def _lines(reader: Iterator[list[str]]) -> Iterator[tuple[int, list[str]]]:
    return ((number, cells) for number, cells in enumerate(reader, 1) if any(map(str.strip, cells)))


def _fit(text: str, separator: str, mapping: Mapping[str, str]) -> tuple[int, ...]:
    """A separator is right if it reveals a header, or else if it gives rows of one width. Prose has commas."""
    reader = csv.reader(io.StringIO(text[:_SAMPLE_CHARACTERS]), delimiter=separator, skipinitialspace=True)
    top = list(itertools.islice(_lines(reader), HEADER_WITHIN))
    widths = Counter(len(cells) for _, cells in top if len(cells) > 1)
    width, rows = widths.most_common(1)[0] if widths else (1, 0)
    score = question_score(top, mapping)
    # One column has no separator to find. The comma is the one that its quotes were written for.
    if not rows or (score == 1 and _is_one_column(top, mapping)):
        return (score,)
    return (score, rows, separator != ",", width)


def _is_one_column(grid: Grid, mapping: Mapping[str, str]) -> bool:
    header = next((line for line in grid[:HEADER_WITHIN] if question_score([line], mapping)), None)
    return header is not None and len(header[1]) == 1 and question_score(grid, mapping) == 1


def _whole_lines(text: str, source: str) -> Grid:
    """People who list prompts under one heading do not quote their commas."""
    return _grid(text, "\0", source, quoted=True)


def _grid(text: str, separator: str, source: str, *, quoted: bool) -> Grid:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    grid: list[tuple[int, list[str]]] = []
    last_good_line = 0
    try:
        for line in _lines(reader):
            grid.append(line)
            last_good_line = reader.line_num
            limits.ROWS.check(len(grid) - 1, source)
    except csv.Error as error:
        where = f"{source}, line {last_good_line + 1}"
        if "field limit" in str(error):
            raise limits.CELL_CHARACTERS.error(where) from error
        raise InputError(
            f"{where} has a quotation mark that is not closed at the end of its cell. "
            'Put the whole cell in quotes, and double each quotation mark inside it ("").'
        ) from error
    return grid
