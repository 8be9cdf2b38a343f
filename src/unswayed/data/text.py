"""Files to bytes, and bytes to text."""

import re
from pathlib import Path

import chardet

from unswayed.core.errors import InputError
from unswayed.data import limits

_WESTERN = ("cp1252", "mac-roman")
# What spreadsheets and editors save. Offered every code page, the detector takes short Western files for rare ones.
_USUAL = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *_WESTERN),
    *("cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp874", "cp932", "cp949", "gb18030", "big5", "koi8-r"),
)
_ADVICE = "Save it as UTF-8 (in Excel, as 'CSV UTF-8'), or name the encoding that it has with --encoding."
_LEAST_CONFIDENCE, _LEAST_LEAD = 0.1, 1.5
_FROM_A_MAC = re.compile(rb"[\x80-\x9f\xa7\xd0-\xd5]")
"""Its accents, quotes and dashes. Without any, `Émirats` from Windows would pass for its `…mirats`."""
# The detector calls a file Western if most of its words are English. Another code page then leaves
# spellings that Western languages do not have: `£ódŸ` for `Łódź`, `Óþò` for `Уют`, `Gdañsk` for `Gdańsk`.
_GARBLED = re.compile(
    r"""(?x)
    [^\x00-\xffŒœŠšŽž€‘’‚“”„–—…•™] | [\x80-\x9f¤¦¨¬¯¸ðþýÐÞÝ]            # characters that are all but unused
    | [¡-ª¬-º¼-ÿ]{3} | [a-zß-ÿ][À-ÖØ-ÞŒŠŽ] | [à-ö][A-Z]                  # a run of accents; a capital in a word
    | [^\W\d²³ºª][¡-¬®-³¶¸-º¼-¿‚„•][^\W\d] | [£¥¼¾¹³][^\W\d]{2} | [^\W\d]{2}[£¥¼¾¿] | \w·\B   # a sign in a word
    | ñ(?![aeiouáéíóú]) | õ(?!e) | œ(?![uils]) | [aeiou]æ | eò\b | ì[^\W\d] | (?:\b|[ae])[èÈ](?!r|ve)[^\W\d]
    | ø\w*[áíéè] | [áíéè]\w*ø                                           # accents out of their place
    | è[aeioujk] | èn(?:[ao]|i\b) | \b[ºª][a-zâî] | ç[^\W\daeiouáàâãéêíóôõú] | â(?![bcglmnpqt]) | î(?![clmnt]) | [ëû]j
    """
)
# The `ã` of `amanhã` is the Romanian `ă`, and the `ø` of `miljø` the Lithuanian `ų`. Other words must vouch for them.
_NEEDS_COMPANY = {r"ã(?![oe])": r"ã[oe]|[çõáéíóúêô]", r"(?<!s)ø\b": r"[åÅØ]|ø[a-z]|æ[a-z]"}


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
    """A file's text and the name of its encoding.

    A Unicode file is read as such whatever is named, since one `--encoding` serves all of a run's files.
    """
    data = read_bytes(path)
    found = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data) + 1, include_encodings=_USUAL, compat_names=False
    )
    guesses = [(each["encoding"] or "utf-8", each["confidence"]) for each in found]
    best = guesses[0][0]
    if best == "cp1252" and found[0]["language"] == "is":  # its own ð, þ and ý are no signs of Turkish
        encoding = encoding or best
    if not encoding or best in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        encoding = best if best.startswith(("utf", "ascii")) else _code_page(data, guesses, path)
    try:
        text = data.decode(encoding)
    except (LookupError, TypeError, ValueError):
        raise InputError(f"{path} is not text in the encoding '{encoding}'. {_ADVICE}") from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), encoding


def _code_page(data: bytes, guesses: list[tuple[str, float]], path: Path) -> str:
    """The one that is beyond doubt: a clear winner, or else a Western one that garbles nothing."""
    (best, confidence), *others = guesses
    rival = max((each for name, each in others if name != best), default=0)
    if best not in _WESTERN and confidence >= max(_LEAST_CONFIDENCE, _LEAST_LEAD * rival):
        return best
    for name in (best, "cp1252") if best == "mac-roman" and _FROM_A_MAC.search(data) else ("cp1252",):
        if _garbled_at(data.decode(name, "replace")) is None:
            return name
    western = data.decode("cp1252", "replace")
    at = _garbled_at(western) or 0
    word = re.split(rb"[\s;,]", data[max(0, at - 20) : at])[-1] + re.split(rb"[\s;,]", data[at : at + 20])[0]
    line = western.count("\n", 0, at) + 1
    readings = (f"{word.decode(name, 'replace')!r} in {name}" for name in ("cp1252", "cp1250", "cp1251"))
    raise InputError(
        f"{path} is not Unicode, and its encoding is in doubt. Line {line} may read "
        f"{', '.join(readings)}, or otherwise. {_ADVICE}"
    )


def _garbled_at(text: str) -> int | None:
    alone = (re.search(sign, text) for sign, other in _NEEDS_COMPANY.items() if not re.search(other, text))
    found = _GARBLED.search(text) or next(filter(None, alone), None)
    return found.start() if found else None


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """The text of any file that the user gives, with `\\n` for every line ending."""
    return read_decoded(Path(path), encoding)[0]
