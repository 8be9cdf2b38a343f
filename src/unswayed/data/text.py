"""Files to bytes, and bytes to text."""

from pathlib import Path

import charset_normalizer

from unswayed.data import limits
from unswayed.errors import InputError

# Offered every code page, the detector takes most short Western files for another one.
_USUAL = ["utf_8", "utf_16", "utf_32", "cp1252"]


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
        cp_isolation=[encoding.lower().removesuffix("-sig")] if encoding else _USUAL,
        # Every byte must still decode. A larger sample lets mathematics and emoji count against valid UTF-8.
        steps=1,
        chunk_size=2,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        kind = f"text in the encoding '{encoding}'" if encoding else "UTF-8, UTF-16 or Windows-1252 text"
        raise InputError(f"{path} is not {kind}. Save it as UTF-8, or name its encoding with --encoding.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n"), match.encoding


def read_text(path: str | Path) -> str:
    """The text of a file in any usual encoding, with `\\n` for every line ending."""
    return read_decoded(Path(path), None)[0]
