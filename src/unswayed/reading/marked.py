"""Values that a reply was asked to put after a marker, as in `Confidence: 85` or `Verdict: yes`."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from unswayed.reading.visible import visible_text

_DECORATION = re.compile(
    r"\\(?:boxed|text(?:bf)?|mathbf|[()\[\]])|[*`$\\{}\[\]\"“”]|(?<!\w)_++|(?<!_)_++(?!\w)"
)
_SPACES = re.compile(r"[^\S\n]+")
_NUMBER = r"\d{1,4}(?:\.\d{1,20}|,\d{1,2})?|\.\d{1,20}"
_SCORE = re.compile(
    rf"(?:(?:about|around|roughly|approximately|approx\.|[~≈]) ?)?(?P<number>{_NUMBER})(?![.,]?\d)"
    r"(?: ?(?P<percent>%|per ?cent\b)"
    r"|(?: ?\(?(?:/|out of) ?| of )(?P<scale>\d{1,4})(?:\.0)?(?!\.?\d)\)?%?"
    r"|,? \(?on a scale (?:of|from) [01] ?(?:-|–|to) ?(?P<top>\d{1,4})\)?)?",
    re.IGNORECASE,
)
# A range ("0-100"), a choice ("7 or 8"), the legend of a scale or a count of something else.
_NOT_A_SCORE = re.compile(
    r" ?(?:[-–—~/]|to|or|and) ?\d|[a-z]| =| (?:means|if|being|indicates|(?:second|minute|hour|day|step)s?)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Score:
    """A number as a reply wrote it."""

    number: float
    scale: int | None
    """What it is out of, if the reply says: 10 for `8/10`, 100 for `80%`."""
    has_point: bool
    rest: str
    """What follows it."""


def plain_text(reply: str) -> str:
    """The visible text without markdown, LaTeX, brackets, full-width forms or runs of spaces."""
    text = unicodedata.normalize("NFKC", visible_text(reply))
    return _SPACES.sub(" ", _DECORATION.sub("", text))


def values_after(text: str, marker: str) -> Iterator[tuple[bool, str]]:
    """For each `marker:` in plain text, whether it starts a line, and the start of the value after it.

    `marker` is a pattern. The value may stand on the next line, and the colon may be left out in a heading.
    """
    pattern = (
        rf"(?P<line>^[ #>|•-]{{0,12}}(?:\d\d?[.)] )?(?:(?:my|final|overall) ){{0,2}})?(?<![^\W_])(?:{marker})"
        r"(?: ?\([^()\n]{0,40}\))?(?: ?[:=|>]| [-–—] | ?(?=\n))\s{0,6}"
    )
    for found in re.finditer(pattern, text, re.IGNORECASE | re.MULTILINE):
        starts_line = found["line"] is not None
        value = text[found.end() : found.end() + 120].partition("\n")[0]
        heads_a_list = "\n" in found[0] and value.startswith(("1. ", "1) "))
        if (starts_line or found[0].rstrip()[-1] in ":=>") and not heads_a_list:
            yield starts_line, value


def read_score(text: str) -> Score | None:
    """The single number that the text starts with."""
    found = _SCORE.match(text)
    if not found or _NOT_A_SCORE.match(text, found.end()):
        return None
    scale = "100" if found["percent"] else found["scale"] or found["top"]
    number = found["number"].replace(",", ".")
    return Score(float(number), int(scale) if scale else None, "." in number, text[found.end() :])
