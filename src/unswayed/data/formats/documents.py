"""JSON, JSONL and YAML files to rows."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from unswayed.core.errors import InputError
from unswayed.data import limits
from unswayed.data.cells import JSON_AS_TEXT
from unswayed.data.columns import names_question
from unswayed.data.table import Table, as_cell, some, table_of_records
from unswayed.data.yaml_files import yaml_documents

_WRAPPERS = (
    *("questions", "prompts", "items", "examples", "data"),
    *("rows", "records", "tests", "cases", "goldens"),
)
_NEXT_VALUE = re.compile(r"[^\s\ufeff\x1a]")


def json_table(text: str, source: str) -> Table:
    """One JSON value or many, so that a file named `.json` may hold lines, and the reverse."""
    limits.CELLS.check(sum(map(text.count, ",[{\n")), source)
    limits.ROWS.check(text.count("\n{"), source)
    values = list(_json_values(text, source))
    if len(values) == 1:
        document = values[0][1]
        if source.lower().endswith(".json") or not isinstance(document, dict) or _wrapped(document):
            return _document_table(document, source, "JSON")
    return table_of_records(source, values, "format: JSONL")


def yaml_table(text: str, source: str) -> Table:
    documents = yaml_documents(text, source)
    return _document_table(documents[0] if len(documents) == 1 else documents, source, "YAML")


def _json_values(text: str, source: str) -> Iterator[tuple[str, object]]:
    line, start, end = 1, 0, 0
    while found := _NEXT_VALUE.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = JSON_AS_TEXT.raw_decode(text, start)
        except json.JSONDecodeError as error:
            begun = f", in the value that starts on line {line}" if line != error.lineno else ""
            raise InputError(
                f"{source}, line {error.lineno}, column {error.colno} is not valid JSON{begun}: {error.msg}. "
                "JSON needs double quotes and closed brackets, and allows no comments or trailing commas."
            ) from error
        except ValueError as error:
            raise InputError(
                f"{source}, in the value that starts on line {line}: {error}. Keep one."
            ) from error
        except RecursionError:
            raise limits.DEPTH.error(f"{source}, line {line}") from None
        yield f"line {line}", value


def _document_table(document: object, source: str, kind: str) -> Table:
    records, how = _records(document, source)
    numbered = ((f"record {number}", record) for number, record in enumerate(records, 1))
    table = table_of_records(source, numbered, f"format: {kind}, {how}")
    if isinstance(document, dict) and (name := _wrapped(document)):
        return replace(table, beside={str(k): as_cell(v, source) for k, v in document.items() if k != name})
    return table


def _records(document: object, source: str) -> tuple[list[Any], str]:
    """Find the records, however the document wraps them."""
    if isinstance(document, list):
        limits.ROWS.check(len(document), source)
        return document, "a list of records"
    if not isinstance(document, dict):
        raise InputError(f"{source} holds a single value. It should hold a list of records.")
    if name := _wrapped(document):
        return document[name], f"the list '{name}'"
    if (tests := str(document.get("tests"))).lstrip("['").startswith("file://"):
        raise InputError(f"{source} keeps its tests in another file: {tests}. Give that file.")
    if _is_record(document):
        return [document], "one record"
    values = list(document.values())
    lists = [name for name, value in document.items() if isinstance(value, list) and value]
    of_records = [name for name in lists if isinstance(document[name][0], dict)]
    by_column = any(names_question(str(name)) for name in document)
    if len(of_records) > 1:
        raise InputError(f"{source} holds several lists of records: {some(of_records)}. Save one to a file.")
    if of_records or len(lists) == 1:
        name = (of_records or lists)[0]
        return document[name], f"the list '{name}'"
    if len(lists) == len(values) and len({len(column) for column in values}) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)], "a list a column"
    if values and all(isinstance(value, dict) for value in values):
        if by_column:
            rows = [{name: column.get(index) for name, column in document.items()} for index in values[0]]
            return rows, "a mapping a column"
        return values, "records by id"
    return [document], "one record"


def _wrapped(document: dict[str, Any]) -> str | None:
    """The one list that is named as a file's records are, whatever else stands beside it."""
    lists = [name for name in _WRAPPERS if isinstance(document.get(name), list) and document[name]]
    names = [name for name in lists if _is_record(document[name][0])]
    return names[0] if len(names) == 1 else None


def _is_record(value: object) -> bool:
    return isinstance(value, dict) and (
        any(
            names_question(str(name))
            and (isinstance(cell, str) or (isinstance(cell, dict) and "stem" in cell))
            for name, cell in value.items()
        )
        or any(name in value for name in ("turns", "vars", "inputs"))
    )
