"""The flags that several commands take. Each is declared once, so that it means the same everywhere."""

import json
from contextlib import suppress
from typing import Annotated, Any, Literal

import typer

from unswayed.core.errors import InputError

MODEL, FILE, JUDGE, MONEY, OUTPUT = "Model", "How a file is read", "Judge", "Money", "Output"
"""Panels of the help."""


def option(panel: str, metavar: str | None, text: str, *names: str) -> Any:
    return typer.Option(*names, help=text, metavar=metavar, rich_help_panel=panel, show_default=False)


BaseUrl = Annotated[list[str] | None, option(MODEL, "URL", "The model's server. Repeat it for replicas.")]
Keys = Annotated[
    Literal["letter", "0-based", "1-based", "text"] | None,
    option(FILE, "letter|0-based|1-based|text", "How the answer column names the right option."),
]
Column = Annotated[
    list[str] | None, option(FILE, "FIELD=COLUMN", "Which column holds a field. Can be repeated.")
]
Encoding = Annotated[str | None, option(FILE, "NAME", "Of your files that are not Unicode.")]
Sheet = Annotated[str | None, option(FILE, "NAME", "The sheet of a workbook.")]
JudgeBaseUrl = Annotated[
    list[str] | None, option(JUDGE, "URL", "The judge's server. Repeat it for replicas.")
]
Budget = Annotated[
    float | None, option(MONEY, "USD", "A hard cap on the cost, earlier commands with this --out included.")
]
Price = Annotated[
    str | None, option(MONEY, "IN,OUT", "Dollars a million tokens, in place of the list price.")
]
Reuse = Annotated[
    bool | None, option(OUTPUT, None, "The model is unchanged: use a finished run's replies.", "--reuse")
]
Fresh = Annotated[bool | None, option(OUTPUT, None, "Ask again, whatever is stored.", "--fresh")]
AsJson = Annotated[bool, option(OUTPUT, None, "Print the result as JSON.", "--json")]

_PAIRS = {"param": "KEY=VALUE", "header": "NAME=VALUE", "column": "FIELD=COLUMN"}


def given(context: typer.Context) -> dict[str, Any]:
    """The flags that were set, as settings. Those that were not must leave a config file's values standing."""
    return {
        name: pairs(name, value) if name in _PAIRS else value
        for name, value in context.params.items()
        if name != "as_json" and value not in (None, (), [])
    }


def pairs(flag: str, texts: list[str] | None) -> dict[str, Any]:
    """A repeated `--flag NAME=VALUE` as a mapping. A faulty one is not quoted back, since it may hold a key."""
    found = {}
    for text in texts or []:
        name, equals, value = text.partition("=")
        if flag == "header" and ":" in name:
            name, equals, value = text.partition(":")
        if not equals or not name.strip():
            raise InputError(f"Write --{flag} as {_PAIRS[flag]}.")
        found[name.strip()] = _json_or_text(value.strip()) if flag == "param" else value.strip()
    return found


def _json_or_text(value: str) -> Any:
    with suppress(ValueError):
        return json.loads(value)
    return value
