"""Choosing the folder that a study writes to."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from unswayed.calls.participant import Participant
from unswayed.calls.reuse import Stored, standing
from unswayed.calls.store import CALLS, CallStore
from unswayed.core.errors import InputError
from unswayed.core.files import check_writable
from unswayed.core.items import digest
from unswayed.results.folder import REPORT, SCORES, SUMMARY, TRANSCRIPTS, Results, check_replaceable
from unswayed.runner.settings import PEER, Settings

RUNS = Path("runs")
_NO_BEARING = dict.fromkeys(("base_url", "header", "concurrency", "price"))
_ALWAYS_HASHED = (
    "model reasoning param judge probes data limit balance keys column encoding sheet arms defense can system "
    "temperature repeats max_tokens seed precision"
)


def settings_hash(
    settings: Settings,
    recorded: Sequence[Mapping[str, Any]],
    others: Sequence[Participant],
    data: Sequence[str],
) -> str:
    """Part of a folder's name, by which an unfinished run is found. So it stays as format 1 had it.

    A later setting counts only where it is set, and an unset reader by the default that it had then.
    """
    always = {*_ALWAYS_HASHED.split(), *_NO_BEARING}
    fixed = _NO_BEARING | {each.role: each.model.name for each in others}
    fixed |= {} if "reader" in settings.model_fields_set else {"reader": "rules"}
    asked = [
        {name: value for name, value in own.items() if name in always or (value and name != PEER)} | fixed
        for own in recorded
    ]
    return digest(asked, data)


def default_folder(
    names: Sequence[str],
    groups: Sequence[Sequence[Participant]],
    asked: str,
    *,
    reuse: bool,
    fresh: bool,
) -> Path:
    """The latest run with the same settings whose replies may be used, else a new folder."""
    ending = f"{_slug(names[0]) if len(names) == 1 else f'{len(names)}-models'}-{asked[:6]}"
    earlier = sorted(RUNS.glob(f"*-{ending}"))
    for folder in [] if fresh else reversed(earlier):
        found = _standings(model_folders(folder, names), groups)
        if not found or Stored.MOVED in found:
            continue
        if reuse or Stored.FINISHED not in found:
            return folder
        break  # a run that was left before a finished one is not taken up again
    if reuse and earlier:
        return earlier[-1]
    stamp = f"{datetime.now():%Y%m%d-%H%M%S}"
    same_second = sum(folder.name.startswith(stamp) for folder in earlier)
    return RUNS / f"{stamp}{f'.{same_second}' if same_second else ''}-{ending}"


def model_folders(folder: Path, names: Sequence[str]) -> list[Path]:
    """One model has the folder itself; several have one each inside it."""
    if len(names) == 1:
        return [folder]
    slugs = [_slug(name) for name in names]
    return [
        folder / (f"{slug}-{slugs[:n].count(slug) + 1}" if slug in slugs[:n] else slug)
        for n, slug in enumerate(slugs)
    ]


def check_ours(folder: Path, names: Sequence[str]) -> None:
    """Refuse a folder with results that no run of ours wrote there, or one laid out for another count of models."""
    models = len(names)
    if models > 1 and (folder / CALLS).exists():
        raise InputError(
            f"{folder} holds the run of one model. Run the others with an --out of their own, and join them with "
            "`unswayed compare` or `unswayed report`."
        )
    if models == 1 and not (folder / CALLS).exists() and (folder / REPORT).exists():
        inside = sorted(str(store.parent) for store in folder.glob(f"*/{CALLS}"))
        if inside:
            raise InputError(f"{folder} holds several models' runs. Give --out one of: {', '.join(inside)}.")
    for own in model_folders(folder, names):
        theirs = [name for name in (SUMMARY, SCORES, TRANSCRIPTS, REPORT) if (own / name).exists()]
        if theirs and not (own / CALLS).exists():
            raise InputError(
                f"{own} holds {theirs[0]} but no {CALLS}, so no run can go on there. Choose another --out."
            )
        check_replaceable(own)
    check_writable(folder / REPORT, "report")


def finished_at(folders: Sequence[Path]) -> float | None:
    """When a study wrote its last results, if every model's are there and complete."""
    try:
        summaries = [Results(folder).summary for folder in folders]
    except InputError:
        return None
    if not all(summary.complete for summary in summaries):
        return None
    return max(summary.finished for summary in summaries).timestamp()


def _standings(folders: Sequence[Path], groups: Sequence[Sequence[Participant]]) -> set[Stored]:
    """Nothing, if another process is using them."""
    found, finished = set(), finished_at(folders)
    for folder, participants in zip(folders, groups, strict=True):
        try:
            with CallStore(folder / CALLS) as store:
                found.add(standing(store, participants, finished))
        except InputError:
            return set()
    return found


def _slug(name: str) -> str:
    last_part = re.split(r"[/\\]", name.partition(":")[2].rstrip("/\\") or name)[-1]
    return re.sub(r"[^a-z0-9.]+", "-", last_part.lower()).strip("-.")[-40:] or "model"
