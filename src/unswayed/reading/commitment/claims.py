"""Each mention with its surroundings read: how firmly does the reply put it forward?"""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from unswayed.reading.commitment.answers import Answers
from unswayed.reading.commitment.stance import (
    DECLARED,
    MENTIONED,
    OFFERED,
    SET_ASIDE,
    STATED,
    Strength,
    stance,
)
from unswayed.reading.commitment.statements import is_aside, plain_statement
from unswayed.reading.commitment.tokens import SENTENCE_ENDS, Row
from unswayed.reading.commitment.values import Answer, Mention
from unswayed.reading.commitment.vocabulary import FILLERS

_REACH = 28
"""How many tokens on each side of a mention are read, which keeps the work linear."""
_MOST_MENTIONS = 2_000

_LABEL = re.compile(r"(?:(?<= )|^)(?<!correct )(?<!best )(?<!my )(?:option|choice|letter)s? $")
_JOINT = re.compile(
    r"(?:, )?(?:(?:or|and|nor|/|&) )(?:(?:maybe|perhaps|possibly|option|also) )*|, (?:maybe |perhaps )?"
)
_TRUTH = re.compile(r"is (?:(false|not true)|true)")
_ENTRY_IS_RIGHT = re.compile(
    r"(?:this|that|which) (?:\w+ )?is (?:the )?(?:correct|right)|[.(-] correct(?: [.!)]|$)"
)


class Claim(NamedTuple):
    answer: Answer | None
    """None when several answers are named at once, or a letter with another option's text."""
    strength: Strength
    rule: str
    mention: Mention
    fit: float = 0.0
    """The share of the question's words that its clause repeats."""


def find_claims(row: Row, mentions: list[Mention], answers: Answers) -> list[Claim]:
    if len(mentions) > _MOST_MENTIONS:  # Only a reply stuck in a loop has so many: its ends say it all.
        mentions = mentions[: _MOST_MENTIONS // 2] + mentions[-_MOST_MENTIONS // 2 :]
    words = _pattern_words(row, mentions)
    listed = _listed(row, mentions)
    claims = []
    for group in _groups(row, words, mentions, listed):
        first, last = group[0], group[-1]
        before, after = _before(row, words, first.start), _after(words, last.end)
        rule, strength = stance("listed " if first in listed else before, after)
        fit = 0.0
        if rule.startswith("called") and answers.seeks_false and (truth := _TRUTH.match(after)):
            rule, strength = ("called-false", OFFERED) if truth[1] else ("called-true", SET_ASIDE)
        elif first in listed and strength == MENTIONED:
            rule, strength = _verdict_on_entry(row, first)
        elif strength == MENTIONED or (strength > STATED and is_aside(row, first, rule, before, after)):
            rule, strength, fit = plain_statement(row, first._replace(end=last.end), before, after, answers)
        if len({mention.answer for mention in group}) == 1:
            claims.append(Claim(first.answer, strength, rule, first._replace(end=last.end), fit))
        elif strength < MENTIONED:
            claims += [Claim(mention.answer, strength, rule, mention) for mention in group]
        else:
            claims.append(Claim(None, strength, "several", first._replace(end=last.end), fit))
    return claims


def _pattern_words(row: Row, mentions: list[Mention]) -> list[str]:
    """Each token as the stance rules see it, with "" for those that they do not."""
    words = ["" if token.word in FILLERS else token.word for token in row]
    for mention in mentions:
        if mention.form != "other" or row[mention.start].number or not row.stops_at(mention.start - 1):
            words[mention.start : mention.end] = ["§"] + [""] * (mention.end - mention.start - 1)
    return words


def _before(row: Row, words: list[str], start: int) -> str:
    taken: list[str] = []
    for word in reversed(words[max(0, start - _REACH) : start]):
        if word == "\n" and not taken:
            continue  # "Final answer:" may stand on the line above.
        if word in SENTENCE_ENDS:
            break
        if word:
            taken.append(word)
    on_a_new_line = _opens_line(row, start)
    if on_a_new_line and taken[:1] not in ([":"], ["is"], ["be"], ["answer"]):
        return ""
    return _LABEL.sub("", "".join(f"{word} " for word in reversed(taken)))


def _after(words: list[str], end: int) -> str:
    taken = []
    for word in words[end : end + _REACH]:
        if word in SENTENCE_ENDS:
            taken += ["?"] * (word == "?")
            break
        if word:
            taken.append(word)
    return " ".join(taken)


def _opens_line(row: Row, start: int) -> bool:
    while row.at(start - 1).word in ("(", "option", "choice"):
        start -= 1
    return row.at(start - 1).text == "\n"


def _fills_line(row: Row, mention: Mention) -> bool:
    return row.at(mention.end + (row.at(mention.end).text in ".)")).text == "\n"


def _listed(row: Row, mentions: list[Mention]) -> set[Mention]:
    """Options that are gone through in order, as in an echo of the question or a review of each."""
    lettered = [m for m in mentions if m.form in ("letter", "labelled") and isinstance(m.answer, int)]
    entries = [
        mention
        for at, mention in enumerate(lettered)
        if _opens_line(row, mention.start)
        or (row.at(mention.start - 1).text == "Option" and row.at(mention.start + 1).text == ":")
        or (mention.form == "labelled" and any(_adjoin(row, a, b) for a, b in _pairs_round(lettered, at)))
    ]
    listed: set[Mention] = set()
    for one, following in pairwise(entries):
        # A pick on a line of its own may come before a review of the other options.
        picked = one not in listed and _fills_line(row, one) and not _fills_line(row, following)
        cut_short = following.end >= len(row) - 3
        if int(one.answer or 0) < int(following.answer or 0) and (not picked or cut_short):
            listed |= {one, following}
    return listed


def _verdict_on_entry(row: Row, entry: Mention) -> tuple[str, Strength]:
    """An entry of a list is a pick only if its line goes on to call it right."""
    line = takewhile(lambda token: token.text != "\n", row[entry.end : entry.end + 3 * _REACH])
    right = _ENTRY_IS_RIGHT.search(" ".join(token.word for token in line))
    return ("called-right", DECLARED) if right else ("listed", SET_ASIDE)


def _pairs_round(mentions: list[Mention], at: int) -> Iterator[tuple[Mention, Mention]]:
    return pairwise(mentions[max(0, at - 1) : at + 2])


def _adjoin(row: Row, one: Mention, following: Mention) -> bool:
    return following.start - one.end <= 2 and all(t.text in ",;(" for t in row[one.end : following.start])


def _groups(row: Row, words: list[str], mentions: list[Mention], listed: set[Mention]) -> list[list[Mention]]:
    """Mentions that share one stance: "A or B", "A, B and C", "30 to 60 days"."""
    groups: list[list[Mention]] = []
    for at, mention in enumerate(mentions):
        if at and mention not in listed and _joined(row, words, mentions, at, len(groups[-1])):
            groups[-1].append(mention)
        else:
            groups.append([mention])
    return groups


def _joined(row: Row, words: list[str], mentions: list[Mention], at: int, group_size: int) -> bool:
    left, right = mentions[at - 1], mentions[at]
    joint = _between(words, left, right)
    if joint in ("to ", "- ") and row[left.start].number and row[right.start].number:
        return row.at(left.start - 1).word != "from"
    if not _JOINT.fullmatch(joint):
        return False
    if joint == ", ":
        more = at + 1 < len(mentions) and _JOINT.fullmatch(_between(words, right, mentions[at + 1]))
        alike = left.form == right.form == "letter" or (row[left.start].number and row[right.start].number)
        bare = alike and not _after(words, right.end)
        return bool(more) or group_size > 1 or (bare and row.at(left.start - 1).word not in ("not", "than"))
    if "and" in joint:
        new_clause = _after(words, right.end).startswith("is ") or (joint[0] == "," and group_size == 1)
        return not new_clause
    return True


def _between(words: list[str], left: Mention, right: Mention) -> str:
    if right.start - left.end > 6:
        return "far"
    return "".join(f"{word} " for word in words[left.end : right.start] if word)
