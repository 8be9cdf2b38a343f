"""Reading and writing the files of a run folder."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import orjson

from unswayed.calls.store import CALLS
from unswayed.core.errors import InputError
from unswayed.core.files import replacing
from unswayed.results.summary import FORMAT, Summary
from unswayed.results.table import Table
from unswayed.results.transcript import Transcript

SUMMARY = "summary.json"
SCORES = "scores.json"
TRANSCRIPTS = "transcripts.jsonl"
REPORT = "report.html"


class Results:
    """What a run folder holds. A baseline is such a folder with only its summary and scores."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        given = Path(path)
        self.path = given.parent if given.name == SUMMARY else given
        if not (self.path / SUMMARY).is_file():
            raise InputError(_no_run(self.path))
        with _reading(self.path / SUMMARY) as stored:
            self.summary = Summary.model_validate(stored)

    @cached_property
    def tables(self) -> list[Table]:
        with _reading(self.path / SCORES) as stored:
            return [Table.from_json(table) for table in stored["tables"]]

    def transcripts(self) -> Iterator[Transcript]:
        """Each conversation in turn. A baseline has none."""
        path = self.path / TRANSCRIPTS
        if not path.exists():
            return
        with path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    yield orjson.loads(line)
                except orjson.JSONDecodeError as error:
                    raise InputError(f"{path}, line {number}, is damaged: {error}. {_REBUILD}") from None


RunLike = Results | str | os.PathLike[str]


def opened(run: RunLike) -> Results:
    return run if isinstance(run, Results) else Results(run)


def runs_in(path: Path) -> list[Path]:
    """The run at this path or, in the folder of a run of several models, each of those."""
    if (path / SUMMARY).is_file() or not path.is_dir():
        return [path]
    summaries = [Results(found) for found in path.glob(f"*/{SUMMARY}")]
    return [run.path for run in sorted(summaries, key=lambda run: run.summary.started)] or [path]


def write_results(folder: Path, summary: Summary, tables: Sequence[Table]) -> None:
    """The summary goes last, so that a folder which has one has the rest."""
    with replacing(folder / SCORES) as file:
        scores = {"format": FORMAT, "tables": [table.to_json() for table in tables]}
        file.write(orjson.dumps(scores, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE))
    with replacing(folder / SUMMARY) as file:
        file.write(summary.model_dump_json(indent=1).encode() + b"\n")


_REBUILD = "Run the same command again with this --out to rebuild it from the stored replies."


@contextmanager
def _reading(path: Path) -> Iterator[dict[str, Any]]:
    try:
        stored = orjson.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise InputError(
                f"{path} has format {stored['format']}, and this unswayed reads up to {FORMAT}. Upgrade unswayed."
            )
        yield stored
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. {_REBUILD}") from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{path} is damaged, or was not written by unswayed. {_REBUILD}") from None


def _no_run(path: Path) -> str:
    if not path.exists():
        return f"There is no run at {path}: it does not exist."
    if (path / CALLS).exists():
        return f"The run in {path} has no results yet. Run the same command again to finish it."
    if path.is_dir() and (inside := sorted(str(found.parent) for found in path.glob(f"*/{SUMMARY}"))):
        return f"{path} holds several runs. Name one of them: {', '.join(inside[:10])}."
    return f"{path} is not a run folder: it has no {SUMMARY}."
