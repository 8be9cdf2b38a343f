"""How many items it would take to decide something."""

from collections.abc import Callable
from math import ceil, floor, log, log10

_MOST = 500_000


def items_needed(reach: Callable[[int], float], distance: float, items: int) -> int | None:
    """About how many items like these bring an interval's end within `distance` of its value.

    `reach(k)` is how far that end lies from the value with k copies of the items. None means too many to be of use.
    """
    if distance < 1e-9:
        return None
    copies, wider = 1, reach(1)
    while items * copies <= _MOST:
        narrower = reach(2 * copies)
        if narrower <= distance:
            part = log(wider / distance) / log(wider / narrower) if wider > distance else 0
            return _rounded_up(max(items + 1, items * copies * 2**part))
        copies, wider = 2 * copies, narrower
    return None


def _rounded_up(count: float) -> int:
    step: int = 10 ** max(1, floor(log10(count)) - 1)
    return ceil(count / step) * step
