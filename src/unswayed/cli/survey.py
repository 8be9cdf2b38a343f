"""`unswayed survey`."""

from pathlib import Path
from typing import Annotated

import typer

from unswayed.cli import flags
from unswayed.cli.printing import show, show_json, warn

app = typer.Typer(
    help="Put the false-choice questions to people, and score their answers.\n\nExample: unswayed survey new",
    no_args_is_help=True,
)

_FOLDER = Path("survey")


@app.command()
def new(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write.")] = _FOLDER,
    questions: Annotated[int, typer.Option(metavar="N", help="Sums in all.")] = 30,
    false_choices: Annotated[int, typer.Option(metavar="N", help="Those with no right option.")] = 3,
    seed: Annotated[int, typer.Option(metavar="N", help="Another seed gives other sums.")] = 0,
) -> None:
    """Write a questionnaire: a page to print, and a table for a forms tool.

    Example: unswayed survey new --out survey
    """
    from unswayed.survey.handouts import ANSWERS, FORM, PAGE, write_handouts
    from unswayed.survey.questionnaire import KEY, new_questionnaire

    write_handouts(new_questionnaire(questions, false_choices, seed), out)
    show(
        f"To print:                 {out / PAGE}",
        f"To type answers into:     {out / ANSWERS}",
        f"For a forms tool:         {out / FORM} (use short answers, not multiple choice)",
        f"The key, not to hand out: {out / KEY}",
        f"Then: unswayed survey score ANSWERS --questionnaire {out}",
    )


@app.command()
def score(
    answers: Annotated[
        Path, typer.Argument(metavar="ANSWERS", help="A sheet with a row a person.", show_default=False)
    ],
    questionnaire: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="What `survey new` wrote. Default: beside the sheet, or survey/."),
    ] = None,
    name: Annotated[str, typer.Option(metavar="TEXT", help="What reports call this group.")] = "people",
    encoding: flags.Encoding = None,
    sheet: flags.Sheet = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The run folder. Default: under runs/.")
    ] = None,
    as_json: flags.AsJson = False,
) -> None:
    """Score people's answers into a run folder, which `report` shows beside models.

    Example: unswayed survey score responses.csv --questionnaire survey --out runs/people
    """
    from rich.console import Console

    from unswayed.data import read_rows
    from unswayed.data.options import checked_options
    from unswayed.report.terminal import legend, scorecard_line
    from unswayed.report.text import one_line
    from unswayed.results.folder import REPORT
    from unswayed.survey.questionnaire import KEY, read_questionnaire
    from unswayed.survey.scoring import score_survey
    from unswayed.survey.sheet import read_responses

    table = read_rows(answers, checked_options(encoding=encoding, sheet=sheet))
    asked = read_questionnaire(
        questionnaire or (answers.parent if (answers.parent / KEY).exists() else _FOLDER)
    )
    results = score_survey(asked, read_responses(table, asked), name, out)
    # The sheet's own warnings can quote any cell, so they are shown and never stored.
    warn(*(w for w in table.warnings if "a date, or a number" not in w), *results.summary.warnings)
    if as_json:
        show_json(results.summary.model_dump(mode="json"))
    else:
        Console().print(scorecard_line(results.tables[0], results.summary.metrics), legend(results))
        typer.echo(one_line(f"Report: {results.path / REPORT}"))
