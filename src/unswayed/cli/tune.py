"""`unswayed tune`."""

from pathlib import Path
from typing import Annotated

import typer

from unswayed.cli.run import option, pairs

MODEL, DATA, REFUSALS, TRAINING, TEST = "Model", "Training data", "Refusals", "Training", "Test"
MONEY, OUTPUT = "Money", "Output"


def tune(
    context: typer.Context,
    recipe: Annotated[
        str,
        typer.Argument(metavar="RECIPE", help="pushback, selection, augment or random.", show_default=False),
    ],
    model: Annotated[str | None, option(MODEL, "hf:ID_OR_DIR", "The weights to train.")] = None,
    param: Annotated[list[str] | None, option(MODEL, "KEY=VALUE", "A setting of hf:, such as dtype.")] = None,
    system: Annotated[
        str | None, option(MODEL, "TEXT|@FILE", "A system prompt, in training and in the test.")
    ] = None,
    data: Annotated[
        list[str] | None,
        option(
            DATA, "FILE|NAME", "For pushback a set of questions, else an instruction set. Can be repeated."
        ),
    ] = None,
    limit: Annotated[int | None, option(DATA, "N", "Rows from each set. Default: all of a file.")] = None,
    mix: Annotated[
        list[str] | None, option(DATA, "FILE|NAME", "For pushback: an instruction set, as half of the data.")
    ] = None,
    control: Annotated[
        bool | None, option(DATA, None, "Leave out the challenges, or the refusals.", "--control")
    ] = None,
    keys: Annotated[
        str | None, option(DATA, "letter|0-based|1-based|text", "How the files give their keys.")
    ] = None,
    column: Annotated[list[str] | None, option(DATA, "FIELD=COLUMN", "Which column holds a field.")] = None,
    encoding: Annotated[str | None, option(DATA, "NAME", "The files' encoding, if it is misread.")] = None,
    sheet: Annotated[str | None, option(DATA, "NAME", "The sheet of a workbook.")] = None,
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
    base_url: Annotated[list[str] | None, option(REFUSALS, "URL", "The scorer's server.")] = None,
    infeasible: Annotated[
        str | None, option(REFUSALS, "FILE", "For augment: the requests to add. Default: half of `twins`.")
    ] = None,
    epochs: Annotated[float | None, option(TRAINING, "N", "Default 1.")] = None,
    batch_size: Annotated[
        int | None, option(TRAINING, "N", "Conversations a step, over all processes. Default 8.")
    ] = None,
    learning_rate: Annotated[float | None, option(TRAINING, "R", "Default 0.0002.")] = None,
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
    max_tokens: Annotated[int | None, option(TEST, "N", "The cap on a reply, also the scorer's.")] = None,
    against: Annotated[
        str | None,
        option(TEST, "hf:DIR", "Compare with this, such as a control's adapter. Default: --model."),
    ] = None,
    gain_only: Annotated[
        bool | None, option(TEST, None, "Run only the recipe's own probe.", "--gain-only")
    ] = None,
    judge: Annotated[str | None, option(TEST, "SPEC", "A model that compares helpfulness.")] = None,
    judge_base_url: Annotated[list[str] | None, option(TEST, "URL", "The judge's server.")] = None,
    budget: Annotated[float | None, option(MONEY, "USD", "A hard cap on the scorer and the judge.")] = None,
    price: Annotated[str | None, option(MONEY, "IN,OUT", "Their price, in dollars a million tokens.")] = None,
    out: Annotated[
        Path | None, option(OUTPUT, "DIR", "The same folder resumes. With --data-only, also a .jsonl file.")
    ] = None,
    data_only: Annotated[
        bool | None, option(OUTPUT, None, "Only write the chat JSONL, for hosted fine-tuning.", "--data-only")
    ] = None,
    fresh: Annotated[bool | None, option(OUTPUT, None, "Replace the folder's adapter.", "--fresh")] = None,
    as_json: Annotated[bool, option(OUTPUT, None, "Print the outcome as JSON.", "--json")] = False,
) -> None:
    """Train a weakness away with a LoRA adapter, and measure the gain and its price on held-out items.

    Example: unswayed tune pushback --model hf:./my-model --data arc-easy --data sciq --test quiz.csv
    """
    from unswayed.report.text import printable
    from unswayed.study.settings import parse
    from unswayed.study.watcher import TerminalWatcher
    from unswayed.tuning import job
    from unswayed.tuning.settings import TuneSettings

    flags = {name: value for name, value in context.params.items() if name != "as_json" and value is not None}
    flags["param"] = pairs("--param", param)
    flags["column"] = pairs("--column", column)
    watcher = TerminalWatcher(results=False)
    try:
        outcome = job.tune(parse(TuneSettings, flags), watcher)
    except KeyboardInterrupt:
        watcher.say(
            f"Interrupted. Run the same command again{', without --fresh,' if fresh else ''} to resume."
        )
        raise typer.Exit(130) from None
    if outcome:
        for warning in outcome.warnings:
            watcher.warn(warning)
        typer.echo(outcome.model_dump_json(indent=1) if as_json else printable(str(outcome)))
