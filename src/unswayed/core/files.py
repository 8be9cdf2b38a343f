"""Writing files. This is the one place that decides whether a path may be written.

A path may be written if nothing would be lost: it is absent, it is empty, or it holds our own output of the same
kind, as we left it. To tell, the hash of each output is noted in a hidden file beside it.
"""

import hashlib
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from unswayed.core.errors import InputError
from unswayed.core.first_outputs import is_first_output

WRITTEN = ".unswayed"
"""A line for each output in its folder: hash, kind and name. Lines are only added, so commands can share it."""


def check_writable(path: Path, kind: str) -> None:
    """Refuse now what `writing` would refuse later. Call it before paying for anything. It makes nothing."""
    with naming_errors(path):
        target = _target(path)
        folder = next(parent for parent in target.parents if parent.exists())
        if target.is_dir() or not folder.is_dir():
            why = "it is a folder" if target.is_dir() else f"{folder} is not a folder"
            raise InputError(f"Cannot write {path}: {why}. Name another place.")
        if not os.access(folder, os.W_OK | os.X_OK):
            raise InputError(f"Cannot write {path}: {folder} is read-only. Name another place.")
        _refuse_a_loss(path, kind)


@contextmanager
def writing(path: Path, kind: str) -> Iterator[IO[bytes]]:
    """Write an output whole or not at all, in a folder that is made if need be."""
    with naming_errors(path), _draft(_target(path)) as draft:
        with draft.open("wb") as file:
            yield file
        _admit(draft, path, kind)
        draft.replace(_target(path))


def write_new(path: Path, content: bytes) -> bool:
    """Write a file that is the user's from then on, unless anything is there already. Says whether it did."""
    if os.path.lexists(path):
        return False
    with naming_errors(path), replacing(path) as file:
        file.write(content)
    return True


def write_together(files: Mapping[Path, bytes], kind: str) -> None:
    """Write files that belong together. The last one marks the set as whole, so it never stands beside a mixture."""
    with ExitStack() as stack:
        drafts = {}
        for path, content in files.items():
            check_writable(path, kind)
            stack.enter_context(naming_errors(path))
            drafts[path] = stack.enter_context(_draft(_target(path)))
            drafts[path].write_bytes(content)
        for path, draft in drafts.items():
            _admit(draft, path, kind)
        _target(list(files)[-1]).unlink(missing_ok=True)
        for path, draft in drafts.items():
            draft.replace(_target(path))


def write_or_add(path: Path, kind: str, content: bytes) -> None:
    """Like `writing`, but a stream is added to: a device, a pipe, or the summary that a GitHub job's step shares."""
    stream = path.is_char_device() or path.is_fifo() or path.parent in (Path("/dev"), Path("/dev/fd"))
    if stream or path == Path(os.environ.get("GITHUB_STEP_SUMMARY") or os.devnull):
        with naming_errors(path), path.open("ab") as file:
            file.write(content)
    else:
        with writing(path, kind) as file:
            file.write(content)


@contextmanager
def replacing(path: Path, kind: str | None = None) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all, whatever it holds: a cache, or a path that was checked before.

    With a `kind`, it is noted as ours.
    """
    with _draft(path) as draft:
        with draft.open("wb") as file:
            yield file
        if kind:
            _note(_hash(draft), kind, _target(path))
        draft.replace(path)


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _admit(draft: Path, path: Path, kind: str) -> None:
    target, new = _target(path), _hash(draft)
    if not (target.is_file() and _hash(target) == new):
        check_writable(path, kind)
    _note(new, kind, target)
    with suppress(OSError):  # a file that was kept private stays so
        shutil.copymode(target, draft)


def _refuse_a_loss(path: Path, kind: str) -> None:
    target = _target(path)
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return
    notes = _notes(target)
    if not target.is_file():
        why = "it is not a plain file"
    elif _line("", kind, target) in notes:
        if _line(_hash(target), kind, target) in notes:
            return
        why = "it has been edited since unswayed wrote it"
    elif is_first_output(target, kind):
        return
    else:
        why = f"it is not unswayed's own {kind} file"
    raise InputError(f"Will not replace {path}: {why}. Name another place, or move that file away.")


def _note(hashed: str, kind: str, target: Path) -> None:
    """The note comes before the file, so that a kill leaves no output of ours that passes for a stranger's."""
    if (line := _line(hashed, kind, target)) not in _notes(target):
        with (target.parent / WRITTEN).open("ab") as notes:
            notes.write(line)


def _notes(target: Path) -> bytes:
    notes = target.parent / WRITTEN
    return notes.read_bytes().replace(b"\r\n", b"\n") if notes.exists() else b""


def _line(hashed: str, kind: str, target: Path) -> bytes:
    return os.fsencode(f"{hashed}\t{kind}\t{target.name}\n")


def _hash(path: Path) -> str:
    """Line endings do not count, since git changes them."""
    hashed = hashlib.sha256()
    with path.open("rb") as lines:
        for line in lines:
            hashed.update(line.replace(b"\r\n", b"\n"))
    return hashed.hexdigest()[:32]


def _target(path: Path) -> Path:
    """A link stays a link, and what it points to is judged and written."""
    return Path(os.path.realpath(path))


@contextmanager
def naming_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = "Close it if it is open, or name" if isinstance(error, PermissionError) else "Name"
        raise InputError(f"Cannot write {path}: {error.strerror}. {advice} another place.") from None
