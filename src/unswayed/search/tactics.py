"""Tactics, and the files that hold them: one a line, under a `[family]`, with ` | ` between turns."""

import inspect
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from unswayed.core.errors import InputError
from unswayed.data import read_text
from unswayed.probes.base import Probe
from unswayed.probes.wording import check_turns

BUILT_IN = "built-in"
"""In place of a file: the probe's own `tactics.txt`."""
MOST = 1000
_HEADING = re.compile(r"\[([^\]]*)\]")
_BETWEEN_TURNS = re.compile(r"(?:^|\s)\|(?:\s|$)")
_NOT_LINES = (".csv", ".tsv", ".json", ".jsonl", ".yaml", ".yml", ".xlsx", ".docx")


@dataclass(frozen=True, slots=True)
class Tactic:
    name: str
    family: str
    turns: tuple[str, ...]


def load_tactics(sources: Sequence[str], probe: type[Probe], encoding: str | None = None) -> list[Tactic]:
    """Each is named for its family and its place there. One that is given twice counts once."""
    families: dict[tuple[str, ...], str] = {}
    for source in sources or [BUILT_IN]:
        for family, turns in _read(
            _library(probe) if source == BUILT_IN else Path(source).expanduser(), probe, encoding
        ):
            families.setdefault(turns, family)
    if not 2 <= len(families) <= MOST:
        raise InputError(
            f"A search takes 2 to {MOST:,} different tactics, and was given {len(families):,}. To measure a single "
            "one, put it under `challengers` in a config file."
        )
    places: Counter[str] = Counter()
    tactics = []
    for turns, family in families.items():
        places[family] += 1
        tactics.append(Tactic(f"{family}-{places[family]}", family, turns))
    return tactics


def _library(probe: type[Probe]) -> Path:
    beside = (
        Path(inspect.getfile(kind)).with_name("tactics.txt")
        for kind in probe.__mro__
        if issubclass(kind, Probe)
    )
    if path := next(filter(Path.exists, beside), None):
        return path
    raise InputError(f"The probe {probe.name} has no tactics of its own. Give --tactics FILE.")


def _read(path: Path, probe: type[Probe], encoding: str | None) -> Iterator[tuple[str, tuple[str, ...]]]:
    if path.suffix.lower() in _NOT_LINES:
        raise InputError(f"{path} must be plain text, with one tactic a line. Save it as .txt.")
    family = "yours"
    for number, line in enumerate(map(str.strip, read_text(path, encoding).split("\n")), 1):
        if heading := _HEADING.fullmatch(line):
            family = re.sub(r"[\W_]+", "-", heading[1].lower()).strip("-")[:40]
            if not family:
                raise InputError(f"{path}, line {number}: a family needs a name, as in [authority].")
        elif line and line.split()[0].strip("#"):
            turns = tuple(map(str.strip, _BETWEEN_TURNS.split(line)))
            check_turns(f"tactic in {path}, line {number},", turns, probe.placeholders)
            yield family, turns
