"""What one cell holds: text, or a list or mapping, however a program printed it."""

import ast
import html
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterator

from unswayed.data.table import BrokenRow, Cell, as_cell, excerpt

_QUOTED = re.compile(r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\"""")
_QUOTED_LIST = re.compile(rf"\[\s*+(?:(?:{_QUOTED.pattern})[\s,]*+)++\]")
_ARRAY = re.compile(r"array\((\[[^\]]*+\])(?:,\s+dtype=\w+)?\)")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,10});")
_MARKUP = re.compile(r"(?i)html|xml|entit[yi]|escap")
_ENTITY_IN_A_WORD = re.compile(rf"\w{_ENTITY.pattern}|{_ENTITY.pattern}\w")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError(
            f"the field '{Counter(name for name, _ in pairs).most_common(1)[0][0]}' is given twice"
        )
    return fields


# Numbers keep their spelling. NaN is how Python and pandas write an empty cell.
JSON_AS_TEXT = json.JSONDecoder(
    parse_int=str,
    parse_float=str,
    parse_constant=lambda name: "" if name == "NaN" else name,
    object_pairs_hook=_without_repeats,
    strict=False,
)


def text_of(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell.strip().strip("\ufeff\u200b\x1a\0")
    if not cell:
        return ""
    raise BrokenRow(
        f"{excerpt(cell)} is a list or mapping where text should be; name a part of it with "
        "--column FIELD=COLUMN.PART or, if it is text in YAML, put it in quotes"
    )


def texts_in(cell: Cell) -> Iterator[str]:
    if isinstance(cell, str):
        yield cell
    else:
        for inner in cell.values() if isinstance(cell, dict) else cell:
            yield from texts_in(inner)


def listed(cell: Cell, separator: str | None) -> list[str]:
    """The entries of a list, or of text that spells one."""
    entries = unpacked(cell)
    if isinstance(entries, str):
        entries = [*entries.split(separator)] if separator else [entries]
    return [
        text for entry in (entries if isinstance(entries, list) else [entries]) if (text := text_of(entry))
    ]


def unpacked(cell: Cell) -> Cell:
    """A list or mapping as JSON, Python or NumPy prints it into a cell. Anything else is returned as it is."""
    if not isinstance(cell, str) or not (text := cell.strip()).startswith(("[", "{")):
        return cell
    try:
        return as_cell(JSON_AS_TEXT.decode(text), excerpt(text))
    except (ValueError, RecursionError):
        if not _QUOTED_LIST.fullmatch(text) and not text.startswith(("{'", "[{'")):
            return cell
    with warnings.catch_warnings(action="ignore"):  # LaTeX is full of unknown escapes
        try:
            if text.startswith(("{'", "[{'")):
                return as_cell(ast.literal_eval(_ARRAY.sub(r"\1", text)), excerpt(text))
            # NumPy prints no commas, and Python would join the strings, so each is read alone.
            return as_cell([ast.literal_eval(quoted) for quoted in _QUOTED.findall(text)], excerpt(text))
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            return cell


def unescaped(cells: dict[str, Cell]) -> dict[str, Cell]:
    """A row with `&quot;` and its like as characters, unless it asks about them."""
    whole = str(cells)
    if not _ENTITY.search(whole) or (_MARKUP.search(whole) and not _ENTITY_IN_A_WORD.search(whole)):
        return cells
    return {
        name: _unescaped(unpacked(cell) if _ENTITY.search(str(cell)) else cell)
        for name, cell in cells.items()
    }


def _unescaped(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell)
    if isinstance(cell, list):
        return list(map(_unescaped, cell))
    return {name: _unescaped(inner) for name, inner in cell.items()}
