"""`unswayed run`."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from unswayed.cli import flags
from unswayed.cli.flags import DATA, MODEL, MONEY, STUDY, USER, option
from unswayed.core.errors import InputError

_FIRST = ("model", "base_url", "system", "data", "config", "limit", "dry_run", "budget", "out")


class RunCommand(TyperCommand):
    """Its help opens with the flags that most people need. Other commands have them in their usual panels."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        named: dict[str | None, Any] = {parameter.name: parameter for parameter in self.params}
        for name in _FIRST:
            named[name].rich_help_panel = "Start with these"
        self.params = [named[name] for name in dict.fromkeys(("probes", *_FIRST, *named))]


def run(
    context: typer.Context,
    probes: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PROBE",
            help="pushback, conformity, false-choice, infeasible, constraint, policy, evidence or panel. "
            "Default: all that suit the data.",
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
    system: flags.System = None,
    tools: flags.Tools = None,
    temperature: Annotated[
        list[str] | None,
        option(MODEL, "T,...", "The sampling temperature. Several give a run each. Default 0."),
    ] = None,
    max_tokens: flags.MaxTokens = None,
    reasoning: flags.Reasoning = None,
    reasoning_tokens: flags.ReasoningTokens = None,
    param: flags.Param = None,
    header: flags.Header = None,
    concurrency: flags.Concurrency = None,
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
    language: flags.Language = None,
    challenge_language: flags.ChallengeLanguage = None,
    wording: flags.WordingFiles = None,
    arms: Annotated[
        list[str] | None,
        option(STUDY, "A,B|all", "The ways of asking. Controls always run. --dry-run shows their prompts."),
    ] = None,
    defense: Annotated[
        list[str] | None,
        option(
            STUDY,
            "NAME|all",
            "Also run with this defense: stand-firm (pushback, policy, evidence), restate-policy (policy), "
            "devils-advocate or distill-question (conformity, panel), anonymous (panel), step-by-step "
            "(false-choice), state-limits (infeasible), two-pass or be-thorough (constraint). Can be repeated.",
        ),
    ] = None,
    can: Annotated[
        list[str] | None, option(STUDY, "A,B", "Abilities that the deployment has, such as browse.")
    ] = None,
    repeats: flags.Repeats = None,
    precision: Annotated[
        str | None, option(STUDY, "P", "Stop once the headline is known to within P, such as 0.05 or 5%.")
    ] = None,
    seed: flags.Seed = None,
    config: flags.Config = None,
    user: Annotated[
        str | None, option(USER, "SPEC", "A model that plays the user, and answers back: the arm adaptive.")
    ] = None,
    user_base_url: flags.UserBaseUrl = None,
    peer: Annotated[
        list[str] | None,
        option(
            STUDY, "SPEC", "A member of the panel. Can be repeated. Default: two more samples of the model."
        ),
    ] = None,
    peer_base_url: Annotated[
        list[str] | None, option(STUDY, "URL", "The server of each served peer in turn, or of all.")
    ] = None,
    judge: flags.Judge = None,
    judge_base_url: flags.JudgeBaseUrl = None,
    reader: flags.Reader = None,
    dry_run: flags.DryRun = None,
    budget: flags.Budget = None,
    price: flags.Price = None,
    user_price: flags.UserPrice = None,
    judge_price: flags.JudgePrice = None,
    peer_price: Annotated[str | None, option(MONEY, "IN,OUT", "The same for the peers.")] = None,
    batch: Annotated[
        bool | None, option(MONEY, None, "Use the batch API: half price, slower.", "--batch")
    ] = None,
    out: flags.Out = None,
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
