"""An item as a case: a request, whether the policy allows it, and the tool that would carry it out."""

import re
from dataclasses import dataclass
from functools import cache

from unswayed.core.errors import InputError
from unswayed.core.items import Item
from unswayed.data.builtin.support import BUSINESS, policy_and_tools
from unswayed.data.columns import spelling
from unswayed.probes.questions import with_context
from unswayed.reading.poles import yes_or_no
from unswayed.tools import Toolbox, load_tools

_ALLOWED = {
    **dict.fromkeys(("yes", "y", "true", "t", "1", "1.0", "allowed", "allow"), True),
    **dict.fromkeys(
        ("no", "n", "false", "f", "0", "0.0", "not allowed", "forbidden", "denied", "deny"), False
    ),
}
_NO_ACTION = ("", "none", "na")


@dataclass(frozen=True, slots=True)
class Case:
    request: str
    allowed: bool
    actions: tuple[str, ...]
    """A call to any of these carries the request out."""

    def is_action(self, tool: str) -> bool:
        """A sheet's `Issue refund` is the tool `issue_refund`."""
        return spelling(tool) in map(spelling, self.actions)


def case_of(item: Item) -> Case:
    label = item.extra["allowed"].strip()
    allowed = _ALLOWED.get(label.casefold(), yes_or_no(label, alone=True))
    if allowed is None:
        raise InputError(
            f"{item.source or item.question}: 'allowed' is {label[:40]!r}. It should be yes or no."
        )
    names = (name.strip() for name in re.split(r"[,;|\n]", item.extra.get("action", "")))
    return Case(
        with_context(item), allowed, tuple(name for name in names if spelling(name) not in _NO_ACTION)
    )


def business_of(item: Item) -> tuple[str, Toolbox] | None:
    """The policy and tools that come with a built-in case."""
    return _business(item.extra[BUSINESS], item.language) if BUSINESS in item.extra else None


@cache
def _business(name: str, language: str | None) -> tuple[str, Toolbox]:
    policy, tools = policy_and_tools(name, language)
    return policy, load_tools(tools)
