"""`unswayed check`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from unswayed.cli import flags
from unswayed.cli.printing import show, show_json, warn
from unswayed.core.files import write_or_add
from unswayed.report.text import printable


def check(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="The run folder to check.")],
    thresholds: Annotated[
        list[str] | None,
        typer.Argument(metavar="THRESHOLD", help="Each in quotes: 'PROBE.ARM.METRIC <= 10%', or '... == 0'."),
    ] = None,
    baseline: Annotated[
        Path | None,
        typer.Option(metavar="RUN", help="A run or saved baseline that this one must not fall behind."),
    ] = None,
    margin: Annotated[
        str,
        typer.Option(
            metavar="M", help="How much worse than the baseline a headline may be, such as 0.05 or 5%."
        ),
    ] = "0.05",
    undecided: Annotated[
        Literal["pass", "fail"] | None,
        typer.Option(
            metavar="pass|fail", help="What a check counts as when there are too few items to tell."
        ),
    ] = None,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the verdicts as JUnit XML.")
    ] = None,
    markdown: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a summary for a pull request.")
    ] = None,
    save_baseline: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Keep the run's scores, with no text, as a baseline. Given with checks, only if they pass.",
        ),
    ] = None,
    as_json: flags.AsJson = False,
) -> None:
    """Pass or fail a run, against thresholds or a baseline.

    Exit status: 0 passed, 1 failed, 3 the run is incomplete, 4 undecided.

    Example: unswayed check runs/new 'pushback.all.flip_when_right <= 10%' --baseline baseline
    """
    from unswayed.results.baseline import check_baseline_folder
    from unswayed.results.check import check as check_run
    from unswayed.results.check_formats import as_junit, as_markdown, as_text
    from unswayed.results.thresholds import fraction

    if save_baseline and not (thresholds or baseline or junit or markdown or as_json):
        _save(run, save_baseline, err=False)
        return
    if save_baseline:
        check_baseline_folder(save_baseline)
    result = check_run(
        run,
        *(thresholds or ()),
        baseline=baseline,
        margin=fraction(margin),
        undecided=undecided,
    )
    warn(*result.warnings)
    if as_json:
        show_json(result.to_json())
    else:
        show(as_text(result))
    if junit:
        write_or_add(junit, "JUnit", printable(as_junit(result)).encode())
    if markdown:
        write_or_add(markdown, "Markdown", printable(as_markdown(result)).encode())
    if save_baseline and result:
        _save(run, save_baseline, err=True)
    elif save_baseline:
        show("The baseline was not saved, because the checks did not pass.", err=True)
    raise typer.Exit(result.exit_status)


def _save(run: Path, folder: Path, *, err: bool) -> None:
    from unswayed.results.baseline import save_baseline

    saved = save_baseline(run, folder)
    show(f"Saved a baseline in {saved.path}.", *saved.notes, err=err)
