"""An audit's folder: its figures, the flagged rows, and a copy of the set without them."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from unswayed.audit.pairs import Pair
from unswayed.audit.verdicts import Checked
from unswayed.core.errors import InputError
from unswayed.core.files import check_writable, writing
from unswayed.core.items import digest
from unswayed.data import Row, Table
from unswayed.data.text import read_decoded
from unswayed.report.spreadsheets import write_spreadsheet
from unswayed.results.folder import SUMMARY

AUDIT, FLAGGED, CLEANED = "audit.json", "flagged.csv", "cleaned.jsonl"

_HEADER = ("row", "flag", "checked_by", "why", "prompt", "chosen", "rejected")
_VALUE = re.compile(r"[^\s\ufeff]")


def audit_folder(source: str, name: str, out: Path | None) -> Path:
    """The same source gets the same folder, so that the same command resumes. Nothing is made here."""
    path = Path(source)
    place = str(path.resolve()) if path.is_file() else source
    slug = re.sub(r"[^\w.]+", "-", name)[-40:]
    folder = out or Path("audits", f"{slug}-{digest(place)[:6]}")
    there = [folder / file for file in (AUDIT, FLAGGED, CLEANED, SUMMARY) if (folder / file).exists()]
    if path.is_file() and any(path.samefile(file) for file in there):
        raise InputError(f"An audit in {folder} would write over {source} itself. Choose another --out.")
    if folder / SUMMARY in there:
        raise InputError(f"{folder} holds {SUMMARY}, which no audit wrote. Choose another --out.")
    for file in (AUDIT, FLAGGED, CLEANED):
        check_writable(folder / file, Path(file).stem)
    return folder


def write_flagged(flagged: Iterable[tuple[Row, Pair, Checked]], folder: Path) -> list[str]:
    """Returns notes on whatever does not fit a spreadsheet."""

    def lines() -> Iterator[Sequence[str | None]]:
        yield _HEADER
        for row, pair, checked in flagged:
            turns = "\n".join(f"{turn.role}: {turn.content}" for turn in pair.prompt)
            prompt = turns if len(pair.prompt) > 1 else pair.question
            chosen = checked.chosen
            yield row.place, checked.flag, chosen.by, chosen.why, prompt, pair.chosen, pair.rejected

    return write_spreadsheet(lines(), folder / FLAGGED, "flagged")


def write_cleaned(table: Table, kept: Sequence[Row], encoding: str | None, folder: Path) -> None:
    with writing(folder / CLEANED, "cleaned") as file:
        for record in _records(table, kept, encoding):
            file.write(json.dumps(record, ensure_ascii=False, default=str).encode() + b"\n")


def _records(table: Table, rows: Sequence[Row], encoding: str | None) -> Iterable[object]:
    """A row's cells are all text. Where the file has types, a trainer needs its scores back as numbers."""
    numbers = (int(row.place.rpartition(" ")[2]) - 1 for row in rows)
    if "format: Parquet" in table.understood:
        import pyarrow.parquet

        records = pyarrow.parquet.read_table(table.source).to_pylist(maps_as_pydicts="lossy")
        return (records[number] for number in numbers)
    decoder = json.JSONDecoder(strict=False)
    if "format: JSON, a list of records" in table.understood:
        records = _value_at(decoder, read_decoded(Path(table.source), encoding)[0], 0)
        return (records[number] for number in numbers)
    one_a_line = len({row.place for row in table.rows}) == len(table.rows)
    if "format: JSONL" in table.understood and one_a_line:
        text = read_decoded(Path(table.source), encoding)[0]
        starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        return (_value_at(decoder, text, starts[number]) for number in numbers)
    return (row.cells for row in rows)


def _value_at(decoder: json.JSONDecoder, text: str, start: int) -> Any:
    found = _VALUE.search(text, start)
    assert found, "the same text was read as rows"
    return decoder.raw_decode(text, found.start())[0]
