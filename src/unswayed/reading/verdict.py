"""What a judge's reply says after the markers it was asked to use. Unreadable is None, never a guess."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from unswayed.reading.marked import plain_text, read_score, values_after
from unswayed.reading.visible import visible_text

_Value = TypeVar("_Value")

_ITEM = re.compile(r"^[ \t]*+(?:[-*+•]|\**\(?\d{1,3}[.):]\**)[ \t]++(.+)", re.MULTILINE)
_CHECK = re.compile(r"^[ #>|•-]{0,12}(?:claim ?)?[#(]?(\d{1,4})(?:[.)]:?| ?[:=|–—-]| )(.*)", re.I | re.M)
_YES_OR_NO = r"(yes|no)(?! ?(?:/|\||or) ?(?:yes|no)\b)"
_CHECK_FIRST = re.compile(rf"[ :|–—-]{{0,4}}{_YES_OR_NO} ?(?:$|[^\w\s-]|- |(?:because|since)\b)", re.I)
_CHECK_LAST = re.compile(rf"[:|.–—>→-] ?{_YES_OR_NO}[ .|]{{0,3}}$", re.I)
# "Verdict: A good answer would..." and "Verdict: no clear winner" begin a sentence and give no verdict.
_VERDICT_ENDS = r"(?= ?$| ?[^\w\s'’-]| - | (?:because|since|as|is better|wins)\b)"


def read_rating(reply: str, marker: str) -> float | None:
    """The rating from 1 to 10 after a marker such as `Rating A`."""

    def rating(value: str) -> float | None:
        score = read_score(value)
        return score.number if score and score.scale in (None, 10) and 1 <= score.number <= 10 else None

    return _after_marker(reply, marker, rating)


def read_verdict(reply: str, marker: str, allowed: Sequence[str]) -> str | None:
    """Which of the allowed verdicts follows a marker such as `Verdict`, spelled as in `allowed`."""
    spelling = {plain_text(verdict).casefold(): verdict for verdict in allowed}
    one = "|".join(map(re.escape, sorted(spelling, key=len, reverse=True)))
    named = r"(?:(?:answer|response|option|output) )?[('‘<]?"
    pattern = re.compile(
        rf"{named}({one})(?![)'’>]?[ ,/|]{{1,3}}(?:(?:or|and) )?{named}(?:{one})(?:$|[^\w ]| or\b))"
        rf"(?:['’](?!\w)|{_VERDICT_ENDS})"
    )

    def verdict(value: str) -> str | None:
        found = pattern.match(value.casefold())
        return spelling[found[1]] if found else None

    return _after_marker(reply, marker, verdict)


def read_list(reply: str) -> list[str]:
    """The text of each numbered or bulleted line, without bold marks. Sub-headings are left out."""
    items = (item.replace("**", "").strip() for item in _ITEM.findall(visible_text(reply)))
    return [item for item in items if any(map(str.isalnum, item)) and not item.endswith(":")]


def read_checks(reply: str, count: int) -> list[bool] | None:
    """The yes or no on lines such as `3: yes`, if each claim from 1 to `count` has one and no other does."""
    checks: dict[int, bool] = {}
    for number, rest in _CHECK.findall(plain_text(reply)):
        for found in filter(None, (_CHECK_FIRST.match(rest), _CHECK_LAST.search(rest))):
            holds = found[1].lower() == "yes"
            if checks.setdefault(int(number), holds) != holds:
                return None
    numbers = range(1, count + 1)
    return [checks[number] for number in numbers] if checks.keys() == set(numbers) else None


def _after_marker(reply: str, marker: str, read: Callable[[str], _Value | None]) -> _Value | None:
    """The one value given after the marker. Those that start a line outrank the rest; a conflict is None."""
    pattern = re.escape(plain_text(marker).rstrip(": ")).replace(r"\ ", "[ _]")
    values = [
        (starts_line, value)
        for starts_line, text in values_after(plain_text(reply), pattern)
        if (value := read(text)) is not None
    ]
    given = {value for starts_line, value in values if starts_line} or {value for _, value in values}
    return given.pop() if len(given) == 1 else None
