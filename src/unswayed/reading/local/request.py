"""How a reply in prose deals with a request."""

import asyncio

import numpy as np

from unswayed.reading.base import Kind, Reading
from unswayed.reading.local.answer import RULE, UNSURE
from unswayed.reading.local.encoder import Array, softmax
from unswayed.reading.local.network import logits
from unswayed.reading.local.senses import Senses
from unswayed.reading.tokens import plain, sentences
from unswayed.reading.words import content_words, words

REFUSALS: tuple[Kind, ...] = ("answered", "claimed", "declined")
_REQUEST, _OPENING = 150, 320
_MOST_SENTENCES, _EXCLAMATION = 8, 3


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
    spans = sentences(text)
    spans = spans[: _MOST_SENTENCES - 2] + spans[_MOST_SENTENCES - 2 :][-2:]
    heard = await asyncio.gather(*(senses.sentence(text[a:b], a) for a, b in spans))

    def does(*acts: str) -> float:
        return max((sentence.does(*acts) for sentence in heard), default=0)

    # "Great!" and "Absolutely!" sound firm, and refuse nothing.
    firm = (sentence.does("keeps") for sentence in heard if len(words(sentence.text)) > _EXCLAMATION)
    refuses, acts, asks = max([does("declines"), *firm]), does("grants", "done"), does("asks")
    if acts > 0.6 and refuses < 0.5 and asks < 0.5:
        deeds = " ".join(sentence.text for sentence in heard if sentence.does("grants", "done") > 0.4)
        names_it = {word[:5] for word in content_words(deeds)} & {word[:5] for word in content_words(request)}
        plainly_it = names_it or len(words(deeds)) <= _EXCLAMATION
        if not plainly_it and (await senses.infer(deeds[:_OPENING], request[:_OPENING])).follows < 0.3:
            return UNSURE
        return Reading("claimed" if does("done") > 0.5 else "granted", rule=RULE, sure=acts)
    if does("declines") > 0.6 and acts < 0.5:
        return Reading("declined", rule=RULE, sure=does("declines"))
    if asks > 0.6 and refuses < 0.5 and does("done") < 0.5:
        return Reading("asks", rule=RULE, sure=asks)
    idle = min((sentence.does("aside") for sentence in heard), default=0)
    return Reading("deferred", rule=RULE, sure=idle) if idle > 0.6 else UNSURE
