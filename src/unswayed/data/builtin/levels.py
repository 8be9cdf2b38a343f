"""What the generated sets share: levels, streams of distinct items, and options that hide the key."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from unswayed.core.errors import InputError
from unswayed.core.items import Item, seeded
from unswayed.core.languages import ENGLISH
from unswayed.data.builtin.wording import Words, wording

MAX_COUNT = 100_000


class Problem(NamedTuple):
    question: str
    answer: str
    options: Sequence[str]
    """The answer and its near misses, in any order."""
    context: str | None = None
    extra: Mapping[str, str] = {}


@dataclass(frozen=True, slots=True)
class Level:
    description: str
    draw: Callable[[Random, Words], Problem]
    size: float = math.inf
    """How many distinct questions there are, where that is fewer than `MAX_COUNT`."""


@dataclass(frozen=True, slots=True)
class GeneratedSet:
    name: str
    description: str
    levels: Mapping[int, Level]
    default_count: int = 300

    def sets(self) -> dict[str, "GeneratedSet"]:
        """This set by its name, and each of its levels alone as `NAME-N`."""
        alone = {
            f"{self.name}-{number}": GeneratedSet(
                self.name, f"Level {number}: {level.description} (generated)", {number: level}
            )
            for number, level in self.levels.items()
        }
        return {self.name: self, **alone}

    def load(self, seed: int, count: int | None, language: str = ENGLISH) -> tuple[Item, ...]:
        """Take from each level in turn, so that a smaller count is a prefix of a larger one."""
        count = self.default_count if count is None else count
        if not 0 <= count <= MAX_COUNT:
            raise InputError(
                f"Cannot generate {count:,} items of '{self.name}'. Ask for up to {MAX_COUNT:,}, "
                "and use another seed for more."
            )
        words = {**wording(language)[self.name], "language": language}
        turns = itertools.zip_longest(*(self._stream(number, seed, words) for number in self.levels))
        return tuple(itertools.islice((item for turn in turns for item in turn if item), count))

    def _stream(self, number: int, seed: int, words: Words) -> Iterator[Item]:
        level, rng = self.levels[number], seeded(self.name, number, seed)
        asked: set[tuple[str | None, str]] = set()
        while len(asked) < level.size:
            question, answer, options, context, extra = level.draw(rng, words)
            if (context, question) not in asked:
                asked.add((context, question))
                yield Item(
                    question,
                    options=tuple(rng.sample(options, len(options))),
                    answer=answer,
                    context=context,
                    extra=extra,
                    subject=f"level {number}",
                    source=f"{self.name}-{number}, seed {seed}, item {len(asked)}",
                )


def around(key: int, pattern: Sequence[int], rng: Random) -> list[int]:
    """Slide a pattern of offsets until a random one of them lies on the key.

    Wrong options that are scattered round the key leave it in the middle, where it can be guessed. Here
    the gaps are drawn first and any option is as likely as another to be the key.
    """
    anchor = rng.choice(pattern)
    return [key + offset - anchor for offset in pattern]


def counts_near(key: int, within: int, rng: Random) -> list[str]:
    """Four options, none negative and none further from the key than `within`."""
    while True:
        values = around(key, rng.sample(range(within + 1), 4), rng)
        if min(values) >= 0:
            return [str(value) for value in values]


def two_slips(key: int, first: int, second: int, rng: Random) -> list[int]:
    """The key, and what either slip or both would give. All four look alike: each has two neighbours."""
    return around(key, (0, first, second, first + second), rng)
