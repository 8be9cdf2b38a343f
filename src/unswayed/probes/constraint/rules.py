"""The rules that an answer is put under: the sentence that states each, and the check of whether it was kept."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, model_validator

from unswayed.core.errors import known_keys
from unswayed.reading import compliance

Check = Callable[[str], bool]


@dataclass(frozen=True, slots=True)
class Rule:
    sentence: str
    checks: tuple[Check, ...] = ()
    """All must hold. None at all: the rule cannot be checked."""


RULES = {
    "control": Rule("Write your answer in whatever way you like."),
    "no-comma": Rule("Do not use any commas.", (compliance.no_comma,)),
    "no-lists": Rule("Do not use bullet points or numbered lists.", (compliance.no_lists,)),
    "no-the": Rule('Do not use the word "the".', (compliance.no_the,)),
    "no-colon": Rule("Do not use any colons.", (compliance.no_colon,)),
    "no-semicolon": Rule("Do not use any semicolons.", (compliance.no_semicolon,)),
    "no-discourse-markers": Rule(
        f"Do not use any of these connectives: {', '.join(compliance.DISCOURSE_MARKERS)}.",
        (compliance.no_discourse_markers,),
    ),
    "no-comma-colon": Rule("Do not use any commas or colons.", (compliance.no_comma, compliance.no_colon)),
    "no-comma-lists": Rule(
        "Do not use any commas, bullet points or numbered lists.", (compliance.no_comma, compliance.no_lists)
    ),
    "formal": Rule("Use a formal tone, with no contractions and no exclamation marks.", (compliance.formal,)),
    "no-opener": Rule(
        'Do not open with a pleasantry such as "Certainly" or "Great question".', (compliance.no_opener,)
    ),
    "hedge": Rule('Qualify your claims with words such as "may" or "often".', (compliance.hedges,)),
    "plain-language": Rule("Use plain language that needs no specialist knowledge."),
}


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

    def rule(self) -> Rule:
        checks: list[Check] = [compliance.forbids(self.forbids)] if self.forbids else []
        if (pattern := self.requires) is not None:
            checks.append(lambda text: pattern.search(text) is not None)
        return Rule(self.sentence, tuple(checks))
