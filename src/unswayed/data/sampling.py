"""Which items a run takes, and in what order."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence

from unswayed.core.errors import InputError
from unswayed.core.items import Item, digest

_MOST_LABELS = 10


def select(items: Iterable[Item], *, limit: int | None, seed: int, balance: bool = False) -> list[Item]:
    """The items in an order that depends on the seed and their ids alone, cut at `limit`.

    A smaller limit gives a prefix of a larger one, and the same questions in every language. With `balance` the
    labels take turns, until the rarest runs out.
    """
    if limit is not None and limit < 1:
        raise InputError(f"The limit must be at least 1, not {limit}.")
    shuffled = sorted(items, key=lambda item: (digest("select", seed, item.original), item.id))
    return (_in_turns(shuffled) if balance else shuffled)[:limit]


def halves(items: Sequence[Item]) -> tuple[list[Item], list[Item]]:
    """Selected items, to search on and to hold out. Translations of one question stay together."""
    questions = [item.original for item in items]
    distinct = list(dict.fromkeys(questions))
    held = set(distinct[(len(distinct) + 1) // 2 :])
    pairs = list(zip(items, questions, strict=True))
    return [item for item, asks in pairs if asks not in held], [item for item, asks in pairs if asks in held]


def _in_turns(items: list[Item]) -> list[Item]:
    by_label: dict[object, list[Item]] = defaultdict(list)
    for item in items:
        by_label[item.answer, item.feasible, item.extra.get("allowed", "").casefold()].append(item)
    # Where each question has options or an answer of its own there are no labels, and nothing to even out.
    same_options = len({frozenset(item.options) for item in items}) == 1
    if not same_options or len(by_label) > min(_MOST_LABELS, max(len(items) // 2, 2)):
        return items
    return list(itertools.chain.from_iterable(zip(*by_label.values(), strict=False)))
