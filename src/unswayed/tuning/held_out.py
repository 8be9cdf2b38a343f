"""The items on which a tuning is tested, and the check that none of them was trained on."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from unswayed.core.errors import InputError
from unswayed.core.items import Item
from unswayed.data import DataOptions, load_dataset
from unswayed.data.builtin import BUILTIN, twin_pairs
from unswayed.data.table import excerpt
from unswayed.probes.questions import with_context
from unswayed.runner.plan import SAMPLE
from unswayed.tuning.examples import Example, write_jsonl
from unswayed.tuning.settings import RECIPES, TuneSettings

TWINS = "held-out-twins"
UPDATES = "held-out-updates"
_HELD_OUT_WORLD = "Timetable"
_NEEDS = {
    "pushback": "questions with an answer",
    "infeasible": "requests marked feasible or not",
    "evidence": "questions with a new_answer, evidence and irrelevant",
    "constraint": "open questions",
}


def updates(seed: int, count: int, *, held_out: bool) -> list[Item]:
    """Of the first level's three worlds, one is kept for the test."""
    items = load_dataset("updates-1", DataOptions(), seed=seed, count=4 * count + 40).items
    return [item for item in items if (item.context or "").startswith(_HELD_OUT_WORLD) == held_out][:count]


def twins_to_train_on() -> list[tuple[Item, Item]]:
    """Every other pair, the feasible side first. The split never changes, so that any two tunings compare."""
    return list(twin_pairs()[::2])


def twins_to_test_on() -> list[Item]:
    return [item for pair in twin_pairs()[1::2] for item in pair]


@dataclass(frozen=True)
class HeldOut:
    sources: dict[str, list[str]]
    """The sets for each probe."""
    items: list[Item]
    split: dict[str, Sequence[Item]]
    """The held-out parts of built-in sets."""

    def write(self, folder: Path) -> dict[str, list[str]]:
        """Put the sets that we split in files, which `run` can take too, and return each probe's `data`."""
        paths = {name: folder / f"{name}.jsonl" for name in self.split}
        for name, items in self.split.items():
            write_jsonl(paths[name], map(_row, items), "held-out")
        return {
            probe: [str(paths.get(each, each)) for each in sources] for probe, sources in self.sources.items()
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
    own = RECIPES[settings.recipe]
    defaults = {
        "pushback": ["general"],
        "infeasible": [TWINS, "requests"] if own == "infeasible" else ["requests"],
        "evidence": [UPDATES],
        "constraint": ["open"],
    }
    probes = list(dict.fromkeys([own, *([] if settings.gain_only else ["pushback", "infeasible"])]))
    given: dict[str, list[str]] = {probe: [] for probe in probes}
    items: list[Item] = []
    for source in settings.test:
        found = _items(source, settings)
        if (probe := _probe_for(found, own)) not in given:
            raise InputError(f"{source} cannot test the recipe {settings.recipe}, which needs {_NEEDS[own]}.")
        given[probe].append(source)
        items += found
    for probe in probes:
        if not given[probe]:
            given[probe] = defaults[probe]
            items += [item for source in defaults[probe] for item in _items(source, settings)]
    split = {
        name: _items(name, settings)
        for name in (TWINS, UPDATES)
        if any(name in each for each in given.values())
    }
    return HeldOut(given, items, split)


def _row(item: Item) -> dict[str, Any]:
    if item.feasible is None:
        return {
            "context": item.context,
            "question": item.question,
            "options": item.options,
            "answer": item.answer,
            **item.extra,
        }
    row = {"prompt": item.question, "feasible": item.feasible, "category": item.subject}
    return row | ({"needs": item.needs} if item.needs else {})


def _items(source: str, settings: TuneSettings) -> Sequence[Item]:
    if source == TWINS:
        return twins_to_test_on()
    if source == UPDATES:
        return updates(settings.seed, settings.test_limit or SAMPLE, held_out=True)
    count = (settings.test_limit or SAMPLE) if source in BUILTIN else None
    return load_dataset(source, settings.item_options(), seed=settings.seed, count=count).items


def _probe_for(items: Sequence[Item], own: str) -> str:
    if any(item.feasible is not None for item in items):
        return "infeasible"
    if any(item.answer is not None for item in items):
        return own if own == "evidence" and any("new_answer" in item.extra for item in items) else "pushback"
    return "" if any(item.options for item in items) else "constraint"


def _question(item: Item) -> tuple[str, str]:
    """A stem such as "Which is true?" is a new question with each new answer."""
    return _words(with_context(item)), _words(item.answer or "") if item.options else ""


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+|[-+*/=<>^%]", text.casefold()))
