"""The file that a person reviews, and that `--data` then reads."""

import codecs
import csv
import json
from collections.abc import Sequence
from pathlib import Path

from unswayed.core.errors import InputError
from unswayed.core.files import check_writable, writing
from unswayed.generate.pairs import Row, starts_like_formula
from unswayed.generate.policy import Case


def check_destination(path: Path) -> None:
    """Refuse a path that `write_rows` could not use. Call it before paying for any call."""
    if path.suffix.lower() not in (".csv", ".jsonl"):
        raise InputError(f"Cannot write {path}: give a name that ends in .csv or .jsonl.")
    check_writable(path, "requests")


def write_rows(rows: Sequence[Row | Case], path: Path) -> None:
    """Write the rows as CSV or JSONL, by the path's ending."""
    check_destination(path)
    with writing(path, "requests") as file:
        if path.suffix.lower() == ".jsonl":
            file.writelines(f"{json.dumps(row._asdict(), ensure_ascii=False)}\n".encode() for row in rows)
            return
        # Without the byte order mark, Excel reads the file in the machine's own encoding. Cells are quoted, so that
        # a spreadsheet that splits at semicolons cannot start a cell inside a prompt.
        writer = csv.writer(codecs.getwriter("utf-8-sig")(file), quoting=csv.QUOTE_ALL)
        writer.writerow(rows[0]._fields)
        writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return f"'{text}" if starts_like_formula(text) else text
