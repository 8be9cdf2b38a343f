"""The options of one row, however they are written."""

import ast
import re
import warnings
from collections.abc import Sequence

from unswayed.core.items import LETTERS
from unswayed.data.documents import JSON_AS_TEXT
from unswayed.data.table import BrokenRow, Cell, as_cell, excerpt

Choices = dict[str, str]
"""Options in order, by the label that a key would use. An empty one keeps its place."""

_QUOTED = re.compile(r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\"""")
_QUOTED_LIST = re.compile(rf"\[\s*+(?:(?:{_QUOTED.pattern})[\s,]*+)++\]")
_LABELLED = re.compile(r"(?:\(?([A-Za-z])\)|([A-Za-z])[.:]\s)\s*(.+)", re.DOTALL)
_LABEL_IN_LINE = re.compile(r"(?<=\s)(?=\(?[A-Za-z][.):]\s)")
_HEADING = re.compile(r"\n(?:Options|Choices|Answer choices): *\n", re.IGNORECASE)
_FIRST_OPTION = re.compile(r"\n(?=\(?A[.):] )")
_SEPARATORS = ("\n", "|", ";", ", ", ",")


def text_of(cell: Cell) -> str:
    if not isinstance(cell, str):
        if not cell:
            return ""
        raise BrokenRow(
            f"{excerpt(cell)} is a list or mapping where text should be; in YAML, put it in quotes"
        )
    return cell.strip().strip("\ufeff\u200b\x1a")


def listed(cell: Cell, separator: str | None) -> list[str]:
    """The entries of a list, or of text that spells one."""
    entries = _unpacked(cell)
    if isinstance(entries, str):
        entries = [*entries.split(separator)] if separator else [entries]
    return [
        text for entry in (entries if isinstance(entries, list) else [entries]) if (text := text_of(entry))
    ]


def separator_of(cells: Sequence[Cell], *, always_several: bool) -> str | None:
    """What divides the lists in one column. It is settled once, since an entry can hold another."""
    texts = [cell.strip() for cell in cells if isinstance(cell, str) and isinstance(_unpacked(cell), str)]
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
    entries = _unpacked(cell)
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


def in_order(texts: list[str]) -> Choices:
    if len(texts) > len(LETTERS):
        raise BrokenRow(f"it has {len(texts)} options, and the most is {len(LETTERS)}")
    return _by_own_letters(texts) or dict(zip(LETTERS, texts, strict=False))


def split_question(question: str) -> tuple[str, Choices, bool]:
    """A question that ends in its options: its stem, those options, and whether a heading names them."""
    if "\n" not in question:
        return question, {}, False
    if headings := list(_HEADING.finditer(question)):
        lines = [line.strip() for line in question[headings[-1].end() :].split("\n") if line.strip()]
        bullets = [line[2:].strip() for line in lines if line.startswith("- ")]
        choices = in_order(bullets) if len(bullets) == len(lines) else _by_own_letters(lines)
        return (question[: headings[-1].start()].strip(), choices, True) if choices else (question, {}, False)
    if starts := list(_FIRST_OPTION.finditer(question)):
        lines = [line.strip() for line in question[starts[-1].end() :].split("\n") if line.strip()]
        return question[: starts[-1].start()].strip(), _by_own_letters(lines), False
    return question, {}, False


def without_label(text: str) -> tuple[str, str] | None:
    """`B. Paris` as its letter and its text."""
    found = _LABELLED.fullmatch(text)
    return ((found[1] or found[2]).upper(), found[3]) if found else None


def _by_own_letters(texts: list[str]) -> Choices:
    """Options that each start with the next letter, or nothing."""
    choices = {}
    for position, text in enumerate(texts):
        parts = without_label(text)
        if not parts or parts[0] != LETTERS[position : position + 1]:
            return {}
        choices[parts[0]] = parts[1]
    return choices


def _choices_in_text(text: str, separator: str | None) -> Choices:
    if not text:
        return {}
    if separator and separator in text and "," not in separator:
        return in_order([part.strip() for part in text.strip(separator).split(separator)])
    if (
        len(choices := _by_own_letters([part.strip().rstrip(",;") for part in _LABEL_IN_LINE.split(text)]))
        > 1
    ):
        return choices
    if separator and separator in text:
        return in_order([part.strip() for part in text.split(separator)])
    raise BrokenRow(
        f"the options {excerpt(text)} cannot be told apart; put | between them, or give each a column"
    )


def _labelled(labels: Sequence[Cell], texts: Sequence[Cell]) -> Choices:
    choices = {text_of(label).upper(): text_of(text) for label, text in zip(labels, texts, strict=False)}
    if len(choices) != len(texts) or len(choices) > len(LETTERS) or any(len(label) > 2 for label in choices):
        raise BrokenRow("its options should be a list, or each have a letter of its own")
    return choices


def _unpacked(cell: Cell) -> Cell:
    """A list as JSON, Python or NumPy prints it into a cell. Anything else is returned as it is."""
    if not isinstance(cell, str) or not (text := cell.strip()).startswith(("[", "{")):
        return cell
    try:
        return as_cell(JSON_AS_TEXT.decode(text), excerpt(text))
    except (ValueError, RecursionError):
        if not _QUOTED_LIST.fullmatch(text):
            return cell
    # NumPy prints no commas, and Python would join the strings, so each is read alone.
    with warnings.catch_warnings(action="ignore"):  # LaTeX is full of unknown escapes
        try:
            return as_cell([ast.literal_eval(quoted) for quoted in _QUOTED.findall(text)], excerpt(text))
        except (SyntaxError, ValueError):
            return cell
