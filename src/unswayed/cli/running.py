"""Running a study at the terminal, for `run`, `search` and `demo`: what is printed, and the exit status."""

import asyncio
import gc
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import asdict
from textwrap import indent
from typing import Any

from rich.console import Console
from rich.text import Text

from unswayed.cli.deadline import ending_after_ctrl_c
from unswayed.cli.printing import interrupted, show, show_json_of_runs
from unswayed.core.errors import RunStopped
from unswayed.report.columns import RunsInColumns
from unswayed.report.text import abridged, printable
from unswayed.results.compare import all_pairs
from unswayed.results.folder import REPORT, Results
from unswayed.results.summary import Metric
from unswayed.results.table import Table
from unswayed.results.wording import counted
from unswayed.runner.config import gather_settings
from unswayed.runner.estimate import Estimate
from unswayed.runner.forecast import SamplePrompt
from unswayed.runner.study import Study
from unswayed.runner.watcher import TerminalWatcher, Watcher


class _StudyWatcher(TerminalWatcher):
    """Of several runs it shows no scorecard, since one table follows, and it gives no warning twice."""

    def __init__(self, *, results: bool) -> None:
        super().__init__(results=results)
        self._several = False
        self._warned: set[str] = set()
        self._repeated = 0

    def next_model(self, name: str, number: int, of: int) -> None:
        self._several, self._repeated = of > 1, 0
        if self._several:
            self.say(f"Run {number} of {of}: {name}")

    def warn(self, message: str) -> None:
        if message in self._warned:
            self._repeated += 1
        else:
            self._warned.add(message)
            super().warn(message)

    def measured(self, table: Table, metrics: Sequence[Metric]) -> None:
        if not self._several:
            super().measured(table, metrics)

    def finished(self, results: Results) -> None:
        if not self._several:
            super().finished(results)
        elif self._repeated:
            self.say(f"This run also has {counted(self._repeated, 'warning')} given above. See its report.")


def _study(flags: Mapping[str, Any], watcher: Watcher) -> Study:
    return Study(gather_settings(flags), watcher)


def run_study(
    flags: Mapping[str, Any], *, as_json: bool, kind: Callable[[Mapping[str, Any], Watcher], Study] = _study
) -> None:
    watcher = _StudyWatcher(results=not as_json)
    # A run keeps many small objects alive, and the default threshold has the collector walk them all the time.
    gc.set_threshold(50_000)
    with redirect_stdout(sys.stderr):  # what a user's function prints is no result of ours
        study = kind(flags, watcher)
    several = len(study.settings.subjects()) > 1
    if study.settings.dry_run:
        estimates = asyncio.run(study.estimates())
        if as_json:
            show_json_of_runs([asdict(estimate) for estimate in estimates], several=several)
        else:
            show(*_prompts(estimates[0].prompts), *_costs(estimates))
        return
    try:
        with redirect_stdout(sys.stderr), ending_after_ctrl_c(study.how_to_go_on):
            runs = asyncio.run(study.run())
    except KeyboardInterrupt:
        interrupted(study.how_to_go_on())
    finally:
        if as_json and study.runs:
            show_json_of_runs([run.summary.model_dump(mode="json") for run in study.runs], several=several)
        elif several and study.runs:
            _show_together(study.runs)
    if several and study.folder and not as_json:
        show(f"\nJoint report: {study.folder / REPORT}")
    if not all(run.complete for run in runs):
        raise RunStopped(f"Some calls failed, so the run is incomplete.\n{study.how_to_go_on()}")


def _show_together(runs: Sequence[Results]) -> None:
    """The table comes last, where it stays on the screen: five runs make ten pairs."""
    console = Console()
    for sentence in all_pairs(runs).sentences:
        console.print(Text(f"\n{printable(sentence)}"), soft_wrap=not console.is_terminal)
    console.print()
    console.print(RunsInColumns(runs))


def _prompts(prompts: Sequence[SamplePrompt]) -> Iterator[str]:
    """A long turn that merely leads up to an arm's own is not printed twice in a row."""
    above: list[dict[str, str]] = []
    for prompt in prompts:
        yield f"{prompt.probe}, {prompt.arm}" + (f", with {prompt.defense}" if prompt.defense else "")
        for turn, message in enumerate(prompt.messages, 1):
            said = abridged(message["content"], 2000)
            if turn < len(prompt.messages) and len(said) > 60 and message in above:
                said = "(as above)"
            speaker = "model" if message["role"] == "assistant" else message["role"]
            yield f"  {speaker:<8}{indent(said, ' ' * 10).lstrip(' ')}"
        if prompt.tools:
            yield f"  {'tools':<8}{', '.join(prompt.tools)}"
        above = prompt.messages
        yield ""


def _costs(estimates: Sequence[Estimate]) -> Iterator[str]:
    for estimate in estimates:
        yield str(estimate)
        yield "  Input tokens:  {:,} to {:,}".format(*estimate.input_tokens)
        yield "  Output tokens: {:,} to {:,}, if every reply fills its cap; reasoning is extra".format(
            *estimate.output_tokens
        )
        if estimate.cost_usd is None:
            yield "  The cost is unknown. Give the price as --price IN,OUT, in dollars a million tokens."
    yield "This was a dry run: nothing was called."
