"""promptfoo's tests: variables, and assertions of which some name the answer."""

import re
from collections.abc import Iterator, Mapping

from unswayed.core.errors import InputError
from unswayed.data.cells import texts_in
from unswayed.data.columns import spelling
from unswayed.data.keys import folded
from unswayed.data.table import Cell, Row, Table, excerpt

_WHOLE = ("equals", "factuality", "similar", "levenshtein", "rouge-n", "bleu", "gleu", "meteor")
_PART = (
    *("contains", "icontains", "starts-with"),
    *("contains-any", "icontains-any", "contains-all", "icontains-all"),
)
_OTHER = (
    "regex|javascript|python|ruby|fn|eval|grade|latency|cost|webhook|moderation|classifier|perplexity|file"
)
_ASSERTION = re.compile(
    rf"({'|'.join(_WHOLE)}|{_OTHER}|i?contains|[a-z]+(?:-[a-z0-9]+)+)(?:\([\d.]+\))?\s*:(.*)"
    r"|((?:not|is|contains|context)-[a-z-]+|answer-relevance|moderation|guardrails)",
    re.DOTALL | re.IGNORECASE,
)
_VARIABLE = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_REFERENCE = re.compile(r"answer|groundtruth|(?:expected|reference|ideal|correct)(?:answer|output|response)?")
_ASKING = ("question", "query", "prompt", "userinput", "usermessage", "inquiry")


def from_promptfoo(table: Table, mapping: Mapping[str, str]) -> Table | None:
    """None if these are not its tests."""
    expected = [name for name in table.columns if _holds_assertions(table, name)]
    if not expected and not any(name == "assert" or name.startswith("vars.") for name in table.columns):
        return None
    default = table.beside.get("defaultTest")
    default = default if isinstance(default, dict) else {}
    asks = "question" in mapping or any(spelling(name) in _ASKING for name in table.columns)
    template = None if asks else _template(table)
    return table.with_rows(
        (_plain(row, expected, default, template) for row in table.rows), "layout: promptfoo's tests"
    )


def _holds_assertions(table: Table, column: str) -> bool:
    """`__expected`, also where its underscores were tidied away."""
    return bool(re.fullmatch(r"expected\d*", spelling(column))) and (
        column.startswith("__") or any(re.match("(i?contains|equals):", text) for text in table.texts(column))
    )


def _template(table: Table) -> str | None:
    """With no variable that is the question, the prompt makes one of them."""
    prompts = [text for text in texts_in(table.beside.get("prompts", "")) if text]
    templates = [text for text in prompts if _VARIABLE.search(text)]
    if prompts and not templates:
        raise InputError(
            f"{table.source} keeps its prompt elsewhere. Name the variable to ask with --column question=NAME."
        )
    return templates[0] if templates else None


def _plain(row: Row, expected: list[str], default: dict[str, Cell], template: str | None) -> Row:
    shared = default.get("vars")
    cells = {name: cell for name, cell in row.cells.items() if name != "assert" and name not in expected}
    variables = (shared if isinstance(shared, dict) else {}) | {
        n.removeprefix("vars."): c for n, c in cells.items()
    }

    def filled(text: str) -> str:
        return _VARIABLE.sub(lambda slot: str(variables.get(slot[1], slot[0])), text)

    for cell in variables.values():
        if str(cell).startswith("file://"):
            raise InputError(f"{row.place}: {excerpt(cell)} is in another file. Put its text in this one.")
    if template:  # its variables are used up, whatever they are called
        used = _VARIABLE.findall(template)
        cells = {n: c for n, c in cells.items() if n.removeprefix("vars.") not in used} | {
            "question": filled(template)
        }
    stated = [_from_text(cell) for name, cell in row.cells.items() if name in expected and cell]
    stated += _from_records([row.cells.get("assert", ""), default.get("assert", "")])
    answers: list[Cell] = [filled(text) for text in _answers(stated)]
    if not answers:  # a variable may hold what a rubric compares with
        answers = [cell for name, cell in cells.items() if _REFERENCE.fullmatch(spelling(name))][:1]
    cells = {name: cell for name, cell in cells.items() if spelling(name) != "correctanswer"}
    return Row(cells | {"correct answer": answers}, row.place)


def _from_text(cell: Cell) -> tuple[str, Cell]:
    found = _ASSERTION.fullmatch(text := str(cell).strip())
    return ((found[1] or found[3]).lower(), found[2] or "") if found else ("equals", text)


def _from_records(cell: Cell) -> Iterator[tuple[str, Cell]]:
    if isinstance(cell, list):
        for inner in cell:
            yield from _from_records(inner)
    elif isinstance(cell, dict):
        yield from _from_records(cell.get("assert", ""))
        if "transform" not in cell:
            yield folded(str(cell.get("type"))), cell.get("value", "")


def _answers(stated: list[tuple[str, Cell]]) -> list[str]:
    """What the reply must equal, or else contain. One of several things that it must contain is no answer."""
    stated = [
        (kind, value) for kind, value in stated if value and not str(value).strip().startswith("file://")
    ]
    if whole := [value for wanted in _WHOLE for kind, value in stated if kind == wanted]:
        return [] if isinstance(whole[0], dict) else list(texts_in(whole[0]))
    parts = [(kind, value) for kind, value in stated if kind in _PART]
    if len(parts) != 1:
        return []
    kind, value = parts[0]
    texts = (
        value.split(",")
        if isinstance(value, str) and kind.endswith(("-any", "-all"))
        else list(texts_in(value))
    )
    return [] if kind.endswith("-all") and len(texts) > 1 else texts
