"""Results go to stdout, and all else to stderr. Text from a file or a model never steers the terminal."""

import json
from collections.abc import Sequence
from typing import NoReturn

import typer

from unswayed.report.text import printable


def show(*lines: str, err: bool = False) -> None:
    for line in lines:
        typer.echo(printable(line), err=err)


def warn(*warnings: str) -> None:
    for warning in warnings:
        typer.echo(typer.style("Warning: ", "yellow") + printable(warning), err=True)


def show_json(result: object) -> None:
    typer.echo(json.dumps(result, indent=1))


def show_json_of_runs(results: Sequence[object], *, several: bool) -> None:
    show_json({"runs": results} if several else results[0])


def interrupted(how_to_go_on: str) -> NoReturn:
    show(f"Interrupted. {how_to_go_on}", err=True)
    raise typer.Exit(130) from None
