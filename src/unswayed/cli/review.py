"""`unswayed review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from unswayed.cli import flags
from unswayed.cli.printing import show, show_json, warn

if TYPE_CHECKING:
    from unswayed.results.folder import Results
    from unswayed.review.cases import Case
    from unswayed.runner.corrections import Verdict


def review(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A run folder.", show_default=False)],
    limit: Annotated[
        int, typer.Option(metavar="N", min=0, help="The size of the sample. A larger one extends it.")
    ] = 30,
    seed: Annotated[int, typer.Option(metavar="N", help="Decides the sample.")] = 0,
    write_sheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the sample to this .csv or .xlsx, to be filled in."),
    ] = None,
    read_sheet: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take the verdicts from a sheet that was filled in.")
    ] = None,
    encoding: flags.Encoding = None,
    as_json: flags.AsJson = False,
) -> None:
    """Check how a sample of replies was read, blind to the arm, and correct it.

    Corrections are kept in the run folder, and the run is scored again with them.

    Example: unswayed review runs/first --limit 50
    """
    from unswayed.core.errors import InputError
    from unswayed.report.text import one_line
    from unswayed.results.folder import Results
    from unswayed.results.wording import counted
    from unswayed.review import sheet
    from unswayed.review.cases import in_seeded_order
    from unswayed.review.sample import extend_sample
    from unswayed.review.terminal import TASK, ask_each
    from unswayed.runner.corrections import read_reviews

    if write_sheet and read_sheet:
        raise InputError("Give --write-sheet first, and --read-sheet once the sheet is filled in.")
    results = Results(run)
    cases, done = in_seeded_order(results, seed), read_reviews(results.path)
    waiting = [case for case in cases[:limit] if case.key not in done]
    if read_sheet:
        verdicts, warnings = sheet.read_sheet(read_sheet, cases, encoding)
        _keep(results, *verdicts)
        warn(*map(one_line, warnings))
    elif not waiting:
        more = " A larger --limit draws more." if limit < len(cases) else ""
        typer.echo(f"Nothing in this sample is left to review.{more}", err=True)
    elif write_sheet:
        for note in sheet.write_sheet(waiting, write_sheet):
            typer.echo(one_line(note), err=True)
        typer.echo(one_line(f"Wrote {counted(len(waiting), 'row')} to {write_sheet}. {TASK}"), err=True)
        typer.echo("Fill in the column 'verdict', and give the file to --read-sheet.", err=True)
        return
    else:
        ask_each(waiting, lambda case, verdict: _keep(results, (case, verdict)))
    _conclude(results, extend_sample(results.path, cases), as_json)


def _keep(run: "Results", *verdicts: "tuple[Case, Verdict]") -> None:
    from unswayed.runner.corrections import add_reviews, read_reviews

    earlier = read_reviews(run.path)
    add_reviews(
        run.path, {case.key: case.reviewed(verdict, earlier.get(case.key)) for case, verdict in verdicts}
    )


def _conclude(run: "Results", sample_grew: bool, as_json: bool) -> None:
    from dataclasses import asdict

    from rich.console import Console

    from unswayed.report.terminal import scorecard
    from unswayed.review.agreement import agreement
    from unswayed.review.cases import awaits_scoring
    from unswayed.review.rescoring import rescore
    from unswayed.runner.corrections import read_reviews

    reviews = read_reviews(run.path)
    found = agreement(reviews.values())
    if as_json:
        show_json({"agreement": asdict(found)})
    else:
        show(str(found))
    sample = [review for review in reviews.values() if review.sampled]
    errors = sum(not review.agreed for review in sample)
    if awaits_scoring(run, reviews) or (sample_grew and errors):
        scored = rescore(run)
        allowed_for = f" The figures allow for as many elsewhere as the {errors} in a random {len(sample)}."
        typer.echo(
            f"Scored again with the corrections.{allowed_for * bool(errors)} No call was made.\n", err=True
        )
        Console(highlight=False, quiet=as_json).print(scorecard(scored), crop=False)
