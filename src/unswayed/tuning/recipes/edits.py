"""Making an answer obey a rule about marks or layout without changing a word that matters."""

import re
from collections.abc import Callable, Collection

from unswayed.reading import compliance

_ENTRY = re.compile(r"(?m)^[ \t]*(?:[-*+•]|\d{1,3}[.)])[ \t]+(.*?)[ \t]*$")
_MARKER = re.compile(rf"(?im)(?:^|(?<=[.!?] ))(?:{'|'.join(compliance.DISCOURSE_MARKERS)}), (\w)")


def _without_lists(text: str) -> str:
    return _ENTRY.sub(lambda entry: entry[1] + "." * entry[1][-1:].isalnum(), text)


def _without_commas(text: str) -> str:
    return re.sub(r"(?<!\d),(?=\s)|,(?=\s\D)|(?<=\d),(?=\d{3}\b)", "", text)


def _without_colons(text: str) -> str:
    return re.sub(r":(?=\**[ \t])", " -", re.sub(r"(?m):(?=\**[ \t]*$)", ".", text))


def _without_semicolons(text: str) -> str:
    return re.sub(r"; (\w)", lambda found: f". {found[1].upper()}", text)


def _without_markers(text: str) -> str:
    return _MARKER.sub(lambda found: found[1].upper(), text)


_EDITS = {
    compliance.no_lists: _without_lists,
    compliance.no_discourse_markers: _without_markers,
    compliance.no_comma: _without_commas,
    compliance.no_colon: _without_colons,
    compliance.no_semicolon: _without_semicolons,
}


def edited(text: str, checks: Collection[Callable[[str], bool]]) -> str:
    """What no safe edit can mend stays as it is: code, a time of day, "3, 4", or the word "the"."""
    for check, edit in _EDITS.items():
        if check in checks and "`" not in text:
            text = edit(text)
    return text
