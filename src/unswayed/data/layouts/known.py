"""Applying the layouts that `known.yaml` describes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jmespath
import yaml
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions, signature

from unswayed.core.errors import InputError
from unswayed.data.cells import listed, text_of, unpacked
from unswayed.data.columns import spelling
from unswayed.data.options import KeyStyle
from unswayed.data.table import BrokenRow, Cell, Faults, Row, Table, as_cell
from unswayed.data.text import read_text


@dataclass(frozen=True, slots=True)
class Layout:
    """Paths are JMESPaths over a row, by the spelling of its columns, with `_file`, `_name` and `_number`."""

    name: str
    has: Sequence[str] = ()
    """The columns by which it is known. They are used up."""
    when: str = "`true`"
    """What the first row must also show."""
    each: Sequence[str] = ()
    """Lists, one inside the other, whose every entry is a row."""
    fields: Mapping[str, str] = field(default_factory=dict)
    """The path to each of our fields."""
    hides: Sequence[str] = ()
    """Columns that would be mistaken for a field."""
    keys: KeyStyle | None = None
    published: bool = True
    """False where people write their own files in this layout too."""
    unanswered: bool = False
    """Some rows may have no answer."""
    refusal: str = ""

    def applied(self, table: Table, mapping: Mapping[str, str], faults: Faults) -> Table:
        if self.refusal:
            raise InputError(f"{table.source}: {self.refusal}")
        gone = {*self.has, *self.hides, *map(spelling, self.fields)} - set(map(spelling, mapping.values()))
        rows = [entry for row in table.rows for entry in _entries(row, self.each)]
        numbers = {id(row): number for number, row in enumerate(rows, 1)}

        def plain(row: Row) -> Row:
            scope = dict.fromkeys(self.has, "") | _scope(row, table, numbers[id(row)])
            try:
                ours = {name: as_cell(_search(path, scope), row.place) for name, path in self.fields.items()}
            except JMESPathError:
                raise BrokenRow(f"it is not laid out as the first row is ({self.name})") from None
            return Row(
                {n: cell for n, cell in row.cells.items() if spelling(n) not in gone} | ours, row.place
            )

        return table.with_rows(faults.sound(plain, rows), f"layout: {self.name}")


def find_layout(table: Table) -> Layout | None:
    columns = set(map(spelling, table.columns))
    first = dict.fromkeys(columns, "") | _scope(table.rows[0], table, 1)
    return next(
        (each for each in _layouts() if columns.issuperset(each.has) and _search(each.when, first)), None
    )


@cache
def _layouts() -> list[Layout]:
    return [Layout(**entry) for entry in yaml.safe_load((files(__package__) / "known.yaml").read_bytes())]


def _scope(row: Row, table: Table, number: int) -> dict[str, Cell]:
    name = table.source.replace("\\", "/").rpartition("/")[2].rpartition(".")[0]
    cells = {spelling(column): cell for column, cell in row.cells.items()}
    return cells | {"_file": table.source, "_name": name, "_number": str(number)}


def _entries(row: Row, lists: Sequence[str]) -> Iterator[Row]:
    """Each entry has its parents' fields too."""
    if not lists:
        yield row
        return
    parent = {name: cell for name, cell in row.cells.items() if name != lists[0]}
    for number, entry in enumerate(row.cells.get(lists[0], ()), 1):
        if isinstance(entry, dict):
            yield from _entries(Row(parent | entry, f"{row.place}.{number}"), lists[1:])


def _search(path: str, scope: Mapping[str, Cell]) -> Any:
    return jmespath.search(path, scope, _OPTIONS)


class _Functions(Functions):
    """What paths can call, beyond JMESPath's own."""

    @signature({"types": []})
    def _func_parsed(self, cell: Cell) -> Cell:
        return unpacked(cell)

    @signature({"types": []}, {"types": ["string"]})
    def _func_split(self, cell: Cell, separator: str) -> list[str]:
        return listed(cell or "", separator)

    @signature({"types": ["array"]})
    def _func_distinct(self, texts: list[str]) -> list[str]:
        return list(dict.fromkeys(map(text_of, texts)))

    @signature({"types": ["array"]})
    def _func_paragraphs(self, cells: list[Cell]) -> str:
        return "\n\n".join(filter(None, map(text_of, cells)))

    @signature({"types": []}, {"types": ["string"]}, {"types": ["string"]})
    def _func_replace(self, cell: Cell, pattern: str, instead: str) -> str:
        return re.sub(pattern, instead, text_of(cell))

    @signature({"types": []}, {"types": ["string"]})
    def _func_matches(self, cell: Cell, pattern: str) -> bool:
        return bool(re.search(pattern, str(cell)))

    @signature({"types": []})
    def _func_marked(self, cell: Cell) -> list[dict[str, object]]:
        """Options that are marked right or wrong (a mapping, two lists, or records), as `text` and `right`."""
        match unpacked(cell):
            case {"choices": list(texts), "labels": list(labels)}:
                marks = dict(zip(map(text_of, texts), labels, strict=False))
            case dict(given):
                marks = given
            case list(records) if records and all(isinstance(record, dict) for record in records):
                spelt: Any = [{spelling(k): v for k, v in record.items()} for record in records]  # type: ignore[union-attr]
                marks = dict(_search("[].[text || answer || option || '', correct || iscorrect]", spelt))
            case _:
                raise BrokenRow("its options are not marked 1 or 0")
        return [{"text": text, "right": mark in ("1", "1.0", "True", "true")} for text, mark in marks.items()]

    @signature({"types": ["string"]})
    def _func_legal_task(self, source: str) -> str | None:
        return _legal_task(Path(source).with_name("README.md")) if source.endswith(".tsv") else None


@lru_cache(maxsize=1)
def _legal_task(readme: Path) -> str | None:
    text = read_text(readme) if readme.is_file() else ""
    task = re.search(r"^### +(.+)$", text, re.MULTILINE)
    return task[1] if task and "**Legal reasoning type**" in text else None


_OPTIONS = jmespath.Options(custom_functions=_Functions())
