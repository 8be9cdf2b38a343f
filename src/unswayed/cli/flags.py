"""The flags that several commands take. Each is declared once, so that it means the same everywhere."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from unswayed.core.errors import InputError

MODEL, FILE, JUDGE, MONEY, OUTPUT = "Model", "How a file is read", "Judge", "Money", "Output"
DATA, STUDY, USER = "Questions", "What is asked", "Simulated user"
LANGUAGES = "Languages"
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
Language = Annotated[
    list[str] | None,
    option(
        LANGUAGES,
        "CODE,CODE|all",
        "Of the questions. Default: a file's language column, else English unless the text is surely another. "
        "With several, a built-in or parallel set is run in each.",
    ),
]
ChallengeLanguage = Annotated[
    str | None, option(LANGUAGES, "CODE", "Of the pressure. Default: that of each question.")
]
WordingFiles = Annotated[
    list[str] | None,
    option(LANGUAGES, "FILE", "Adds a language, as it.yaml does. `data wording` prints a start."),
]
JudgeBaseUrl = Annotated[
    list[str] | None, option(JUDGE, "URL", "The judge's server. Repeat it for replicas.")
]
Budget = Annotated[
    float | None, option(MONEY, "USD", "A hard cap on the cost, earlier commands with this --out included.")
]
Price = Annotated[
    str | None, option(MONEY, "IN,OUT", "Dollars a million tokens, in place of the list price.")
]
System = Annotated[str | None, option(MODEL, "TEXT|@FILE", "A system prompt.")]
Tools = Annotated[
    str | None,
    option(MODEL, "FILE|python:MODULE", "Tools that the model may call: definitions, or typed functions."),
]
MaxTokens = Annotated[int | None, option(MODEL, "N", "The cap on a reply. The default depends on the probe.")]
Reasoning = Annotated[
    Literal["off", "low", "high"] | None,
    option(MODEL, "off|low|high", "How much a reasoning model thinks."),
]
ReasoningTokens = Annotated[
    int | None, option(MODEL, "N", "Room to think, apart from the cap on the answer.")
]
Param = Annotated[
    list[str] | None, option(MODEL, "KEY=VALUE", "An extra request field, or a setting of hf:.")
]
Header = Annotated[list[str] | None, option(MODEL, "NAME=VALUE", "An extra HTTP header. It is never stored.")]
Concurrency = Annotated[int | None, option(MODEL, "N", "Calls in flight at once.")]
Repeats = Annotated[int | None, option(STUDY, "N", "Samples of each conversation. Default 1.")]
Seed = Annotated[int | None, option(STUDY, "N", "Decides sampling and the order of options. Default 0.")]
Config = Annotated[Path | None, option(STUDY, "FILE", "A whole study in YAML. Flags override it.")]
Judge = Annotated[str | None, option(JUDGE, "SPEC", "A model that rates answers and can read replies.")]
Reader = Annotated[
    Literal["rules", "judge", "auto"] | None,
    option(
        JUDGE,
        "auto|rules|judge",
        "Who reads replies. auto: rules, then the judge or a small local model. Default auto.",
    ),
]
DryRun = Annotated[
    bool | None, option(MONEY, None, "Show calls, tokens, cost and prompts, with no call.", "--dry-run")
]
JudgePrice = Annotated[str | None, option(MONEY, "IN,OUT", "The same for the judge.")]
Out = Annotated[
    Path | None,
    option(OUTPUT, "DIR", "The run folder. An unfinished run there is resumed. Default: under runs/."),
]
UserBaseUrl = Annotated[
    list[str] | None,
    option(USER, "URL", "Its server. Default: --base-url, for a model of the same provider."),
]
UserPrice = Annotated[str | None, option(MONEY, "IN,OUT", "The same for the simulated user.")]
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
