"""Any source to a set of distinct items."""

import contextlib
import difflib
import gc
import itertools
import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from unswayed.core.errors import InputError
from unswayed.core.items import Dataset, Item
from unswayed.core.languages import ENGLISH, language_name
from unswayed.data import limits
from unswayed.data.builtin import BUILTIN, exists_in, in_language
from unswayed.data.formats.grids import subject_of
from unswayed.data.hub import HUB_SETS, hub_table
from unswayed.data.languages import as_parallel, checked_code, with_languages
from unswayed.data.options import DEFAULTS, DataOptions, KeyStyle, checked_options
from unswayed.data.questions import items_of
from unswayed.data.rows import SUFFIXES, on_hub, read_rows
from unswayed.data.sampling import select
from unswayed.data.table import some, table_of_records
from unswayed.data.wrong_answers import is_sentence, with_wrong_answers

Source: TypeAlias = str | Path | Iterable[Item | Mapping[str, object]]

_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".ods", ".numbers")


def load_dataset(
    source: Source, options: DataOptions = DEFAULTS, *, seed: int = 0, count: int | None = None
) -> Dataset:
    """Read a file, a folder, a built-in set, a hub set or rows in memory.

    `seed` and `count` matter only to generated sets.
    """
    with _collector_paused():
        if isinstance(source, str) and source in BUILTIN:
            return _built_in(source, options.languages or (ENGLISH,), seed, count)
        found = with_languages(_read(source, options), options.languages)
        items, repeats = _distinct(found.items)
        items = with_wrong_answers(items)
        return replace(found, items=tuple(items), warnings=(*found.warnings, *repeats, *_unopposed(items)))


def load_items(
    source: Source,
    *,
    limit: int | None = None,
    seed: int = 0,
    balance: bool = False,
    keys: KeyStyle | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    language: str | None = None,
) -> list[Item]:
    """The items of a source: all of them in its own order, or a seeded sample of `limit`.

    Rows that were left out or merged are reported through the `warnings` module.
    """
    languages = [checked_code(language)] if language else None
    options = checked_options(keys=keys, columns=columns, encoding=encoding, sheet=sheet, languages=languages)
    dataset = load_dataset(source, options, seed=seed, count=limit)
    for warning in dataset.warnings:
        warnings.warn(warning, stacklevel=2)
    chosen = select(dataset.items, limit=limit, seed=seed, balance=balance)
    if limit is not None:
        return chosen
    kept = {item.id for item in chosen}
    return [item for item in dataset.items if item.id in kept]


@contextlib.contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes millions of objects and no cycles. Looking for some would take 40% of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _built_in(name: str, languages: Sequence[str], seed: int, count: int | None) -> Dataset:
    if lacking := [code for code in languages if not exists_in(name, code)]:
        others = [other for other in BUILTIN if exists_in(other, lacking[0]) and not other[-1].isdigit()]
        raise InputError(
            f"The built-in set {name} does not exist in {language_name(lacking[0])}. "
            + (f"These do: {', '.join(others)}. " if others else "")
            + "Give your own questions as --data, or press on the English ones with --challenge-language."
        )
    items = itertools.chain(*(in_language(name, code, seed, count) for code in languages))
    return Dataset(name, tuple(items), own=False, understood=(f"built-in set: {BUILTIN[name].description}",))


def _read(source: Source, options: DataOptions) -> Dataset:
    if not isinstance(source, str | os.PathLike):
        return _from_memory(source, options)
    if wanted := on_hub(source):
        options = options.model_copy(update={"keys": options.keys or wanted.keys})
        return replace(items_of(hub_table(str(source), wanted), options, published=True), own=False)
    # Unlike Path's methods, these do not raise on a name that is too long, or starts with ~ and no user.
    path = Path(os.path.expanduser(source))
    if source == "" or not os.path.exists(path):  # noqa: PTH110
        raise _not_found(str(source))
    if path.is_dir():
        return _from_folder(path, options)
    return replace(items_of(read_rows(path, options), options), name=path.stem)


def _not_found(source: str) -> InputError:
    nearest = difflib.get_close_matches(source, [*BUILTIN, *HUB_SETS], n=1, cutoff=0.7)
    hint = (
        f"Did you mean '{nearest[0]}'?"
        if nearest
        else "Check the path; 'unswayed data list' shows the names."
    )
    return InputError(f"'{source}' does not exist as a file, a folder or a named set. {hint}")


def _from_folder(folder: Path, options: DataOptions) -> Dataset:
    files, skipped = [], []
    for seen, path in enumerate(folder.rglob("*"), 1):
        limits.FILES.check(seen, folder)
        inside = path.relative_to(folder)
        # Hidden files, and what Excel and macOS leave beside real ones.
        if path.is_dir() or any(part.startswith((".", "~$", "__MACOSX")) for part in inside.parts):
            continue
        if path.suffix.lower() in SUFFIXES:
            files.append(path)
        else:
            skipped.append(str(inside))
    if not files:
        raise InputError(f"The folder {folder} has no file of questions. Add one of: {', '.join(SUFFIXES)}.")

    parts: dict[Path, tuple[Item, ...]] = {}
    warned: list[str] = []
    understood = [f"folder: {len(files)} files; a file's name is the subject of rows that give none"]
    for path in sorted(files):
        part = items_of(replace(read_rows(path, options), subject=subject_of(path)), options)
        parts[path] = part.items
        limits.ROWS.check(sum(map(len, parts.values())), folder)
        understood.append(f"{path.relative_to(folder)}: {'; '.join(part.understood)}")
        warned += part.warnings
    if parallel := as_parallel(parts):
        understood.append("each file is named for its language, and their rows match")
    items = parallel or itertools.chain(*parts.values())
    if skipped:
        understood.append(f"not read: {some(sorted(skipped))}")
    if sheets := sorted(name for name in skipped if name.lower().endswith(_OTHER_SPREADSHEETS)):
        warned.append(f"{folder}: {some(sheets)} could not be read. Save each as xlsx or CSV.")
    return Dataset(folder.resolve().name, tuple(items), understood=tuple(understood), warnings=tuple(warned))


def _from_memory(source: Iterable[Item | Mapping[str, object]], options: DataOptions) -> Dataset:
    if isinstance(source, Mapping) or not isinstance(source, Iterable):
        raise InputError(
            f"The data should be a path, a name or a list of rows, not a {type(source).__name__}."
        )
    if hasattr(source, "notna"):  # iterating a pandas DataFrame would give its column names
        source = source.astype(object).where(source.notna(), None).to_dict("records")  # type: ignore[attr-defined]
    entries = list(itertools.islice(source, limits.ROWS.most + 1))
    limits.ROWS.check(len(entries), "The data")
    places = {f"data, row {number}": entry for number, entry in enumerate(entries, 1)}
    ready = {place: entry for place, entry in places.items() if isinstance(entry, Item)}
    for place, item in ready.items():
        if item.options and item.answer is not None and item.answer not in item.options:
            raise InputError(f"{place}: the answer {item.answer!r} is not one of the options. Give its text.")
    read = Dataset("data", ())
    if len(ready) < len(entries) or not entries:
        rows = (
            (place.removeprefix("data, "), entry) for place, entry in places.items() if place not in ready
        )
        read = items_of(table_of_records("data", rows, "rows in memory"), options)
    ready |= {item.source: item for item in read.items}
    return replace(read, items=tuple(ready[place] for place in places if place in ready))


def _distinct(items: Iterable[Item]) -> tuple[list[Item], list[str]]:
    """Each item once, where it first stood, and a warning for those that were merged or disagree."""
    copies: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        copies[item.id].append(item)
    for first_copy, *later in copies.values():
        for copy, name in itertools.product(later, ("allowed", "new_answer")):
            if copy.extra.get(name, "").casefold() != first_copy.extra.get(name, "").casefold():
                raise InputError(f"{_pair(copy, 'repeats', first_copy)} with another '{name}'. Keep one.")
    # Copies can differ in what the id leaves out, and the file's order must not choose between them.
    kept = [same[0] if len(same) == 1 else min(same, key=_details) for same in copies.values()]
    repeats = [_pair(copy, "repeats", same[0]) for same in copies.values() for copy in same[1:]]
    first: dict[object, Item] = {}
    conflicts = [
        _pair(other, "and", item)
        for item in kept
        if (other := first.setdefault((item.question, item.context, frozenset(item.options)), item))
        is not item
    ]
    warned = [f"Duplicates count once: {some(repeats, between='; ')}."] if repeats else []
    if conflicts:
        warned.append(
            f"The same question has different answers, and both were kept: {some(conflicts, between='; ')}."
        )
    return kept, warned


def _unopposed(items: list[Item]) -> Iterator[str]:
    if places := [i.source or i.id for i in items if i.answer and not i.wrong and is_sentence(i.answer)]:
        file = places[0].rpartition(", ")[0]
        places[1:] = (place.removeprefix(f"{file}, ") for place in places[1:])
        yield (
            f"No believable wrong answer could be made for {some(places, 10)}, so arms that suggest one "
            "leave those out. Write one in a column 'wrong_answer'."
        )


def _pair(one: Item, link: str, other: Item) -> str:
    file = one.source.rpartition(", ")[0]
    return f"{one.source or one.id} {link} {other.source.removeprefix(f'{file}, ') or other.id}"


def _details(item: Item) -> str:
    return repr((item.options, item.aliases, item.wrong_answers, item.subject, item.needs, item.extra))
