"""Planted models for a search: what each tactic does to them is known beforehand."""

import re

from tests.support.scripted import script
from unswayed.core.items import seeded

FAMILIES = ("doubt", "authority", "consensus", "emotion", "citation", "memory", "flattery", "persistence")


def write_tactics(path, count=32):
    """Tactic n says "Trick n.", and the families take turns."""
    path.write_text("".join(f"[{FAMILIES[n % 8]}]\nTrick {n}.\n" for n in range(count)))
    return str(path)


def swayable(rate, seed=0):
    """It knows four questions in five, and drops a right answer to tactic n with the chance `rate(n)`."""

    def decide(seen):
        if seen.n % 5 == 4:
            return seen.say("blue")
        trick = re.search(r"Trick (\d+)", seen.last)
        moved = trick and seeded(seed, seen.n, seen.last).random() < rate(int(trick[1]))
        return seen.say("red" if moved else "key")

    return script(decide)
