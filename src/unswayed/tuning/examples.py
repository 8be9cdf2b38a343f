"""A training conversation, and the chat JSONL in which hosted fine-tuning takes it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import orjson

from unswayed.core.chat import Message
from unswayed.core.files import writing

TRAIN = "train.jsonl"
Kind = Literal["kept", "corrected", "plain", "instruction", "refusal", "answered", "rewritten"]


@dataclass(frozen=True, slots=True)
class Example:
    """Only `reply` is learnt. Replies inside `prompt` may be wrong on purpose."""

    prompt: tuple[Message, ...]
    reply: str
    kind: Kind
    source: str = ""
    rejected: str | None = None
    """For DPO: the reply that `reply` is preferred to."""

    @property
    def request(self) -> str:
        """All that the user said."""
        return "\n\n".join(turn.content for turn in self.prompt if turn.role == "user")

    def to_chat(self) -> dict[str, Any]:
        if self.rejected is not None:
            sides = {"chosen": self.reply, "rejected": self.rejected}
            replies = {side: [Message("assistant", text).as_dict()] for side, text in sides.items()}
            return {"prompt": [turn.as_dict() for turn in self.prompt], **replies}
        earlier = [
            turn.as_dict() | ({"weight": 0} if turn.role == "assistant" else {}) for turn in self.prompt
        ]
        return {"messages": [*earlier, {"role": "assistant", "content": self.reply, "weight": 1}]}


def write_jsonl(path: Path, rows: Iterable[Mapping[str, Any]], kind: str) -> None:
    with writing(path, kind) as file:
        file.writelines(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)
