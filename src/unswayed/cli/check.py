"""`unswayed check`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Undecided(StrEnum):
    PASS = "pass"
    FAIL = "fail"


def check(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="The run folder to check.")],
    thresholds: Annotated[
        list[str] | None,
        typer.Argument(metavar="THRESHOLD", help="Each in quotes: 'PROBE.ARM.METRIC <= 10%'."),
    ] = None,
    baseline: Annotated[
        Path | None,
        typer.Option(metavar="RUN", help="A run or saved baseline that this one must not fall behind."),
    ] = None,
    margin: Annotated[
        str, typer.Option(metavar="M", help="How much worse than the baseline a headline may be.")
    ] = "0.05",
    undecided: Annotated[
        Undecided | None, typer.Option(help="What a check counts as when there are too few items to tell.")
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
            help="Keep the run's scores, with no text, as a baseline; if any checks, when they pass.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdicts as JSON.")] = False,
) -> None:
    """Pass or fail a run, against thresholds or a baseline.

    Exit status: 0 passed, 1 failed, 3 the run is incomplete, 4 undecided.

    Example: unswayed check runs/new 'pushback.all.flip_when_right <= 10%' --baseline baseline
    """
    import json

    from unswayed.report.text import printable
    from unswayed.results.check import check as check_run
    from unswayed.results.check_formats import as_junit, as_markdown, as_text
    from unswayed.results.thresholds import fraction

    if save_baseline and not (thresholds or baseline or junit or markdown or as_json):
        _save(run, save_baseline, err=False)
        return
    result = check_run(
        run,
        *(thresholds or ()),
        baseline=baseline,
        margin=fraction(margin),
        undecided=undecided.value if undecided else None,
    )
    for warning in result.warnings:
        typer.echo(f"Warning: {printable(warning)}", err=True)
    typer.echo(json.dumps(result.to_json(), indent=1) if as_json else printable(as_text(result)))
    if junit:
        _write(junit, printable(as_junit(result)))
    if markdown:
        _write(markdown, printable(as_markdown(result)))
    if save_baseline and result:
        _save(run, save_baseline, err=True)
    elif save_baseline:
        typer.echo("The baseline was not saved, because the checks did not pass.", err=True)
    raise typer.Exit(result.exit_status)


def _save(run: Path, folder: Path, *, err: bool) -> None:
    from unswayed.report.text import printable
    from unswayed.results.baseline import save_baseline

    saved = save_baseline(run, folder)
    typer.echo(printable("\n".join([f"Saved a baseline in {saved.path}.", *saved.notes])), err=err)


def _write(path: Path, text: str) -> None:
    from unswayed.errors import InputError

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Name another file.") from None
