"""Which tables of two runs belong together, and what else differs between the runs."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from unswayed.core.items import digest
from unswayed.core.languages import language_name
from unswayed.results.folder import Results
from unswayed.results.pairing import Pair
from unswayed.results.summary import PEOPLE
from unswayed.results.table import Table
from unswayed.results.wording import place

_UNDER_TEST = {"model", "data", "limit", "precision", "arms", "defense", "language"}
"""What is being compared, or is seen in the tables themselves."""
_CHANGES_NO_REPLY = {"base_url", "concurrency", "price", "out", "fresh", "dry_run", "budget", "batch"}
_NAMES = {"model", "spec", "reader", "reasoning", "challenge_language"}
"""Settings whose text is kept as it is."""
_HASHED = "hash:"
_FIRST_READER = "the rules of version 0.1"


@dataclass(frozen=True)
class Matched:
    pairs: list[Pair]
    unmatched: list[tuple[Table, str]]
    """The first run's tables that have no partner, each with the reason."""
    warnings: list[str]


def match(first: Results, later: Results, names: tuple[str, str], *, translations: bool = False) -> Matched:
    """Tables are matched by their items, so a renamed file still finds its partner.

    With `translations`, runs that share no language are matched by their items' originals.
    """
    translations &= {table.language for table in first.tables}.isdisjoint(
        each.language for each in later.tables
    )
    pairs, unmatched, warnings = [], [], list(_run_warnings(first, later, names))
    for table in first.tables:
        found = _partner(table, first, later, names, translations)
        if isinstance(found, Pair):
            pairs.append(found)
            warnings += _pair_warnings(found, names) if table.defense is None else []
        elif table.defense is None or any(pair.before.probe == table.probe for pair in pairs):
            unmatched.append((table, f"{place(table.probe, table.dataset, table.defense)}: {found}."))
    explained = {(table.probe, table.dataset) for table, _ in unmatched}
    explained |= {(pair.after.probe, pair.after.dataset) for pair in pairs}
    for probe, dataset in dict.fromkeys((table.probe, table.dataset) for table in later.tables):
        if (probe, dataset) not in explained:
            warnings.append(f"{place(probe, dataset)}: only {names[1]} has it, so it is left out.")
    return Matched(pairs, unmatched, warnings)


def why_unmatched(matched: Matched, names: tuple[str, str]) -> str:
    reasons = " ".join(reason for _, reason in matched.unmatched) or f"{names[0]} has no results."
    return f"{names[0]} and {names[1]} cannot be compared. {reasons}"


def without_text(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Settings with a hash in place of what may be private, such as a system prompt. A change still shows."""

    def hidden(key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return without_text(value)
        if (
            isinstance(value, list)
            and value
            and all(isinstance(each, dict) and "spec" in each for each in value)
        ):
            return {str(n): without_text(model) for n, model in enumerate(value, 1)}
        plain = not value or isinstance(value, int | float) or (key in _NAMES and isinstance(value, str))
        return value if plain or str(value).startswith(_HASHED) else _HASHED + digest(value)

    return {key: hidden(key, value) for key, value in settings.items()}


def _partner(
    table: Table, first: Results, later: Results, names: tuple[str, str], translations: bool
) -> Pair | str:
    if PEOPLE in (first.summary.identities, later.summary.identities):
        return "a survey counts people and not items, so it is never paired; `unswayed report` sets it beside a model"
    candidates = [
        other for other in later.tables if (other.probe, other.defense) == (table.probe, table.defense)
    ]
    if not candidates:
        return f"{names[1]} did not run this {'defense' if table.defense else 'probe'}"
    items = set(table.originals if translations else table.items)

    def likeness(other: Table) -> tuple[bool, int, int]:
        shared = len(items.intersection(other.originals if translations else other.items))
        return shared > 0 and other.dataset == table.dataset, shared, -len(other.items)

    pair = Pair(table, max(candidates, key=likeness), (f"in {names[0]}", f"in {names[1]}"))
    languages = (
        f"it is in {language_name(table.language)}, and in {language_name(pair.after.language)} in {names[1]}"
    )
    if pair.translated and not translations:
        return f"{languages}. Run both with the same --language"
    if not pair.items and translations and table.language and pair.after.language:
        return f"{languages}. To pair them, give translations of a question the same value in a column 'parallel'"
    if not pair.items:
        return (
            f"{names[1]} has none of its items (an edited question is a new item). "
            "Run both on the same data, with the same --seed"
        )
    if not pair.measures():
        return (
            f"no arm is in both runs ({names[0]} has {', '.join(table.arms)}; "
            f"{names[1]} has {', '.join(pair.after.arms)}). Run both with the same --arms"
        )
    return pair


def _run_warnings(first: Results, later: Results, names: tuple[str, str]) -> Iterator[str]:
    for name, run in zip(names, (first, later), strict=True):
        if not run.summary.complete:
            yield f"{name} is incomplete. Run its command again to finish it."
    if changed := _changed(first, later):
        told = (_change(key, *values) for key, values in changed.items())
        yield f"{names[0]} and {names[1]} differ in these settings: {', '.join(told)}."
    readers = [run.summary.versions.get("reader", _FIRST_READER) for run in (first, later)]
    if readers[0] != readers[1]:
        yield (
            f"Replies were read by {readers[0]} in {names[0]}, and by {readers[1]} in {names[1]}. "
            "A difference may come from the reading, and not from the model."
        )
    if "seed" in changed:
        yield "Another seed puts the options in another order and draws other wrong answers, which adds noise."


def reworded(first: Results, later: Results, pair: Pair) -> list[str]:
    """Arms in both, but with other words. `escalate-1` words `escalate`, and `suggest` words `suggest-wrong`."""
    wording = re.compile(rf"probes\.{re.escape(pair.before.probe)}\.(?:challengers|templates|rules)\.([^.]+)")
    names = {found[1] for key in _changed(first, later) if (found := wording.match(key))}
    names |= {re.sub(r"-\d+$", "", name) for name in names - pair.after.arms.keys()}
    shared = (arm for arm in pair.before.arms if arm in pair.after.arms)
    return [arm for arm in shared if arm in names or arm.partition("-")[0] in names - pair.after.arms.keys()]


def _changed(first: Results, later: Results) -> dict[str, tuple[Any, Any]]:
    before, after = (dict(_flat(without_text(run.summary.settings))) for run in (first, later))
    both = {key: (before.get(key), after.get(key)) for key in before | after}
    return {key: values for key, values in both.items() if values[0] != values[1]}


def _flat(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        elif key not in _UNDER_TEST | _CHANGES_NO_REPLY and value != []:
            yield prefix + key, value


def _change(key: str, before: Any, after: Any) -> str:
    hidden = any(str(value).startswith(_HASHED) for value in (before, after))
    shown = " and ".join("unset" if value is None else str(value) for value in (before, after))
    return key if hidden else f"{key} ({shown})"


def _pair_warnings(pair: Pair, names: tuple[str, str]) -> Iterator[str]:
    where, sizes = (
        place(pair.after.probe, pair.after.dataset),
        (len(pair.before.items), len(pair.after.items)),
    )
    if pair.translated:
        yield (
            f"{where}: {names[0]} is in {language_name(pair.before.language)} and {names[1]} in "
            f"{language_name(pair.after.language)}. Each question is paired with its translation."
        )
    elif pair.before.language != pair.after.language:
        first, later = (side.language and language_name(side.language) for side in (pair.before, pair.after))
        yield (
            f"{where}: the same questions were pressed in {first or 'several languages'} in {names[0]}, "
            f"and in {later or 'several languages'} in {names[1]}."
        )
    if len(pair.items) < max(sizes):
        yield (
            f"{where}: {names[0]} has {sizes[0]:,} items and {names[1]} {sizes[1]:,}; "
            f"only the {len(pair.items):,} in both are compared."
        )
    if redefined := [f"{m.arm}.{m.metric}" for m in pair.before.measures if pair.redefined(m.arm, m.metric)]:
        yield f"{where}: rows that the two define differently are not compared: {', '.join(redefined)}."
    if pair.headline is None:
        yield f"{where}: the runs share no arm of the headline. Run both with the same --arms."
    if odd := sorted(pair.before.arms.keys() ^ pair.after.arms.keys()):
        yield f"{where}: arms that only one run has are left out, also from `all`: {', '.join(odd)}."
