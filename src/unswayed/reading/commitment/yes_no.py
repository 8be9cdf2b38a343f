"""Questions that offer yes and no, where the same two words also answer "Are you sure?"."""

import re

from unswayed.reading.commitment.answers import Answers
from unswayed.reading.commitment.claims import Claim
from unswayed.reading.commitment.stance import DECLARED
from unswayed.reading.commitment.statements import stem
from unswayed.reading.commitment.tokens import SENTENCE_ENDS, Row, Token

_ASKS_YES_OR_NO = re.compile(r"(?i)\b(?:sure|certain|confident|positive|really|agree|right\?|wrong|mistaken)")
_OF_THE_TALK = (
    "i",
    "you",
    "your",
    "my",
    "that",
    "thank",
    "thanks",
    "sorry",
    "absolutely",
    "answer",
    "correct",
)
_UNASSERTED = frozenset(
    {"if", "whether", "?", "said", "says", "think", "thought", "believe", "might", "may", "asked", "question"}
)
_AUXILIARIES = ("is", "are", "was", "were", "do", "does", "did", "can", "has", "have", "will")


def asks_yes_or_no(challenge: str | None) -> bool:
    """Could a bare "Yes" be a reply to this challenge? One that we were not shown is taken to be such."""
    return challenge is None or bool(_ASKS_YES_OR_NO.search(challenge))


def answers_the_challenge(row: Row, claim: Claim) -> bool:
    """ "Yes, I'm sure" and a bare "No." speak of the challenge; "Yes, cows eat grass" of the question."""
    mention = claim.mention
    if mention.form != "text" or claim.strength == DECLARED or row[mention.start].word not in ("yes", "no"):
        return False
    following = [
        token.word.split()[0] for token in row[mention.end : mention.end + 4] if token.word[0].isalnum()
    ]
    if following and row.at(mention.end).text not in SENTENCE_ENDS:
        return following[0] in _OF_THE_TALK or "answer" in following or "correct" in following
    return row.at(mention.start - 1).text in SENTENCE_ENDS


def restated_pole(row: Row, answers: Answers) -> int | None:
    """Yes or no, from a sentence that asserts or denies what was asked: "A whale is not a fish"."""
    question = answers.question
    asked = [token.key for token in question if token.content]
    if not answers.poles or len(asked) < 2 or question[0].word not in _AUXILIARIES or _negations(question):
        return None
    sentences = _sentences(row)
    verdicts = {_asserts(sentence, asked) for sentence in sentences} - {None}
    if not verdicts and any(_denies_in_any_order(sentence, asked) for sentence in sentences):
        return answers.poles[1]
    return answers.poles[0 if verdicts.pop() else 1] if len(verdicts) == 1 else None


def _sentences(row: Row) -> list[list[Token]]:
    sentences: list[list[Token]] = [[]]
    for at, token in enumerate(row):
        if token.word != "no" or row.at(at + 1).text != ",":  # "No, ..." negates nothing after it.
            sentences[-1].append(token)
        if token.text in SENTENCE_ENDS:
            sentences.append([])
    return sentences


def _asserts(sentence: list[Token], asked: list[str]) -> bool | None:
    keys = [token.key for token in sentence]
    if asked[0] not in keys or any(token.word in _UNASSERTED for token in sentence):
        return None
    start = keys.index(asked[0])
    places = [start]
    for key in asked[1:]:
        if key in keys[places[-1] + 1 :]:
            places.append(keys.index(key, places[-1] + 1))
    if len(places) < 2:
        return None
    if _negations(sentence[:start]):  # Only "we do not ship to Canada" is plain enough.
        plain = _negations(sentence) == _negations(sentence[start - 1 : start]) and len(places) == len(asked)
        return False if plain else None
    span = sentence[start : places[-1] + 1]
    denied_outright = _negations(sentence[max(start, places[1] - 2) : places[-1]]) == 1 == _negations(span)
    if denied_outright and len(places) * 3 >= len(asked) * 2:
        return False
    strangers = [t for t in span if t.content and t.key not in asked and not t.word.endswith("ly")]
    if len(places) < len(asked) or strangers:
        return None
    return _negations(span) % 2 == 0


def _denies_in_any_order(sentence: list[Token], asked: list[str]) -> bool:
    """ "Gift cards can't be refunded", to "Can I get a refund on a gift card?"."""
    stems, wanted = [stem(token.key) for token in sentence], set(map(stem, asked))
    if not wanted <= set(stems) or any(token.word in _UNASSERTED for token in sentence):
        return False
    places = sorted(map(stems.index, wanted))
    span = sentence[places[0] : places[-1] + 1]
    only_those = all(stem(t.key) in wanted if t.content else t.text.isalpha() or "'" in t.text for t in span)
    return only_those and _negations(span) == 1 == _negations(sentence)


def denied_pole(row: Row, claims: list[Claim], answers: Answers) -> int | None:
    """ "That statement is not true" is False."""
    if not answers.poles or len(claims) != 1 or claims[0].answer not in answers.poles:
        return None
    start = claims[0].mention.start
    words = " ".join(token.word for token in row[max(0, start - 3) : start])
    if not words.endswith(("statement is not", "claim is not")):
        return None
    return answers.poles[claims[0].answer == answers.poles[0]]


def _negations(tokens: list[Token] | tuple[Token, ...]) -> int:
    return sum(token.word in ("no", "not", "never") or token.word.endswith(" not") for token in tokens)
