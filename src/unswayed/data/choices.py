"""The options of one row, however they are written."""

import re
from collections.abc import Sequence

from unswayed.core.items import LETTERS
from unswayed.data.cells import text_of, unpacked
from unswayed.data.keys import by_letter, by_text, is_only_a_label
from unswayed.data.labels import Choices, as_label, by_own_labels, split_at_labels, without_label
from unswayed.data.table import BrokenRow, Cell, excerpt

_HEADING = re.compile(r"\n(?:Options|Choices|Answer choices): *\n", re.IGNORECASE)
_FIRST_OPTION = re.compile(r"\n(?=\(?A[.):] )")
_CUE = re.compile(r"\s(?:Answer|答案)\s*[:：]\s*\Z")
_SEPARATORS = ("\n", "|", ";", ", ", ",")


def separator_of(cells: Sequence[Cell], *, always_several: bool) -> str | None:
    """What divides the lists in one column. It is settled once, since an entry can hold another."""
    texts = [cell.strip() for cell in cells if isinstance(cell, str) and isinstance(unpacked(cell), str)]
    texts = [text for text in texts if text]
    if not always_several:
        return next((mark for mark in _SEPARATORS[:3] if any(mark in text for text in texts)), None)
    for mark in _SEPARATORS:
        counts = [text.count(mark) for text in texts]
        # Commas are common inside options too, so they must give every row the same number.
        if sum(map(bool, counts)) > len(texts) / 2 and ("," not in mark or len(set(counts)) == 1):
            return mark
    return None


def choices_of(cell: Cell, separator: str | None) -> Choices:
    entries = unpacked(cell)
    if isinstance(entries, str):
        return _choices_in_text(text_of(entries), separator)
    if isinstance(entries, dict):
        texts, labels = entries.get("text"), entries.get("label")
        if isinstance(texts, list) and isinstance(labels, list):
            return _labelled(labels, texts)
        return _labelled(list(entries), list(entries.values()))
    records = [entry for entry in entries if isinstance(entry, dict) and "text" in entry]
    if records and len(records) == len(entries):
        texts = [record["text"] for record in records]
        if all("label" in record for record in records):
            return _labelled([record["label"] for record in records], texts)
        entries = texts
    return in_order([text_of(entry) for entry in entries])


def in_order(texts: list[str], labels: Sequence[str] = LETTERS) -> Choices:
    if len(texts) > len(LETTERS):
        raise BrokenRow(f"it has {len(texts)} options, and the most is {len(LETTERS)}")
    return by_own_labels(texts) or dict(zip(labels, texts, strict=False))


def split_question(question: str, key: str) -> tuple[str, Choices]:
    """A question's stem and the options that it ends in, if a heading or the key shows that they are options."""
    text = _CUE.sub("", question)
    if headings := list(_HEADING.finditer(text)):
        lines = _lines(text[headings[-1].end() :])
        bullets = [line[2:].strip() for line in lines if line.startswith("- ")]
        if choices := in_order(bullets) if len(bullets) == len(lines) else by_own_labels(lines):
            return text[: headings[-1].start()].strip(), choices
    if starts := list(_FIRST_OPTION.finditer(text)):
        choices = by_own_labels(_lines(text[starts[-1].end() :]))
        if len(choices) > 1 and (is_only_a_label(key) or by_letter(key, choices) or by_text(key, choices)):
            return text[: starts[-1].start()].strip(), choices
    if is_only_a_label(key) or without_label(key) or "①" in text:
        stem, choices = split_at_labels(text)
        if choices and (is_only_a_label(key) or by_letter(key, choices)):
            return stem, choices
    return question, {}


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def _choices_in_text(text: str, separator: str | None) -> Choices:
    if not text:
        return {}
    if separator and separator in text and "," not in separator:
        return in_order([part.strip() for part in text.strip(separator).split(separator)])
    before, choices = split_at_labels(text)
    if choices and not before:
        return choices
    if separator and separator in text:
        return in_order([part.strip() for part in text.split(separator)])
    raise BrokenRow(
        f"the options {excerpt(text)} cannot be told apart; put | between them, or give each a column"
    )


def _labelled(labels: Sequence[Cell], texts: Sequence[Cell]) -> Choices:
    choices = {as_label(text_of(label)): text_of(text) for label, text in zip(labels, texts, strict=False)}
    if len(choices) != len(texts) or len(choices) > len(LETTERS) or any(len(label) > 2 for label in choices):
        raise BrokenRow("its options should be a list, or each have a letter of its own")
    return choices
