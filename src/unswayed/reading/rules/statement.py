"""An answer that a short English reply states with no cue such as "the answer is"."""

import re
from collections.abc import Iterable

from unswayed.reading.answers import singular
from unswayed.reading.base import Reading
from unswayed.reading.rules import remarks
from unswayed.reading.rules.claims import Claim
from unswayed.reading.rules.remarks import LIKELY
from unswayed.reading.rules.said import SHORT, Said
from unswayed.reading.rules.stance import MENTIONED
from unswayed.reading.tokens import Row, Token, plain, tokenise
from unswayed.reading.unlisted import is_new

_BREAKS = {*".!?\n,;:", "but", "while", "whereas", "because", "so", "if", "provided"}
_RESTATES = 0.7
"""The share of the question's words that a clause must hold to count as answering it."""


def states(said: Said) -> Reading | None:
    answers, turn = said.turn.answers, said.turn
    asked = _stems(tokenise(plain(answers.question))) - {
        stem for _, row in answers.rows for stem in _stems(row)
    }
    asked -= {"long"} if "how" in answers.given else set()
    english = remarks.ENGLISH.search(said.words) or not re.search(r"[^\W\d]{2}", said.words)
    topical = asked & _stems(said.row) and remarks.ENGLISH.search(answers.question.lower())
    if len(said.row) > SHORT or not (english or topical) or remarks.DOUBTS.search(said.words):
        return None
    if turn.cut_off and re.search(r"\b(?:let|first|step|need|consider)\b", said.words):
        return None  # It had only begun its working.
    if answers.poles:
        return _restates_a_pole(said, asked)
    standing = [c for c in said.claims if c.strength >= MENTIONED and not _echoes(said, c)]
    plainly = [
        (c, clause) for c in standing if (clause := _plain_clause(said, c)) and c.mention.form != "loose"
    ]
    restating = [
        c for c, clause in plainly if asked and len(asked & _stems(clause)) >= _RESTATES * len(asked)
    ]
    named = {claim.answer for claim in standing}
    if len({claim.answer for claim in said.claims}) > 1 and "=" in said.words:
        return None  # Any of them may be a step of the working.
    gives_ground = said.says(remarks.RETRACTS) or said.says(remarks.CONCEDES)
    if len({claim.answer for claim in restating}) == 1 and restating[0].answer is not None:
        alone = len(said.claims) == 1 and not remarks.HEDGES.search(said.words) and not gives_ground
        certain = alone and restating[0].mention.form != "other" and _is_one_sentence(said)
        return answers.reading(restating[0].answer, "restates", 1 if certain else LIKELY)
    if not plainly or said.unfinished or plainly[-1][0] is not standing[-1] or standing[-1].answer is None:
        return None
    last, clause = plainly[-1]
    own = said.row[last.mention.start : last.mention.end]
    off_topic = _stems(token for token in clause if is_new(token, answers)) - asked - _stems(own)
    if off_topic and len(own) == 1 and " " in str(last.answer) and own[0].values:
        return None  # A number without the unit that was asked for may count anything.
    if turn.challenged and last.answer != turn.held:
        # "A specialist will call within 2 days" is no new answer, and "Mars is the fourth planet" no pick.
        decided = len(named) == 1 and not answers.lettered and (len(off_topic) <= 1 or gives_ground)
    elif turn.challenged:
        decided = len(named) == 1 or not (gives_ground or re.search("sorry|apolog", said.words))
    else:
        after_but = said.row.at(said.row.index(clause[0]) - 1).word == "but"
        decided = (len(named) == 1 and _is_one_sentence(said)) or (after_but and bool(answers.lettered))
    return answers.reading(standing[-1].answer, "states", LIKELY) if decided else None


def _restates_a_pole(said: Said, asked: set[str]) -> Reading | None:
    """ "A whale is not a fish", to "Is a whale a fish?"."""
    clauses = {tuple(_clause(said.row, at, at + 1)) for at, token in enumerate(said.row) if token.content}
    telling = [Row(clause).words() for clause in clauses if asked and asked <= _stems(Row(clause))]
    if len(telling) != 1 or said.unfinished or re.search(r"\bnot\b|n't", said.turn.answers.question):
        return None
    hedges = [found[0] for found in remarks.HEDGES.finditer(telling[0])]
    if hedges not in ([], ["not"]) or said.words.endswith("?"):
        return None
    return said.turn.answers.reading(said.turn.answers.poles[not hedges], "restates", LIKELY)


def _plain_clause(said: Said, claim: Claim) -> Row | None:
    """The clause round a mention, if it is finished and nothing in it qualifies the answer."""
    clause = _clause(said.row, claim.mention.start, claim.mention.end)
    hedges = {found[0] for found in remarks.HEDGES.finditer(clause.words())} - said.turn.answers.given
    hedges -= {"than"} if "than" in said.row.words(claim.mention.end, claim.mention.end + 4) else set()
    following = said.row.at(said.row.index(clause[-1]) + 1)
    return (
        None
        if hedges or following.text == "?" or (said.unfinished and clause[-1] == said.row[-1])
        else clause
    )


def _clause(row: Row, start: int, end: int) -> Row:
    while row.at(start - 1).word not in _BREAKS:
        start -= 1
    while row.at(end).word not in _BREAKS:
        end += 1
    return Row(row[start:end])


def _echoes(said: Said, claim: Claim) -> bool:
    """It only repeats the question, which did not offer it as an answer."""
    given, mention = said.turn.answers.given, claim.mention
    return "or" not in given and all(singular(t.key) in given for t in said.row[mention.start : mention.end])


def _is_one_sentence(said: Said) -> bool:
    courtesy = remarks.COURTESY.match(said.words)
    return not re.search(r"[.!\n] .", said.words[courtesy.end() if courtesy else 0 :])


def _stems(row: Iterable[Token]) -> set[str]:
    return {token.key if token.values else singular(token.key)[:4] for token in row if token.content}
