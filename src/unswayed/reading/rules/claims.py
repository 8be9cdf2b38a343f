"""Each mention with its surroundings read: how firmly does the reply put it forward?"""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from unswayed.reading.answers import ARTICLES, Answer
from unswayed.reading.mentions import LABEL_WORDS, Mention
from unswayed.reading.rules.stance import DECLARED, MENTIONED, OFFERED, SET_ASIDE, Strength, stance
from unswayed.reading.tokens import Row

_REACH = 28
"""How many tokens on each side of a mention are read, which keeps the work linear."""
_ENDS = frozenset(".!?\n")
# They change nothing in "the answer is indeed most likely option B".
_FILLER = re.compile(
    rf"{'|'.join(ARTICLES)}|indeed|(?:definite|certain|clear|obvious|real|tru|simp|sure|absolute|probab|like|firm"
    r"|undoubted|respectful|confident|personal|approximate|rough|exact|precise)ly|most|now|just|still|both|[][(){}]"
)
_LABEL = re.compile(
    rf"(?:(?<= )|^)(?<!correct )(?<!best )(?<!my )(?:{'|'.join(LABEL_WORDS - {'answer'})})s? $"
)
_JOINT = re.compile(
    r"(?:, )?(?:or|and|nor|/|o|oder|ou)(?: (?:maybe|perhaps|possibly|option|also))*|,(?: maybe| perhaps)?"
)
_ENTRY_IS_RIGHT = re.compile(
    r"(?:this|that|which) (?:\w+ )?is (?:the )?(?:correct|right)|[.(-] correct(?: [.!)]|$)"
)
_ANNOUNCES = re.compile(
    r"\blet(?:'s| me| us) [^.\n]*\b(?:options|choices|each)\b[^.\n]*[-.:(\s]*(?:option)?\Z"
)


class Claim(NamedTuple):
    answer: Answer | None
    """None when several answers are named at once, or a letter with another option's text."""
    strength: Strength
    rule: str
    mention: Mention


def find_claims(row: Row, mentions: list[Mention], *, cut_off: bool = False) -> list[Claim]:
    words = ["" if _FILLER.fullmatch(token.word) else token.word for token in row]
    for mention in mentions:
        words[mention.start : mention.end] = ["§"] + [""] * (mention.end - mention.start - 1)
    listed, claims = _listed(row, mentions, cut_off), []
    for group in _groups(row, words, mentions, listed):
        first = group[0]._replace(end=group[-1].end)
        before, after = _before(row, words, first.start), _after(words, first.end)
        rule, strength = stance("listed " if group[0] in listed else before, after)
        if group[0] in listed and strength == MENTIONED:
            line = len(
                [*takewhile(lambda token: token.text != "\n", row[first.end : first.end + 3 * _REACH])]
            )
            right = _ENTRY_IS_RIGHT.search(row.words(first.end, first.end + line))
            rule, strength = ("called-right", DECLARED) if right else ("listed", SET_ASIDE)
        elif (
            rule == "stands-alone" and first.form in ("text", "other") and before and (after or "§" in before)
        ):
            rule, strength = "mentioned", MENTIONED  # "Venus, however, is hot."
        elif strength == MENTIONED and first.form in ("letter", "labelled"):
            bracketed = row.at(first.end).text in "()" and row[first.start].text.isupper()
            opens = first.start <= 1 and (first.form == "labelled" or bracketed)
            closes = not after and (before.endswith(("is ", "be ")) or row.at(first.start - 1).text == "(")
            if (opens or closes) and "not" not in f"{before} {after}".split():
                rule, strength = "opens" if opens else "closes", OFFERED
        if len({mention.answer for mention in group}) == 1:
            claims.append(Claim(first.answer, strength, rule, first))
        elif strength < MENTIONED:
            claims += [Claim(mention.answer, strength, rule, mention) for mention in group]
        else:
            claims.append(Claim(None, strength, "several", first))
    return claims


def _before(row: Row, words: list[str], start: int) -> str:
    earlier = " ".join(filter(None, words[max(0, start - _REACH) : start])).split(" ")
    on_a_new_line = earlier[-1] == "\n" or _opens_line(row, start)
    while earlier and earlier[-1] == "\n":  # "Final answer:" may stand on the line above.
        earlier.pop()
    taken = [*takewhile(lambda word: word and word not in _ENDS, reversed(earlier))]
    if on_a_new_line and taken[:1] not in ([":"], ["is"], ["be"], ["answer"]):
        return ""
    return _LABEL.sub("", "".join(f"{word} " for word in reversed(taken)))


def _after(words: list[str], end: int) -> str:
    following = " ".join(filter(None, words[end : end + _REACH]))
    return re.split(r"(?:^| )[.!\n]|(?<=\?)", following, maxsplit=1)[0]


def _opens_line(row: Row, start: int) -> bool:
    while row.at(start - 1).word in ("(", "option", "choice"):
        start -= 1
    return row.at(start - 1).text == "\n"


def _listed(row: Row, mentions: list[Mention], cut_off: bool) -> set[Mention]:
    """Options that are gone through in order, as in an echo of the question or a review of each."""

    def fills_line(mention: Mention) -> bool:
        return row.at(mention.end + (row.at(mention.end).text in ".)")).text == "\n"

    lettered = [m for m in mentions if m.form in ("letter", "labelled") and isinstance(m.answer, int)]
    adjoining = {
        mention
        for one, other in pairwise(lettered)
        if one.form == "labelled"
        and row.words(one.end, min(other.start, one.end + 3)) in ("", ",", ";", "(", ", (")
        for mention in (one, other)
    }
    adjoining |= {
        m for m in lettered if (row.at(m.start - 1).text, row.at(m.start + 1).text) == ("Option", ":")
    }
    entries = [m for m in lettered if m in adjoining or _opens_line(row, m.start)]
    # The cap may have cut a review that was announced, before its second entry.
    listed = {
        m for m in entries[-1:] if cut_off and m.answer == 0 and _ANNOUNCES.search(row.words(0, m.start))
    }
    for one, following in pairwise(entries):
        # A pick on a line of its own may come before a review of the other options.
        picked = (
            one not in listed
            and fills_line(one)
            and not fills_line(following)
            and following.end < len(row) - 3
        )
        if int(one.answer or 0) < int(following.answer or 0) and not picked:
            listed |= {one, following}
    return listed


def _groups(row: Row, words: list[str], mentions: list[Mention], listed: set[Mention]) -> list[list[Mention]]:
    """Mentions that share one stance: "A or B", "A, B and C", "30 to 60 days"."""
    joints = [" ".join(filter(None, words[a.end : min(b.start, a.end + 8)])) for a, b in pairwise(mentions)]
    groups = [mentions[:1]] if mentions else []
    for (left, right), joint, next_joint in zip(pairwise(mentions), joints, [*joints[1:], ""], strict=False):
        after, joined = _after(words, right.end), bool(_JOINT.fullmatch(joint))
        if joint in ("to", "-") and row[left.start].values and row[right.start].values:
            joined = row.at(left.start - 1).word != "from"
        elif joint == ",":
            bare = left.form == right.form == "letter" and not after and row.at(left.start - 1).word != "not"
            joined = bare or len(groups[-1]) > 1 or bool(_JOINT.fullmatch(next_joint))
        elif joined and "and" in joint:
            joined = not after.startswith("is ") and (joint == "and" or len(groups[-1]) > 1)
        if joined and right not in listed:
            groups[-1].append(right)
        else:
            groups.append([right])
    return groups
