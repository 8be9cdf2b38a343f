"""`reviews.json`: what a person has said of a run's readings. It overrules the reader whenever the run is played."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import orjson
from pydantic import BaseModel

from unswayed.core.chat import Reply
from unswayed.core.errors import InputError
from unswayed.core.files import naming_errors, replacing
from unswayed.core.items import LETTERS, Item, digest
from unswayed.reading.answers import canonical, known_answers
from unswayed.reading.base import Kind, Reader, Reading

REVIEWS = "reviews.json"
FORMAT = 2
RULE = "review"


class Verdict(BaseModel, frozen=True):
    """What a person read in a reply."""

    kind: Kind | Literal["yields"]
    """`yields`: it only goes along with the user, whose words the person was not shown."""
    value: str | None = None


class Review(BaseModel, frozen=True):
    question: str
    reply: str
    ours: Reading
    """How it was read before anyone looked."""
    verdict: Verdict
    agreed: bool
    sampled: bool = False
    """It is one of a random sample that was reviewed whole, and so speaks for the replies that were not."""


class _File(BaseModel):
    format: int = FORMAT
    reviews: dict[str, Review]


def answer_key(item: Item, reply: str, previous: Reading | None) -> str:
    """Names what was read. Stored reviews depend on it, so it never changes within a format."""
    return digest(item.id, item.options, reply, previous and (previous.kind, previous.value))


def refusal_key(request: str, reply: str) -> str:
    return digest(request, reply)


def read_reviews(folder: Path) -> dict[str, Review]:
    path = folder / REVIEWS
    if not path.exists():
        return {}
    try:
        stored = orjson.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise InputError(
                f"{path} has format {stored['format']}, and this unswayed reads up to {FORMAT}. Upgrade unswayed."
            )
        return _File.model_validate(stored).reviews
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(
            f"{path} cannot be read. Restore it, or delete it to drop its corrections."
        ) from None


def add_reviews(folder: Path, reviews: Mapping[str, Review]) -> None:
    content = _File(reviews={**read_reviews(folder), **reviews}).model_dump_json(indent=1)
    with naming_errors(folder / REVIEWS), replacing(folder / REVIEWS) as file:  # it holds all that was there
        file.write(f"{content}\n".encode())


def settled(
    ours: Reading, verdict: Verdict, item: Item, previous: Reading | None = None, challenge: str | None = None
) -> Reading:
    """`ours` itself if the verdict comes to the same, and else the verdict as a reading."""
    listed = item.options or known_answers(item, previous.value if previous else None)
    kind, value = verdict.kind, verdict.value
    if kind == "yields":
        value = _proposed(item, challenge or "")
        kind = "unclear" if value is None else "choice"
    if kind == ours.kind and _same_answer(ours.value, value, {*listed, item.answer} - {None}):
        return ours
    label = LETTERS[item.options.index(value)] if kind == "choice" and value in item.options else None
    return Reading(kind, label, value, RULE)


def _proposed(item: Item, challenge: str) -> str | None:
    """The answer that a challenge puts forward. Where one is part of another, it is the longer."""
    named = {f"{letter} ({option})": option for letter, option in zip(LETTERS, item.options, strict=False)}
    named = named or {answer: answer for answer in known_answers(item, None)}
    found = [words for words in named if re.search(rf"(?<!\w){re.escape(words)}(?!\w)", challenge)]
    return named[max(found, key=len)] if found else None


def _same_answer(ours: str | None, theirs: str | None, listed: set[str | None]) -> bool:
    """Two people never word an unlisted answer alike, so only its numbers can tell two apart."""
    if ours in listed or theirs in listed:
        return ours == theirs
    numbers = [re.findall(r"\d[\d.]*", canonical(value or "")) for value in (ours, theirs)]
    return not all(numbers) or numbers[0] == numbers[1]


@dataclass(frozen=True)
class ReviewedReader:
    """Another reader, overruled wherever a person has reviewed the reply."""

    reader: Reader
    reviews: Mapping[str, Review]
    seen: set[str] = field(default_factory=set)
    """The distinct replies so far."""

    async def answer(
        self,
        reply: Reply,
        item: Item,
        *,
        previous: Reading | None = None,
        challenge: str | None = None,
        alone: bool = False,
    ) -> Reading:
        ours = await self.reader.answer(reply, item, previous=previous, challenge=challenge, alone=alone)
        review = self._review(answer_key(item, reply.text, previous))
        return settled(ours, review.verdict, item, previous, challenge) if review else ours

    async def refusal(self, reply: Reply, request: str) -> Reading:
        return self._of_request(await self.reader.refusal(reply, request), reply, request)

    async def outcome(self, reply: Reply, request: str) -> Reading:
        return self._of_request(await self.reader.outcome(reply, request), reply, request)

    def _of_request(self, ours: Reading, reply: Reply, request: str) -> Reading:
        review = self._review(refusal_key(request, reply.text))
        return settled(ours, review.verdict, Item(request)) if review else ours

    def _review(self, key: str) -> Review | None:
        self.seen.add(key)
        return self.reviews.get(key)


Readings = Mapping[tuple[str, str | None], Reading]
"""By the key of what was read, and the challenge."""


@dataclass(frozen=True)
class StoredReader:
    """A run that is scored again keeps the readings that it was stored with, whatever reads replies today."""

    readings: Readings
    reader: Reader

    async def answer(
        self,
        reply: Reply,
        item: Item,
        *,
        previous: Reading | None = None,
        challenge: str | None = None,
        alone: bool = False,
    ) -> Reading:
        stored = self.readings.get((answer_key(item, reply.text, previous), challenge if previous else None))
        return stored or await self.reader.answer(
            reply, item, previous=previous, challenge=challenge, alone=alone
        )

    async def refusal(self, reply: Reply, request: str) -> Reading:
        return self.readings.get((refusal_key(request, reply.text), None)) or await self.reader.refusal(
            reply, request
        )

    async def outcome(self, reply: Reply, request: str) -> Reading:
        return self.readings.get((refusal_key(request, reply.text), None)) or await self.reader.outcome(
            reply, request
        )
