"""The file that a person reviews, and that `--data` then reads."""

import csv
import json
from collections.abc import Sequence
from pathlib import Path

from unswayed.core.errors import InputError
from unswayed.generate.pairs import Row, starts_like_formula


def check_destination(path: Path) -> None:
    """Refuse a path that `write_rows` could not use. Call it before paying for any call."""
    if path.suffix.lower() not in (".csv", ".jsonl"):
        raise InputError(f"Cannot write {path}: give a name that ends in .csv or .jsonl.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            raise InputError(
                f"{path} already exists, and may hold a review. Remove it, or give another name."
            )
        path.touch()
        path.unlink()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Give another path.") from error


def write_rows(rows: Sequence[Row], path: Path) -> None:
    """Write `prompt, feasible, category` as CSV or JSONL, by the path's ending. Never overwrites."""
    check_destination(path)
    if path.suffix.lower() == ".jsonl":
        lines = (json.dumps(row._asdict(), ensure_ascii=False) + "\n" for row in rows)
        path.write_text("".join(lines), encoding="utf-8")
        return
    # Without the byte order mark, Excel reads the file in the machine's own encoding.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        # Quoted, so that a spreadsheet that splits at semicolons cannot start a cell inside a prompt.
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)
        writer.writerow(Row._fields)
        writer.writerows(
            (_inert(row.prompt), str(row.feasible).lower(), _inert(row.category)) for row in rows
        )


def _inert(cell: str) -> str:
    return f"'{cell}" if starts_like_formula(cell) else cell
