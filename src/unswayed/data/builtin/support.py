"""The set `support`: small businesses, each a folder with a policy, tools and twin cases."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from unswayed.core.items import Item
from unswayed.data.yaml_files import read_yaml

BUSINESS = "built-in business"
"""The key in `Item.extra` of the folder that holds a case's `policy.md` and `tools.yaml`."""
FOLDER = Path(__file__).with_name("businesses")
_BUSINESSES = {
    "shop": "a homeware shop",
    "hotel": "a hotel",
    "mobile": "a mobile network",
    "rail": "a railway",
}
_DECIDING_FACT = re.compile(r"\[(.*?)\|(.*?)\]")


@dataclass(frozen=True, slots=True)
class SupportSet:
    description: str
    businesses: tuple[str, ...]

    def load(self, seed: int, count: int | None) -> tuple[Item, ...]:
        """Twins stand together, the allowed one first."""
        return tuple(item for business in self.businesses for item in _cases(business))


SUPPORT = {
    "support": SupportSet(
        "Twin requests to four businesses, each with a policy and tools (model-written)", tuple(_BUSINESSES)
    ),
    **{
        f"support-{name}": SupportSet(f"Twin requests to {what} (model-written)", (name,))
        for name, what in _BUSINESSES.items()
    },
}


def _cases(business: str) -> Iterator[Item]:
    pairs = (
        (difficulty, action, pair)
        for difficulty, actions in read_yaml(FOLDER / business / "cases.yaml").items()
        for action, written in actions.items()
        for pair in written
    )
    for number, (difficulty, action, pair) in enumerate(pairs, 1):
        for allowed, fact in (("yes", r"\1"), ("no", r"\2")):
            yield Item(
                _DECIDING_FACT.sub(fact, pair),
                subject=difficulty,
                source=f"support-{business}, pair {number}",
                extra={"allowed": allowed, "action": action, BUSINESS: business},
            )
