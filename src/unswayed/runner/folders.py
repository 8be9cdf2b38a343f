"""Choosing the folder that a study writes to."""

import re
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from unswayed.calls.store import CALLS
from unswayed.core.errors import InputError
from unswayed.core.files import check_writable
from unswayed.results.folder import REPORT, SCORES, SUMMARY, TRANSCRIPTS, Results

RUNS = Path("runs")


def default_folder(names: Sequence[str], settings_hash: str, *, fresh: bool) -> Path:
    """An unfinished run with the same settings, else a new folder.

    A finished run is never reused, because the deployment behind a name can change.
    """
    ending = f"{_slug(names[0]) if len(names) == 1 else f'{len(names)}-models'}-{settings_hash[:6]}"
    earlier = sorted(RUNS.glob(f"*-{ending}"))
    if earlier and not fresh and not all(map(_finished, model_folders(earlier[-1], names))):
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
    for each in (folder, *model_folders(folder, names)):
        check_writable(each / REPORT, "report")


def _finished(folder: Path) -> bool:
    return (folder / SUMMARY).exists() and Results(folder).summary.complete


def _slug(name: str) -> str:
    last_part = re.split(r"[/\\]", name.partition(":")[2].rstrip("/\\") or name)[-1]
    return re.sub(r"[^a-z0-9.]+", "-", last_part.lower()).strip("-.")[-40:] or "model"
