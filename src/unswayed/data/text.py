"""Files to bytes, and bytes to text."""

from pathlib import Path

import chardet

from unswayed.core.errors import InputError
from unswayed.data import limits

# What spreadsheets and editors save. Offered every code page, the detector takes short Western files for rare ones.
_USUAL = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp874", "cp932", "cp949", "gb18030", "big5"),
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
    data = read_bytes(path)
    if not encoding:
        found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_USUAL, compat_names=False)
        encoding = found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except (LookupError, ValueError):
        raise InputError(
            f"{path} is not text in the encoding '{encoding}'. Save it as UTF-8 (in Excel, as 'CSV UTF-8'). "
            "For a file of rows, --encoding can name the one it has, such as cp1251 or shift_jis."
        ) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), encoding


def read_text(path: str | Path) -> str:
    """The text of a file in any usual encoding, with `\\n` for every line ending."""
    return read_decoded(Path(path), None)[0]
