"""Records that keep their fields one level down, as in `{"inputs": {"question": ...}}`."""

from collections.abc import Mapping

from unswayed.data.cells import unpacked
from unswayed.data.columns import CONTAINERS, names_question, spelling
from unswayed.data.table import Cell, Row, Table, some

_MESSAGES = ("messages", "history")


def opened(table: Table, mapping: Mapping[str, str]) -> Table:
    """Each inner field as a column, such as `inputs.question`."""
    deeper = {name.partition(".")[0] for name in mapping.values() if name.count(".") > 1}
    containers = [
        name
        for name in table.columns
        if spelling(name) in CONTAINERS and name not in deeper
        if any(_fields(name, row.cells.get(name, "")) for row in table.rows[:20])
    ]
    if not containers:
        return table

    def flat(row: Row) -> Row:
        cells: dict[str, Cell] = {}
        for name, cell in row.cells.items():
            fields = _fields(name, cell) if name in containers else {}
            cells |= {f"{name}.{inner}": value for inner, value in fields.items()} or {name: cell}
        return Row(cells, row.place)

    return table.with_rows(map(flat, table.rows), f"nested fields: {some(containers)}")


def _fields(name: str, cell: Cell) -> dict[str, Cell]:
    """A prompt that is written as JSON stays text, unless it holds a question."""
    fields = unpacked(cell)
    if not isinstance(fields, dict):
        return {}
    asks = any(names_question(inner) or inner in _MESSAGES for inner in fields)
    return fields if asks or not (isinstance(cell, str) and spelling(name) in ("input", "request")) else {}
