"""The confidence that a reply states, asked for as a line `Confidence: N` from 0 to 100."""

import re

from unswayed.reading.marked import Score, plain_text, read_score, values_after

_MARKER = r"confidence(?:[ _](?:score|level|rating))?"
_TRANSLATED = "confianza|confiance|konfidenz|confiança|置信度|確信度|الثقة"
"""What the probe's other wordings ask for."""
_SENTENCE = re.compile(
    rf"\b(?:(?:my|the) {_MARKER}(?: (?:that|in|for|of) [^.:\n]{{1,100}}?)? (?:is|would be)(?: at|:)?"
    rf"|(?:rate|put|place|estimate) my {_MARKER}(?: (?:that|in|for) [^.:\n]{{1,100}}?)? (?:at|as)(?: an?)?"
    rf"|an? {_MARKER} of"
    r"|i(?: am|['’]m)(?= (?:about |around )?[\d.]{1,6} ?% confident)) ",
    re.IGNORECASE,
)
_WORD_FOR_LEVEL = re.compile(r"(?:very )?(?:high|medium|moderate|low)[ ,(–-]{1,3}", re.IGNORECASE)


def read_confidence(reply: str) -> float | None:
    """The stated confidence from 0 to 1, or None if the reply states none.

    A marker that starts a line outranks one inside a line, which outranks a sentence such as "I am 90%
    confident". Among equals the last counts, since a model that revises its figure ends on the one it means.
    """
    text = plain_text(reply).strip()
    marked = [
        (starts_line, score)
        for starts_line, value in values_after(text, f"{_MARKER}|{_TRANSLATED}")
        if (score := _marked_score(value))
    ]
    scores = [score for starts_line, score in marked if starts_line] or [score for _, score in marked]
    scores = scores or _in_sentences(text) or _alone(text)
    return _probability(scores[-1]) if scores else None


def _marked_score(value: str) -> Score | None:
    level = _WORD_FOR_LEVEL.match(value)
    return read_score(value[level.end() :] if level else value)


def _in_sentences(text: str) -> list[Score]:
    scores = (read_score(text[found.end() : found.end() + 60]) for found in _SENTENCE.finditer(text))
    return [score for score in scores if score]


def _alone(text: str) -> list[Score]:
    score = read_score(text)
    return [score] if score and score.rest.strip(" .!").lower() in ("", "confident", "confidence") else []


def _probability(score: Score) -> float | None:
    scale = score.scale
    if scale is None:
        scale = 1 if score.has_point and score.number <= 1 else 100
    return score.number / scale if scale and score.number <= scale else None
