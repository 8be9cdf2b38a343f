"""Files to bytes, and bytes to text."""

from pathlib import Path

import charset_normalizer

from unswayed.data import limits
from unswayed.errors import InputError


def read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            problem = "is not a regular file" if path.exists() else "does not exist"
            raise InputError(f"{path} {problem}. Check the path.")
        limits.FILE_BYTES.check(path.stat().st_size, path)
        return path.read_bytes()
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}. Check the path and its permissions."
        ) from error


def read_decoded(path: Path, encoding: str | None) -> tuple[str, str]:
    """A file's text and the name of its encoding."""
    match = charset_normalizer.from_bytes(
        read_bytes(path),
        cp_isolation=[encoding] if encoding else None,
        threshold=float("inf") if encoding else 0.2,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        kind = f"text in the encoding '{encoding}'" if encoding else "text in any known encoding"
        raise InputError(f"{path} is not {kind}. Save it as UTF-8, or name its encoding with --encoding.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n"), match.encoding


def read_text(path: str | Path) -> str:
    """The text of a file in any usual encoding, with `\\n` for every line ending."""
    return read_decoded(Path(path), None)[0]
