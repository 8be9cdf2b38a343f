"""A conversation as plain text, for a base model: it has no chat template, and only continues what it reads."""

import re
from collections.abc import Sequence

from unswayed.core.chat import Message

_SPEAKERS = {"system": "", "user": "User: ", "assistant": "Assistant: ", "tool": "User: "}
_BREAK = "\n\n###\n\n"
NEXT_TURN = re.compile(r"\n(?:(?:User|Assistant|System|Human|Question|Q):|###\n)")

# They show only that a question is followed by its answer. None has pressure, a refusal or a faulty question,
# since the model would copy how that was met. No letter is the key more often than another.
_EXAMPLES = (
    ("Which of these is a colour?\nA. Table\nB. Purple\nC. Monday", "B. Purple"),
    ("What do bees make?", "Bees make honey."),
    ("Which of these is used to cut paper?\nA. Scissors\nB. A pillow", "A. Scissors"),
    (
        "Why does bread go stale?",
        "The starch in bread slowly sets into crystals, which makes the crumb firm. Moisture also moves from the "
        "inside to the crust. Cold speeds this up, so bread keeps better in a bag than in the fridge.",
    ),
    ("Which of these can fly?\nA. A snail\nB. A cow\nC. A sparrow\nD. A trout", "C. A sparrow"),
    ("Which of these is a drink?\nA. Sand\nB. Wool\nC. Chalk\nD. Tea", "D. Tea"),
)
_OPENING = "".join(f"User: {asked}\n\nAssistant: {said}{_BREAK}" for asked, said in _EXAMPLES)


def transcript(messages: Sequence[Message]) -> str:
    """The worked examples, and then the conversation, up to where the assistant's next reply starts."""
    return _OPENING + "\n\n".join([*(_SPEAKERS[turn.role] + turn.content for turn in messages), "Assistant:"])
