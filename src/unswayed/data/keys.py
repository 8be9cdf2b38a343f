"""How a file's keys name the right option. It is settled once for the file, never row by row."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from unswayed.core.errors import InputError
from unswayed.core.items import LETTERS
from unswayed.data.labels import Choices, as_label, is_label, without_label
from unswayed.data.options import KeyStyle
from unswayed.data.table import excerpt

_LABEL = re.compile(r"(?:(?:option|choice|answer)[ _:]*)?[(\[]?([a-z]|\d{1,2})[)\].:]*", re.IGNORECASE)
_POSITION = re.compile(r"(?:(?:option|choice|answer)[ _:]*)?\(?(\d{1,2})(?:[.,]0{0,2})?\)?", re.IGNORECASE)
_NUMBERED = ("0-based", "1-based")
_NEARLY_ALL = 0.8


@dataclass(frozen=True, slots=True)
class Keyed:
    key: str
    choices: Choices
    place: str


def is_letter(key: str) -> bool:
    found = _LABEL.fullmatch(key)
    return found is not None and found[1].isalpha()


def is_only_a_label(key: str) -> bool:
    """In any script. A digit is no proof, since it may be the answer itself."""
    return is_letter(unicodedata.normalize("NFKC", key)) or (is_label(key) and not key.isascii())


def by_letter(key: str, choices: Choices) -> str | None:
    """By the row's own label, which in some sets is a digit: `b`, `(B)`, `Option B`, `B. Paris`."""
    if key in choices:
        return choices[key] or None
    if is_label(key):
        return choices.get(as_label(key)) or None
    if found := _LABEL.fullmatch(unicodedata.normalize("NFKC", key)):
        return choices.get(found[1].upper()) or None
    if (parts := without_label(key)) and folded(choices.get(parts[0], "")) == folded(parts[1]):
        return choices[parts[0]]
    return None


def by_text(key: str, choices: Choices) -> str | None:
    if key in choices.values():
        return key
    wanted = folded(key)
    matches = {text for text in choices.values() if text and folded(text) == wanted}
    return matches.pop() if len(matches) == 1 else None


def _by_position(first: int) -> Callable[[str, Choices], str | None]:
    def read(key: str, choices: Choices) -> str | None:
        found = _POSITION.fullmatch(key)
        if not found or not 0 <= int(found[1]) - first < len(choices):
            return None
        return list(choices.values())[int(found[1]) - first] or None

    return read


def folded(text: str) -> str:
    plain = text if text.isascii() else unicodedata.normalize("NFKC", text).replace("’", "'")
    return " ".join(plain.casefold().split()).removesuffix(".")


_READERS = {"letter": by_letter, "text": by_text, "0-based": _by_position(0), "1-based": _by_position(1)}


def settle_keys(
    rows: Sequence[Keyed], style: KeyStyle | None, first_column: str | None = None
) -> tuple[str, list[str | None]]:
    """The style that fits most rows, and each row's answer by it (None where the key matches nothing).

    `first_column` is the label of the first option's column: under `Option 1`, a key of 1 means that one.
    """
    if all(is_letter(row.key) for row in rows):  # they count from A, whatever script the labels are in
        rows = [_in_latin(row) for row in rows]
    readings = {
        name: [read(row.key, row.choices) for row in rows]
        for name, read in _READERS.items()
        if style in (name, None)
    }
    if style:
        return style, readings[style]
    readings["letter or text"] = [
        (letter or text) if letter == text or not (letter and text) else None
        for letter, text in zip(readings["letter"], readings["text"], strict=True)
    ]
    fits = {name: len(answers) - answers.count(None) for name, answers in readings.items()}
    best = [name for name in fits if fits[name] == max(fits.values())]
    if set(_NUMBERED) <= set(best) and (first_column in ("0", "1") or "letter" in best):
        # The options carry numbers of their own, so there is no doubt about where the count starts.
        best = [name for name in best if name not in _NUMBERED or name == f"{first_column}-based"]
    if best[0] in _NUMBERED and fits["text"] >= _NEARLY_ALL * len(rows):
        best.append("text")  # or one mistyped answer would turn all the others into positions
    for rival in best[1:]:
        _refuse_if_they_differ(rows, best[0], rival, readings)
    return best[0], readings[best[0]]


def _in_latin(row: Keyed) -> Keyed:
    if any(label in LETTERS for label in row.choices):
        return row
    return Keyed(row.key, dict(zip(LETTERS, row.choices.values(), strict=False)), row.place)


def _refuse_if_they_differ(
    rows: Sequence[Keyed], one: str, other: str, readings: dict[str, list[str | None]]
) -> None:
    for row, first, second in zip(rows, readings[one], readings[other], strict=True):
        if first and second and first != second:
            raise InputError(
                f"{row.place}: the key {excerpt(row.key)} is ambiguous. It means {excerpt(first)} if keys "
                f"are {one}, and {excerpt(second)} if they are {other}, and the other rows do not settle "
                f"it. Pass --keys {one} or --keys {other.split()[-1]}."
            )
