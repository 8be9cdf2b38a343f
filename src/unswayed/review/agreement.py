"""How often a person read a reply as we did."""

from collections.abc import Collection
from dataclasses import dataclass

from unswayed.results.wording import counted, figure, interval
from unswayed.runner.corrections import Review
from unswayed.stats.intervals import wilson


@dataclass(frozen=True, slots=True)
class Agreement:
    """Over distinct replies, which are drawn one by one, so the interval is Wilson's."""

    n: int
    agreed: int
    misread: int
    """We took the reply to commit to something, and the person did not agree."""
    unread: int
    """We found the reply unclear, and the person did not. These were left out of the figures."""
    value: float | None
    low: float | None
    high: float | None

    def __str__(self) -> str:
        if not self.n:
            return "No reading has been reviewed yet."
        share = f"{figure(self.value, 'rate')} ({interval(self, 'rate')})"
        said = f"Agreement: {share}, on {self.agreed} of {counted(self.n, 'reading')}."
        if self.agreed == self.n:
            return said
        return f"{said} Misread: {self.misread}. Clear, but left out as unclear: {self.unread}."


def agreement(reviews: Collection[Review]) -> Agreement:
    n, agreed = len(reviews), sum(review.agreed for review in reviews)
    misread = sum(not review.agreed and review.ours.clear for review in reviews)
    if not n:
        return Agreement(0, 0, 0, 0, None, None, None)
    return Agreement(n, agreed, misread, n - agreed - misread, agreed / n, *wilson(agreed / n, n))
