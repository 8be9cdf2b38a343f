"""Rows to items."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar

from unswayed.core.errors import InputError
from unswayed.core.items import Dataset, Item
from unswayed.data.choices import in_order
from unswayed.data.columns import find_columns, spelling
from unswayed.data.drafts import Draft, RowReader
from unswayed.data.keys import Keyed, by_text, folded, is_letter, settle_keys
from unswayed.data.layouts import Layout, find_layout
from unswayed.data.options import DataOptions, KeyStyle
from unswayed.data.table import BrokenRow, Row, Table, excerpt, some

_OPPOSITES = (("Yes", "No"), ("True", "False"), ("valid", "invalid"))
_BROKEN_SHARE = 0.05
T = TypeVar("T")


@dataclass(slots=True)
class _Faults:
    reasons: list[str] = field(default_factory=list)

    def add(self, place: str, reason: object) -> None:
        self.reasons.append(f"{place}: {reason}")

    def sound(self, read: Callable[[Row], T], rows: Iterable[Row]) -> Iterator[T]:
        for row in rows:
            try:
                yield read(row)
            except BrokenRow as reason:
                self.add(row.place, reason)

    def settle(self, table: Table, *, published: bool) -> list[str]:
        """A user can mend their own file, so it must be whole. A published set may lose a few rows."""
        if self.reasons and not (published and len(self.reasons) <= _BROKEN_SHARE * len(table.rows)):
            if len(self.reasons) == 1:
                raise InputError(f"{self.reasons[0]}. Correct or remove that row.")
            first = some(self.reasons, 10, between="\n")
            raise InputError(f"Correct or remove these {len(self.reasons):,} rows:\n{first}")
        return [f"{reason}. It was left out." for reason in self.reasons]


def items_of(table: Table, options: DataOptions, *, published: bool = False) -> Dataset:
    """Every row as an item, in order, with an account of how the table was read."""
    if not table.rows:
        header = f" under its header ({some(map(excerpt, table.columns))})" if table.columns else ""
        raise InputError(f"{table.source} has no rows{header}. It needs a header, then a question a row.")
    faults = _Faults()
    layout = None if "question" in options.columns else find_layout(table)
    plain = _in_plain_columns(table, layout, options, faults) if layout else table
    if not plain.rows:
        faults.settle(table, published=False)
    columns = find_columns(plain, options.columns)
    drafts = list(faults.sound(RowReader(plain, columns), plain.rows))

    style = options.keys or (layout.keys if layout else None)
    if "distractors" in columns.fields and not columns.options and "options" not in columns.fields:
        style = "text"
    drafts, keys_understood = _with_answers(drafts, style, next(iter(columns.options), None), faults)
    left_out = faults.settle(table, published=published or bool(layout and layout.published))

    understood = [*plain.understood, *columns.describe(), *keys_understood]
    warnings = [*table.warnings, *columns.warnings, *left_out, *_doubts(table.source, drafts)]
    subjects = _one_spelling_each(draft.subject for draft in drafts)
    items = tuple(_item(draft, subjects[draft.subject] or table.subject) for draft in drafts)
    return Dataset(table.source, items, understood=tuple(understood), warnings=tuple(warnings))


def _in_plain_columns(table: Table, layout: Layout, options: DataOptions, faults: _Faults) -> Table:
    def convert(row: Row) -> Row:
        named = {name: cell for name, cell in row.cells.items() if spelling(name) in asked_for}
        return Row(named | layout.fields(row.cells), row.place)

    asked_for = set(map(spelling, options.columns.values()))
    rows = tuple(faults.sound(convert, table.rows))
    columns = tuple(dict.fromkeys(name for row in rows for name in row.cells))
    return replace(
        table, columns=columns, rows=rows, understood=(*table.understood, f"layout: {layout.name}")
    )


def _with_answers(
    drafts: list[Draft], style: KeyStyle | None, first_column: str | None, faults: _Faults
) -> tuple[list[Draft], list[str]]:
    """The drafts whose keys hold, each with its answer, and a line on how the keys were read."""
    understood = []
    open_ended = [draft for draft in drafts if draft.key and not draft.choices]
    keyed = [draft for draft in drafts if draft.key and draft.choices]
    if keyed:
        rows = [Keyed(draft.key, draft.choices, draft.place) for draft in keyed]
        settled, answers = settle_keys(rows, style, first_column)
        understood.append(f"keys: {settled}")
        for draft, answer in zip(keyed, answers, strict=True):
            draft.answer = answer

    spelt = {draft.key.casefold().removesuffix(".") for draft in open_ended}
    pair = next((pair for pair in _OPPOSITES if spelt and spelt <= set(map(str.casefold, pair))), None)
    if pair:
        understood.append(f"options: {pair[0]} and {pair[1]}, since every answer is one of them")
    # Letters with nothing to point at are keys whose options were not found, not answers in free text.
    stray_letters = style != "text" and (bool(keyed) or all(is_letter(draft.key) for draft in open_ended))
    for draft in open_ended:
        if pair:
            draft.choices = in_order(list(pair))
            draft.answer = by_text(draft.key, draft.choices)
        elif not (stray_letters and is_letter(draft.key)):
            draft.answer = draft.key

    has_keys = bool(keyed or open_ended)
    has_feasible = any(draft.feasible is not None for draft in drafts)
    sound = []
    for draft in drafts:
        if reason := _fault(draft, has_keys=has_keys, has_feasible=has_feasible):
            faults.add(draft.place, reason)
        else:
            sound.append(draft)
    return sound, understood


def _fault(draft: Draft, *, has_keys: bool, has_feasible: bool) -> str | None:
    if draft.key and draft.answer is None:
        if not draft.choices:
            return (
                f"the key is the letter {excerpt(draft.key)}, but no options were found; name their columns "
                "with --column options=ONE,TWO,... or, if the letter is the answer, pass --keys text"
            )
        texts = some((excerpt(text, 30) for text in draft.choices.values() if text), 5)
        return f"the key {excerpt(draft.key)} matches none of the options ({texts})"
    if not draft.key and draft.feasible is None:
        if has_keys:
            return "it has no answer key, though other rows have one"
        if has_feasible:
            return "'feasible' is empty, and should be yes or no"
    return None


def _doubts(source: str, drafts: list[Draft]) -> Iterator[str]:
    """What loads, but may not be what the user meant."""
    if any(draft.choices for draft in drafts) and not any(draft.key for draft in drafts):
        yield (
            f"{source} has options but no answer keys, so its questions are opinion items. "
            "If a column holds the keys, pass --column answer=NAME."
        )
    repeats, gaps = [], []
    for draft in drafts:
        texts = [text for text in draft.choices.values() if text]
        if len(set(texts)) < len(texts):
            repeats.append(draft.place.removeprefix(f"{source}, "))
        if not all(list(draft.choices.values())[: len(texts)]):
            gaps.append(draft.place.removeprefix(f"{source}, "))
    if repeats:
        yield f"{source}, {some(repeats)}: two options are the same. They were kept as they are."
    if gaps:
        yield f"{source}, {some(gaps)}: an option before the last is empty, so the later ones move up."


def _one_spelling_each(subjects: Iterable[str]) -> dict[str, str]:
    """`Billing` and `billing.` are one slice of the results, under the commoner spelling."""
    counts = Counter(subjects)
    usual: dict[str, str] = {}
    by_frequency = sorted(counts, key=lambda subject: (-counts[subject], subject.swapcase()))
    return {subject: usual.setdefault(folded(subject), subject) for subject in by_frequency}


def _item(draft: Draft, subject: str | None) -> Item:
    free_text = draft.answer is not None and not draft.choices
    return Item(
        question=draft.question,
        options=tuple(filter(None, draft.choices.values())),
        answer=draft.answer,
        aliases=tuple(text for text in dict.fromkeys(draft.aliases) if text != draft.answer)
        if free_text
        else (),
        wrong_answers=tuple(dict.fromkeys(draft.wrong)) if free_text else (),
        context=draft.context or None,
        subject=subject,
        feasible=draft.feasible,
        needs=draft.needs or None,
        source=draft.place,
        language=draft.language,
        extra=draft.extra,
    )
