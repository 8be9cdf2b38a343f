"""Keeping a run's scores, for later runs to be checked against."""

from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Any

from unswayed.calls.store import CALLS
from unswayed.core.errors import InputError
from unswayed.core.files import check_writable, write_together
from unswayed.results.folder import SCORES, SUMMARY, TRANSCRIPTS, RunLike, opened
from unswayed.results.gates import Gate, gates_of
from unswayed.results.matching import without_text
from unswayed.results.pairing import Pair
from unswayed.results.table import Table
from unswayed.results.verdict import why_not_valid
from unswayed.results.wording import counted, place

_KIND = "baseline"


@dataclass(frozen=True)
class SavedBaseline:
    path: Path
    smallest_margin: float | None
    """Under this, even a run that repeats every answer is undecided. None if no run could pass."""
    notes: list[str]


def save_baseline(run: RunLike, folder: str | Path) -> SavedBaseline:
    """Keep what later checks need, and nothing that was said: no questions, replies, calls or system prompt."""
    run, path = opened(run), Path(folder)
    if not run.summary.complete:
        raise InputError(
            f"The run in {run.path} is incomplete, so no run could pass against it. Finish it first."
        )
    check_baseline_folder(path)
    private: dict[str, Any] = {
        "settings": without_text(run.summary.settings),
        "identities": {},
        "warnings": [],
        "search": None,
    }
    tables, summary = run.tables, run.summary.model_copy(update=private).model_dump_json(indent=1)
    write_together(
        {path / SCORES: (run.path / SCORES).read_bytes(), path / SUMMARY: f"{summary}\n".encode()}, _KIND
    )
    best_cases = [_best_case(table) for table in tables if table.defense is None]
    margins = [margin for margin, _ in best_cases if margin is not None]
    smallest = max(margins) if margins and len(margins) == len(best_cases) else None
    return SavedBaseline(path, smallest, [note for _, note in best_cases])


def check_baseline_folder(path: Path) -> None:
    if (path / CALLS).exists() or (path / TRANSCRIPTS).exists():
        raise InputError(f"{path} holds a run, which a baseline would overwrite. Name another folder.")
    for name in (SUMMARY, SCORES):
        check_writable(path / name, _KIND)


def _best_case(table: Table) -> tuple[float | None, str]:
    """The margin that a table needs to pass against itself."""
    gate, where = next(gates_of(Pair(table, table, ("here", "here")))), place(table.probe, table.dataset)
    if not isinstance(gate, Gate) or gate.worsening is None or not gate.row.valid:
        why = f"{where}: {why_not_valid(gate.row) if isinstance(gate, Gate) else getattr(gate, 'message', gate)}"
        return None, f"No run can pass against this baseline. {why}"
    margin = ceil(gate.worsening[1] * 1000) / 1000
    return margin, (
        f"{where}: with {counted(gate.row.n, 'item')}, the smallest --margin that can be decided is {margin:g}, "
        "and more if answers vary from run to run."
    )
