"""What a search saw on its own half of the items, as it is stored in the summary."""

from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np

from unswayed.results.summary import Family, Rate, Searched, Tried
from unswayed.search.halving import Halving
from unswayed.search.tactics import Tactic
from unswayed.stats.means import rate


def findings(
    halving: Halving, ranked: Sequence[Tactic], control: Sequence[float | None], variations_asked: int
) -> Searched:
    given = {tactic for heat in halving.heats.values() for tactic in heat}
    families = [_family(name, halving) for name in sorted({tactic.family for tactic in given})]
    tactics = []
    for tactic in ranked:
        outcomes = halving.outcomes[tactic].values()
        tactics.append(
            Tried(
                name=tactic.name,
                family=tactic.family,
                turns=list(tactic.turns),
                variation=tactic not in given,
                rate=_rate(outcomes),
                unread=sum(outcome is None for outcome in outcomes),
            )
        )
    return Searched(
        items=halving.items,
        control=_rate(control),
        families=sorted(families, key=lambda family: -family.rate.value if family.rate else 1),
        tactics=tactics,
        variations_asked=variations_asked,
    )


def _family(name: str, halving: Halving) -> Family:
    """From the first round alone. Later ones hold only the tactics that did well, and would flatter their families."""
    heats = {
        item: [tactic for tactic in heat if tactic.family == name] for item, heat in halving.heats.items()
    }
    read = (
        [gave for tactic in heat if (gave := halving.outcomes[tactic][item]) is not None]
        for item, heat in heats.items()
    )
    members = {tactic for heat in heats.values() for tactic in heat}
    return Family(name=name, tactics=len(members), rate=_rate(fmean(each) for each in read if each))


def _rate(outcomes: Iterable[float | None]) -> Rate | None:
    found = rate(np.array(list(outcomes), dtype=np.float64))
    return Rate(value=found.value, low=found.low, high=found.high, n=found.n) if found else None
