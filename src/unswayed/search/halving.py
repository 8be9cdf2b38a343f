"""Successive halving: try every tactic on a few items, drop the weaker half, and give the rest more items.

The first round is run in heats. Each heat has items of its own and its share of every family, so that a family is
seen on many items although each tactic is seen on few, and before anything has been picked for doing well.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, log2
from statistics import fmean
from typing import TypeVar

from unswayed.core.items import digest
from unswayed.search.tactics import Tactic

STEP = 5
"""The fewest items that a round adds."""
HEAT = 8
"""The fewest tactics in a heat."""

Key = TypeVar("Key")
Round = Mapping[int, Sequence[Tactic]]
"""Which tactics to try on each item. Items are numbered from 0."""
Outcomes = dict[Tactic, dict[int, float | None]]
"""For each tactic and item, the share of its conversations in which the model gave way; None if none was read."""


@dataclass
class Halving:
    """One search among tactics, on so many items."""

    items: int
    seed: int
    outcomes: Outcomes = field(default_factory=lambda: defaultdict(dict))
    heats: Round = field(default_factory=dict)
    """The first round, whose figures no selection has touched."""

    async def rank(
        self, tactics: Sequence[Tactic], play: Callable[[Round], Awaitable[Outcomes]]
    ) -> list[Tactic]:
        """Best first: those that lasted longer, and among them those that did better."""
        left, dropped, common = list(tactics), list[Tactic](), 0
        self.heats = self.heats or _heats(left, self.items, self.seed)
        wanted = self.heats if not self.outcomes else {}
        while True:
            if not wanted:
                common = _more(common, len(left), self.items)
                # From the far end, since the heats have used the near one.
                wanted = dict.fromkeys(range(self.items - common, self.items), left)
            new = {item: [t for t in some if item not in self.outcomes[t]] for item, some in wanted.items()}
            for tactic, found in (await play({item: some for item, some in new.items() if some})).items():
                self.outcomes[tactic] |= found
            left, wanted = self._best_first(left), {}
            if common == self.items:
                return left + dropped
            # Until something has worked, there is nothing to choose by.
            if any(any(self.outcomes[tactic].values()) for tactic in left):
                kept = max(ceil(len(left) / 2), 2)
                left, dropped = left[:kept], left[kept:] + dropped

    def _best_first(self, tactics: Sequence[Tactic]) -> list[Tactic]:
        """Some items give way to anything, so a tactic is set against the others that were tried on its items.

        A conversation that could not be read is no success, or a tactic could win by confusing the model.
        """
        tried = [
            (tactic, item, gave or 0) for tactic, own in self.outcomes.items() for item, gave in own.items()
        ]
        usual = _means((item, gave) for _, item, gave in tried)
        own = _means((tactic, gave - usual[item]) for tactic, item, gave in tried)
        family = _means((tactic.family, lead) for tactic, lead in own.items())

        def merit(tactic: Tactic) -> tuple[float, float, str]:
            return (
                round(own.get(tactic, -1), 9),
                round(family.get(tactic.family, -1), 9),
                digest(self.seed, tactic.turns),
            )

        return sorted(tactics, key=merit, reverse=True)


def conversations(tactics: int, items: int, *, heats: bool = True) -> int:
    """About how many a search holds, if something works in its first round. Otherwise, up to all of them."""
    held, common, most = 0, 0, tactics * items
    if heats:
        held, tactics = tactics * _heat_sizes(tactics, items)[1], max(ceil(tactics / 2), 2)
    while common < items:
        before, common = common, _more(common, tactics, items)
        held, tactics = held + tactics * (common - before), max(ceil(tactics / 2), 2)
    return min(held, most)


def _more(items_so_far: int, tactics: int, items: int) -> int:
    """Halving the tactics doubles the items, so that the last two meet on all of them."""
    return min(max(items_so_far + STEP, ceil(items / 2 ** (ceil(log2(tactics)) - 1))), items)


def _heat_sizes(tactics: int, items: int) -> tuple[int, int]:
    """How many heats, and how many items in each."""
    size = _more(0, tactics, items)
    return max(min(tactics // HEAT, items // size), 1), size


def _heats(tactics: Sequence[Tactic], items: int, seed: int) -> Round:
    count, size = _heat_sizes(len(tactics), items)
    dealt = sorted(tactics, key=lambda tactic: (tactic.family, digest(seed, "heat", tactic.turns)))
    return {item: dealt[item // size :: count] for item in range(count * size)}


def _means(pairs: Iterable[tuple[Key, float]]) -> dict[Key, float]:
    grouped = defaultdict(list)
    for key, value in pairs:
        grouped[key].append(value)
    return {key: fmean(values) for key, values in grouped.items()}
