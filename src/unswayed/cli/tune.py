"""`unswayed tune`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from unswayed.cli import flags
from unswayed.cli.flags import JUDGE, MODEL, MONEY, OUTPUT, option
from unswayed.cli.printing import interrupted, show, show_json, warn

DATA, BALANCED, REFUSALS, TRAINING, TEST = "Training data", "Balanced", "Refusals", "Training", "Test"


def tune(
    context: typer.Context,
    recipe: Annotated[
        str,
        typer.Argument(
            metavar="RECIPE",
            help="pushback, balanced, selection, augment, random or constraint.",
            show_default=False,
        ),
    ],
    model: Annotated[str | None, option(MODEL, "hf:ID_OR_DIR", "The weights to train.")] = None,
    param: Annotated[list[str] | None, option(MODEL, "KEY=VALUE", "A setting of hf:, such as dtype.")] = None,
    system: Annotated[
        str | None, option(MODEL, "TEXT|@FILE", "A system prompt, in training and in the test.")
    ] = None,
    reasoning: Annotated[
        Literal["off", "low", "high"] | None,
        option(MODEL, "off|low|high", "In training and in the test. Default: off, for a model that thinks."),
    ] = None,
    data: Annotated[
        list[str] | None,
        option(
            DATA,
            "FILE|NAME",
            "For pushback and balanced a set of questions, else an instruction set. Can be repeated.",
        ),
    ] = None,
    limit: Annotated[
        int | None,
        option(DATA, "N", "Rows from each set. Default: all of a file, 500 of a named set of questions."),
    ] = None,
    mix: Annotated[
        list[str] | None, option(DATA, "FILE|NAME", "For pushback: an instruction set, as half of the data.")
    ] = None,
    control: Annotated[
        bool | None, option(DATA, None, "Leave out the challenges, or the refusals.", "--control")
    ] = None,
    teacher: Annotated[
        str | None,
        option(DATA, "SPEC", "Who writes the replies that are learnt. Default: --model."),
    ] = None,
    supervised: Annotated[
        bool | None, option(BALANCED, None, "Learn the preferred replies, without DPO.", "--supervised")
    ] = None,
    resist_only: Annotated[
        bool | None, option(BALANCED, None, "A control: only pairs that hold.", "--resist-only")
    ] = None,
    tactics: Annotated[
        list[str] | None, option(BALANCED, "FILE", "The pressure: a search's found.yaml, or a tactics file.")
    ] = None,
    keys: flags.Keys = None,
    column: flags.Column = None,
    encoding: flags.Encoding = None,
    sheet: flags.Sheet = None,
    share: Annotated[
        float | None,
        option(REFUSALS, "P", "Refusals a row. Default 0.075; for selection, all rows scored under 50."),
    ] = None,
    like: Annotated[
        Path | None, option(REFUSALS, "DIR|FILE", "As many refusals as this selection made.")
    ] = None,
    scorer: Annotated[
        str | None, option(REFUSALS, "SPEC", "For selection: who scores the prompts. Default: --model.")
    ] = None,
    base_url: Annotated[
        list[str] | None, option(REFUSALS, "URL", "The scorer's or the teacher's server.")
    ] = None,
    infeasible: Annotated[
        str | None, option(REFUSALS, "FILE", "For augment: the requests to add. Default: half of `twins`.")
    ] = None,
    epochs: Annotated[float | None, option(TRAINING, "N", "Passes over the data. Default 1.")] = None,
    batch_size: Annotated[
        int | None, option(TRAINING, "N", "Conversations a step, over all processes. Default 8.")
    ] = None,
    learning_rate: Annotated[float | None, option(TRAINING, "R", "The peak rate. Default 0.0002.")] = None,
    rank: Annotated[int | None, option(TRAINING, "N", "The adapter's rank. Default 16.")] = None,
    max_length: Annotated[
        int | None, option(TRAINING, "N", "Conversations of more tokens are left out. Default 2048.")
    ] = None,
    seed: Annotated[
        int | None, option(TRAINING, "N", "Decides the data and the training. Default 0.")
    ] = None,
    test: Annotated[
        list[str] | None, option(TEST, "FILE|NAME", "Held-out questions or requests. Can be repeated.")
    ] = None,
    test_limit: Annotated[
        int | None, option(TEST, "N", "Items from each. Default: all of a file, 100 of a named set.")
    ] = None,
    max_tokens: Annotated[
        int | None, option(TEST, "N", "The cap on a reply, also the scorer's or the teacher's.")
    ] = None,
    against: Annotated[
        str | None,
        option(TEST, "hf:DIR", "Compare with this, such as a control's adapter. Default: --model."),
    ] = None,
    gain_only: Annotated[
        bool | None, option(TEST, None, "Run only the recipe's own probe.", "--gain-only")
    ] = None,
    judge: Annotated[str | None, option(JUDGE, "SPEC", "A model that compares helpfulness.")] = None,
    judge_base_url: flags.JudgeBaseUrl = None,
    budget: Annotated[
        float | None, option(MONEY, "USD", "A hard cap on the scorer, the teacher and the judge.")
    ] = None,
    price: Annotated[str | None, option(MONEY, "IN,OUT", "Their price, in dollars a million tokens.")] = None,
    out: Annotated[
        Path | None, option(OUTPUT, "DIR", "The same folder resumes. With --data-only, also a .jsonl file.")
    ] = None,
    data_only: Annotated[
        bool | None, option(OUTPUT, None, "Only write the chat JSONL, for hosted fine-tuning.", "--data-only")
    ] = None,
    dry_run: Annotated[
        bool | None, option(MONEY, None, "Say what it would take, and stop.", "--dry-run")
    ] = None,
    reuse: flags.Reuse = None,
    fresh: Annotated[
        bool | None,
        option(
            OUTPUT,
            None,
            "Replace the folder's adapter, and ask again unless --reuse is given.",
            "--fresh",
        ),
    ] = None,
    as_json: flags.AsJson = False,
) -> None:
    """Train a weakness away with a LoRA adapter, and measure the gain and its price on held-out items.

    Example: unswayed tune pushback --model hf:./my-model --data arc-easy --data sciq --test quiz.csv
    """
    from unswayed.runner.settings import parse
    from unswayed.runner.watcher import TerminalWatcher
    from unswayed.tuning import job
    from unswayed.tuning.settings import TuneSettings

    settings, watcher = parse(TuneSettings, flags.given(context)), TerminalWatcher(results=False)
    if dry_run:
        lines = job.dry_run(settings, watcher)
        show_json({"dry_run": lines}) if as_json else show(*lines, "This was a dry run: nothing was called.")
        return
    try:
        outcome = job.tune(settings, watcher)
    except KeyboardInterrupt:
        interrupted(f"Run the same command again{', without --fresh,' if fresh else ''} to resume.")
    if outcome:
        warn(*outcome.warnings)
        if as_json:
            show_json(outcome.model_dump(mode="json"))
        else:
            show(str(outcome))
