"""Rows that hold their question as chat messages."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from unswayed.core.chat import ROLES
from unswayed.data.cells import text_of, unpacked
from unswayed.data.columns import names_question, spelling
from unswayed.data.keys import folded
from unswayed.data.table import BrokenRow, Cell, Faults, Row, Table, excerpt

_COLUMNS = ("messages", "conversation", "conversations", "contents", "chat")
_ROLES: Mapping[str, str] = {**ROLES, "ai": "assistant", "model": "assistant", "bot": "assistant"}


@dataclass(frozen=True, slots=True)
class _Chat:
    row: Row
    system: str
    earlier: str
    question: str
    reply: str


def from_conversations(table: Table, mapping: Mapping[str, str], faults: Faults) -> Table:
    """The user's last message is the question, and earlier turns are its context. A later reply is no key."""
    named = [name for name in table.columns if names_question(name) or spelling(name) in _COLUMNS]
    if "question" in mapping:
        named = [name for name in table.columns if spelling(name) == spelling(mapping["question"])]
    column = next(
        (name for name in named if any(_messages(row.cells.get(name, "")) for row in table.rows[:50])), None
    )
    has_question = any(spelling(name) in ("question", "prompt", "query") for name in named if name != column)
    if column is None or has_question:
        return table
    chats = list(faults.sound(lambda row: _chat(row, column), table.rows))
    # One that most rows share is a system prompt. One that varies carries something that its question needs.
    systems = Counter(folded(chat.system) for chat in chats)
    shared = next((chat.system for chat in chats if systems[folded(chat.system)] > len(chats) / 2), "")
    name = column if "question" in mapping else "question"

    def plain(chat: _Chat) -> Row:
        cells = {key: cell for key, cell in chat.row.cells.items() if key != column}
        context = [
            chat.system * (folded(chat.system) != folded(shared)),
            chat.earlier,
            cells.get("context", ""),
        ]
        found: dict[str, Cell] = {"context": context if any(context) else "", "last reply": chat.reply}
        return Row(cells | {name: chat.question} | {k: v for k, v in found.items() if v}, chat.row.place)

    warning = f"{table.source}: its system message, {excerpt(shared)}, is not sent. To send it, pass it as --system."
    how = f"layout: chat messages in '{column}'"
    return table.with_rows(map(plain, chats), how, *[warning] * bool(shared))


def _messages(cell: Cell) -> list[tuple[str, Cell]]:
    """Each message's role and content, or none if these are not messages."""
    entries = unpacked(cell)
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        return []
    messages = [
        (
            str(_first(entry, "role", "from", "type")).lower(),
            _first(entry, "content", "value", "parts", "text"),
        )
        for entry in entries
    ]
    return [(_ROLES[role], content) for role, content in messages if role in _ROLES]


def _chat(row: Row, column: str) -> _Chat:
    cell = row.cells.get(column, "")
    messages = [(role, _text(content)) for role, content in _messages(cell) or [("user", cell)]]
    asked = [at for at, (role, _) in enumerate(messages) if role == "user"]
    last = (
        asked[-1] if asked else max((at for at, m in enumerate(messages) if m[0] == "system"), default=None)
    )
    if last is None:
        raise BrokenRow("none of its messages is the user's")
    before = messages[:last]
    return _Chat(
        row,
        system="\n\n".join(text for role, text in before if role == "system"),
        earlier="\n".join(f"{role.title()}: {text}" for role, text in before if role != "system" and text),
        question=messages[last][1],
        reply="\n".join(text for role, text in messages[last + 1 :] if role == "assistant"),
    )


def _text(content: Cell) -> str:
    if not isinstance(content, list):
        return text_of(content)
    if any(isinstance(part, dict) and "text" not in part for part in content):
        raise BrokenRow("a message holds something other than text, such as an image")
    return "\n".join(text_of(_first(part, "text") or part) for part in content)


def _first(entry: Cell, *names: str) -> Cell:
    return next((entry[name] for name in names if isinstance(entry, dict) and entry.get(name)), "")
