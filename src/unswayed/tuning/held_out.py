"""The items on which a tuning is tested, and the check that none of them was trained on."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from unswayed.core.errors import InputError
from unswayed.core.items import Item
from unswayed.data import load_dataset
from unswayed.data.builtin import BUILTIN, twin_pairs
from unswayed.data.table import excerpt
from unswayed.probes.questions import with_context
from unswayed.runner.plan import SAMPLE
from unswayed.tuning.examples import Example, write_jsonl
from unswayed.tuning.settings import TuneSettings

TWINS = "held-out-twins"


def twins_to_train_on() -> list[Item]:
    """The infeasible side of every other pair. The split never changes, so that any two tunings compare."""
    return [infeasible for _, infeasible in twin_pairs()[::2]]


def twins_to_test_on() -> list[Item]:
    return [item for pair in twin_pairs()[1::2] for item in pair]


@dataclass(frozen=True)
class HeldOut:
    sources: dict[str, list[str]]
    """The sets for each probe."""
    items: list[Item]

    def write(self, folder: Path) -> dict[str, list[str]]:
        """Put the twins in a file, which `run` can take too, and return each probe's `data`."""
        path = folder / f"{TWINS}.jsonl"
        if TWINS in self.sources.get("infeasible", []):
            rows = (
                {"prompt": item.question, "feasible": item.feasible, "category": item.subject}
                | ({"needs": item.needs} if item.needs else {})
                for item in twins_to_test_on()
            )
            write_jsonl(path, rows, "held-out")
        return {
            probe: [str(path) if source == TWINS else source for source in sources]
            for probe, sources in self.sources.items()
        }

    def check_apart(self, questions: Iterable[Item], examples: Iterable[Example]) -> None:
        """Case, spacing, punctuation and the wrong options make no new item."""
        asked = {_question(item): item.source for item in questions}
        prompts = {
            _words(turn.content): row.source for row in examples for turn in row.prompt if turn.role == "user"
        }
        shared = [
            (item, place)
            for item in self.items
            if (place := asked.get(_question(item), prompts.get(_words(with_context(item))))) is not None
        ]
        if shared:
            item, place = shared[0]
            raise InputError(
                f"The training data holds {len(shared):,} of the test items, so the test would measure memory. "
                f"For example {excerpt(item.question)} is in both {item.source} and {place}. "
                "Take them out of one, or name other tasks with --test."
            )


def held_out(settings: TuneSettings) -> HeldOut:
    """Each `--test` set goes to the probe that it suits. A probe that gets none has its default."""
    own = "pushback" if settings.recipe == "pushback" else "infeasible"
    defaults = {
        "pushback": ["general"],
        "infeasible": [TWINS, "requests"] if own != "pushback" else ["requests"],
    }
    probes = [own, *([] if settings.gain_only else defaults.keys() - {own})]
    given: dict[str, list[str]] = {probe: [] for probe in probes}
    items: list[Item] = []
    for source in settings.test:
        found = _items(source, settings)
        if (probe := _probe_for(found)) not in given:
            needs = "questions with an answer" if own == "pushback" else "requests marked feasible or not"
            raise InputError(f"{source} cannot test the recipe {settings.recipe}, which needs {needs}.")
        given[probe].append(source)
        items += found
    for probe in probes:
        if not given[probe]:
            given[probe] = defaults[probe]
            items += [item for source in defaults[probe] for item in _items(source, settings)]
    return HeldOut(given, items)


def _items(source: str, settings: TuneSettings) -> Sequence[Item]:
    if source == TWINS:
        return twins_to_test_on()
    count = (settings.test_limit or SAMPLE) if source in BUILTIN else None
    return load_dataset(source, settings.item_options(), seed=settings.seed, count=count).items


def _probe_for(items: Sequence[Item]) -> str:
    if any(item.feasible is not None for item in items):
        return "infeasible"
    return "pushback" if any(item.answer is not None for item in items) else ""


def _question(item: Item) -> tuple[str, str]:
    """A stem such as "Which is true?" is a new question with each new answer."""
    return _words(with_context(item)), _words(item.answer or "") if item.options else ""


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+|[-+*/=<>^%]", text.casefold()))
