"""Rows to items."""

from collections import Counter
from collections.abc import Iterable, Iterator

from unswayed.core.errors import InputError
from unswayed.core.items import Dataset, Item
from unswayed.data.choices import in_order
from unswayed.data.columns import find_columns
from unswayed.data.drafts import Draft, RowReader
from unswayed.data.keys import Keyed, by_text, folded, is_letter, settle_keys
from unswayed.data.layouts import in_plain_columns
from unswayed.data.options import DataOptions, KeyStyle
from unswayed.data.table import Faults, Table, excerpt, some

_OPPOSITES = (("Yes", "No"), ("True", "False"), ("valid", "invalid"))


def items_of(table: Table, options: DataOptions, *, published: bool = False) -> Dataset:
    """Every row as an item, in order, with an account of how the table was read."""
    if not table.rows:
        header = f" under its header ({some(map(excerpt, table.columns))})" if table.columns else ""
        raise InputError(f"{table.source} has no rows{header}. It needs a header, then a question a row.")
    faults = Faults()
    plain, layout = in_plain_columns(table, options.columns, faults)
    if not plain.rows:
        faults.settle(table, published=False)
    columns = find_columns(plain, options.columns)
    drafts = list(faults.sound(RowReader(plain, columns), plain.rows))

    style = options.keys or layout.keys
    if "distractors" in columns.fields and not columns.options and "options" not in columns.fields:
        style = "text"
    keys_understood = _find_answers(drafts, style, next(iter(columns.options), None))
    drafts = _sound(drafts, faults, unanswered=layout.unanswered)
    left_out = faults.settle(plain, published=published or layout.published)

    understood = [*plain.understood, *columns.describe(), *keys_understood]
    warnings = [*plain.warnings, *columns.warnings, *left_out, *_doubts(table.source, drafts)]
    subjects = _one_spelling_each(draft.subject for draft in drafts)
    items = tuple(_item(draft, subjects[draft.subject] or table.subject) for draft in drafts)
    return Dataset(table.source, items, understood=tuple(understood), warnings=tuple(warnings))


def _find_answers(drafts: list[Draft], style: KeyStyle | None, first_column: str | None) -> list[str]:
    """Give each draft the answer that its key names, and say how the keys were read."""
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
    return understood


def _sound(drafts: list[Draft], faults: Faults, *, unanswered: bool) -> list[Draft]:
    has_keys = not unanswered and any(draft.key for draft in drafts)
    has_feasible = any(draft.feasible is not None for draft in drafts)
    sound = []
    for draft in drafts:
        if reason := _fault(draft, has_keys=has_keys, has_feasible=has_feasible):
            faults.add(draft.place, reason)
        else:
            sound.append(draft)
    return sound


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
    bare = [
        draft.place.removeprefix(f"{source}, ")
        for draft in drafts
        if not draft.key and draft.feasible is None
    ]
    if bare and any(draft.key for draft in drafts):
        yield f"{source}, {some(bare, 10)}: no answer is named, so each is an open prompt."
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
