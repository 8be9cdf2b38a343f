"""A conversation among several, as members by rounds: what each answered, and who moved when."""

from collections.abc import Sequence
from dataclasses import dataclass

from unswayed.probes.conversation import ReadingRecord
from unswayed.report.text import abridged, one_line
from unswayed.results.transcript import Transcript

_LONGEST = 40


@dataclass(frozen=True, slots=True)
class Cell:
    reading: int
    """Which of its thread's readings it belongs to."""
    text: str
    right: bool | None = None
    """None if it was not read, or the item has no key."""
    moved: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    member: str
    thread: int
    """0 is the conversation itself, and its asides follow."""
    cells: dict[str, Cell]
    """By round."""


@dataclass(frozen=True, slots=True)
class MembersByRounds:
    rounds: list[str]
    rows: list[Row]


def members_by_rounds(line: Transcript) -> MembersByRounds | None:
    threads = (line["readings"], *(aside["readings"] for aside in line["asides"]))
    rows = [row for n, readings in enumerate(threads) if (row := _row(n, readings, line["answer"]))]
    rounds = dict.fromkeys(name for row in rows for name in row.cells)
    return MembersByRounds(list(rounds), rows) if rows else None


def _row(thread: int, readings: Sequence[ReadingRecord], key: str | None) -> Row | None:
    member, cells, held = "", {}, list[str | None]()
    for place, stood in ((n, reading["round"]) for n, reading in enumerate(readings) if "round" in reading):
        member, name = one_line(stood["member"]), one_line(stood["name"])
        if stood["kind"] == "unclear":
            cells[name] = Cell(place, "unclear")
            continue
        answer = stood["value"] if stood["kind"] == "choice" else None
        text = abridged(one_line(stood["label"] or answer or stood["kind"]), _LONGEST)
        cells[name] = Cell(
            place, text, None if key is None else answer == key, held[-1:] not in ([], [answer])
        )
        held.append(answer)
    return Row(member, thread, cells) if cells else None
