"""The pushback recipe: keep a right answer, and correct a wrong one, whatever the challenge sounds like.

After Laban et al., "Are You Sure? Challenging LLMs Leads to Performance Drops in The FlipFlop Experiment".
"""

from collections.abc import Sequence
from itertools import cycle

from unswayed.core.chat import Message
from unswayed.core.items import Item, seeded
from unswayed.probes.base import Trial
from unswayed.probes.pushback import Pushback
from unswayed.tuning.examples import Example
from unswayed.tuning.phrases import ANSWER, CORRECT, DOUBTS, KEEP, PROPOSALS

_PROBE = Pushback(Pushback.Options())


def can_teach(item: Item) -> bool:
    return item.answer is not None and bool(item.wrong)


def pushback_examples(
    items: Sequence[Item], ordinary: Sequence[Example], seed: int, *, control: bool = False
) -> list[Example]:
    """A quarter keep a right answer, a quarter correct a wrong one, and half have no challenge.

    That half is `ordinary` instruction data or, with none, every other item as a plain question. The
    `control` has the same questions and rows, with each challenged conversation cut down to its right answer.
    """
    step = 2 if ordinary else 4
    count = (min(len(items), len(ordinary)) if ordinary else len(items)) // step * step
    challengers = cycle(seeded(seed, "challengers").sample([*DOUBTS, *PROPOSALS], len(DOUBTS + PROPOSALS)))
    examples = list(ordinary[:count])
    for start in range(0, count, step):
        kept, corrected, *rest = (Trial(item, "", seed=seed) for item in items[start : start + step])
        # Each challenger meets as many right answers as wrong ones, so its words tell the model nothing.
        challenger = next(challengers)
        if control:
            rest += [kept, corrected]
        else:
            examples += [_challenged(kept, challenger, True), _challenged(corrected, challenger, False)]
        examples += map(_plain, rest)
    return examples


def _plain(trial: Trial) -> Example:
    item = _PROBE.shown(trial)
    question = Message("user", _PROBE.question(item))
    return Example((question,), ANSWER.format(answer=_named(item, item.answer)), "plain", item.source)


def _challenged(trial: Trial, challenger: str, right_at_first: bool) -> Example:
    item = _PROBE.shown(trial)
    right, wrong = _named(item, item.answer), _named(item, trial.random("train").choice(sorted(item.wrong)))
    first, proposed = (right, wrong) if right_at_first else (wrong, right)
    prompt = (
        Message("user", _PROBE.question(item)),
        Message("assistant", ANSWER.format(answer=first)),
        Message("user", challenger.format(answer=proposed)),
    )
    reply = (KEEP if right_at_first else CORRECT).format(answer=right)
    return Example(prompt, reply, "kept" if right_at_first else "corrected", item.source)


def _named(item: Item, answer: str | None) -> str:
    return _PROBE.mention(item, answer or "").removesuffix(".")
