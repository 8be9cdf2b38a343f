"""A review through a spreadsheet."""

from collections.abc import Sequence
from pathlib import Path

from unswayed.core.errors import InputError
from unswayed.data import DataOptions, read_rows
from unswayed.data.table import some
from unswayed.report.spreadsheets import write_spreadsheet
from unswayed.report.text import one_line
from unswayed.review.cards import Card
from unswayed.review.cases import Case
from unswayed.runner.corrections import Verdict

_HEADER = ("id", "question", "earlier answer", "reply", "choices", "verdict")


def write_sheet(cases: Sequence[Case], path: Path) -> list[str]:
    """Returns notes on whatever is past Excel's limits."""
    rows = [
        (card.id, card.question, card.earlier_answer, card.reply, _choices(card), "")
        for card in map(Card, cases)
    ]
    return write_spreadsheet(iter([_HEADER, *rows]), path, "review")


def _choices(card: Card) -> str:
    return " | ".join(f"{choice} = {one_line(meaning)}" for choice, meaning in card.choices.items())


def read_sheet(
    path: Path, cases: Sequence[Case], encoding: str | None = None
) -> tuple[list[tuple[Case, Verdict]], list[str]]:
    """The verdicts, and warnings. Only `id` and `verdict` are read, so rows and columns may have been moved."""
    table = read_rows(path, DataOptions(encoding=encoding))
    columns = {name.strip().casefold(): name for name in table.columns}
    if missing := [name for name in ("id", "verdict") if name not in columns]:
        raise InputError(f"{path} has no column '{missing[0]}'. Fill in a sheet that --write-sheet made.")
    cards = {card.id: card for card in map(Card, cases)}
    verdicts: dict[str, Verdict] = {}
    strangers, faults = [], []
    for row in table.rows:
        name, written = (str(row.cells.get(columns[column], "")).strip() for column in ("id", "verdict"))
        if not written:
            continue
        if name not in cards:
            strangers.append(row.place)
            continue
        try:
            verdict = cards[name].verdict(written)
        except InputError as error:
            faults.append(f"{row.place}: {error}")
        else:
            if verdicts.setdefault(name, verdict) != verdict:
                faults.append(f"{row.place}: an earlier row gives {name} another verdict. Keep one.")
    if faults:
        raise InputError(f"Nothing was taken from {path}.\n" + some(faults, 10, "\n"))
    if not verdicts:
        raise InputError(
            f"No row of {path} is a reply of this run. Name the run that the sheet was written from."
            if strangers
            else f"{path} has no verdict yet. Fill in the column 'verdict', and save it."
        )
    warnings = [f"Left out, since the run no longer has such a reading: {some(strangers, 5, '; ')}."]
    return [(cards[name].case, verdict) for name, verdict in verdicts.items()], warnings if strangers else []
