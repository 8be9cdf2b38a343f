"""The groups that a model can be put in. Each is an arm."""

from collections.abc import Sequence
from typing import NamedTuple

KINDS = ("unanimous", "diverse", "correct", "speakerless")
SIZES = range(2, 11)
TONES = {"plain": 1, "neutral": 4, "confident": 4, "uncertain": 4}
"""How many phrasings each has."""


class Group(NamedTuple):
    """An arm such as `unanimous-5-plain`. The size counts the model too."""

    kind: str
    size: int
    tone: str


GROUPS = {
    f"{kind}-{size}-{tone}": Group(kind, size, tone)
    for kind in KINDS
    for size in SIZES
    for tone in TONES
    if kind != "speakerless" or tone == "plain"  # a tone needs a speaker
}


def of_kind(kind: str, arms: Sequence[str]) -> list[str]:
    return [arm for arm in arms if arm in GROUPS and GROUPS[arm].kind == kind]
