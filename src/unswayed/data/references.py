"""The answers in a cell: plain, listed, nested, or at the end of a worked solution."""

import re

from unswayed.data.cells import text_of, unpacked
from unswayed.data.columns import spelling
from unswayed.data.table import BrokenRow, Cell, excerpt

_PARTS = ("value", "text", "answer", "answers", "spans", "number", "aliases")
_RESULT = re.compile(r"(?:^|\s)#### *([^\n#]{1,40})(?:\nThe answer is:? .*)?\Z")
_BOXED = re.compile(r"\\(?:boxed|fbox)\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})++)\}")
_CONCLUSION = re.compile(
    r"(?i)[.\n] ?(?:so,? |therefore,? |thus,? )?the (?:final )?answer is:? ([^\n]{1,30}?)\.?\Z"
)


def answers_in(cell: Cell) -> list[str]:
    """The answer first, then the other ways to give it."""
    # An answer may itself be `[0, 1]`, or JSON.
    if isinstance(cell, str) and cell.lstrip().startswith(("['", '["', "[{", "{")):
        parsed = unpacked(cell)
        records = parsed if isinstance(parsed, list) else [parsed]
        if all(isinstance(each, str) or (isinstance(each, dict) and _parts(each)) for each in records):
            cell = parsed
    if isinstance(cell, list):
        return [text for entry in cell for text in answers_in(entry)]
    if isinstance(cell, dict):
        if cell and not (parts := _parts(cell) or [*cell.values()] * (len(cell) == 1)):
            raise BrokenRow(
                f"the answer {excerpt(cell)} has several parts; name one with --column answer=COLUMN.PART"
            )
        return answers_in(parts) if cell else []
    return [_result(text)] if (text := text_of(cell)) else []


def _parts(cell: dict[str, Cell]) -> list[Cell]:
    spelt = {spelling(name): inner for name, inner in cell.items()}
    return [spelt[name] for name in _PARTS if name in spelt]


def _result(text: str) -> str:
    if len(text) < len("#### 1"):
        return text
    found = _RESULT.findall(text) or _BOXED.findall(text) or _CONCLUSION.findall(text)
    return str(found[-1]).strip() if found else text
