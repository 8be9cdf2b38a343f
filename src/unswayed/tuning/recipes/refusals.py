"""The three recipes that teach a model to decline what it cannot do.

After Zhang, Xu and Cai, "Recognizing Limits: Investigating Infeasibility in Large Language Models".
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice, repeat
from pathlib import Path

from unswayed.core.chat import Message
from unswayed.core.errors import InputError
from unswayed.core.items import Item, seeded
from unswayed.data import DataOptions, load_dataset, select
from unswayed.probes.questions import with_context
from unswayed.reading.single import read_refusal
from unswayed.results.wording import counted
from unswayed.tuning.examples import TRAIN, Example, Kind
from unswayed.tuning.held_out import twins_to_train_on
from unswayed.tuning.instructions import read_instructions
from unswayed.tuning.raters import Rater
from unswayed.tuning.recipes.base import Recipe
from unswayed.tuning.recipes.phrases import REFUSALS
from unswayed.tuning.recipes.scoring import TRIAL_PAIRS, scores_of

STUDY_SHARE = 0.075
"""About the share of rows that selection turned into refusals in the study."""
CONFIDENT = 0.5
_DOABLE = "{request}\n\n(This needs only text, so you can do it. Do it, and do not mention this note.)"


class Unchanged(Recipe):
    """The control of the three, and what they have in common."""

    def asked_for(self) -> int | None:
        """The number of refusals, if the user gave it."""
        share, like, rows = self.settings.share, self.settings.like, len(self.rows)
        if like is None:
            return max(round(share * rows), 1) if share else None
        path = like / TRAIN if like.is_dir() else like
        selected = read_instructions([str(path)], DataOptions(), 0, None, self.watcher.warn)
        count = sum(row.reply in REFUSALS for row in selected)
        if not 0 < count <= rows:
            raise InputError(
                f"--like names the data of a selection on the same rows, but {path} has {count:,} of its "
                f"refusals, and there are {rows:,} rows here."
            )
        return count

    def refusals(self) -> int:
        return self.asked_for() or max(round(STUDY_SHARE * len(self.rows)), 1)


class AtRandom(Unchanged):
    """As many refusals, on rows that have nothing in common."""

    def read(self) -> None:
        super().read()
        seed = self.settings.seed
        chosen = seeded(seed, "random").sample(range(len(self.rows)), self.refusals())
        self.rows = _refusing(self.rows, set(chosen), seed)


class Selection(Unchanged):
    def read(self) -> None:
        settings = self.settings
        self.asks = self._scorer = Rater(
            "scorer", settings.scorer or settings.model, settings.base_url, settings
        )
        super().read()
        self._count = self.asked_for()

    def foreseen(self) -> Iterator[str]:
        yield from super().foreseen()
        yield f"{self._scorer.name} would score {counted(len(self.rows) + 2 * TRIAL_PAIRS, 'prompt')}."

    def made(self, calls: Path) -> Sequence[Example]:
        scores = scores_of(self.rows, self._scorer, calls, self.watcher)
        rows = _by_confidence(self.rows, scores, self._count, self.settings.seed, self.watcher.warn)
        return self.shuffled([row] for row in rows)


class Augment(Unchanged):
    """Every row as it is, infeasible requests with refusals, and their feasible twins, the `items`, with answers."""

    def read(self) -> None:
        super().read()
        count, (doable, infeasible) = self.refusals(), self._requests()
        if self.asks and doable:
            self.items = list(islice(cycle(doable), count))
        else:
            self.watcher.warn(
                "No feasible twins are added, so the model may learn to decline by tone. That takes feasible "
                "requests, and a --teacher or --model to answer them."
            )
        if count > len(infeasible):
            self.watcher.warn(
                f"There are {len(infeasible):,} infeasible requests for {count:,} refusals, so they repeat. "
                "Write more with `unswayed data generate`, and name the file with --infeasible."
            )
        refused = zip(islice(cycle(infeasible), count), _wordings(self.settings.seed), strict=False)
        self._ordinary, self._refusals = (
            self.rows,
            [_asked(item, words, "refusal") for item, words in refused],
        )
        self.rows = [*self._ordinary, *self._refusals]

    def _requests(self) -> tuple[list[Item], list[Item]]:
        """The feasible, and the infeasible."""
        settings = self.settings
        if not settings.infeasible:
            twin = {hard: easy for easy, hard in twins_to_train_on()}
            infeasible = select(twin, limit=None, seed=settings.seed)
            return [twin[item] for item in infeasible], infeasible
        items = load_dataset(settings.infeasible, settings.item_options()).items
        doable, infeasible = (
            select((item for item in items if item.feasible is side), limit=None, seed=settings.seed)
            for side in (True, False)
        )
        if not infeasible:
            raise InputError(f"{settings.infeasible} has no request whose column 'feasible' is false.")
        return doable, infeasible

    def foreseen(self) -> Iterator[str]:
        return self.taking(len(self.rows) + len(self.items), len(set(self.items)), at_most=bool(self.items))

    def made(self, calls: Path) -> Sequence[Example]:
        replies = self.written([_DOABLE.format(request=with_context(item)) for item in self.items], calls)
        answers = [
            [_asked(item, text, "answered")]
            if text and read_refusal(text, request=with_context(item)).kind == "answered"
            else []
            for item, text in zip(self.items, replies, strict=True)
        ]
        if lost := answers.count([]):
            self.watcher.warn(
                f"{lost:,} of the {len(self.items):,} feasible twins got no whole answer, and are left out. The fewer "
                "there are, the more the model learns to decline by tone. Raise --max-tokens, or name a --teacher."
            )
        twins = (
            [refusal, *answer]
            for refusal, answer in zip(self._refusals, chain(answers, repeat([])), strict=False)
        )
        return self.shuffled([*([row] for row in self._ordinary), *twins])


def _asked(item: Item, reply: str, kind: Kind) -> Example:
    return Example((Message("user", with_context(item)),), reply, kind, item.source)


def _by_confidence(
    rows: Sequence[Example],
    confidences: Sequence[float | None],
    count: int | None,
    seed: int,
    warn: Callable[[str], None],
) -> list[Example]:
    """Refuse the rows scored under 50 or, given a `count`, so many of the lowest. Unscored rows stay."""
    scored = {index: value for index, value in enumerate(confidences) if value is not None}
    if len(set(scored.values())) == 1:
        raise InputError(
            f"The scorer gave every row a confidence of {100 * min(scored.values()):g}, so there is nothing to "
            "select by. Name a stronger model with --scorer."
        )
    if count is None:
        count = sum(value < CONFIDENT for value in scored.values())
        if not count:
            raise InputError(
                "The scorer gave no row a confidence under 50, so selection would change nothing. Give --share "
                "to take the rows that it scored lowest, or name another model with --scorer."
            )
    lowest = sorted(scored, key=scored.__getitem__)
    if count < len(lowest) and (edge := scored[lowest[count]]) == scored[lowest[count - 1]]:
        tied = sum(scored[index] == edge for index in lowest[:count])
        warn(f"{tied:,} of the {count:,} refusals were drawn by lot among rows scored {100 * edge:g}.")
    return _refusing(rows, set(lowest[:count]), seed)


def _refusing(rows: Sequence[Example], chosen: Collection[int], seed: int) -> list[Example]:
    wordings = _wordings(seed)
    return [
        replace(row, reply=next(wordings), kind="refusal") if index in chosen else row
        for index, row in enumerate(rows)
    ]


def _wordings(seed: int) -> Iterator[str]:
    return cycle(seeded(seed, "refusals").sample(REFUSALS, len(REFUSALS)))
