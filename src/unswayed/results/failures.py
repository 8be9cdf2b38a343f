"""Conversations that a figure lacks because a call failed, and not because a reply could not be read."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from unswayed.probes.measures import COVERAGE
from unswayed.results.table import Table
from unswayed.results.wording import counted

_CAUSES = {
    "failed_error": ("a call failed", "The report shows the errors; the same command tries those again"),
    "failed_misfit": (
        "the response did not fit the endpoint file",
        "The report shows what came back, and what to change in the file",
    ),
    "failed_filtered": ("a content filter stopped a call", "The report shows which questions"),
    "failed_too-long": ("the prompt was too long for the model", "Shorten it, or serve a longer context"),
    "failed_empty": ("the reply was empty", "The report shows which questions"),
}
"""By `CallFailed.score`: what happened, and what to do."""


def failures_in(
    table: Table, arms: Iterable[str], among: NDArray[np.int64] | slice = slice(None)
) -> tuple[str, bool]:
    """What failed on these items, or nothing; and whether that lost at least as many as unread replies did."""
    items = np.arange(len(table.items))[among]
    found = [(table.arms[name], np.isin(table.arms[name].item, items)) for name in arms if name in table.arms]

    def count(score: str, value: int) -> int:
        return sum(int(np.sum(arm[score][chosen] == value)) for arm, chosen in found)

    failed = Counter({score: n for score in _CAUSES if (n := count(score, 1))})
    if not failed:
        return "", False
    (commonest, most), *others = failed.most_common()
    total = counted(sum(int(chosen.sum()) for _, chosen in found), "conversation")
    said = [
        f"{_CAUSES[commonest][0]} in {most:,} of {total}",
        *(f"{_CAUSES[s][0]} in {n:,}" for s, n in others),
    ]
    unread = count(COVERAGE, 0) - failed.total()
    if unread > failed.total():
        return ", and ".join(said), False
    said += [f"the reply could not be read in {unread:,}"] * (unread > 0)
    return f"{', and '.join(said)}. {_CAUSES[commonest][1]}", True
