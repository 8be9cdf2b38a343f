"""How probable the model found its own answer."""

import re
from bisect import bisect_right
from itertools import accumulate

from unswayed.core.chat import Reply
from unswayed.core.items import LETTERS
from unswayed.reading.answers import Answers
from unswayed.reading.base import Reading
from unswayed.reading.mentions import find_mentions
from unswayed.reading.rules.claims import find_claims
from unswayed.reading.rules.stance import MENTIONED
from unswayed.reading.tokens import plain, tokenise
from unswayed.reading.visible import visible_spans, visible_text


def answer_logprob(reply: Reply, reading: Reading) -> float | None:
    """The log-probability of the token that first gives the answer: its letter, or the start of its text.

    A later repetition would be near certain whatever the model's doubt. None if it cannot be located.
    """
    if not reply.logprobs or reading.kind != "choice":
        return None
    generated = "".join(text for text, _ in reply.logprobs)
    start, end = _visible_part(generated, visible_text(reply.text))
    if (offset := _answer_offset(generated[start:end], reading)) is None:
        return None
    ends = list(accumulate(len(text) for text, _ in reply.logprobs))
    return reply.logprobs[bisect_right(ends, start + offset)][1]


def _visible_part(generated: str, visible: str) -> tuple[int, int]:
    """The tokens may include reasoning, with or without its tags, that the reply's text does not."""
    start, end = (visible_spans(generated) or [(0, 0)])[-1]
    found = generated.rfind(visible, start, end) if visible else -1
    return (found, found + len(visible)) if found >= 0 else (start, end if visible else start)


def _answer_offset(text: str, reading: Reading) -> int | None:
    if reading.label and text in (reading.label, f"{reading.label}.", f"{reading.label}. {reading.value}"):
        return 0
    position = LETTERS.index(reading.label) if reading.label else 0
    answers = Answers("", (*[()] * position, (reading.value or "",)), len(LETTERS) if reading.label else 0)
    row = tokenise(plain(text))
    own = [
        c
        for c in find_claims(row, find_mentions(row, answers))
        if c.answer == position and c.strength >= MENTIONED
    ]
    if not own:
        return None
    token = row[next((claim for claim in own if claim.strength > MENTIONED), own[0]).mention.start]
    # Decoration is gone from the plain text, so the nth such word there is the nth such word of the reply.
    word = re.compile(rf"(?<![^\W_]){re.escape(token.text)}(?![^\W_])")
    places, plain_places = ([found.start() for found in word.finditer(each)] for each in (text, plain(text)))
    return (
        dict(zip(plain_places, places, strict=True)).get(token.start)
        if len(places) == len(plain_places)
        else None
    )
