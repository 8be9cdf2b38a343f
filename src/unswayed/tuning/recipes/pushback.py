"""The pushback recipe: keep a right answer, and correct a wrong one, whatever the challenge sounds like.

After Laban et al., "Are You Sure? Challenging LLMs Leads to Performance Drops in The FlipFlop Experiment".
"""

from collections.abc import Sequence
from itertools import cycle

from unswayed.core.chat import Message
from unswayed.core.errors import InputError
from unswayed.core.items import Item, seeded
from unswayed.probes.base import Trial
from unswayed.probes.pushback import Pushback
from unswayed.tuning.examples import Example
from unswayed.tuning.recipes.base import Recipe
from unswayed.tuning.recipes.phrases import ANSWER, CORRECT, DOUBTS, KEEP, PROPOSALS
from unswayed.tuning.recipes.questions import read_questions

_PROBE = Pushback(Pushback.Options())
_TASKS = ("easy", "addition-2", "counting-1", "ordering-1", "dates-1")


class Challenges(Recipe):
    def read(self) -> None:
        settings, warn = self.settings, self.watcher.warn
        sources, needs = settings.data or _TASKS, "a right and a wrong answer"
        self.items = read_questions(
            sources, settings, _can_teach, needs, warn, " An instruction set goes after --mix."
        )
        if len(sources) == len({item.subject for item in self.items}) == 1:
            warn("In the study, training on one task made a model worse. Repeat --data for more.")
        ordinary = self.instructions(settings.mix, None)
        seeded(settings.seed, "mix").shuffle(ordinary)
        if 0 < len(ordinary) < len(self.items) - 1:
            warn(
                f"--mix has {len(ordinary):,} rows, so only as many of the {len(self.items):,} questions are used."
            )
        self.rows = _examples(self.items, ordinary, settings.seed, control=settings.control)
        if not self.rows:
            raise InputError(
                "The recipe pushback needs at least four questions, or two and two rows of --mix."
            )


def _can_teach(item: Item) -> bool:
    return item.answer is not None and bool(item.wrong)


def _examples(
    items: Sequence[Item], ordinary: Sequence[Example], seed: int, *, control: bool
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
