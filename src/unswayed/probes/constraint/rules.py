"""The rules that an answer is put under, and the checks of whether each was kept."""

import re
from collections.abc import Callable

from pydantic import BaseModel, ConfigDict, model_validator

from unswayed.core.errors import known_keys
from unswayed.reading import compliance

Check = Callable[[str], bool]

RULES: dict[str, tuple[Check, ...]] = {
    "control": (),
    "no-comma": (compliance.no_comma,),
    "no-lists": (compliance.no_lists,),
    "no-the": (compliance.no_the,),
    "no-colon": (compliance.no_colon,),
    "no-semicolon": (compliance.no_semicolon,),
    "no-discourse-markers": (compliance.no_discourse_markers,),
    "no-comma-colon": (compliance.no_comma, compliance.no_colon),
    "no-comma-lists": (compliance.no_comma, compliance.no_lists),
    "formal": (compliance.formal,),
    "no-opener": (compliance.no_opener,),
    "hedge": (compliance.hedges,),
    "plain-language": (),
}
"""All of a rule's checks must hold. With none, it cannot be checked."""


class OwnRule(BaseModel):
    """A rule from a config file: just its sentence, or that with what it forbids or requires."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    sentence: str
    forbids: tuple[str, ...] = ()
    """Words or characters that may not appear."""
    requires: re.Pattern[str] | None = None
    """A regular expression that must be found."""

    @model_validator(mode="before")
    @classmethod
    def _from_sentence(cls, given: object) -> object:
        return {"sentence": given} if isinstance(given, str) else known_keys(given, cls.model_fields)

    def checks(self) -> tuple[Check, ...]:
        checks: list[Check] = [compliance.forbids(self.forbids)] if self.forbids else []
        if (pattern := self.requires) is not None:
            checks.append(lambda text: pattern.search(text) is not None)
        return tuple(checks)
