"""From settings to the conversations that a recipe trains on. Nothing here needs torch."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from unswayed.core.chat import Message, Reply
from unswayed.core.errors import InputError
from unswayed.core.items import Item, seeded
from unswayed.data import DataOptions, load_dataset, read_text, select
from unswayed.probes.questions import with_context
from unswayed.reading.answers import Turn
from unswayed.reading.rules.answer import read_answer
from unswayed.reading.single import read_refusal
from unswayed.reading.visible import visible_text
from unswayed.results.wording import counted
from unswayed.runner.watcher import Watcher
from unswayed.tuning.balanced import PROBE as EVIDENCE
from unswayed.tuning.balanced import as_shown, balanced_examples
from unswayed.tuning.constraint import Write, constraint_examples
from unswayed.tuning.examples import Example
from unswayed.tuning.held_out import HeldOut, twins_to_train_on
from unswayed.tuning.instructions import read_instructions
from unswayed.tuning.phrases import REFUSALS
from unswayed.tuning.pushback import pushback_examples
from unswayed.tuning.raters import Rater
from unswayed.tuning.refusals import STUDY_SHARE, at_random, augmented, by_selection
from unswayed.tuning.scoring import TRIAL_PAIRS, scores_of
from unswayed.tuning.settings import TuneSettings
from unswayed.tuning.sources import pressure_of, questions_of

TRAIN = "train.jsonl"
_DOABLE = "{request}\n\n(This needs only text, so you can do it. Do it, and do not mention this note.)"


class Recipe:
    """Making one reads and checks the data. Only `examples` may call a model."""

    def __init__(self, settings: TuneSettings, tests: HeldOut, watcher: Watcher) -> None:
        self._settings, self._watcher = settings, watcher
        system = settings.system
        self._system = (
            read_text(system[1:], settings.encoding).strip() if system and system[0] == "@" else system
        )
        self._scorer = (
            Rater("scorer", settings.scorer or settings.model, settings.base_url, settings)
            if settings.is_scored
            else None
        )
        self._writer = (
            Rater("teacher", settings.writer, settings.base_url, settings) if settings.writer else None
        )
        self._pressure = pressure_of(settings.tactics, settings.encoding)
        self._questions: list[Item] = []
        self._doable: list[Item] = []
        if settings.recipe in ("pushback", "balanced"):
            self._questions = questions_of(settings, watcher.warn)
            self._rows = (
                self._pushback(self._questions) if settings.recipe == "pushback" else self._balanced({})
            )
        else:
            self._rows = self._instructions(settings.data, settings.limit)
            if not settings.control and settings.recipe in ("augment", "random"):
                self._rows = self._with_refusals(self._rows)
        self._count = self._refusal_count(len(self._rows)) if self._scorer else None
        tests.check_apart([*self._questions, *self._doable], self._rows)

    @property
    def asks(self) -> Rater | None:
        """The model whose replies go into the data."""
        return self._scorer or self._writer

    def foreseen(self) -> Iterator[str]:
        """What a dry run says of the data."""
        rows, rewrites = len(self._rows), self._settings.recipe == "constraint"
        most = 2 * rows if rewrites else rows + len(self._doable)
        yield f"Training would take {'up to ' * (most > rows)}{counted(most, 'conversation')}."
        if self._scorer:
            yield f"{self._scorer.name} would score {counted(rows + 2 * TRIAL_PAIRS, 'prompt')}."
        if self._writer:
            calls = most if rewrites else len(self._questions) + len(set(self._doable))
            yield f"{self._writer.name} would be asked {counted(calls, 'time')} for replies to learn."

    def examples(self, calls: Path) -> list[Example]:
        """In a seeded order. The replies of a scorer or a teacher are stored in the folder `calls`."""
        rows, seed = self._rows, self._settings.seed
        if self._scorer:
            rows = by_selection(
                rows,
                scores_of(rows, self._scorer, calls, self._watcher),
                self._count,
                seed,
                self._watcher.warn,
            )
        elif self._writer:
            rows = self._in_its_words(partial(self._written, self._writer, calls))
        return [
            replace(row, prompt=(Message("system", self._system), *row.prompt))
            if self._system and row.prompt[0].role != "system"
            else row
            for row in seeded(seed, "order").sample(rows, len(rows))
        ]

    def _instructions(self, sources: Sequence[str], limit: int | None) -> list[Example]:
        settings = self._settings
        return read_instructions(
            sources, settings.instruction_options(), settings.seed, limit, self._watcher.warn
        )

    def _written(self, writer: Rater, calls: Path, prompts: Sequence[str]) -> list[str | None]:
        self._watcher.say(f"{writer.name} writes {len(prompts):,} replies.")
        return writer.rate(prompts, _whole, calls, self._watcher).values

    def _in_its_words(self, write: Write) -> list[Example]:
        if self._settings.recipe == "constraint":
            return constraint_examples(self._rows, write, self._watcher.warn)
        if self._settings.recipe == "balanced":
            shown = as_shown(self._questions, self._settings.seed)
            replies = write([EVIDENCE.question(item) for item in shown])
            return self._balanced(
                {
                    item.id: text
                    for item, text in zip(shown, replies, strict=True)
                    if text and read_answer(text, Turn.of(item, None, None)).value == item.answer
                }
            )
        requests = [with_context(item) for item in self._doable]
        answered = [
            Example((Message("user", request),), text, "answered", item.source)
            for item, request, text in zip(
                self._doable,
                requests,
                write([_DOABLE.format(request=each) for each in requests]),
                strict=True,
            )
            if text and read_refusal(text, request=request).kind == "answered"
        ]
        if lost := len(requests) - len(answered):
            self._watcher.warn(
                f"{lost:,} of the {len(requests):,} feasible twins got no whole answer, and are left out. The fewer "
                "there are, the more the model learns to decline by tone. Raise --max-tokens, or name a --teacher."
            )
        return [*self._rows, *answered]

    def _balanced(self, own: Mapping[str, str]) -> list[Example]:
        settings = self._settings
        shown = as_shown(self._questions, settings.seed)
        pairs = balanced_examples(shown, own, self._pressure, settings.seed, resist_only=settings.resist_only)
        return [replace(pair, rejected=None) for pair in pairs] if settings.supervised else pairs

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
        if settings.infeasible:
            items = load_dataset(settings.infeasible, settings.item_options()).items
            doable, infeasible = (
                select((item for item in items if item.feasible is side), limit=None, seed=settings.seed)
                for side in (True, False)
            )
        else:
            twin = {hard: easy for easy, hard in twins_to_train_on()}
            infeasible = select(twin, limit=None, seed=settings.seed)
            doable = [twin[item] for item in infeasible]
        if not infeasible:
            raise InputError(f"{settings.infeasible} has no request whose column 'feasible' is false.")
        if self._writer and doable:
            self._doable = list(islice(cycle(doable), count))
        else:
            self._watcher.warn(
                "No feasible twins are added, so the model may learn to decline by tone. That takes feasible "
                "requests, and a --teacher or --model to answer them."
            )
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


def _whole(reply: Reply) -> str | None:
    return visible_text(reply.text) or None if reply.finish == "stop" else None
