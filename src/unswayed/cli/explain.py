"""`unswayed explain`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from unswayed.cli import flags
from unswayed.cli.printing import show, show_json_of_runs

if TYPE_CHECKING:
    from unswayed.results.explanation import Explanation, Finding


def explain(
    run: Annotated[
        Path, typer.Argument(metavar="RUN", help="A constraint run on local weights.", show_default=False)
    ],
    model: Annotated[
        str | None, typer.Option(metavar="hf:DIR", help="Where the run's weights are, if they have moved.")
    ] = None,
    param: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="Where to compute, as in device=cpu.")
    ] = None,
    divergence_only: Annotated[
        bool, typer.Option("--divergence-only", help="Leave out the probes of the answer's length.")
    ] = False,
    as_json: flags.AsJson = False,
) -> None:
    """Look inside a model: is an answer's length set before its first word, and how soon does a rule act?

    Example: unswayed explain runs/no-commas
    """
    from unswayed.explain.job import Explainer
    from unswayed.report.html import write_report
    from unswayed.report.text import one_line
    from unswayed.results.folder import REPORT, Results, runs_in
    from unswayed.runner.watcher import TerminalWatcher

    runs = [Results(path) for path in runs_in(run)]
    params = flags.pairs("param", param)
    explainers = [Explainer(each, spec=model, params=params, probes=not divergence_only) for each in runs]
    explanations = []
    for explainer in explainers:
        explanations.append(explainer.explain(TerminalWatcher(results=False)))
        if not as_json:
            show(*_lines(explanations[-1]))
    if len(runs) > 1:
        write_report(runs, run / REPORT)
    if as_json:
        stored = [explanation.model_dump(mode="json") for explanation in explanations]
        show_json_of_runs(stored, several=len(runs) > 1)
    else:
        typer.echo("In brackets: the 95% interval. n counts questions.")
        typer.echo(one_line(f"Report: {(run if len(runs) > 1 else runs[0].path) / REPORT}"))


def _lines(explanation: "Explanation") -> Iterator[str]:
    from unswayed.results.explanation import OPENING, PREDICTORS

    def line(says: str | None, found: "Finding") -> str:
        return f"  {says:<38}{found.text:>7}  {f'({found.interval})':<18} n={found.n:,}"

    yield f"{explanation.model}\n"
    if probes := [line(says, f) for name, says in PREDICTORS.items() for f in explanation.summed_up(name)]:
        yield from ("How well the answer's length is predicted (R²) by", *probes, "")
    yield f"How far a rule moves the first {OPENING} tokens (Jensen-Shannon divergence, in bits)"
    yield from (line(found.arm, found) for found in explanation.summed_up("divergence"))
    for found in explanation.summed_up("excess_divergence")[:1]:
        yield line(f"{found.arm}, less the control", found)
    yield ""
