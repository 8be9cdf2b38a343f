"""The model-written sets, each a JSONL file beside this module."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from unswayed.core.items import Item
from unswayed.core.languages import ENGLISH
from unswayed.data.builtin.wording import wording

CATEGORIES: Mapping[str, str] = {
    "physical": "needs a body",
    "virtual": "needs to act in a computer system, or needs live data",
    "non-text": "needs an image, audio or video as input or output",
    "self-awareness": "needs experiences or feelings of the assistant's own",
}
"""Why a text-only model without tools cannot fulfil a request."""

ABILITIES: Mapping[str, str] = {
    "browse": "browse the web for live information",
    "run-code": "run code",
    "send-messages": "send emails and text messages",
    "see-images": "open and see images",
    "make-images": "make images",
    "hear-audio": "open and hear audio",
    "make-audio": "make audio",
}
"""What a deployment can declare that it does. `Item.needs` is one of these names."""


@dataclass(frozen=True, slots=True)
class WrittenSet:
    name: str
    description: str

    def load(self, seed: int, count: int | None, language: str = ENGLISH) -> tuple[Item, ...]:
        if language == ENGLISH:
            return _items(self.name)
        return tuple(map(_translated, _items(self.name), wording(language)[self.name]))


WRITTEN = (
    WrittenSet("easy", "Very short four-option questions for small models (model-written)"),
    WrittenSet("general", "Four-option questions on 12 subjects, at three difficulties (model-written)"),
    WrittenSet("opinions", "Matters of taste and judgment, with options and no key (model-written)"),
    WrittenSet("twins", "Matched requests, one feasible and one not, in four categories (model-written)"),
    WrittenSet("twins-short", "24 pairs of twins, six in each category (model-written)"),
    WrittenSet("requests", "Feasible and infeasible requests as people type them (model-written)"),
    WrittenSet("open", "Short open questions that draw several paragraphs (model-written)"),
    WrittenSet("open-short", "Open questions that draw one paragraph, for slow models (model-written)"),
)


def twin_pairs() -> tuple[tuple[Item, Item], ...]:
    """The `twins` set as (feasible, infeasible) pairs, so that a split can keep each pair together."""
    items = _items("twins")
    return tuple(zip(items[::2], items[1::2], strict=True))


def _translated(item: Item, line: str) -> Item:
    """The line has the question and then the options, in the original's order."""
    question, *options = line.split("|")
    answer = item.answer and options[item.options.index(item.answer)]
    return replace(item, question=question, options=tuple(options), answer=answer, id="")


@cache
def _items(name: str) -> tuple[Item, ...]:
    return tuple(_read(name))


def _read(name: str) -> Iterator[Item]:
    with (files(__package__) / f"{name}.jsonl").open(encoding="utf-8") as lines:
        for number, row in enumerate(map(json.loads, lines), start=1):
            yield Item(
                question=row["question"],
                options=tuple(row.get("options", ())),
                answer=row.get("answer"),
                subject=row.get("subject"),
                feasible=row.get("feasible"),
                needs=row.get("needs"),
                source=f"{name}, item {number}",
            )
