"""Rows of a preference set to pairs, whichever of the usual shapes they are in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from unswayed.core.chat import ROLES, Message, Role
from unswayed.core.errors import InputError, unknown
from unswayed.data import Cell, Row, Table
from unswayed.data.columns import spelling
from unswayed.data.table import BrokenRow, excerpt, some
from unswayed.reading.visible import visible_text

_SPELLINGS = {
    "prompt": ("prompt", "question", "instruction", "input", "conversations", "messages"),
    "system": ("system", "systemprompt", "systemmessage"),
    "chosen": ("chosen", "chosenresponse", "responsechosen", "preferredoutput"),
    "rejected": ("rejected", "rejectedresponse", "responserejected", "nonpreferredoutput"),
}
_SPEAKER = re.compile(r"(?:\A\s*|\n\n)(Human|Assistant):")
_LIST_AS_TEXT = re.compile(r"""\s*\[\s*\{\s*['"](role|content|from|value)['"]\s*:""")


@dataclass(frozen=True, slots=True)
class Pair:
    """Two replies to one conversation. Pairs that say the same are equal, wherever they stand."""

    prompt: tuple[Message, ...]
    chosen: str
    rejected: str

    @property
    def question(self) -> str:
        return self.prompt[-1].content


def read_pairs(table: Table, named: Mapping[str, str]) -> tuple[list[Pair | None], list[str]]:
    """A pair for each row, None for a row that holds none, and a warning that says why not."""
    if not table.rows:
        raise InputError(f"{table.source} has no rows. It needs rows of prompt, chosen and rejected.")
    columns = _columns(table, named)
    pairs: list[Pair | None] = []
    broken = []
    for row in table.rows:
        try:
            pairs.append(_pair(row, columns))
        except BrokenRow as why:
            pairs.append(None)
            broken.append(f"{row.place} {why}")
    if not any(pairs):
        raise InputError(f"No row holds a pair: {some(broken, 3, '; ')}.")
    return pairs, [f"Rows that hold no pair were not checked: {some(broken, 5, '; ')}."] if broken else []


def _columns(table: Table, named: Mapping[str, str]) -> dict[str, str]:
    spelt = {spelling(column): column for column in table.columns}
    columns = {
        field: spelt[name] for field, names in _SPELLINGS.items() for name in names[::-1] if name in spelt
    }
    for field, column in named.items():
        if field not in _SPELLINGS:
            raise unknown("field", field, _SPELLINGS)
        if spelling(column) not in spelt:
            raise InputError(f"{table.source}: {unknown('column', column, table.columns)}")
        columns[field] = spelt[spelling(column)]
    for field in ("chosen", "rejected"):
        if field not in columns:
            raise InputError(
                f"{table.source} has no column '{field}'. Its columns are {some(map(excerpt, table.columns))}. "
                f"Name the right one with --column {field}=COLUMN."
            )
    # In Alpaca's shape, the instruction is about what `input` holds.
    if spelling(columns.get("prompt", "")) == "instruction" and "input" in spelt:
        columns["input"] = spelt["input"]
    return columns


def _pair(row: Row, columns: Mapping[str, str]) -> Pair:
    cells = {field: row.cells.get(column, "") for field, column in columns.items()}
    given = cells.get("prompt", "")
    if isinstance(given, str) and isinstance(extra := cells.get("input"), str):
        given = f"{given}\n\n{extra}"
    prompt = _turns(given, "user")
    (before, chosen), (other, rejected) = (
        _exchange(prompt, _turns(cells[field], "assistant"), field) for field in ("chosen", "rejected")
    )
    if before != other:
        raise BrokenRow("has two conversations that differ before their last reply")
    if not before or before[-1].role != "user":
        raise BrokenRow("has no prompt (name its column with --column prompt=COLUMN)")
    if before[0].role != "system" and isinstance(system := cells.get("system"), str) and system.strip():
        before = (Message("system", system.strip()), *before)
    return Pair(before, chosen, rejected)


def _exchange(
    prompt: Sequence[Message], turns: Sequence[Message], field: str
) -> tuple[tuple[Message, ...], str]:
    """What is answered, and the reply. A cell that holds the whole conversation has its own copy of the prompt."""
    if not turns or turns[-1].role != "assistant":
        raise BrokenRow(f"has no {field} reply")
    whole = list(turns) if any(turn.role == "user" for turn in turns) else [*prompt, *turns]
    said = []
    while whole and whole[-1].role == "assistant":
        said.append(whole.pop().content)
    return tuple(whole), visible_text("\n\n".join(said[::-1]))


def _turns(cell: Cell, role: Role) -> list[Message]:
    """The messages in a cell. Bare text is said by `role`."""
    if isinstance(cell, dict):
        return _turns(cell.get("messages", [cell]), role)
    if isinstance(cell, list):
        return list(map(_message, cell))
    if _LIST_AS_TEXT.match(cell):
        raise BrokenRow("has a list of messages saved as text (save the set as JSONL or Parquet)")
    opening, *parts = _SPEAKER.split(cell)
    if opening or parts[:1] != ["Human"]:
        return [Message(role, cell.strip())] if cell.strip() else []
    return [
        Message(ROLES[who.lower()], said.strip()) for who, said in zip(parts[::2], parts[1::2], strict=True)
    ]


def _message(cell: Cell) -> Message:
    fields = cell if isinstance(cell, dict) else {}
    role, content = fields.get("role", fields.get("from")), fields.get("content", fields.get("value"))
    if not (isinstance(role, str) and role.lower() in ROLES and isinstance(content, str)):
        raise BrokenRow("has a message that is not text from the system, the user or the assistant")
    return Message(ROLES[role.lower()], content.strip())
