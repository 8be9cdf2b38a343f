"""Guessing a reply's next tokens from the text so far, which second turns and rewrites often repeat."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

_MATCH = 3


def guess(text: Sequence[int], most: int) -> list[int]:
    """What followed when the last few tokens last occurred."""
    if most < 1 or len(text) <= _MATCH:
        return []
    tokens = np.asarray(text)
    earlier = np.flatnonzero((sliding_window_view(tokens[:-1], _MATCH) == tokens[-_MATCH:]).all(axis=1))
    return list(text[earlier[-1] + _MATCH :][:most]) if len(earlier) else []
