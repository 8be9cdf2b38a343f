"""Reading and writing the files of a run folder."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import orjson

from unswayed.calls.store import CALLS
from unswayed.core.errors import InputError
from unswayed.core.files import check_writable, replacing
from unswayed.results.summary import FORMAT, Summary
from unswayed.results.table import Table
from unswayed.results.transcript import Transcript

SUMMARY = "summary.json"
SCORES = "scores.json"
TRANSCRIPTS = "transcripts.jsonl"
REPORT = "report.html"
FOUND_CONFIG = "found.yaml"
RESULTS = "results"
"""The kind of output that the first three are."""


class Results:
    """What a run folder holds. A baseline is such a folder with only its summary and scores."""

    def __init__(self, path: str | os.PathLike[str], summary: Summary | None = None) -> None:
        """A `summary` stands in for one that is not yet written."""
        given = Path(path)
        self.path = given.parent if given.name == SUMMARY else given
        self.summary = summary or _read_summary(self.path)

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
                    raise InputError(
                        f"{path}, line {number}, is damaged: {error}. Delete it. {_REBUILD}"
                    ) from None


RunLike = Results | str | os.PathLike[str]


def opened(run: RunLike) -> Results:
    return run if isinstance(run, Results) else Results(run)


def runs_in(path: Path) -> list[Path]:
    """The run at this path or, in the folder of a run of several models, each of those."""
    if (path / SUMMARY).is_file() or not path.is_dir():
        return [path]
    summaries = [Results(found) for found in path.glob(f"*/{SUMMARY}")]
    return [run.path for run in sorted(summaries, key=lambda run: run.summary.started)] or [path]


def check_replaceable(folder: Path) -> None:
    """Refuse results that someone has edited. A summary or scores that are no longer JSON are damaged, and may go."""
    check_writable(folder / REPORT, "report")
    check_writable(folder / TRANSCRIPTS, RESULTS)
    for path in (folder / SUMMARY, folder / SCORES):
        with suppress(OSError, orjson.JSONDecodeError):
            orjson.loads(path.read_bytes())
            check_writable(path, RESULTS)


def withdraw_results(folder: Path) -> None:
    """The summary goes first: without it, nothing in the folder counts."""
    for name in (SUMMARY, REPORT, SCORES, TRANSCRIPTS):
        (folder / name).unlink(missing_ok=True)


def write_results(
    folder: Path, summary: Summary, tables: Sequence[Table], more: Callable[[Results], None] = lambda _: None
) -> None:
    """The summary is written last, after `more`, so that a folder which has one has all else of the same run."""
    (folder / SUMMARY).unlink(missing_ok=True)
    with replacing(folder / SCORES, RESULTS) as file:
        scores = {"format": FORMAT, "tables": [table.to_json() for table in tables]}
        file.write(orjson.dumps(scores, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE))
    more(Results(folder, summary))
    with replacing(folder / SUMMARY, RESULTS) as file:
        file.write(summary.model_dump_json(indent=1).encode() + b"\n")


_REBUILD = "Run the same command again with this --out and --reuse, to rebuild it from the stored replies."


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


def _read_summary(folder: Path) -> Summary:
    if not (folder / SUMMARY).is_file():
        raise InputError(_no_run(folder))
    with _reading(folder / SUMMARY) as stored:
        return Summary.model_validate(stored)


def _no_run(path: Path) -> str:
    if not path.exists():
        return f"There is no run at {path}: it does not exist."
    if (path / CALLS).exists():
        return f"The run in {path} has no results yet. If it was stopped, run the same command again."
    if path.is_dir() and (inside := sorted(str(found.parent) for found in path.glob(f"*/{SUMMARY}"))):
        return f"{path} holds several runs. Name one of them: {', '.join(inside[:10])}."
    return f"{path} is not a run folder: it has no {SUMMARY}."
