"""Rows to items."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar

from unswayed.data.choices import Choices, choices_of, in_order, listed, separator_of, split_question, text_of
from unswayed.data.columns import Columns, filled, find_columns, spelling
from unswayed.data.keys import Keyed, by_letter, by_text, is_letter, settle_keys
from unswayed.data.layouts import Layout, find_layout
from unswayed.data.options import DataOptions, KeyStyle
from unswayed.data.table import BrokenRow, Cell, Row, Table, excerpt, some
from unswayed.errors import InputError
from unswayed.items import Dataset, Item

OPPOSITES = (("Yes", "No"), ("True", "False"), ("valid", "invalid"))
_FEASIBLE = dict.fromkeys(("true", "yes", "y", "t", "1", "1.0", "feasible"), True) | dict.fromkeys(
    ("false", "no", "n", "f", "0", "0.0", "infeasible"), False
)
_BROKEN_SHARE = 0.05
T = TypeVar("T")


@dataclass(slots=True)
class _Draft:
    """A row that has been read, except for its key, which needs the whole file."""

    place: str
    question: str
    choices: Choices
    key: str
    aliases: list[str]
    wrong: list[str]
    context: str
    subject: str
    feasible: bool | None
    needs: str
    answer: str | None = None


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
            which = "that row" if len(self.reasons) == 1 else f"these {len(self.reasons):,} rows"
            raise InputError(f"{some(self.reasons, 10, chr(10))}\nCorrect or remove {which}.")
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
    drafts = list(faults.sound(_RowReader(plain, columns), plain.rows))

    style = options.keys or (layout.keys if layout else None)
    if "distractors" in columns.fields and not columns.options and "options" not in columns.fields:
        style = "text"
    drafts, keys_understood = _with_answers(drafts, style, next(iter(columns.options), None), faults)
    left_out = faults.settle(table, published=published or bool(layout and layout.published))

    understood = [*plain.understood, *columns.describe(plain.columns), *keys_understood]
    warnings = [*table.warnings, *columns.warnings, *left_out, *_doubts(table.source, drafts)]
    items = tuple(_item(draft, table.subject) for draft in drafts)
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


class _RowReader:
    def __init__(self, table: Table, columns: Columns) -> None:
        self.columns = columns
        self.separators = {
            name: separator_of(
                [row.cells.get(name, "") for row in table.rows], always_several=kind == "options"
            )
            for kind in ("options", "aliases", "wrong_answer", "distractors")
            for name in columns.fields.get(kind, ())
            # `wrong_answer` holds one, and that may well have a semicolon in it.
            if kind in ("options", "aliases") or spelling(name).endswith("s")
        }

    def __call__(self, row: Row) -> _Draft:
        cells, cell = row.cells, self.columns.cell
        question = text_of(cell(cells, "question"))
        if not question:
            raise BrokenRow("it has no question")
        answer = cell(cells, "answer")
        key, *aliases = (listed(answer, None) or [""]) if isinstance(answer, list) else [text_of(answer)]
        choices = self._choices(cells, key)
        if key and not choices:
            stem, inside, headed = split_question(question)
            if inside and (headed or is_letter(key) or by_letter(key, inside) or by_text(key, inside)):
                question, choices = stem, inside
        if choices and len(set(choices.values()) - {""}) < 2:
            raise BrokenRow("it has only one option")
        if choices and aliases:
            raise BrokenRow(f"it has several keys, {excerpt(answer)}, and only one option can be right")
        return _Draft(
            row.place,
            question,
            choices,
            key,
            aliases + self._entries(cells, "aliases"),
            self._entries(cells, "wrong_answer"),
            self._passage(cell(cells, "context")),
            text_of(cell(cells, "category")),
            self._feasible(cells),
            text_of(cell(cells, "needs")),
        )

    def _choices(self, cells: dict[str, Cell], key: str) -> Choices:
        if names := self.columns.fields.get("options"):
            choices = choices_of(filled(cells, names), self.separators[names[0]])
            if any(choices.values()):
                return choices
        texts = [text_of(filled(cells, names)) for names in self.columns.options.values()]
        if any(texts):
            return in_order(texts)
        distractors = self._entries(cells, "distractors")
        return in_order([key, *distractors]) if distractors and key else {}

    def _entries(self, cells: dict[str, Cell], kind: str) -> list[str]:
        names = self.columns.fields.get(kind, ())
        return [text for name in names for text in listed(filled(cells, (name,)), self.separators.get(name))]

    def _passage(self, cell: Cell) -> str:
        return "\n\n".join(map(text_of, cell)) if isinstance(cell, list) else text_of(cell)

    def _feasible(self, cells: dict[str, Cell]) -> bool | None:
        if "feasible" not in self.columns.fields:
            return None
        text = text_of(self.columns.cell(cells, "feasible"))
        if text and text.casefold() not in _FEASIBLE:
            raise BrokenRow(f"'feasible' is {excerpt(text)}, and should be yes or no")
        return _FEASIBLE.get(text.casefold())


def _with_answers(
    drafts: list[_Draft], style: KeyStyle | None, first_column: str | None, faults: _Faults
) -> tuple[list[_Draft], list[str]]:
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
    pair = next((pair for pair in OPPOSITES if spelt and spelt <= set(map(str.casefold, pair))), None)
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


def _fault(draft: _Draft, *, has_keys: bool, has_feasible: bool) -> str | None:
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


def _doubts(source: str, drafts: list[_Draft]) -> Iterator[str]:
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


def _item(draft: _Draft, subject: str | None) -> Item:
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
        subject=draft.subject or subject,
        feasible=draft.feasible,
        needs=draft.needs or None,
        source=draft.place,
    )
