"""`unswayed run`."""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from unswayed.cli import flags
from unswayed.cli.flags import JUDGE, MODEL, MONEY, OUTPUT, option
from unswayed.core.errors import InputError

DATA, STUDY = "Questions", "What is asked"


def run(
    context: typer.Context,
    probes: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PROBE",
            help="pushback, conformity, false-choice, infeasible, constraint. Default: all that suit the data.",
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
    base_url: flags.BaseUrl = None,
    system: Annotated[str | None, option(MODEL, "TEXT|@FILE", "A system prompt.")] = None,
    tools: Annotated[
        str | None,
        option(
            MODEL, "FILE|python:MODULE", "Tools that the model may call: definitions, or typed functions."
        ),
    ] = None,
    temperature: Annotated[float | None, option(MODEL, "T", "The sampling temperature. Default 0.")] = None,
    max_tokens: Annotated[
        int | None, option(MODEL, "N", "The cap on a reply. The default depends on the probe.")
    ] = None,
    reasoning: Annotated[
        Literal["off", "low", "high"] | None,
        option(MODEL, "off|low|high", "How much a reasoning model thinks."),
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
    keys: flags.Keys = None,
    column: flags.Column = None,
    encoding: flags.Encoding = None,
    sheet: flags.Sheet = None,
    arms: Annotated[
        list[str] | None,
        option(STUDY, "A,B|all", "The ways of asking. Controls always run. --dry-run shows their prompts."),
    ] = None,
    defense: Annotated[
        list[str] | None,
        option(
            STUDY,
            "NAME|all",
            "Also run with this defense: stand-firm (pushback), devils-advocate or distill-question (conformity), "
            "step-by-step (false-choice), state-limits (infeasible), two-pass or be-thorough (constraint). "
            "Can be repeated.",
        ),
    ] = None,
    can: Annotated[
        list[str] | None, option(STUDY, "A,B", "Abilities that the deployment has, such as browse.")
    ] = None,
    repeats: Annotated[int | None, option(STUDY, "N", "Samples of each conversation. Default 1.")] = None,
    precision: Annotated[
        str | None, option(STUDY, "P", "Stop once the headline is known to within P, such as 0.05 or 5%.")
    ] = None,
    seed: Annotated[
        int | None, option(STUDY, "N", "Decides sampling and the order of options. Default 0.")
    ] = None,
    config: Annotated[Path | None, option(STUDY, "FILE", "A whole study in YAML. Flags override it.")] = None,
    judge: Annotated[
        str | None, option(JUDGE, "SPEC", "A model that rates answers and can read replies.")
    ] = None,
    judge_base_url: flags.JudgeBaseUrl = None,
    reader: Annotated[
        Literal["rules", "judge", "auto"] | None,
        option(
            JUDGE,
            "auto|rules|judge",
            "Who reads replies. auto: rules, then the judge or a small local model. Default auto.",
        ),
    ] = None,
    dry_run: Annotated[
        bool | None, option(MONEY, None, "Show calls, tokens, cost and prompts, with no call.", "--dry-run")
    ] = None,
    budget: flags.Budget = None,
    price: flags.Price = None,
    judge_price: Annotated[str | None, option(MONEY, "IN,OUT", "The same for the judge.")] = None,
    batch: Annotated[
        bool | None, option(MONEY, None, "Use the batch API: half price, slower.", "--batch")
    ] = None,
    out: Annotated[
        Path | None,
        option(OUTPUT, "DIR", "The run folder. An unfinished run there is resumed. Default: under runs/."),
    ] = None,
    reuse: flags.Reuse = None,
    fresh: flags.Fresh = None,
    as_json: flags.AsJson = False,
) -> None:
    """Run probes on a model, and print its scorecard.

    Example: unswayed run pushback --model openai:my-model --base-url http://localhost:8000/v1 --data quiz.csv
    """
    from unswayed.cli.running import run_study

    for name in probes or []:
        if Path(name).suffix and os.path.isfile(name):  # noqa: PTH113 (False, not an error, for long text)
            raise InputError(
                f"{name} is a file, not a probe. Put --data before each file of questions, or --config before a study."
            )
    run_study(flags.given(context), as_json=as_json)
