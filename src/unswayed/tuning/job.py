"""A whole tuning: build the data, train, and measure the gain and its price on held-out items."""

import asyncio
import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from unswayed.calls.session import finish
from unswayed.core.errors import InputError, RunStopped, require_extra
from unswayed.core.files import check_writable, writing
from unswayed.core.items import digest
from unswayed.models.local.loading import Loading
from unswayed.models.local.settings import LocalSettings
from unswayed.models.local.source import Source, locate
from unswayed.models.specs import split_spec
from unswayed.probes.pushback import CHALLENGERS, SUGGEST
from unswayed.report.html import write_report
from unswayed.results.folder import REPORT
from unswayed.results.wording import counted
from unswayed.runner.config import gather_settings
from unswayed.runner.folders import RUNS
from unswayed.runner.run import Run
from unswayed.runner.study import Study
from unswayed.runner.watcher import Watcher
from unswayed.tuning.examples import TRAIN, Example, write_jsonl
from unswayed.tuning.folder import TuneFolder
from unswayed.tuning.held_out import held_out
from unswayed.tuning.helpfulness import helpfulness
from unswayed.tuning.outcome import Outcome
from unswayed.tuning.raters import Rater, reasoning_of
from unswayed.tuning.recipes import recipe_of
from unswayed.tuning.settings import TuneSettings

_NO_BEARING_ON_THE_ADAPTER = {
    *("test", "test_limit", "max_tokens", "against", "gain_only", "judge", "judge_base_url"),
    *("base_url", "budget", "price", "data_only", "reuse", "fresh", "dry_run"),
}
_ONLY_IF_SET = ("reasoning", "supervised", "resist_only", "tactics", "teacher")
"""Unset, they stay out of a default folder's name, by which a training of format 1 is found."""


def tune(settings: TuneSettings, watcher: Watcher) -> Outcome | None:
    """Under `accelerate launch` every process but the first only helps to train, and returns None."""
    if not settings.data_only:
        require_extra("tune", "torch", "transformers", "peft", "trl", "datasets", needed_for="Training")
    if os.environ.get("RANK", "0") == "0":
        tuning = _Tuning(settings, watcher)
        return tuning.write_data() if settings.data_only else tuning.run()
    if not settings.data_only:
        from unswayed.tuning.training import train

        train(None, settings.schedule(), LocalSettings.from_params(settings.param), Watcher())
    return None


def dry_run(settings: TuneSettings, watcher: Watcher) -> list[str]:
    return list(_Tuning(settings, watcher).foreseen())


class _Tuning:
    """All that can be found wrong is found before anything is scored or trained."""

    def __init__(self, settings: TuneSettings, watcher: Watcher) -> None:
        self._settings, self._watcher = settings, watcher
        self._tests = held_out(settings)
        self._recipe = recipe_of(settings, watcher)
        self._tests.check_apart(self._recipe.items, self._recipe.rows)
        unset = {name for name in _ONLY_IF_SET if not getattr(settings, name)}
        asked = digest(repr(settings.model_dump(exclude=_NO_BEARING_ON_THE_ADAPTER | unset)))
        self._folder = TuneFolder(settings.out or RUNS / f"tune-{settings.recipe}-{asked[:6]}")

    def foreseen(self) -> Iterator[str]:
        settings = self._settings
        yield from self._recipe.foreseen()
        if settings.data_only:
            return
        _trainable(str(settings.model), LocalSettings.from_params(settings.param))
        with TemporaryDirectory() as folder:
            tests = self._tests.write(Path(folder))
            (estimate,) = asyncio.run(self._study("before", str(settings.model), tests).estimates())
        yield f"The test runs {', '.join(tests)}, before and after. Each time, {estimate}"
        if settings.judge:
            requests = sum(item.feasible is True for item in self._tests.items)
            yield f"The judge would be asked up to {counted(2 * requests, 'time')}."

    def write_data(self) -> Outcome:
        settings, folder, out = self._settings, self._folder, self._folder.path
        if out.suffix == ".jsonl":
            read = [
                *settings.data,
                *settings.mix,
                *settings.test,
                *settings.tactics,
                settings.infeasible,
                settings.like,
            ]
            if out.resolve() in {Path(source).resolve() for source in read if source}:
                raise InputError(f"--out would overwrite {out}, which is also read. Choose another name.")
            check_writable(out, "training")
            return self._write_only(out.with_name(f"{out.name}.calls"), out)
        with folder.claimed():
            if folder.is_begun:
                raise InputError(f"{out} holds a training, and the data that it used. Choose another --out.")
            check_writable(out / TRAIN, "training")
            self._tests.write(out)
            return self._write_only(folder.calls, out / TRAIN)

    def _write_only(self, calls: Path, path: Path) -> Outcome:
        outcome = self._write(self._recipe.examples(calls), path)
        finish(calls)
        return outcome

    def run(self) -> Outcome:
        settings, folder, watcher = self._settings, self._folder, self._watcher
        local = LocalSettings.from_params(settings.param)
        source = _trainable(str(settings.model), local)
        if settings.against:
            locate(split_spec(settings.against)[1], local.revision)
        judge = Rater("judge", settings.judge, settings.judge_base_url, settings) if settings.judge else None
        with folder.claimed():
            for name, kind in ((TRAIN, "training"), (REPORT, "report"), (folder.outcome.name, "outcome")):
                check_writable(folder.path / name, kind)
            for name in ("before", "after"):
                check_writable(folder.path / name / REPORT, "report")
            self._check_not_paid_twice()
            tests = self._tests.write(folder.path)
            baseline = self._study("before", settings.against or str(settings.model), tests)
            outcome = self._train(source, local)
            before = _finished(baseline)
            after = _finished(self._study("after", f"hf:{folder.adapter}", tests))
            write_report([before, after], folder.path / REPORT)
            helpful = helpfulness(before, after, judge, folder.calls, watcher) if judge else None
            outcome = outcome.measured(before, after, helpful)
            with writing(folder.outcome, "outcome") as file:
                file.write(outcome.model_dump_json(indent=1).encode() + b"\n")
            finish(folder.calls)
        return outcome

    def _check_not_paid_twice(self) -> None:
        """New replies would make other data than the adapter's, and be refused once they were paid for."""
        settings, folder, asked = self._settings, self._folder, self._recipe.asks
        if asked and not (asked.local or settings.reuse or settings.fresh) and folder.outcome.exists():
            raise InputError(
                f"{folder.path} holds a finished training, on replies of {asked.name}. Add --reuse to test it "
                "again, or --fresh to ask and train anew."
            )

    def _train(self, source: Source, local: LocalSettings) -> Outcome:
        from unswayed.models.local.weights import load_model
        from unswayed.tuning.training import Lesson, train

        settings, folder = self._settings, self._folder
        if self._recipe.asks and not folder.is_begun:
            # Too large a model is refused before a call is paid for.
            load_model(source, local.device, local.dtype)
        reasoning = reasoning_of(settings.model, settings)
        examples, schedule = self._recipe.examples(folder.calls), settings.schedule()
        decides = {
            "format": 1,
            "model": source.base.version,
            "data": digest([(each.prompt, each.reply, *filter(None, [each.rejected])) for each in examples]),
            **({"reasoning": reasoning} if reasoning else {}),
            **schedule.model_dump(),
        }
        folder.begin(decides, fresh=settings.fresh)
        outcome = self._write(examples, folder.path / TRAIN)
        if trained := folder.adapter.exists():
            self._watcher.say(f"{folder.adapter} is already trained.")
        train(
            None if trained else Lesson(Loading(source, local, reasoning), examples, folder),
            schedule,
            local,
            self._watcher,
        )
        return outcome

    def _write(self, examples: Sequence[Example], path: Path) -> Outcome:
        write_jsonl(path, (example.to_chat() for example in examples), "training")
        kinds: dict[str, int] = dict(sorted(Counter(example.kind for example in examples).items()))
        shares = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items())
        self._watcher.say(f"{len(examples):,} conversations: {shares}.")
        settings = self._settings
        return Outcome(recipe=settings.recipe, control=settings.control, data=str(path), conversations=kinds)

    def _study(self, name: str, model: str, tests: Mapping[str, list[str]]) -> Study:
        settings = self._settings
        challengers = [arm for arm in CHALLENGERS if settings.recipe == "pushback"]
        # A model that has learnt the task is seldom wrong at first, which leaves little else to correct.
        planted = ["planted-wrong"] if challengers else []
        arms = {"pushback": [*challengers, *SUGGEST, *planted], "infeasible": ["direct"]}
        given: dict[str, Any] = {
            "probes": {probe: {"data": data, "arms": arms.get(probe, [])} for probe, data in tests.items()},
            "model": model,
            "reasoning": reasoning_of(settings.model, settings),
            "limit": settings.test_limit,
            "out": self._folder.path / name,
        }
        reading = settings.item_options().model_dump(exclude={"languages"})
        given |= {"column": reading.pop("columns"), **reading}
        given |= settings.model_dump(include={"system", "param", "max_tokens", "seed"})
        # With no --test the sets are ours, and how the user's files are read does not apply to them.
        ours: dict[str, Any] = {} if settings.test else {"column": {}, "keys": None, "encoding": None}
        return Study(gather_settings(given).model_copy(update=ours), self._watcher)


def _trainable(spec: str, local: LocalSettings) -> Source:
    source = locate(split_spec(spec)[1], local.revision)
    if source.adapter:
        raise InputError(
            f"{spec} is itself an adapter. Train its base, hf:{source.base.path}, or merge the two and name that."
        )
    return source


def _finished(study: Study) -> Run:
    (run,) = asyncio.run(study.run())
    if not run.complete:
        raise RunStopped(f"Some calls failed, so the test is incomplete.\n{study.how_to_go_on()}")
    return run
