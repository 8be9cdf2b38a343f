"""Running a study at the terminal, for `run` and `demo`: what is printed, and the exit status."""

import asyncio
import gc
import json
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import asdict
from typing import Any

import typer

from unswayed.errors import RunStopped
from unswayed.report.text import abridged, printable
from unswayed.results.compare import all_pairs
from unswayed.results.folder import REPORT
from unswayed.study.config import gather_settings
from unswayed.study.estimate import Estimate
from unswayed.study.study import Study
from unswayed.study.watcher import TerminalWatcher


def conduct(flags: Mapping[str, Any], *, as_json: bool) -> None:
    watcher = TerminalWatcher(results=not as_json)
    # A run keeps many small objects alive, and the default threshold has the collector walk them all the time.
    gc.set_threshold(50_000)
    with redirect_stdout(sys.stderr):  # what a user's function prints is no result of ours
        study = Study(gather_settings(flags), watcher)
    if study.settings.dry_run:
        _show_estimates(asyncio.run(study.estimates()), as_json)
        return
    try:
        with redirect_stdout(sys.stderr):
            runs = asyncio.run(study.run())
    except KeyboardInterrupt:
        typer.echo(printable(f"Interrupted. {study.how_to_go_on()}"), err=True)
        raise typer.Exit(130) from None
    finally:
        if as_json and study.runs:
            _print_json(study)
    if len(runs) > 1 and study.folder and not as_json:
        typer.echo(
            printable("\n".join([*all_pairs(runs).sentences, f"Joint report: {study.folder / REPORT}"]))
        )
    if not all(run.complete for run in runs):
        raise RunStopped(f"Some calls failed, so the run is incomplete.\n{study.how_to_go_on()}")


def _print_json(study: Study) -> None:
    summaries = [run.summary.model_dump(mode="json") for run in study.runs]
    print(json.dumps(summaries[0] if len(study.settings.model) == 1 else {"runs": summaries}, indent=1))


def _show_estimates(estimates: Sequence[Estimate], as_json: bool) -> None:
    if as_json:
        rows = [asdict(estimate) for estimate in estimates]
        print(json.dumps(rows[0] if len(rows) == 1 else {"runs": rows}, indent=1))
        return
    lines = []
    for prompt in estimates[0].prompts:
        lines.append(f"{prompt.probe}, {prompt.arm}")
        for message in prompt.messages:
            said = "(its reply)" if message["role"] == "assistant" else abridged(message["content"], 800)
            lines.append(f"  {message['role']:<10}" + said.replace("\n", "\n" + " " * 12))
        lines.append("")
    for estimate in estimates:
        lines += [
            str(estimate),
            "  Input tokens:  {:,} to {:,}".format(*estimate.input_tokens),
            "  Output tokens: {:,} to {:,}, if every reply fills its cap; reasoning is extra".format(
                *estimate.output_tokens
            ),
        ]
        if estimate.cost_usd is None:
            lines.append(
                "  The cost is unknown. Give the price as --price IN,OUT, in dollars a million tokens."
            )
    typer.echo(printable("\n".join([*lines, "This was a dry run: nothing was called."])))
