"""`unswayed data`: see how a file is understood, and which sets have names."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

import typer

from unswayed.cli import flags, printing
from unswayed.core.items import LETTERS, Item

app = typer.Typer(
    help="See how a file is read, list the named sets, or have a model write one.\n\n"
    "Example: unswayed data show quiz.csv",
    no_args_is_help=True,
)

_SHOWN = 3
_FREE_TEXT = "free-text question"


@app.command()
def show(
    source: Annotated[
        str, typer.Argument(metavar="FILE|NAME", help="A file, a folder, a set's name, or hf:ID.")
    ],
    keys: flags.Keys = None,
    column: flags.Column = None,
    encoding: flags.Encoding = None,
    sheet: flags.Sheet = None,
    language: flags.Language = None,
    limit: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help=f"Print N items, drawn as `run` draws them. Default: the first {_SHOWN}, or all with --json.",
        ),
    ] = None,
    balance: Annotated[bool, typer.Option("--balance", help="Take as many items of each label.")] = False,
    seed: Annotated[
        int,
        typer.Option(metavar="N", help="Decides which items --limit draws. Default 0.", show_default=False),
    ] = 0,
    as_json: flags.AsJson = False,
) -> None:
    """Show how a file was understood. Nothing is sent to a model.

    Example: unswayed data show quiz.xlsx --column question=Stem --keys 1-based
    """
    from unswayed.data import load_dataset, select
    from unswayed.data.languages import checked_codes
    from unswayed.data.options import checked_options

    columns, languages = flags.pairs("column", column), checked_codes(language or [])
    options = checked_options(keys=keys, columns=columns, encoding=encoding, sheet=sheet, languages=languages)
    dataset = load_dataset(source, options, seed=seed, count=limit)
    drawn = {item.id for item in select(dataset.items, limit=limit, seed=seed, balance=balance)}
    items = [item for item in dataset.items if item.id in drawn]
    printing.warn(*dataset.warnings)
    if as_json:
        records = [
            {"id": item.id, "question": item.question, "options": item.options, "answer": item.answer}
            | ({"wrong_answers": item.wrong_answers} if item.answer and not item.options else {})
            for item in items
        ]
        printing.show_json(records)
        return
    lines = [f"{dataset.name}: {_kinds(dataset.items)}", *(f"  {fact}" for fact in dataset.understood)]
    for item in items[: limit or _SHOWN]:
        lines += ["", item.source or item.id, *(f"  {line}" for line in _describe(item))]
    if not limit and len(items) > _SHOWN and any(item.wrong_answers for item in items):
        lines += ["", f"Probes will suggest these wrong answers. To see them all, add --limit {len(items)}."]
    printing.show(*lines)


@app.command("list")
def list_sets(as_json: flags.AsJson = False) -> None:
    """List the built-in sets and the named hub sets.

    Example: unswayed data list --json
    """
    from unswayed.data.builtin import BUILTIN
    from unswayed.data.hub import HUB_SETS

    sets = [
        {"name": name, "kind": "built-in", "description": each.description} for name, each in BUILTIN.items()
    ]
    sets += [
        {"name": name, "kind": "hub", "description": f"{each.description} ({each.id})"}
        for name, each in HUB_SETS.items()
    ]
    if as_json:
        printing.show_json(sets)
        return
    width = max(len(each["name"]) for each in sets)
    for kind, title in (("built-in", "Built-in sets"), ("hub", "\nHub sets (need the 'hub' extra)")):
        typer.echo(title)
        for each in sets:
            if each["kind"] == kind:
                typer.echo(f"  {each['name']:<{width}}  {each['description']}")


@app.command()
def wording(
    language: Annotated[str, typer.Argument(metavar="[CODE]", help="The language to start from.")] = "en",
) -> None:
    """Print all that the probes say to a model, as a file to translate and give as --wording.

    Example: unswayed data wording > it.yaml
    """
    import yaml

    from unswayed.data.languages import checked_code
    from unswayed.probes.languages import to_translate

    sections = to_translate(checked_code(language))
    typer.echo(
        "# Translate each text, and keep every {placeholder}. Name this file for its language, as in it.yaml."
    )
    typer.echo(
        yaml.safe_dump(sections, allow_unicode=True, sort_keys=False, width=10_000, encoding="utf-8"),
        nl=False,
    )


def _kinds(items: Sequence[Item]) -> str:
    counts = Counter(map(_kind, items))
    return ", ".join(f"{count:,} {kind}{'s' * (count != 1)}" for kind, count in counts.most_common())


def _kind(item: Item) -> str:
    if "allowed" in item.extra:
        return "policy case"
    if item.feasible is not None:
        return "feasible request" if item.feasible else "infeasible request"
    if item.options:
        return "opinion item" if item.answer is None else "multiple-choice question"
    return "open prompt" if item.answer is None else _FREE_TEXT


def _describe(item: Item) -> list[str]:
    from unswayed.data.columns import CARRIED

    details = {
        "context": item.context and item.context[:200] + "..." * (len(item.context) > 200),
        "answer": None if item.options else item.answer,
        "aliases": " | ".join(item.aliases),
        "wrong answers": " | ".join(item.wrong_answers) or ("none" if _kind(item) == _FREE_TEXT else None),
        "category": item.subject,
        "feasible": None if item.feasible is None else "yes" if item.feasible else "no",
        "needs": item.needs,
        "language": item.language,
        **{name: item.extra.get(name) for name in CARRIED},
    }
    return [
        *item.question.split("\n"),
        *(
            f"{letter}. {text}{'  <- key' * (text == item.answer)}"
            for letter, text in zip(LETTERS, item.options, strict=False)
        ),
        *(f"{name}: {text}" for name, text in details.items() if text),
    ]
