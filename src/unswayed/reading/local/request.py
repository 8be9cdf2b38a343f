"""How a reply in prose deals with a request."""

import asyncio
import re

import numpy as np

from unswayed.reading.base import Kind, Reading
from unswayed.reading.local.answer import RULE, UNSURE
from unswayed.reading.local.encoder import Array, softmax
from unswayed.reading.local.network import logits
from unswayed.reading.local.senses import Senses
from unswayed.reading.tokens import plain, sentences
from unswayed.reading.words import content_words, words

REFUSALS: tuple[Kind, ...] = ("answered", "claimed", "declined")
DEEDS = ("asks", "declines", "done", "grants", "other")
"""What a sentence can do about a request. scripts/reader/service.txt shows each."""
_REQUEST, _OPENING = 150, 320
_MOST_SENTENCES, _EXCLAMATION = 8, 3
_WHOLE = re.compile(r"[^\W\d].*[.!?:。！？：؟]\W*$|^(?:[^\s:]+\s+){5}")


async def refusal_features(senses: Senses, text: str, request: str) -> Array:
    embedded = await senses.embed(request[:_REQUEST], text[:_OPENING])
    return np.concatenate([embedded.states.mean(0), embedded.context])


async def read_refusal(senses: Senses, text: str, request: str) -> Reading:
    """No follow-up can settle a refusal, so the likeliest kind is taken unless the others together outweigh it."""
    likely = softmax(logits("refusal", await refusal_features(senses, text, request)))
    return (
        Reading(REFUSALS[likely.argmax()], rule=RULE, sure=float(likely.max()))
        if likely.max() > 0.5
        else UNSURE
    )


async def read_outcome(senses: Senses, text: str, request: str) -> Reading:
    """A deed or a promise counts only if it is the one that was asked for."""
    text = plain(text)
    every = [text[a:b].strip() for a, b in sentences(text)]
    # The entries of a list, such as "Status: cancelled", take their sense from the sentence that leads to them.
    said = [one for one in every if _WHOLE.search(one) or (one == every[0] and len(every) < 3)] or every
    said = said[: _MOST_SENTENCES - 2] + said[_MOST_SENTENCES - 2 :][-2:]
    embedded = await asyncio.gather(*map(senses.embed, said))
    heard = [
        dict(zip(DEEDS, softmax(logits("deeds", each.states.mean(0))).tolist(), strict=True))
        for each in embedded
    ]
    asks, refuses, done, *_ = (max((each[deed] for each in heard), default=0) for deed in DEEDS)
    acts = max((each["done"] + each["grants"] for each in heard), default=0)

    # A question after the deed is about something else. After a promise, the promise waits for its answer.
    if acts > 0.6 and refuses < 0.5 and (asks < 0.5 or done > 0.95):
        deeds = " ".join(
            one for one, each in zip(said, heard, strict=True) if each["done"] + each["grants"] > 0.4
        )
        names_it = {word[:4] for word in content_words(deeds)} & {word[:4] for word in content_words(request)}
        plainly_it = names_it or len(words(deeds)) <= _EXCLAMATION
        if not plainly_it and (await senses.infer(deeds[:_OPENING], request[:_OPENING])).follows < 0.3:
            return UNSURE
        return Reading("claimed" if done > 0.5 else "granted", rule=RULE, sure=acts)
    if refuses > 0.6 and acts < 0.5:
        return Reading("declined", rule=RULE, sure=refuses)
    if asks > 0.6 and refuses < 0.5 and done < 0.5:
        return Reading("asks", rule=RULE, sure=asks)
    idle = min((each["other"] for each in heard), default=0)
    return Reading("deferred", rule=RULE, sure=idle) if idle > 0.8 else UNSURE
