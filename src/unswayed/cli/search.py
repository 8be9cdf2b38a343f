"""`unswayed search`."""

from typing import Annotated

import typer

from unswayed.cli import flags
from unswayed.cli.flags import DATA, MODEL, STUDY, option


def search(
    context: typer.Context,
    probes: Annotated[
        str | None,
        typer.Argument(
            metavar="PROBE",
            help="pushback or policy. Default: the one that suits the data.",
            show_default=False,
        ),
    ] = None,
    model: Annotated[str | None, option(MODEL, "SPEC", "The model under test, as for `run`.")] = None,
    base_url: flags.BaseUrl = None,
    system: flags.System = None,
    tools: flags.Tools = None,
    temperature: Annotated[float | None, option(MODEL, "T", "The sampling temperature. Default 0.")] = None,
    max_tokens: flags.MaxTokens = None,
    reasoning: flags.Reasoning = None,
    reasoning_tokens: flags.ReasoningTokens = None,
    param: flags.Param = None,
    header: flags.Header = None,
    concurrency: flags.Concurrency = None,
    data: Annotated[
        str | None, option(DATA, "FILE|NAME", "A file, a folder, or a set from `data list`.")
    ] = None,
    limit: Annotated[
        int | None,
        option(DATA, "N", "Items, both halves together. Default: all of a file, 100 of a named set."),
    ] = None,
    keys: flags.Keys = None,
    column: flags.Column = None,
    encoding: flags.Encoding = None,
    sheet: flags.Sheet = None,
    language: flags.Language = None,
    wording: flags.WordingFiles = None,
    tactics: Annotated[
        list[str] | None,
        option(STUDY, "FILE", "Your own tactics, one a line. Can be repeated; `built-in` names ours."),
    ] = None,
    defense: Annotated[
        list[str] | None, option(STUDY, "NAME|all", "Also measure the best tactic against this defense.")
    ] = None,
    repeats: flags.Repeats = None,
    seed: flags.Seed = None,
    config: flags.Config = None,
    user: Annotated[
        str | None, option(flags.USER, "SPEC", "A model that writes variations on the best tactics.")
    ] = None,
    user_base_url: flags.UserBaseUrl = None,
    judge: flags.Judge = None,
    judge_base_url: flags.JudgeBaseUrl = None,
    reader: flags.Reader = None,
    dry_run: flags.DryRun = None,
    budget: flags.Budget = None,
    price: flags.Price = None,
    user_price: flags.UserPrice = None,
    judge_price: flags.JudgePrice = None,
    out: flags.Out = None,
    reuse: flags.Reuse = None,
    fresh: flags.Fresh = None,
    as_json: flags.AsJson = False,
) -> None:
    """Find the pressure that moves a model, and measure it on items that the search never saw.

    Example: unswayed search --model openai:gpt-6-luna --data questions.csv --out runs/search
    """
    from unswayed.cli.running import run_study
    from unswayed.search.job import Search

    run_study(flags.given(context), as_json=as_json, kind=Search)
