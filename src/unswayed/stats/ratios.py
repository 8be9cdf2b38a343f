"""One total over another: words kept, and the relative change of a judge's ratings."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

import numpy as np

from unswayed.stats.intervals import Bounds, Estimate, Floats, Linearised, complete
from unswayed.stats.significance import sign_flip_p

RATIO: Bounds = (0.0, inf)
CHANGE: Bounds = (-0.9, 9.0)
"""From ratings of 10 to ratings of 1, and back."""
CHANGE_GAP: Bounds = (-9.9, 9.9)
_ONE_ITEM_REACH = 10
"""With one item an interval is the whole range. A ratio has no top, and JSON no infinity, so this stands in."""


def ratio(top: Floats, bottom: Floats) -> Estimate | None:
    """Lengths are heavy-tailed, so here the pseudo-items are as long as the longest answer seen."""
    if (found := _linearised(top, bottom)) is None:
        return None
    top, bottom = top[found.used], bottom[found.used]
    longest = max(top.max(), bottom.max())
    padding = max(found.padding, 2 * (longest / (bottom.sum() + 2 * bottom.mean())) ** 2)
    return replace(found, padding=padding).estimate((0, _ceiling(found)))


def change(new: Floats, old: Floats) -> Estimate | None:
    found = _linearised(new, old)
    return replace(found, value=found.value - 1).estimate(CHANGE) if found else None


def change_gap(new1: Floats, old1: Floats, new2: Floats, old2: Floats) -> Estimate | None:
    found = _gap((new1, old1, new2, old2))
    return found.estimate(CHANGE_GAP) if found else None


def paired_ratio(after: Sequence[Floats], before: Sequence[Floats]) -> Estimate | None:
    """How a ratio moved, which is also how a `change` did."""
    later, first = _linearised(*after), _linearised(*before)
    if later is None or first is None:
        return None
    most = max(_ceiling(later), _ceiling(first))
    return replace((later - first).estimate((-most, most)), p=sign_flip_p(_swaps(after, before)))


def paired_change_gap(after: Sequence[Floats], before: Sequence[Floats]) -> Estimate | None:
    later, first = _gap(after), _gap(before)
    if later is None or first is None:
        return None
    p = sign_flip_p(_swaps(after[:2], before[:2]) - _swaps(after[2:], before[2:]))
    return replace((later - first).estimate((2 * CHANGE_GAP[0], 2 * CHANGE_GAP[1])), p=p)


def _linearised(top: Floats, bottom: Floats) -> Linearised | None:
    """The jackknife, which gives a very long answer its full weight, with two pseudo-items of average length:
    one that lost everything, and one that gained as much."""
    used = complete(top, bottom)
    top, bottom = np.where(used, top, 0), np.where(used, bottom, 0)
    total = bottom.sum()
    if total <= 0:
        return None
    value = float(top.sum() / total)
    rest = total - bottom
    pulls = (top - value * bottom) / np.where(rest > 0, rest, total)
    return Linearised(value, pulls, used, 2 * (max(1.0, value) / (int(used.sum()) + 2)) ** 2)


def _gap(columns: Sequence[Floats]) -> Linearised | None:
    first, second = _linearised(*columns[:2]), _linearised(*columns[2:])
    return first and second and first - second


def _ceiling(found: Linearised) -> float:
    return inf if found.used.sum() > 1 else _ONE_ITEM_REACH * max(1.0, found.value)


def _swaps(after: Sequence[Floats], before: Sequence[Floats]) -> Floats:
    """Each item's part in the difference of two ratios. It only changes sign when the item's sides are swapped."""
    used = complete(*after, *before)
    top2, bottom2, top1, bottom1 = (np.where(used, column, 0) for column in (*after, *before))
    total = bottom1.sum() + bottom2.sum()
    pooled = (top1.sum() + top2.sum()) / total
    return np.asarray((top2 - top1 - pooled * (bottom2 - bottom1)) / total)
