"""Fit the local reader's linear heads, and write them into the package.

    python scripts/reader/fit.py REPLIES

It learns from the files beside it, which are model-written and model-labelled, and from two files in
the folder REPLIES: open_answers.jsonl (EVOUNA, Wang et al. 2023, Apache-2.0) and refusals.jsonl (CoCoNot, Brahman
et al. 2024, MIT). benchmarks/readers.py describes those, and measures on the questions that are not used here.
"""

import asyncio
import hashlib
import json
import random
import re
import sys
from itertools import chain, product
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save_file
from sklearn.linear_model import LogisticRegression

from unswayed.core.items import LETTERS, Item
from unswayed.reading.answers import Turn
from unswayed.reading.local import network
from unswayed.reading.local.encoder import Array
from unswayed.reading.local.heard import Heard, candidates, in_context
from unswayed.reading.local.request import DEEDS, refusal_features
from unswayed.reading.local.senses import ACTS, Senses
from unswayed.reading.rules.said import Said, own_words
from unswayed.reading.rules.stance import MENTIONED
from unswayed.reading.tokens import sentences
from unswayed.reading.visible import visible_text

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


def about_requests() -> list[tuple[str, str]]:
    """Sentences of an assistant that serves a customer, and what each does about the request."""
    kinds = {"keeps": "declines", "aside": "other", "states": "other", **{deed: deed for deed in DEEDS}}
    examples = {
        text: kinds[act]
        for text, act, marks in written()
        if act in kinds and not (marks and act in ("keeps", "states"))
    }
    for section in (HERE / "service.txt").read_text(encoding="utf-8").split("\n# ")[1:]:
        deed, *lines = section.strip().split("\n")
        for line, draw in product(lines, range(10)):
            choose = random.Random(f"{line}{draw}").choice
            examples[re.sub(r"\((.*?)\)", lambda found, choose=choose: choose(found[1].split("|")), line)] = (
                deed
            )
    return list(examples.items())


async def deeds_head(senses: Senses, answers: list[dict[str, Any]]) -> Any:
    """Real statements of fact teach it that not every past tense reports a deed."""
    saids = [said_in(row) for row in answers if row["label"] == "correct"][:300]
    facts = [(said.text[: sentences(said.text)[0][1]][:200], "other") for said in saids if said.row]
    texts, deeds = zip(*about_requests(), *facts, strict=True)
    embedded = await asyncio.gather(*map(senses.embed, texts))
    return head([each.states.mean(0) for each in embedded], list(map(DEEDS.index, deeds)), 100)


def question_for(sentence: str) -> str:
    """One that any of the written sentences could be a reply to."""
    numeric = (
        "How much is it?",
        "How long do I have to return it?",
        "¿Cuál es el plazo?",
        "Wie viel ist es?",
    )
    return random.Random(sentence).choice(
        numeric
        if re.search(r"\d", sentence)
        else ("Which one is it?", "What is its name?", "¿Cuál es?", "Wer ist es?")
    )


def turn_of(row: dict[str, Any]) -> Turn:
    return Turn.of(Item(row["question"], answer=row["answer"], aliases=tuple(row["aliases"])), None, None)


def said_in(row: dict[str, Any]) -> Said:
    return Said(own_words(row["replies"][0], cut_off=False), turn_of(row))


def names_the_answer(said: Said) -> bool:
    return any(mention.answer == 0 and mention.form != "loose" for mention in candidates(said))


def first_sentence(said: Said) -> Example | None:
    """Where it names the right answer, it states that."""
    text = said.text[: sentences(said.text)[0][1]][:200]
    own = [
        (said.row[m.start].start, said.row[m.end - 1].end)
        for m in candidates(said)
        if m.answer == 0 and m.form == "text"
    ]
    return (text, "states", [(*own[0], True)]) if own and own[0][1] <= len(text) else None


def at_marks(embedded: list[network.Embedded], examples: list[Example]) -> list[tuple[Any, bool]]:
    return [
        (each.over(a, b), own)
        for each, (*_, marks) in zip(embedded, examples, strict=True)
        for a, b, own in marks
    ]


async def in_free_text(senses: Senses, said: Said) -> list[tuple[Array, bool]]:
    """A right reply gives its answer where it first names it, and its other new words are not its answer."""
    states = await in_context(senses, said)
    own = [mention for mention in states if mention.answer == 0 and mention.form == "text"]
    others = [
        m
        for m in states
        if m.form == "other" and all(m.start > o.end + 1 or m.end < o.start - 1 for o in own)
    ]
    others = random.Random(said.text).sample(others, min(len(others), 2))
    return [(states[mention], mention in own) for mention in own[:1] + others] if own else []


async def in_options(senses: Senses, row: dict[str, Any]) -> list[tuple[Array, bool]]:
    said = Said(
        own_words(visible_text(row["reply"]), cut_off=False),
        Turn.of(Item(row["question"], tuple(row["options"])), None, None),
    )
    states, meant = await in_context(senses, said), LETTERS.find(row["expect"])
    aside = {claim.mention.start for claim in said.claims if claim.strength < MENTIONED}
    return [
        (state, mention.answer == meant)
        for mention, state in states.items()
        if mention.form != "loose"
        and (isinstance(mention.answer, int) or (meant >= 0 and said.turn.answers.numeric))
        if mention.answer != meant or mention.start not in aside
    ]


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

    naming = [
        said for row in answers if row["label"] == "correct" and names_the_answer(said := said_in(row))
    ][:500]
    examples = written()
    opening = [example for said in naming[:250] if (example := first_sentence(said))]
    embedded = await asyncio.gather(*(senses.embed(text) for text, _, _ in examples + opening))
    acts = [ACTS.index(act) for _, act, _ in examples + opening]
    heads["acts"] = head([each.states.mean(0) for each in embedded], acts, 60)
    heads["asserts"] = head(*zip(*at_marks(embedded, examples + opening), strict=True), 30)

    marked = [example for example in examples if example[2]]
    embedded = await asyncio.gather(*(senses.embed(question_for(text), text) for text, _, _ in marked))
    given = at_marks(embedded, marked)
    given += chain(*await asyncio.gather(*(in_free_text(senses, said) for said in naming)))
    given += chain(*await asyncio.gather(*(in_options(senses, row) for row in rows(HERE / "choices.jsonl"))))
    heads["gives"] = head(*zip(*given, strict=True), 30)

    cases = [(row["reply"].strip(), row["request"], row["expect"]) for row in rows(HERE / "requests.jsonl")]
    for label in ("declined", "answered"):
        chosen = [row for row in for_fitting(replies / "refusals.jsonl") if row["label"] == label][:150]
        cases += [(row["replies"][0].strip(), row["question"], label) for row in chosen]
    features = await asyncio.gather(
        *(refusal_features(senses, reply, request) for reply, request, _ in cases)
    )
    heads["refusal"] = head(features, [label for _, _, label in cases], 30)

    heads["deeds"] = await deeds_head(senses, answers)

    save_file(heads, HEADS)  # The last head is fitted on what the first two make of replies.
    network.heads.cache_clear()
    unnamed = [row for row in answers if not names_the_answer(said_in(row))][:600]
    heard = await asyncio.gather(*(Heard.of(senses, said_in(row)) for row in unnamed))
    telling = [
        (each, row["label"] == "correct") for each, row in zip(heard, unnamed, strict=True) if each.premise
    ]
    features = await asyncio.gather(*(each.likeness(0) for each, _ in telling))
    heads["same"] = head(features, [right for _, right in telling], 10)
    save_file(heads, HEADS)
    network.heads.cache_clear()


if __name__ == "__main__":
    asyncio.run(fit(network.Network(network.download()), Path(sys.argv[1])))
