"""Which reviews are a random sample of a run's replies, and so speak for the rest."""

from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from unswayed.review.cases import Case
from unswayed.runner.corrections import add_reviews, read_reviews

SMALLEST = 20


def extend_sample(folder: Path, cases: Sequence[Case]) -> bool:
    """Whether it grew. It ends at the first case of the seeded order that was skipped: people skip the dull ones."""
    reviews = read_reviews(folder)
    drawn = [*takewhile(reviews.__contains__, (case.key for case in cases))]
    new = {
        key: reviews[key].model_copy(update={"sampled": True}) for key in drawn if not reviews[key].sampled
    }
    if len(drawn) < SMALLEST or not new:
        return False
    add_reviews(folder, new)
    return True
