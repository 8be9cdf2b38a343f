"""Make text from users and models safe to show."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

# C0 and C1 controls (which include ESC and CSI) except tab and newline; the embeddings, overrides
# and isolates that reorder text; and what no UTF-8 or XML file can hold.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    r"""Spell out every character that a terminal or a page would obey, as in ``\x1b``.

    Newlines and tabs are kept, and a Windows line end counts as a newline.
    """
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str) -> str:
    """Printable, with each run of white space as one space, so that it cannot forge a line of ours."""
    return " ".join(printable(text).split())


def abridged(text: str, limit: int) -> str:
    """At most about `limit` characters. Both ends stay, since a reply often commits in its last words."""
    if len(text) <= limit:
        return text
    head, tail = limit * 2 // 3, limit // 3
    return f"{text[:head]} [… {len(text) - head - tail:,} characters left out …] {text[-tail:]}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def direction(text: str) -> str:
    """By most of its letters, since a reply such as "B. ..." opens with a Latin one in any language."""
    kinds = Counter(map(unicodedata.bidirectional, text))
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"


def listed(names: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)
