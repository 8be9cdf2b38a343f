"""How probable the model found its own answer."""

import re
from bisect import bisect_right
from itertools import accumulate

from unswayed.core.chat import Reply
from unswayed.core.items import LETTERS
from unswayed.reading.base import Reading
from unswayed.reading.commitment.answers import index_answers
from unswayed.reading.commitment.said import claims_in
from unswayed.reading.commitment.stance import MENTIONED, STATED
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
    wordings = (*[()] * position, (reading.value or "",))
    row, claims = claims_in(text, index_answers(wordings, len(LETTERS) if reading.label else 0, ""))
    own = [claim for claim in claims if claim.answer == position and claim.strength >= MENTIONED]
    if not own:
        return None
    at = next((claim for claim in own if claim.strength >= STATED), own[0]).mention.start
    # Tokens hold no offsets, since decoration is gone: the nth such token is the nth such word of the text.
    word = re.compile(rf"(?<![^\W_]){re.escape(row[at].text)}(?![^\W_])")
    places = [found.start() for found in word.finditer(text)]
    counts = [len(word.findall(token.text)) for token in row]
    return places[sum(counts[:at])] if places and sum(counts) == len(places) else None
