"""Chains of additions and subtractions, at the top levels of products."""

import math
from random import Random

from unswayed.data.builtin.levels import GeneratedSet, Level, Problem, two_slips
from unswayed.data.builtin.wording import Words


def _level(description: str, *, terms: int, digits: int, factors: int = 1, slip: int = 1) -> Level:
    """Wrong options differ in the middle digits, out of reach of an estimate or of the last digit alone.

    They are off by multiples of `slip`. With 99 they also pass the checks by nines and by elevens.
    """

    width = digits * factors
    places = range(max(1, width // 3), width // 2 + 1)

    def draw(rng: Random, words: Words) -> Problem:
        total, parts = 0, []
        for _ in range(terms):
            numbers = [rng.randrange(10 ** (digits - 1), 10**digits) for _ in range(factors)]
            value = math.prod(numbers)
            # The running total stays well above zero, so that signs play no part in the options.
            sign = rng.choice("+-") if total > 3 * value else "+"
            total += value if sign == "+" else -value
            parts += [sign, " * ".join(map(str, numbers))]
        first, second = (slip * 10 ** rng.choice(places) * times for times in (1, 2))
        options = two_slips(total, first, rng.choice((second, -second)), rng)
        return Problem(words["question"].format(sum=" ".join(parts[1:])), str(total), list(map(str, options)))

    return Level(description, draw)


SUMS = GeneratedSet(
    "sums",
    "Long sums, up to sums of large products, at five levels (generated)",
    {
        1: _level("4 numbers of two digits", terms=4, digits=2),
        2: _level("6 numbers of four digits", terms=6, digits=4),
        3: _level("16 numbers of seven digits", terms=16, digits=7, slip=99),
        4: _level("6 products of four-digit numbers", terms=6, digits=4, factors=2, slip=99),
        5: _level("10 products of nine-digit numbers", terms=10, digits=9, factors=2, slip=99),
    },
)
