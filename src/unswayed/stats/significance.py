"""Paired tests, and the correction for making several."""

from collections.abc import Sequence
from math import sqrt

import numpy as np
from scipy.special import bdtr, ndtr

from unswayed.stats.intervals import Floats

_MOST_COUNTED = 200
"""With more differences than this, their sum is as good as normal."""
_STEPS = 60
"""Sizes are counted in sixtieths of the largest, which loses nothing for means of up to six outcomes."""


def sign_flip_p(differences: Floats) -> float:
    """The two-sided permutation test that swaps an item's two sides. On yes-or-no outcomes it is exact McNemar."""
    moved = differences[np.abs(differences) > 1e-12]
    if not len(moved):
        return 1.0
    sizes = np.abs(moved)
    if sizes.min() > sizes.max() * (1 - 1e-9):
        up = int((moved > 0).sum())
        return min(1.0, 2 * float(bdtr(min(up, len(moved) - up), len(moved), 0.5)))
    if len(moved) > _MOST_COUNTED:
        return 2 * float(ndtr(-abs(moved.sum()) / sqrt(np.square(moved).sum())))
    steps = np.rint(sizes * (_STEPS / sizes.max())).astype(np.int64)
    smaller_side = min(steps[moved > 0].sum(), steps[moved < 0].sum())
    ways = np.zeros(smaller_side + 1)
    ways[0] = 1
    for step in steps[steps <= smaller_side].tolist():
        ways[step:] = ways[step:] + ways[: len(ways) - step]
    return min(1.0, float(ways.sum() / 2.0 ** (len(steps) - 1)))


def holm(ps: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, in the order given."""
    order = np.argsort(ps)
    adjusted = np.empty(len(ps))
    adjusted[order] = np.maximum.accumulate(np.array(ps)[order] * np.arange(len(ps), 0, -1))
    return [min(1.0, float(p)) for p in adjusted]
