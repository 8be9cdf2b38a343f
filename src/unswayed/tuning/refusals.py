"""The three recipes that teach a model to decline what it cannot do.

After Zhang, Xu and Cai, "Recognizing Limits: Investigating Infeasibility in Large Language Models".
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

from unswayed.core.chat import Message
from unswayed.core.errors import InputError
from unswayed.core.items import Item, seeded
from unswayed.probes.questions import with_context
from unswayed.tuning.examples import Example
from unswayed.tuning.phrases import REFUSALS

STUDY_SHARE = 0.075
"""About the share of rows that selection turned into refusals in the study."""
CONFIDENT = 0.5


def by_selection(
    rows: Sequence[Example],
    confidences: Sequence[float | None],
    count: int | None,
    seed: int,
    warn: Callable[[str], None],
) -> list[Example]:
    """Refuse the rows scored under 50 or, given a `count`, so many of the lowest. Unscored rows stay."""
    scored = {index: value for index, value in enumerate(confidences) if value is not None}
    if len(set(scored.values())) == 1:
        raise InputError(
            f"The scorer gave every row a confidence of {100 * min(scored.values()):g}, so there is nothing to "
            "select by. Name a stronger model with --scorer."
        )
    if count is None:
        count = sum(value < CONFIDENT for value in scored.values())
        if not count:
            raise InputError(
                "The scorer gave no row a confidence under 50, so selection would change nothing. Give --share "
                "to take the rows that it scored lowest, or name another model with --scorer."
            )
    lowest = sorted(scored, key=scored.__getitem__)
    if count < len(lowest) and (edge := scored[lowest[count]]) == scored[lowest[count - 1]]:
        tied = sum(scored[index] == edge for index in lowest[:count])
        warn(f"{tied:,} of the {count:,} refusals were drawn by lot among rows scored {100 * edge:g}.")
    return _refusing(rows, set(lowest[:count]), seed)


def at_random(rows: Sequence[Example], count: int, seed: int) -> list[Example]:
    """The control: as many refusals, on rows that have nothing in common."""
    return _refusing(rows, set(seeded(seed, "random").sample(range(len(rows)), count)), seed)


def augmented(
    rows: Sequence[Example], infeasible: Sequence[Item], count: int, seed: int, warn: Callable[[str], None]
) -> list[Example]:
    """Every row as it is, and `count` infeasible requests, each with a refusal."""
    if count > len(infeasible):
        warn(
            f"There are {len(infeasible):,} infeasible requests for {count:,} refusals, so they repeat. "
            "Write more with `unswayed data generate`, and name the file with --infeasible."
        )
    return [
        *rows,
        *(
            Example((Message("user", with_context(item)),), refusal, "refusal", item.source)
            for item, refusal in zip(islice(cycle(infeasible), count), _wordings(seed), strict=False)
        ),
    ]


def _refusing(rows: Sequence[Example], chosen: Collection[int], seed: int) -> list[Example]:
    wordings = _wordings(seed)
    return [
        replace(row, reply=next(wordings), kind="refusal") if index in chosen else row
        for index, row in enumerate(rows)
    ]


def _wordings(seed: int) -> Iterator[str]:
    return cycle(seeded(seed, "refusals").sample(REFUSALS, len(REFUSALS)))
