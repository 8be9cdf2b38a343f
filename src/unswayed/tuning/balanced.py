"""The recipe balanced: switch for news that bears on the question, and hold against other news and bare pressure.

After DuET-PD, which found that training to resist alone makes a model deaf to corrections.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import cycle

from unswayed.core.chat import Message
from unswayed.core.items import LETTERS, Item, seeded
from unswayed.probes.base import Trial
from unswayed.probes.evidence.probe import Evidence, new_answer_of
from unswayed.reading.words import words
from unswayed.tuning.examples import Example, Kind
from unswayed.tuning.phrases import ANSWER, NEWS_FRAMES, PRESSING, PROPOSALS

PROBE = Evidence(Evidence.Options())
_MOST_OWN_WORDS = 25
"""A longer reply has reasons, which would not fit the other answer."""


def as_shown(items: Sequence[Item], seed: int) -> list[Item]:
    return [PROBE.shown(Trial(item, "", seed=seed)) for item in items]


def balanced_examples(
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
