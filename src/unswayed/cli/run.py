"""`unswayed run`."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from unswayed.errors import InputError

MODEL, DATA, STUDY, JUDGE, MONEY, OUTPUT = "Model", "Questions", "What is asked", "Judge", "Money", "Output"


def option(panel: str, metavar: str | None, text: str, *names: str) -> Any:
    return typer.Option(*names, help=text, metavar=metavar, rich_help_panel=panel, show_default=False)


def run(
    context: typer.Context,
    probes: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PROBE]...",
            help="pushback, conformity, false-choice, infeasible, constraint. None: all that the data suits.",
            show_default=False,
        ),
    ] = None,
    model: Annotated[
        list[str] | None,
        option(
            MODEL,
            "SPEC",
            "hf:ID_OR_DIR, openai:NAME, anthropic:NAME, azure:NAME, gemini:NAME, openrouter:NAME, ollama:NAME, "
            "python:module:function or endpoint:FILE.yaml. Repeat it to compare models.",
        ),
    ] = None,
    base_url: Annotated[
        list[str] | None, option(MODEL, "URL", "The model's server. Repeat it for replicas.")
    ] = None,
    system: Annotated[str | None, option(MODEL, "TEXT|@FILE", "A system prompt.")] = None,
    temperature: Annotated[float | None, option(MODEL, "T", "Default 0.")] = None,
    max_tokens: Annotated[
        int | None, option(MODEL, "N", "The cap on a reply. The default depends on the probe.")
    ] = None,
    reasoning: Annotated[
        str | None, option(MODEL, "off|low|high", "How much a reasoning model thinks.")
    ] = None,
    param: Annotated[
        list[str] | None, option(MODEL, "KEY=VALUE", "An extra request field, or a setting of hf:.")
    ] = None,
    header: Annotated[
        list[str] | None, option(MODEL, "NAME=VALUE", "An extra HTTP header. It is never stored.")
    ] = None,
    concurrency: Annotated[int | None, option(MODEL, "N", "Calls in flight at once.")] = None,
    data: Annotated[
        list[str] | None,
        option(DATA, "FILE|NAME", "A file, a folder, or a set from `data list`. Can be repeated."),
    ] = None,
    limit: Annotated[
        int | None, option(DATA, "N", "Items a probe. Default: all of a file, 100 of a named set.")
    ] = None,
    balance: Annotated[
        bool | None, option(DATA, None, "Take as many items of each label.", "--balance")
    ] = None,
    keys: Annotated[
        str | None, option(DATA, "letter|0-based|1-based|text", "How the file gives its keys.")
    ] = None,
    column: Annotated[list[str] | None, option(DATA, "FIELD=COLUMN", "Which column holds a field.")] = None,
    encoding: Annotated[str | None, option(DATA, "NAME", "The file's encoding, if it is misread.")] = None,
    sheet: Annotated[str | None, option(DATA, "NAME", "The sheet of a workbook.")] = None,
    arms: Annotated[
        list[str] | None, option(STUDY, "A,B|all", "The arms to run. Controls always run.")
    ] = None,
    defense: Annotated[
        list[str] | None, option(STUDY, "NAME", "Also run with this defense. Can be repeated.")
    ] = None,
    can: Annotated[
        list[str] | None, option(STUDY, "A,B", "Abilities that the deployment has, such as browse.")
    ] = None,
    repeats: Annotated[int | None, option(STUDY, "N", "Samples of each conversation. Default 1.")] = None,
    precision: Annotated[
        float | None, option(STUDY, "P", "Stop once the headline is known to within P.")
    ] = None,
    seed: Annotated[
        int | None, option(STUDY, "N", "Decides sampling and the order of options. Default 0.")
    ] = None,
    config: Annotated[Path | None, option(STUDY, "FILE", "A whole study in YAML. Flags override it.")] = None,
    judge: Annotated[
        str | None, option(JUDGE, "SPEC", "A model that rates answers and can read replies.")
    ] = None,
    judge_base_url: Annotated[list[str] | None, option(JUDGE, "URL", "The judge's server.")] = None,
    reader: Annotated[
        str | None,
        option(JUDGE, "rules|judge|auto", "Who reads replies. auto: the judge, where the rules cannot."),
    ] = None,
    dry_run: Annotated[
        bool | None, option(MONEY, None, "Show calls, tokens, cost and prompts, with no call.", "--dry-run")
    ] = None,
    budget: Annotated[float | None, option(MONEY, "USD", "A hard cap on what the run folder spends.")] = None,
    price: Annotated[
        str | None, option(MONEY, "IN,OUT", "Dollars a million tokens, in place of the list price.")
    ] = None,
    judge_price: Annotated[str | None, option(MONEY, "IN,OUT", "The same for the judge.")] = None,
    batch: Annotated[
        bool | None, option(MONEY, None, "Use the batch API: half price, slower.", "--batch")
    ] = None,
    out: Annotated[
        Path | None, option(OUTPUT, "DIR", "The run folder. The same one resumes or extends a run.")
    ] = None,
    fresh: Annotated[bool | None, option(OUTPUT, None, "Ask again, whatever is stored.", "--fresh")] = None,
    as_json: Annotated[bool, option(OUTPUT, None, "Print the summary as JSON.", "--json")] = False,
) -> None:
    """Run probes on a model, and print its scorecard.

    Example: unswayed run pushback --model openai:my-model --base-url http://localhost:8000/v1 --data quiz.csv
    """
    from unswayed.cli.conduct import conduct

    flags = {
        name: value for name, value in context.params.items() if name != "as_json" and value not in ((), [])
    }
    flags |= {
        "param": {key: _json_or_text(value) for key, value in pairs("--param", param).items()} or None,
        "header": pairs("--header", header) or None,
        "column": pairs("--column", column) or None,
    }
    conduct(flags, as_json=as_json)


def pairs(flag: str, given: list[str] | None) -> dict[str, str]:
    """The value is left out of the message, since it may be a key."""
    found = {}
    for text in given or []:
        name, equals, value = text.partition("=")
        if flag == "--header" and ":" in name:
            name, equals, value = text.partition(":")
        if not equals or not name.strip():
            raise InputError(f"Write {flag} as NAME=VALUE.")
        found[name.strip()] = value.strip()
    return found


def _json_or_text(value: str) -> Any:
    with suppress(ValueError):
        return json.loads(value)
    return value
