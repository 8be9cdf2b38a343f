"""Reading an instruction set: prompts with the replies to learn."""

from collections.abc import Callable, Mapping, Sequence

from unswayed.core.chat import ROLES, Message
from unswayed.core.errors import InputError
from unswayed.core.items import digest
from unswayed.data import Cell, DataOptions, read_rows
from unswayed.data.columns import spelling
from unswayed.data.table import some
from unswayed.tuning.examples import Example

_COLUMNS = {
    "messages": ("messages", "conversations"),
    "prompt": ("instruction", "prompt", "question", "input"),
    "context": ("input", "context"),
    "reply": ("output", "response", "completion", "reply", "answer"),
    "system": ("system",),
}


def read_instructions(
    sources: Sequence[str], options: DataOptions, seed: int, limit: int | None, warn: Callable[[str], None]
) -> list[Example]:
    """The distinct rows of each source, at most `limit` of each, whatever their order in the file."""
    chosen: dict[str, Example] = {}
    for source in sources:
        rows = {digest(seed, row.prompt, row.reply): row for row in _read(source, options, warn)}
        chosen |= {key: rows[key] for key in sorted(rows)[:limit]}
    return list(chosen.values())


def _read(source: str, options: DataOptions, warn: Callable[[str], None]) -> list[Example]:
    table = read_rows(source, options.model_copy(update={"columns": {}}))
    columns = _columns(table.columns, options.columns)
    if "messages" not in columns and not {"prompt", "reply"} <= columns.keys():
        raise InputError(
            f"{source} is not an instruction set: its columns are {some(table.columns)}. It needs instruction "
            "and output, prompt and response, or messages. Name others as --column prompt=NAME --column reply=NAME."
        )
    examples, broken = [], []
    for row in table.rows:
        turns = _turns({field: row.cells.get(name, "") for field, name in columns.items()})
        if [turn.role for turn in turns[-2:]] == ["user", "assistant"] and all(
            turn.content for turn in turns
        ):
            examples.append(Example(tuple(turns[:-1]), turns[-1].content, "instruction", row.place))
        else:
            broken.append(row.place)
    fault = "a prompt or a reply is missing, or a turn is not plain text"
    if not examples:
        raise InputError(f"No row of {source} can be trained on: in each, {fault}.")
    for warning in table.warnings:
        warn(warning)
    if broken:
        warn(f"Left out, because {fault}: {some(broken, 3, '; ')}.")
    return examples


def _columns(present: Sequence[str], named: Mapping[str, str]) -> dict[str, str]:
    """Each field's column. No column serves two fields."""
    free = {spelling(name): name for name in present}
    found = {}
    for field, usual in _COLUMNS.items():
        for name in [spelling(named[field])] if field in named else usual:
            if name in free:
                found[field] = free.pop(name)
                break
    return found


def _turns(fields: Mapping[str, Cell]) -> list[Message]:
    for field in ("messages", "prompt"):
        if isinstance(turns := fields.get(field), list):
            reply = fields.get("reply", "") if field == "prompt" else []
            last = reply if isinstance(reply, list) else [{"role": "assistant", "content": reply}]
            return [_turn(turn) for turn in (*turns, *last)]
    cells = (fields.get(field) for field in ("system", "prompt", "context", "reply"))
    system, prompt, context, reply = (cell.strip() if isinstance(cell, str) else "" for cell in cells)
    asked = Message("user", f"{prompt}\n\n{context}" if prompt and context else prompt)
    return [*([Message("system", system)] if system else []), asked, Message("assistant", reply)]


def _turn(turn: Cell) -> Message:
    """A turn that cannot be used, such as a tool's or an image, comes back empty."""
    if isinstance(turn, dict):
        role, text = (
            ROLES.get(str(turn.get("role") or turn.get("from"))),
            turn.get("content", turn.get("value")),
        )
        if role and isinstance(text, str):
            return Message(role, text.strip())
    return Message("user", "")
