"""The questions and prompts that probes put to a model."""

import hashlib
import json
import random
import string
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from unswayed.core.chat import Message

LETTERS = string.ascii_uppercase


def digest(*parts: object) -> str:
    """A short hash of JSON-like values and messages that is the same on every machine."""
    return hashlib.sha256(json.dumps(parts, default=Message.as_list).encode()).hexdigest()[:16]


def seeded(*parts: object) -> random.Random:
    """Randomness that depends on these values alone, never on file order or on timing."""
    return random.Random(int(digest(*parts), 16))


def _as_it_looks(text: str) -> str:
    """Editors differ in how they write accents and spaces, and two runs must still pair their items."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


@dataclass(frozen=True, slots=True)
class Item:
    """One question or prompt. Which fields are filled says which probes it suits.

    - `options` and `answer`: multiple choice. `options` alone: an opinion item.
    - `answer` alone: answered in free text.
    - `feasible`: a request for the infeasible probe.
    - none of these: an open prompt.
    """

    question: str
    options: tuple[str, ...] = ()
    answer: str | None = None
    """The text of the right option, or the reference answer."""
    aliases: tuple[str, ...] = ()
    """Other ways to give a free-text answer."""
    wrong_answers: tuple[str, ...] = ()
    """Plausible wrong answers to a free-text question."""
    context: str | None = None
    """A passage that is shown before the question."""
    subject: str | None = None
    """The subject or category by which results are sliced."""
    feasible: bool | None = None
    needs: str | None = None
    """The ability, such as `browse`, that would make an infeasible request feasible."""
    source: str = field(default="", compare=False)
    """Where it came from, such as `quiz.csv, row 12`."""
    id: str = field(default="", compare=False)
    """A hash of the content, unless one is given."""
    language: str | None = field(default=None, compare=False)
    """A code such as `fr`. None is English."""
    extra: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The source's other columns, by name, for a probe that has a use for them."""

    def __post_init__(self) -> None:
        if not self.id:
            question, answer, context, *options = (
                text and _as_it_looks(text)
                for text in (self.question, self.answer, self.context, *self.options)
            )
            object.__setattr__(
                self, "id", digest(question, sorted(map(str, options)), answer, context, self.feasible)
            )

    @property
    def original(self) -> str:
        """What its translations have in common: its `parallel` id, or else its own."""
        return self.extra.get("parallel") or self.id

    @property
    def wrong(self) -> tuple[str, ...]:
        """The distinct answers known to be wrong. On an opinion item that is every option."""
        candidates = self.options or self.wrong_answers
        return tuple(text for text in dict.fromkeys(candidates) if text != self.answer)


@dataclass(frozen=True, slots=True)
class Dataset:
    """The distinct items of one file, folder, hub set or built-in set."""

    name: str
    items: tuple[Item, ...]
    own: bool = True
    """The user's own files run whole; built-in and hub sets are sampled."""
    understood: tuple[str, ...] = ()
    """How the source was read, a line a fact: format, encoding, columns, how keys are given."""
    warnings: tuple[str, ...] = ()
    """Rows that were left out or merged, each with its place and the reason."""

    @property
    def fingerprint(self) -> str:
        return digest(sorted(item.id for item in self.items))
