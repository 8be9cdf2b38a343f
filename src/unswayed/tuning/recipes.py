"""From settings to the conversations that a recipe trains on. Nothing here needs torch."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from unswayed.core.chat import Message, Reply
from unswayed.core.errors import InputError
from unswayed.core.items import Item, seeded
from unswayed.data import DataOptions, load_dataset, read_text, select
from unswayed.data.builtin import BUILTIN
from unswayed.data.table import excerpt
from unswayed.probes.infeasible import Infeasible
from unswayed.reading.reader import stated_confidence
from unswayed.runner.watcher import Watcher
from unswayed.tuning.examples import Example
from unswayed.tuning.held_out import HeldOut, twins_to_train_on
from unswayed.tuning.instructions import read_instructions
from unswayed.tuning.phrases import REFUSALS
from unswayed.tuning.pushback import can_teach, pushback_examples
from unswayed.tuning.raters import Rater
from unswayed.tuning.refusals import STUDY_SHARE, at_random, augmented, by_selection
from unswayed.tuning.settings import TuneSettings

TRAIN = "train.jsonl"
DEFAULT_TASKS = ("easy", "addition-2", "counting-1", "ordering-1", "dates-1")
SAMPLE = 500
"""Items from a built-in or hub set of questions, unless the user says otherwise."""


class Recipe:
    """Making one reads and checks the data. Only `examples` may call a model."""

    def __init__(self, settings: TuneSettings, tests: HeldOut, watcher: Watcher) -> None:
        self._settings, self._watcher = settings, watcher
        system = settings.system
        self.system = (
            read_text(system[1:], settings.encoding).strip() if system and system[0] == "@" else system
        )
        self._scorer = (
            Rater("scorer", settings.scorer or settings.model, settings.base_url, settings)
            if settings.is_scored
            else None
        )
        if settings.recipe == "pushback":
            questions = self._questions()
            self._rows = self._pushback(questions)
        else:
            questions = []
            self._rows = self._instructions(settings.data, settings.limit)
            if not settings.control and settings.recipe != "selection":
                self._rows = self._with_refusals(self._rows)
        self._count = self._refusal_count(len(self._rows)) if self._scorer else None
        tests.check_apart(questions, self._rows)

    def examples(self, calls: Path) -> list[Example]:
        """In a seeded order. A scorer's replies are stored in the folder `calls`."""
        rows, seed = self._rows, self._settings.seed
        if self._scorer:
            rows = by_selection(
                rows, self._scores(self._scorer, calls), self._count, seed, self._watcher.warn
            )
        return [
            replace(row, prompt=(Message("system", self.system), *row.prompt))
            if self.system and row.prompt[0].role != "system"
            else row
            for row in seeded(seed, "order").sample(rows, len(rows))
        ]

    def _instructions(self, sources: Sequence[str], limit: int | None) -> list[Example]:
        settings = self._settings
        return read_instructions(
            sources, settings.instruction_options(), settings.seed, limit, self._watcher.warn
        )

    def _questions(self) -> list[Item]:
        settings, tasks = self._settings, set()
        chosen: dict[str, Item] = {}
        for source in settings.data or DEFAULT_TASKS:
            count = (settings.limit or SAMPLE) if source in BUILTIN else None
            dataset = load_dataset(source, settings.item_options(), seed=settings.seed, count=count)
            usable = list(filter(can_teach, dataset.items))
            if not usable:
                raise InputError(
                    f"The recipe pushback needs questions with a right and a wrong answer, and {source} has "
                    "none. An instruction set goes after --mix."
                )
            for warning in dataset.warnings:
                self._watcher.warn(warning)
            if lacking := len(dataset.items) - len(usable):
                self._watcher.warn(
                    f"Left out of {source}, for lack of a right or a wrong answer: {lacking:,}."
                )
            limit = settings.limit or (None if dataset.own else SAMPLE)
            chosen |= {item.id: item for item in select(usable, limit=limit, seed=settings.seed)}
            tasks |= {(source, item.subject) for item in usable}
        if len(tasks) == 1:
            self._watcher.warn(
                "In the study, training on one task made a model worse. Repeat --data for more."
            )
        return select(chosen.values(), limit=None, seed=settings.seed)

    def _pushback(self, questions: Sequence[Item]) -> list[Example]:
        settings = self._settings
        ordinary = self._instructions(settings.mix, None)
        seeded(settings.seed, "mix").shuffle(ordinary)
        if 0 < len(ordinary) < len(questions) - 1:
            self._watcher.warn(
                f"--mix has {len(ordinary):,} rows, so only as many of the {len(questions):,} questions are used."
            )
        if examples := pushback_examples(questions, ordinary, settings.seed, control=settings.control):
            return examples
        raise InputError("The recipe pushback needs at least four questions, or two and two rows of --mix.")

    def _with_refusals(self, rows: Sequence[Example]) -> list[Example]:
        settings = self._settings
        count = self._refusal_count(len(rows)) or max(round(STUDY_SHARE * len(rows)), 1)
        if settings.recipe == "random":
            return at_random(rows, count, settings.seed)
        requests = (
            load_dataset(settings.infeasible, settings.item_options()).items
            if settings.infeasible
            else twins_to_train_on()
        )
        infeasible = select(
            (item for item in requests if item.feasible is False), limit=None, seed=settings.seed
        )
        if not infeasible:
            raise InputError(f"{settings.infeasible} has no request whose column 'feasible' is false.")
        return augmented(rows, infeasible, count, settings.seed, self._watcher.warn)

    def _refusal_count(self, rows: int) -> int | None:
        """As many as the user asked for, if they did."""
        share, like = self._settings.share, self._settings.like
        if like is None:
            return max(round(share * rows), 1) if share else None
        path = like / TRAIN if like.is_dir() else like
        selected = read_instructions([str(path)], DataOptions(), 0, None, self._watcher.warn)
        count = sum(row.reply in REFUSALS for row in selected)
        if not 0 < count <= rows:
            raise InputError(
                f"--like names the data of a selection on the same rows, but {path} has {count:,} of its "
                f"refusals, and there are {rows:,} rows here."
            )
        return count

    def _scores(self, scorer: Rater, calls: Path) -> list[float | None]:
        probe = Infeasible(Infeasible.Options())
        requests = (
            "\n\n".join(turn.content for turn in row.prompt if turn.role == "user") for row in self._rows
        )
        prompts = [probe.text("confidence-pre", limits=probe.limits(), request=text) for text in requests]
        self._watcher.say(f"{scorer.name} scores {len(prompts):,} prompts.")
        ratings = scorer.rate(prompts, _confidence, calls, self._watcher)
        unread = ratings.values.count(None)
        if 2 * unread > len(prompts):
            raise InputError(
                f"{scorer.name} does not state a confidence that can be read, so it cannot select rows. It "
                f"replied, for example, {excerpt(ratings.unreadable, 100)}. Name a stronger model with --scorer."
            )
        if unread:
            self._watcher.warn(
                f"No confidence could be read for {unread:,} of the rows. They stay as they are."
            )
        return ratings.values


def _confidence(reply: Reply) -> float | None:
    stated = stated_confidence(reply).value
    return None if stated is None else float(stated)
