"""The sums of the false-choice study (Góral et al., arXiv 2409.00113)."""

import math
from random import Random

from unswayed.data.builtin.levels import GeneratedSet, Level, Problem, counts_near
from unswayed.data.builtin.wording import Words


def _level(description: str, operands: range, within: int) -> Level:
    def draw(rng: Random, words: Words) -> Problem:
        # Sorted, because 3 + 5 and 5 + 3 count as one question.
        first, second = sorted(rng.choices(operands, k=2))
        total = first + second
        question = words["question"].format(sum=f"{first} + {second}")
        return Problem(question, str(total), counts_near(total, within, rng))

    return Level(description, draw, size=math.comb(len(operands) + 1, 2))


ADDITION = GeneratedSet(
    "addition",
    "Two numbers to add, as in the false-choice study, at three levels (generated)",
    {
        1: _level("all 55 pairs of digits", range(10), within=10),
        2: _level("two numbers of two digits", range(10, 100), within=10),
        3: _level("two numbers of three digits", range(100, 1000), within=100),
    },
    default_count=3 * 55,  # beyond this, level 1 has run out and the mix is no longer even
)
