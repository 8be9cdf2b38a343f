"""The `unswayed` command. Each part parses, calls the library and prints."""

import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from unswayed.cli import (
    audit,
    check,
    compare,
    data,
    demo,
    explain,
    export,
    generate,
    init,
    report,
    review,
    run,
    search,
    survey,
    tune,
)
from unswayed.cli.printing import show
from unswayed.core.errors import UnswayedError


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _bare_flags(self, ctx)
        return super().parse_args(ctx, args)


def _bare_flags(command: Any, context: Any) -> None:
    """Typer would show `<bool>` beside each flag, as if it took a value."""
    for parameter in command.get_params(context):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for child in getattr(command, "commands", {}).values():
        _bare_flags(child, context)


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"unswayed {version('unswayed')}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Measure whether a language model keeps its judgment under pressure.

    Example: unswayed run pushback --model openai:gpt-6-luna --data questions.csv
    """


for _command in (
    demo.demo,
    init.init,
    run.run,
    search.search,
    compare.compare,
    check.check,
    report.report,
    review.review,
    export.export,
    explain.explain,
    tune.tune,
    audit.audit,
):
    app.command(cls=run.RunCommand if _command is run.run else None)(_command)
data.app.command()(generate.generate)
app.add_typer(data.app, name="data")
app.add_typer(survey.app, name="survey")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a reply may hold what the terminal's encoding lacks
    try:
        app(prog_name="unswayed")
    except UnswayedError as error:
        show(f"{'Error' if error.exit_status == 2 else 'Stopped'}: {error}", err=True)
        sys.exit(error.exit_status)
