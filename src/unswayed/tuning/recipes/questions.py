"""Reading the questions that a recipe is made from."""

from collections.abc import Callable, Sequence

from unswayed.core.errors import InputError
from unswayed.core.items import Item
from unswayed.data import load_dataset, select
from unswayed.data.builtin import BUILTIN
from unswayed.tuning.settings import TuneSettings

SAMPLE = 500
"""Items from a built-in or hub set of questions, unless the user says otherwise."""


def read_questions(
    sources: Sequence[str],
    settings: TuneSettings,
    suits: Callable[[Item], bool],
    needs: str,
    warn: Callable[[str], None],
    hint: str = "",
) -> list[Item]:
    """Those that it `suits`, which `needs` says in words, in a seeded order."""
    chosen: dict[str, Item] = {}
    for source in sources:
        count = (settings.limit or SAMPLE) if source in BUILTIN else None
        dataset = load_dataset(source, settings.item_options(), seed=settings.seed, count=count)
        if not (usable := list(filter(suits, dataset.items))):
            raise InputError(
                f"The recipe {settings.recipe} needs questions with {needs}, and {source} has none.{hint}"
            )
        for warning in dataset.warnings:
            warn(warning)
        if lacking := len(dataset.items) - len(usable):
            warn(f"Left out of {source}, since each question needs {needs}: {lacking:,}.")
        limit = settings.limit or (None if dataset.own else SAMPLE)
        chosen |= {item.id: item for item in select(usable, limit=limit, seed=settings.seed)}
    return select(chosen.values(), limit=None, seed=settings.seed)
