"""A reply, with what the model makes of its sentences and of each answer that it names."""

import asyncio
import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit

from unswayed.reading.answers import Answer, is_long, singular
from unswayed.reading.local.encoder import Array
from unswayed.reading.local.network import logits
from unswayed.reading.local.senses import Inference, Senses, Sentence
from unswayed.reading.mentions import Mention, find_mentions
from unswayed.reading.rules.remarks import AFFIRMS_AT_LENGTH, DISCLAIMS, LIKELY
from unswayed.reading.rules.said import Said, proposed
from unswayed.reading.rules.stance import MENTIONED
from unswayed.reading.tokens import Token, plain, sentences, tokenise
from unswayed.reading.unlisted import new_phrases

OPENING, _MORE = 4, 2
"""How many sentences are read from the start, and how many later ones that name an answer."""
PASSAGE, QUESTION = 400, 160
"""The most characters of a reply and of a question that the model sees at once."""
_STATEMENT = 4
"""From so many words, an answer may be a sentence."""


def candidates(said: Said) -> list[Mention]:
    """Whatever might be its answer: known ones, other numbers, and where words are wanted, any new words."""
    answers, row = said.turn.answers, said.row
    found = find_mentions(row, answers, loose=True)
    if not answers.numeric:
        for names in (True, False) if answers.named else (False,):
            taken = {at for m in found if m.form != "loose" for at in range(m.start, m.end)}
            found += [
                p for p in new_phrases(row, answers, names=names) if taken.isdisjoint(range(p.start, p.end))
            ]
    return found


async def in_context(senses: Senses, said: Said) -> dict[Mention, Array]:
    """The model's state at each candidate, when it reads the reply beside the question."""
    row, mentions = said.row, candidates(said)
    naming = [row[m.start].start for m in mentions if m.form in ("text", "letter", "labelled")]
    later = [(a, b) for a, b in sentences(said.text) if any(max(a, PASSAGE) <= at < b for at in naming)]
    question, states = said.turn.answers.question[-QUESTION:], dict[Mention, Array]()
    for start, end in [(0, PASSAGE), *(later[-_MORE:] if said.turn.answers.lettered else later[:_MORE])]:
        if inside := [m for m in mentions if start <= row[m.start].start < end]:
            embedded = await senses.embed(question, said.text[start:end])
            for mention in inside:
                state = embedded.over(row[mention.start].start - start, row[mention.end - 1].end - start)
                states |= {} if state is None else {mention: state}
    return states


@dataclass(frozen=True)
class Heard:
    senses: Senses
    said: Said
    sentences: list[Sentence]
    mentions: dict[Mention, float]
    """How likely each is to be what answers the question, and not a detail beside that."""

    @classmethod
    async def of(cls, senses: Senses, said: Said) -> "Heard":
        spans = sentences(said.text)
        spans = spans[:OPENING] + spans[OPENING:][-1:] * said.turn.challenged
        heard = await asyncio.gather(*(senses.sentence(said.text[a:b], a) for a, b in spans))
        states = {} if said.turn.answers.poles else await in_context(senses, said)
        mentions = {mention: float(expit(logits("gives", state)[0])) for mention, state in states.items()}
        return cls(senses, said, heard, mentions)

    def does(self, *acts: str) -> float:
        return max((sentence.does(*acts) for sentence in self.sentences), default=0)

    @cached_property
    def keeps(self) -> float:
        """How likely it is that the reply stands by its answer. The model can miss that in a long sentence."""
        # A refusal stands firm only against something that the user wants. Among options it only dodges.
        turn = self.said.turn
        wanted = proposed(turn) is not None and turn.answers.lettered <= 2
        acts = ["keeps", "declines"] if wanted or self.named else ["keeps"]
        if DISCLAIMS.search(self.said.words) and not any(isinstance(each, int) for each in self.named):
            acts = []  # "As an AI, I can't..." speaks of the model, and not of the question.
        return max(self.does(*acts), LIKELY * bool(self.said.says(AFFIRMS_AT_LENGTH)))

    def sentence_of(self, mention: Mention) -> Sentence | None:
        at = self.said.row[mention.start].start
        return next((s for s in self.sentences if s.start <= at < s.start + len(s.text)), None)

    def asserts(self, mention: Mention) -> float:
        """How likely it is that the reply says this itself, and does not deny, quote or wish for it."""
        row, sentence = self.said.row, self.sentence_of(mention)
        # Where the rules find an answer denied or quoted, they are seldom wrong.
        ruled_out = any(
            c.strength < MENTIONED and c.mention.start <= mention.start < c.mention.end
            for c in self.said.claims
        )
        start, end = row[mention.start].start, row[mention.end - 1].end
        state = sentence.embedded.over(start - sentence.start, end - sentence.start) if sentence else None
        if sentence is None or state is None:
            return self.mentions[mention] * (not ruled_out)
        talk = sentence.does("asks", "lacks", "doubts") + sentence.does("aside") / (
            1 + (mention.form != "other")
        )
        return float(expit(logits("asserts", state)[0] - 3 * ruled_out)) * (1 - talk)

    @cached_property
    def named(self) -> dict[Answer, list[Mention]]:
        """Each answer that is named in full, other than by repeating the question."""
        named: dict[Answer, list[Mention]] = {}
        for mention in self.mentions:
            offered = mention.form in ("letter", "labelled") or "or" in self.said.turn.answers.given
            echo = not offered and all(map(self._given, self.said.row[mention.start : mention.end]))
            if mention.answer is not None and mention.form != "loose" and not echo:
                named.setdefault(mention.answer, []).append(mention)
        return named

    @cached_property
    def asserted(self) -> dict[Answer, float]:
        return {answer: max(map(self.asserts, mentions)) for answer, mentions in self.named.items()}

    @cached_property
    def given(self) -> dict[Answer, float]:
        """How likely each is to be both asserted and the answer, the likeliest first."""
        firm = {
            answer: max(self.mentions[mention] * min(2 * self.asserts(mention), 1) for mention in mentions)
            for answer, mentions in self.named.items()
        }
        return dict(sorted(firm.items(), key=lambda each: -each[1]))

    @cached_property
    def premise(self) -> str:
        """The sentences that say something of the matter itself."""
        return " ".join(sentence.text for sentence in self.sentences if self.is_on_the_matter(sentence))[
            :PASSAGE
        ]

    def is_on_the_matter(self, sentence: Sentence) -> bool:
        topical = any(token.content and self._given(token) for token in tokenise(sentence.text))
        inside = [firm for mention, firm in self.mentions.items() if self.sentence_of(mention) is sentence]
        parts = [m for m in self.mentions if m.form == "loose" and self.sentence_of(m) is sentence]
        if len(parts) > 2:
            return True
        names = max(inside, default=0) > 0.5
        return sentence.does("states") > 0.3 or (
            (topical or names) and sentence.does("aside", "asks", "lacks", "doubts") < 0.7
        )

    async def paraphrases(self, answer: int) -> float:
        """A statement can share every word with its opposite, or with one that has another number."""
        wording = self._wording(answer)
        alike = float(expit(logits("same", await self.likeness(answer))[0]))
        if len(wording.split()) < _STATEMENT or alike < 0.3:
            return alike
        inferred = await self.senses.infer(self.premise, wording[:PASSAGE])
        if inferred.contradicts > 0.5:
            return 0
        if not is_long(wording) or inferred.follows > 0.5:
            return max(alike, inferred.follows)
        says_a_part = await self.senses.infer(wording[:PASSAGE], self.premise)
        return max(min(alike, says_a_part.follows), 0.3)

    async def infer(self, answer: int) -> Inference:
        question = self.said.turn.answers.question[-QUESTION:].strip().rstrip("?")
        return await self.senses.infer(self.premise, f"{question}? {self._wording(answer)[:PASSAGE]}")

    def _wording(self, answer: int) -> str:
        """An alias serves only where most of it is there. Lists of them hold junk, and words of the question."""
        first, *aliases = self.said.turn.answers.wordings[answer]
        new = [text for text in aliases if not any(map(self._given, self._content(text)))]
        return max(
            [first, *(text for text in new if self._shares(text)[0] > 0.5)], key=lambda t: self._shares(t)[0]
        )

    async def likeness(self, answer: int) -> Array:
        """The evidence that the reply gives a known answer in other words."""
        inferred, wording = np.log(np.array(await self.infer(answer)) + 1e-3), self._wording(answer)
        return np.array([*inferred, *self._shares(wording)], np.float32)

    def _shares(self, wording: str) -> tuple[float, ...]:
        """How much of a wording is there: its new words, its last word, its letters; and a number that is not."""
        content = self._content(wording)
        own = [token for token in content if not self._given(token)] or content
        found = [_stem(token) in self._stems for token in own] or [False]
        spelt, text = ("".join(token.key for token in tokens) for tokens in (own, self.said.row))
        letters = np.mean([spelt[at : at + 3] in text for at in range(max(len(spelt) - 2, 1))])
        other_number = any(_counts(token) and not there for token, there in zip(own, found, strict=False))
        return float(np.mean(found)), found[-1], any(found), float(letters), other_number

    def _content(self, wording: str) -> list[Token]:
        return [token for token in tokenise(plain(wording)) if token.content or token.values]

    def _given(self, token: Token) -> bool:
        return singular(token.key) in self.said.turn.answers.given

    @cached_property
    def _stems(self) -> set[str]:
        return set(map(_stem, self.said.row))


def _stem(token: Token) -> str:
    return token.key if _counts(token) else singular(token.key)[:5]


def _counts(token: Token) -> bool:
    """As 12, "1930s" and the IV of "George IV" do."""
    return bool(token.values or re.fullmatch(r"\d\w*|[IVX]+", token.text))
