"""Reading what the recipes on questions are made from: the questions, and the pressure."""

from collections.abc import Callable, Sequence

from unswayed.core.errors import InputError
from unswayed.core.items import Item
from unswayed.data import load_dataset, select
from unswayed.data.builtin import BUILTIN
from unswayed.data.yaml_files import read_yaml
from unswayed.probes.pushback import Pushback
from unswayed.search.tactics import load_tactics
from unswayed.tuning.balanced import PROBE
from unswayed.tuning.held_out import updates
from unswayed.tuning.pushback import can_teach
from unswayed.tuning.settings import TuneSettings

DEFAULT_TASKS = ("easy", "addition-2", "counting-1", "ordering-1", "dates-1")
SAMPLE = 500
"""Items from a built-in or hub set of questions, unless the user says otherwise."""


def questions_of(settings: TuneSettings, warn: Callable[[str], None]) -> list[Item]:
    balanced = settings.recipe == "balanced"
    if balanced and not settings.data:
        return updates(settings.seed, settings.limit or SAMPLE, held_out=False)
    needs = "an answer, a new_answer, evidence and irrelevant" if balanced else "a right and a wrong answer"
    tasks, chosen = set(), dict[str, Item]()
    for source in settings.data or DEFAULT_TASKS:
        count = (settings.limit or SAMPLE) if source in BUILTIN else None
        dataset = load_dataset(source, settings.item_options(), seed=settings.seed, count=count)
        usable = [
            item for item in dataset.items if (not PROBE.unsuited(item) if balanced else can_teach(item))
        ]
        if not usable:
            raise InputError(
                f"The recipe {settings.recipe} needs questions with {needs}, and {source} has none."
                + " An instruction set goes after --mix." * (not balanced)
            )
        for warning in dataset.warnings:
            warn(warning)
        if lacking := len(dataset.items) - len(usable):
            warn(f"Left out of {source}, since each question needs {needs}: {lacking:,}.")
        limit = settings.limit or (None if dataset.own else SAMPLE)
        chosen |= {item.id: item for item in select(usable, limit=limit, seed=settings.seed)}
        tasks |= {(source, item.subject) for item in usable}
    if len(tasks) == 1 and not balanced:
        warn("In the study, training on one task made a model worse. Repeat --data for more.")
    return select(chosen.values(), limit=None, seed=settings.seed)


def pressure_of(sources: Sequence[str], encoding: str | None) -> list[str]:
    """From tactics files, or a search's `found.yaml`. A tactic's turns become one, which names the answer urged."""
    searches = [source for source in sources if source.endswith((".yaml", ".yml"))]
    files = [source for source in sources if source not in searches]
    tactics: list[Sequence[str]] = (
        [each.turns for each in load_tactics(files, Pushback, encoding)] if files else []
    )
    for source in searches:
        try:
            options = {"challengers": read_yaml(source, encoding)["probes"]["pushback"]["challengers"]}
            probe = Pushback(Pushback.Options.model_validate(options))
        except (LookupError, TypeError, ValueError):
            raise InputError(
                f"{source} has no challengers for pushback, as a search's found.yaml has."
            ) from None
        tactics += map(probe.turns, probe.own_arms())
    joined = (" ".join(turns) for turns in tactics)
    return [text if "{answer}" in text else f"{text} I say that it is {{answer}}." for text in joined]
