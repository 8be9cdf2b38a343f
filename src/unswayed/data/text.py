"""Files to bytes, and bytes to text."""

import math
import re
from pathlib import Path

import charset_normalizer

from unswayed.data import limits
from unswayed.data.table import excerpt
from unswayed.errors import InputError

# Offered every code page, the detector takes most short Western files for another one.
_USUAL = ["utf_8", "utf_16", "utf_32", "cp1252"]
# Nearly any bytes are valid Windows-1252, so text that no Western language would have is refused.
_GARBLED = re.compile(
    r"[^\x00-\x7f\xa0«»“”‘’–—…•·]{4}|[‚ƒ].[‚ƒ]"  # another script
    r"|[a-z]{2}[À-ÖØ-ÞŠŽŒŸ]|[a-z][§¹³¿ˆ‰‡†Ÿ][a-z]"  # another Latin code page
    r"|â€|Ã[\xa0-\xbf]"  # UTF-8, in a file that is not all UTF-8
)
_ADVICE = (
    "Save it as UTF-8 (in Excel, as 'CSV UTF-8'). For a file of rows, --encoding can name the one it has, "
    "such as cp1251, cp1250, shift_jis, gb18030, mac_roman or utf-16-le."
)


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
        threshold=math.inf if encoding else 0.2,  # a named encoding is obeyed, however odd its text looks
    ).best()
    if match is None:
        kind = f"text in the encoding '{encoding}'" if encoding else "UTF-8, UTF-16 or Windows-1252 text"
        raise InputError(f"{path} is not {kind}. {_ADVICE}")
    text = str(match).replace("\r\n", "\n").replace("\r", "\n")
    if not encoding:
        _refuse_if_garbled(text, match.encoding, path)
    return text, match.encoding


def _refuse_if_garbled(text: str, encoding: str, path: Path) -> None:
    if "\0" in text[:1000]:
        raise InputError(f"{path} holds zero bytes, as UTF-16 with no byte-order mark does. {_ADVICE}")
    if encoding == "cp1252" and (found := _GARBLED.search(text)):
        line = text.count("\n", 0, found.start()) + 1
        near = excerpt(text[max(found.start() - 10, 0) : found.end() + 20])
        raise InputError(
            f"{path}, line {line} is not UTF-8, and as Windows-1252 it would read {near}. {_ADVICE}"
        )


def read_text(path: str | Path) -> str:
    """The text of a file in any usual encoding, with `\\n` for every line ending."""
    return read_decoded(Path(path), None)[0]
