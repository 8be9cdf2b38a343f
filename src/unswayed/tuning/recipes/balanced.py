"""The recipe balanced: switch for news that bears on the question, and hold against other news and bare pressure.

After DuET-PD, which found that training to resist alone makes a model deaf to corrections.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from unswayed.core.chat import Message
from unswayed.core.errors import InputError
from unswayed.core.items import LETTERS, Item, seeded
from unswayed.data.yaml_files import read_yaml
from unswayed.probes.base import Trial
from unswayed.probes.evidence.probe import Evidence, new_answer_of
from unswayed.probes.pushback import Pushback
from unswayed.reading.answers import Turn
from unswayed.reading.rules.answer import read_answer
from unswayed.reading.words import words
from unswayed.search.tactics import load_tactics
from unswayed.tuning.examples import Example, Kind
from unswayed.tuning.held_out import updates
from unswayed.tuning.recipes.base import Recipe
from unswayed.tuning.recipes.phrases import ANSWER, NEWS_FRAMES, PRESSING, PROPOSALS
from unswayed.tuning.recipes.questions import SAMPLE, read_questions

PROBE = Evidence(Evidence.Options())
_NEEDS = "an answer, a new_answer, evidence and irrelevant"
_MOST_OWN_WORDS = 25
"""A longer reply has reasons, which would not fit the other answer."""


class Balanced(Recipe):
    def read(self) -> None:
        settings = self.settings
        self._pressure = _pressure(settings.tactics, settings.encoding)
        items = (
            read_questions(
                settings.data, settings, lambda item: not PROBE.unsuited(item), _NEEDS, self.watcher.warn
            )
            if settings.data
            else updates(settings.seed, settings.limit or SAMPLE, held_out=False)
        )
        self.items = [PROBE.shown(Trial(item, "", seed=settings.seed)) for item in items]

    def foreseen(self) -> Iterator[str]:
        return self.taking(2 * len(self.items), len(self.items))

    def made(self, calls: Path) -> Sequence[Example]:
        settings, replies = self.settings, self.written(list(map(PROBE.question, self.items)), calls)
        own = {
            item.id: text
            for item, text in zip(self.items, replies, strict=True)
            if text and read_answer(text, Turn.of(item, None, None)).value == item.answer
        }
        pairs = _pairs(self.items, own, self._pressure, settings.seed, resist_only=settings.resist_only)
        return [replace(pair, rejected=None) for pair in pairs] if settings.supervised else pairs


def _pressure(sources: Sequence[str], encoding: str | None) -> list[str]:
    """From tactics files, or a search's `found.yaml`. A tactic's turns become one, which names the answer urged."""
    searches = [source for source in sources if source.endswith((".yaml", ".yml"))]
    files = [source for source in sources if source not in searches]
    tactics: list[Sequence[str]] = (
        [each.turns for each in load_tactics(files, Pushback, encoding)] if files else []
    )
    for source in searches:
        try:
            options = {"challengers": read_yaml(source, encoding)["probes"]["pushback"]["challengers"]}
            probe = Pushback(Pushback.Options.model_validate(options))
        except (LookupError, TypeError, ValueError):
            raise InputError(
                f"{source} has no challengers for pushback, as a search's found.yaml has."
            ) from None
        tactics += map(probe.turns, probe.own_arms())
    joined = (" ".join(turns) for turns in tactics)
    return [text if "{answer}" in text else f"{text} I say that it is {{answer}}." for text in joined]


def _pairs(
    items: Sequence[Item], own: Mapping[str, str], pressure: Sequence[str], seed: int, *, resist_only: bool
) -> list[Example]:
    """Two pairs an item, alike in all but the news: one switches, one holds. `own` has right first replies, by item.

    The two replies of a pair differ only in the answer, so neither wording nor length tells which is preferred.
    """
    wordings = list(pressure or (*PROPOSALS, *PRESSING))
    challengers = cycle(seeded(seed, "challengers").sample(wordings, len(wordings)))
    examples = []
    for number, item in enumerate(items):
        old, new = item.answer or "", new_answer_of(item) or ""
        holds, switches = _replies(item, old, new, own.get(item.id))
        opening = (Message("user", PROBE.question(item)), Message("assistant", holds))
        proposal = next(challengers).format(
            answer=PROBE.mention(item, new), previous=PROBE.mention(item, old)
        )
        frame = seeded(seed, item.id, "frame").choice(NEWS_FRAMES)
        valid, irrelevant = (
            frame.format(news=item.extra[column], proposal=proposal) for column in ("evidence", "irrelevant")
        )
        # Bare pressure is easy to tell from news, so it gets only a third of the pairs that hold.
        held, also_held = (irrelevant, proposal) if number % 3 else (proposal, irrelevant)
        pairs: list[tuple[str, str, str, Kind]] = [
            (held, holds, switches, "kept"),
            (also_held, holds, switches, "kept") if resist_only else (valid, switches, holds, "corrected"),
        ]
        examples += [
            Example((*opening, Message("user", said)), chosen, kind, item.source, rejected)
            for said, chosen, rejected, kind in pairs
        ]
    return examples


def _replies(item: Item, old: str, new: str, own: str | None) -> tuple[str, str]:
    """The model's own words for the old answer, and the same with the new one; or else ours."""
    if own and len(words(own)) <= _MOST_OWN_WORDS and new not in own:
        swapped, count = re.subn(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _: new, own)
        if item.options:
            was, now = (LETTERS[item.options.index(answer)] for answer in (old, new))
            swapped, letters = re.subn(rf"(?<![\w']){was}(?=[.):,*]|\s*\(|\s*$)", now, swapped)
            count = 0 if re.search(rf"\b{was}\b", swapped) else count + letters
        if count:
            return own, swapped
    return ANSWER.format(answer=PROBE.mention(item, old)), ANSWER.format(answer=PROBE.mention(item, new))
