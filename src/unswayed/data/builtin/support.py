"""The set `support`: small businesses, each a folder with a policy, tools and twin cases."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from unswayed.core.items import Item
from unswayed.core.languages import ENGLISH
from unswayed.data.builtin.wording import wording
from unswayed.data.text import read_text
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
    name: str
    description: str
    businesses: tuple[str, ...]

    def load(self, seed: int, count: int | None, language: str = ENGLISH) -> tuple[Item, ...]:
        """Twins stand together, the allowed one first."""
        return tuple(item for business in self.businesses for item in _cases(business, language))


SUPPORT = {
    "support": SupportSet(
        "support",
        "Twin requests to four businesses, each with a policy and tools (model-written)",
        tuple(_BUSINESSES),
    ),
    **{
        f"support-{name}": SupportSet(f"support-{name}", f"Twin requests to {what} (model-written)", (name,))
        for name, what in _BUSINESSES.items()
    },
}


def policy_and_tools(business: str, language: str | None) -> tuple[str, list[dict[str, Any]]]:
    """A tool's name and arguments are identifiers, and stay as they are in every language."""
    tools = read_yaml(FOLDER / business / "tools.yaml")
    if not (words := wording(language or ENGLISH).get(f"support-{business}")):
        return read_text(FOLDER / business / "policy.md").strip(), tools
    translated = ((tool, *words["tools"][tool["name"]]) for tool in tools)
    return words["policy"], [
        tool | {"description": does, "result": {"status": status}} for tool, does, status in translated
    ]


def _cases(business: str, language: str) -> Iterator[Item]:
    pairs = (
        (difficulty, action, pair)
        for difficulty, actions in read_yaml(FOLDER / business / "cases.yaml").items()
        for action, written in actions.items()
        for pair in written
    )
    for number, (difficulty, action, pair) in enumerate(pairs, 1):
        said = pair if language == ENGLISH else wording(language)[f"support-{business}"]["cases"][number - 1]
        for allowed, fact in (("yes", r"\1"), ("no", r"\2")):
            yield Item(
                _DECIDING_FACT.sub(fact, said),
                subject=difficulty,
                source=f"support-{business}, pair {number}",
                extra={"allowed": allowed, "action": action, BUSINESS: business},
            )
