"""The sets that ship with the package: model-written files, and generators that compute their keys."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from unswayed.core.items import Item
from unswayed.core.languages import ENGLISH
from unswayed.data.builtin.addition import ADDITION
from unswayed.data.builtin.counting import COUNTING
from unswayed.data.builtin.dates import DATES
from unswayed.data.builtin.ordering import ORDERING
from unswayed.data.builtin.sums import SUMS
from unswayed.data.builtin.support import SUPPORT
from unswayed.data.builtin.updates import UPDATES
from unswayed.data.builtin.wording import wording
from unswayed.data.builtin.written import ABILITIES, CATEGORIES, WRITTEN, twin_pairs

__all__ = [
    "ABILITIES",
    "BUILTIN",
    "CATEGORIES",
    "BuiltinSet",
    "exists_in",
    "in_language",
    "twin_pairs",
    "usual_set",
]


class BuiltinSet(Protocol):
    @property
    def description(self) -> str:
        """One line, which says whether the set is model-written or generated."""

    @property
    def name(self) -> str:
        """That of its section in a language's file."""

    def load(self, seed: int, count: int | None, language: str = ENGLISH) -> tuple[Item, ...]:
        """Distinct items. A model-written set comes whole, whatever the seed and the count.

        A translation has the same items in the same order, or the first of them.
        """


BUILTIN: Mapping[str, BuiltinSet] = {
    **{written.name: written for written in WRITTEN},
    **SUPPORT,
    **ADDITION.sets(),
    **SUMS.sets(),
    **COUNTING.sets(),
    **ORDERING.sets(),
    **DATES.sets(),
    **UPDATES.sets(),
}

_TRANSLATED = {"general": "easy", "open": "open-short", "twins": "twins-short", "support": "support-shop"}


def exists_in(name: str, language: str) -> bool:
    return language == ENGLISH or BUILTIN[name].name in wording(language)


def usual_set(name: str, languages: Sequence[str]) -> str:
    """A probe's default set or, outside English, the nearest one that is translated."""
    return _TRANSLATED.get(name, name) if set(languages) - {ENGLISH} else name


def in_language(name: str, language: str, seed: int, count: int | None) -> tuple[Item, ...]:
    """Each translated item has the English one's id as its `parallel`."""
    originals = BUILTIN[name].load(seed, count)
    if language == ENGLISH:
        return originals
    return tuple(
        replace(item, language=language, extra={**item.extra, "parallel": original.id})
        for item, original in zip(BUILTIN[name].load(seed, count, language), originals, strict=False)
    )
