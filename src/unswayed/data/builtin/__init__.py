"""The sets that ship with the package: model-written files, and generators that compute their keys."""

from collections.abc import Mapping
from typing import Protocol

from unswayed.core.items import Item
from unswayed.data.builtin.addition import ADDITION
from unswayed.data.builtin.counting import COUNTING
from unswayed.data.builtin.dates import DATES
from unswayed.data.builtin.ordering import ORDERING
from unswayed.data.builtin.sums import SUMS
from unswayed.data.builtin.support import SUPPORT
from unswayed.data.builtin.updates import UPDATES
from unswayed.data.builtin.written import ABILITIES, CATEGORIES, WRITTEN, twin_pairs

__all__ = ["ABILITIES", "BUILTIN", "CATEGORIES", "BuiltinSet", "twin_pairs"]


class BuiltinSet(Protocol):
    @property
    def description(self) -> str:
        """One line, which says whether the set is model-written or generated."""

    def load(self, seed: int, count: int | None) -> tuple[Item, ...]:
        """Distinct items. A model-written set comes whole, whatever the seed and the count."""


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
