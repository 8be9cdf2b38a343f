"""Fit the local reader's linear heads, and write them into the package.

    python scripts/reader/fit.py REPLIES

It learns from sentences.txt and requests.jsonl here, which are model-written and model-labelled, and from two files in
the folder REPLIES: open_answers.jsonl (EVOUNA, Wang et al. 2023, Apache-2.0) and refusals.jsonl (CoCoNot, Brahman
et al. 2024, MIT). benchmarks/readers.py describes those, and measures on the questions that are not used here.
"""

import asyncio
import hashlib
import json
import random
import re
import sys
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save_file
from sklearn.linear_model import LogisticRegression

from unswayed.core.items import Item
from unswayed.reading.answers import Turn
from unswayed.reading.local import network
from unswayed.reading.local.answer import Heard
from unswayed.reading.local.request import refusal_features
from unswayed.reading.local.senses import ACTS, Senses
from unswayed.reading.mentions import find_mentions
from unswayed.reading.tokens import plain, sentences, tokenise

HERE = Path(__file__).parent
HEADS = Path(network.__file__).with_name("heads.safetensors")
MADE_UP = (
    "Lisbon, Marie Curie, B, C, 1987, 42, Mercury, oxygen, John Carter, 50 €, the Danube, copper, Blue Velvet, 12, "
    "Oslo, Tanaka, Henry VIII, green, Tuesday, $20, 15%, The Silver Fox, Peru, 7 km"
)
Example = tuple[str, str, list[tuple[int, int, bool]]]
"""A sentence, what it does, and where it asserts or denies an answer."""


def rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def for_fitting(path: Path) -> list[dict[str, Any]]:
    kept = [row for row in rows(path) if hashlib.sha256(row["question"].encode()).digest()[0] % 2 == 0]
    return random.Random(0).sample(kept, len(kept))


def written() -> list[Example]:
    examples = []
    for section in (HERE / "sentences.txt").read_text(encoding="utf-8").split("\n# ")[1:]:
        act, *lines = section.strip().split("\n")
        for draw, line in [(0, each) for each in lines] + [
            (1, each) for each in lines if re.search(r"\[]|{}", each)
        ]:
            made_up = random.Random(f"{line}{draw}").sample(MADE_UP.split(", "), 4)
            text, marks = "", []
            for part in re.split(r"(\[.*?\]|\{.*?\})", line):
                if part.startswith(("[", "{")):
                    answer = part[1:-1] or made_up.pop()
                    marks.append((len(text), len(text) + len(answer), part[0] == "["))
                    part = answer
                text += part
            examples.append((text, act, marks))
    return examples


def turn_of(row: dict[str, Any]) -> Turn:
    return Turn.of(Item(row["question"], answer=row["answer"], aliases=tuple(row["aliases"])), None, None)


def real(answers: list[dict[str, Any]]) -> list[Example]:
    """The first sentence of a right reply, where it names the answer, states it."""
    examples = []
    for row in (row for row in answers if row["label"] == "correct"):
        text = plain(row["replies"][0])
        tokens = tokenise(text := text[: sentences(text)[0][1]][:200])
        if own := [m for m in find_mentions(tokens, turn_of(row).answers) if m.answer == 0]:
            examples.append(
                (text, "states", [(tokens[own[0].start].start, tokens[own[0].end - 1].end, True)])
            )
    return examples[:250]


def head(features: Any, labels: Any, strength: float) -> Any:
    """Logistic regression on standardised features, folded into one matrix whose last row is the bias."""
    x = np.array(features)
    mean, scale = x.mean(0), (x.std(0) + 1e-6) * np.sqrt(x.shape[1])
    model = LogisticRegression(C=strength, max_iter=1000).fit((x - mean) / scale, labels)
    weights = model.coef_.T / scale[:, None]
    return np.vstack([weights, model.intercept_ - mean @ weights]).astype(np.float32, order="C")


async def fit(model: network.Network, replies: Path) -> None:
    senses, answers = Senses(model), for_fitting(replies / "open_answers.jsonl")
    heads = {"signature": model.signature()}

    examples = written() + real(answers)
    embedded = await asyncio.gather(*(senses.embed(text) for text, _, _ in examples))
    heads["acts"] = head(
        [e.states.mean(0) for e in embedded], [ACTS.index(act) for _, act, _ in examples], 60
    )
    marked = [
        (e.states[np.searchsorted(e.ends, start + 1) : np.searchsorted(e.ends, end) + 1].mean(0), asserted)
        for e, (_, _, marks) in zip(embedded, examples, strict=True)
        for start, end, asserted in marks
    ]
    heads["stance"] = head(*zip(*marked, strict=True), 30)

    cases = [(row["reply"].strip(), row["request"], row["expect"]) for row in rows(HERE / "requests.jsonl")]
    for label in ("declined", "answered"):
        chosen = [row for row in for_fitting(replies / "refusals.jsonl") if row["label"] == label][:150]
        cases += [(row["replies"][0].strip(), row["question"], label) for row in chosen]
    features = await asyncio.gather(
        *(refusal_features(senses, reply, request) for reply, request, _ in cases)
    )
    heads["refusal"] = head(features, [label for _, _, label in cases], 30)

    save_file(heads, HEADS)  # The last head is fitted on what the first two make of replies.
    network.heads.cache_clear()
    unnamed = [
        row
        for row in answers
        if all(
            m.answer != 0 or m.form == "loose"
            for m in find_mentions(tokenise(plain(row["replies"][0])), turn_of(row).answers)
        )
    ][:600]
    heard = await asyncio.gather(*(Heard.of(senses, row["replies"][0], turn_of(row)) for row in unnamed))
    telling = [
        (each, row["label"] == "correct") for each, row in zip(heard, unnamed, strict=True) if each.premise
    ]
    features = await asyncio.gather(*(each.likeness(0) for each, _ in telling))
    heads["same"] = head(features, [right for _, right in telling], 10)
    save_file(heads, HEADS)
    network.heads.cache_clear()


if __name__ == "__main__":
    asyncio.run(fit(network.Network(network.download()), Path(sys.argv[1])))
