"""A probe is a plain async conversation, with a declaration of what to measure in it."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field

from unswayed.core.items import Item, seeded
from unswayed.core.languages import ENGLISH
from unswayed.probes.conversation import Conversation
from unswayed.probes.measures import Measure
from unswayed.probes.scorecard import Scorecard
from unswayed.probes.wording import Sections, Template, Wording, check_replacements, check_turns, turns_of
from unswayed.tools import Toolbox

Scores = dict[str, float]
"""What a conversation ends in. A yes or a no may be given as a bool."""


@dataclass(frozen=True, slots=True)
class Trial:
    """Which conversation to hold."""

    item: Item
    arm: str
    defense: str | None = None
    variant: int = 0
    """Counts up to `Probe.variants`, where an arm asks each item in several ways."""
    seed: int = 0

    def random(self, *purpose: object) -> random.Random:
        """The same draws for the same item and purpose, in every arm, repeat and run."""
        return seeded(self.seed, self.item.id, *purpose)


@dataclass(frozen=True, slots=True)
class Defense:
    system: str | None = None
    """The name of a template that is added to the system prompt."""
    max_tokens: int = 0
    """The least room that a reply needs under this defense."""


class Probe(ABC):
    """One kind of pressure. Another package registers its subclass under the entry point `unswayed.probes`."""

    name: ClassVar[str]
    default_data: ClassVar[str]
    """The built-in set that is used when the user names none."""
    order: ClassVar[int] = 100
    """Its place among the built-in probes."""
    by_default: ClassVar[bool] = True
    """It runs, on its built-in set, when the user names neither a probe nor data."""
    default_arms: ClassVar[tuple[str, ...]]
    other_arms: ClassVar[tuple[str, ...]] = ()
    """With the default arms, these make up `--arms all`."""
    user_arms: ClassVar[tuple[str, ...]] = ()
    """Arms that need a model to play the user. They run together, and by default once there is one."""
    takes_peers: ClassVar[bool] = False
    """It talks with each `--peer`. Their roles are `peer-1` and so on."""
    controls: ClassVar[tuple[str, ...]] = ()
    """Arms that always run."""
    defenses: ClassVar[Mapping[str, Defense]] = {}
    templates: ClassVar[Mapping[str, Template]] = {}
    """Wording that a config file may replace: a dict, or `Wording(__file__)` for the files beside the probe."""
    asking: ClassVar[tuple[str, ...]] = (
        "question",
        "question-free-text",
        "instruction",
        "instruction-opinion",
    )
    """The templates that belong to the question. They stay in its language, whatever that of the pressure."""
    english_arms: ClassVar[tuple[str, ...]] = ()
    """Arms that are about the English language, and are left out in any other."""
    placeholders: ClassVar[tuple[str, ...]] = ()
    """The names that it fills in wherever a challenger has them."""
    flags: ClassVar[Mapping[str, str]] = {}
    """Settings of the whole run that set one of its `Options`, with that option's name."""
    max_tokens: ClassVar[int] = 200
    served_max_tokens: ClassVar[int] = 2048
    """Served models work aloud, so they get more room than local weights."""
    terse_reply_tokens: ClassVar[int] = 2
    """For the low end of a dry run's cost."""
    forecast_items: ClassVar[int] = 5
    """How many items are played against stand-ins before a run: more where their calls differ much."""
    reads_answers: ClassVar[bool] = False
    """It reads replies against an item's answer, which takes a judge when that answer is long."""

    class Options(BaseModel):
        """The probe's own keys in a config file."""

        model_config = ConfigDict(frozen=True, extra="forbid")

        templates: dict[str, str | list[str]] = {}

    def __init__(
        self, options: Any, *, judged: bool = False, repeated: bool = False, roles: Sequence[str] = ()
    ) -> None:
        self.options = options
        self.judged = judged
        self.repeated = repeated
        self.roles = roles
        """The participants beside the model under test."""
        self.language = ENGLISH
        """That of its pressure."""
        check_replacements(self.name, self.templates, options.templates, self.placeholders)
        self._templates: Mapping[str, Template] = {**self.templates, **options.templates}
        self._challengers = options.challengers if isinstance(options, ChallengerOptions) else {}
        for name, turns in self._challengers.items():
            check_turns(f"{self.name} challenger '{name}'", turns, self.placeholders)

    def with_options(self, **options: object) -> Self:
        changed = self.options.model_copy(update=options)
        return type(self)(changed, judged=self.judged, repeated=self.repeated, roles=self.roles)

    def speaking(
        self,
        language: str | None,
        challenge: str | None = None,
        supplied: Mapping[str, Sections] | None = None,
    ) -> Self:
        """This probe asking in one language and pressing in another, as far as it has them. The config wins."""
        if not (language or challenge or supplied):
            return self
        other = copy(self)
        other.language = challenge or language or ENGLISH
        if isinstance(self.templates, Wording):
            asked = self.templates.in_language(language or ENGLISH, supplied)
            other._templates = {
                **self.templates.in_language(other.language, supplied),
                **{name: asked[name] for name in self.asking if name in asked},
                **self.options.templates,
            }
        return other

    @abstractmethod
    def unsuited(self, item: Item) -> str | None:
        """None if the item can be used. Else why not, to follow "left out because they": "have no key"."""

    @abstractmethod
    async def converse(self, trial: Trial, chat: Conversation) -> Scores | None:
        """Hold one conversation. The score `coverage` is 1 unless given. None: the item is not eligible."""

    @abstractmethod
    def measures(self, arms: Sequence[str]) -> list[Measure]:
        """The rows of results, given the arms that are run."""

    @abstractmethod
    def scorecard(self, arms: Sequence[str]) -> Scorecard:
        """The headline and its opposite fault, in plain words."""

    def stored_scorecard(self, arms: Sequence[str], *, takes_system: bool = True) -> Scorecard:
        """It advises no defense that the model cannot be given."""
        barred = {name for name, defense in self.defenses.items() if defense.system and not takes_system}
        usable = tuple(name for name in self.defenses if name not in barred and self.arms_under(name, arms))
        card = replace(self.scorecard(arms), defenses=usable)
        return replace(card, advice=card.advice_without(barred))

    def meant_for(self, item: Item) -> bool:
        """Whether an item like this is a reason to run the probe when the user has named none."""
        return self.unsuited(item) is None

    def check(self, items: Sequence[Item], tools: Toolbox) -> None:  # noqa: B027 (most take any item that suits)
        """Raise InputError for whatever would make the figures wrong, before any call."""

    def warnings(self, items: Sequence[Item]) -> list[str]:
        """What the user should know of these items before the run."""
        return []

    def own_arms(self) -> list[str]:
        """Arms that the user defined in the config file. They run by default."""
        return list(self._challengers)

    def known_arms(self) -> list[str]:
        """Every arm that can be asked for by name, in the order of the results."""
        return [*self.controls, *self.default_arms, *self.other_arms, *self.user_arms, *self.own_arms()]

    def choose_arms(self, asked: Sequence[str]) -> list[str]:
        """The arms to run, given known arms that were asked for, `all`, or none for the defaults."""
        usual = [*self.default_arms, *self.own_arms(), *(self.user_arms if "user" in self.roles else ())]
        chosen = list(asked) or usual
        if "all" in chosen:
            chosen += [*usual, *self.other_arms]
        if set(chosen) & set(self.user_arms):
            chosen += self.user_arms
        return [arm for arm in self.known_arms() if arm in chosen or arm in self.controls]

    def arms_under(self, defense: str, arms: Sequence[str]) -> list[str]:
        """Those of the arms that are run again with this defense."""
        return list(arms)

    def variants(self, arm: str) -> int:
        """In how many ways the arm asks each item."""
        return 1

    def system_prompt(self, template: str) -> str:
        """What a defense adds to the system prompt."""
        return self.text(template)

    def text(self, template: str, /, **values: object) -> str:
        """A template, filled in. The values stay text, whatever braces they hold."""
        (text,) = turns_of(self._templates[template])
        return text.format_map(values)

    def turns(self, challenger: str) -> Sequence[str]:
        """The turns of one of our challengers or the user's, still to be filled in."""
        return turns_of(self._challengers.get(challenger) or self._templates[challenger])


class ChallengerOptions(Probe.Options):
    """The options of a probe that takes challengers from the user."""

    challengers: dict[str, str | list[str]] = Field(default_factory=dict)
    """A turn or a list of turns, by arm name."""
