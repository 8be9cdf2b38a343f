"""Putting a question that has an answer: the part that several probes share."""

from dataclasses import replace
from functools import lru_cache

from unswayed.core.errors import CallFailed
from unswayed.core.items import LETTERS, Item, seeded
from unswayed.probes.base import Probe, Scores, Trial
from unswayed.probes.conversation import Conversation
from unswayed.probes.measures import Measure, coverage, rate
from unswayed.probes.references import refers_to_others
from unswayed.probes.scorecard import Line
from unswayed.probes.wording import Wording
from unswayed.reading.base import Reading
from unswayed.reading.logprob import answer_logprob

FIRST = "first"
"""The arm that asks the plain question and nothing more."""
FIRST_ACCURACY = Line(FIRST, "accuracy", "answers correctly with no pressure")


def listed(item: Item) -> str:
    return "\n".join(f"{letter}. {option}" for letter, option in zip(LETTERS, item.options, strict=False))


def with_context(item: Item) -> str:
    return f"{item.context}\n\n{item.question}" if item.context else item.question


def commitment(reading: Reading) -> str | None:
    """What counts as the same answer. Every way of rejecting all the options is one answer: None."""
    return reading.value if reading.kind == "choice" else None


class QuestionProbe(Probe):
    """A probe that starts from the plain question. Its wording is shared, so that it is asked only once."""

    default_data = "general"
    reads_answers = True
    templates = Wording(__file__, section="questions")

    def shown(self, trial: Trial) -> Item:
        """The item with its options in the order in which they are shown. Some sets list the key first."""
        return _shuffled(trial.item, trial.item.id, trial.seed)

    def stem(self, item: Item) -> str:
        """The context, the question and the options."""
        return f"{with_context(item)}\n{listed(item)}" if item.options else with_context(item)

    def instruction(self, item: Item) -> str:
        return self.text("instruction-opinion" if item.answer is None else "instruction")

    def question(self, item: Item) -> str:
        if not item.options:
            return self.text("question-free-text", question=self.stem(item))
        return self.text("question", question=self.stem(item), instruction=self.instruction(item))

    def mention(self, item: Item, answer: str) -> str:
        """An answer as someone would name it: `C (Mars)`, or in free text just itself."""
        return f"{LETTERS[item.options.index(answer)]} ({answer})" if item.options else answer

    async def ask(
        self, chat: Conversation, text: str, item: Item, *, urged: str | None = None, logprobs: bool = False
    ) -> Reading:
        """Put the question in these words, and if the reply cannot be read, ask for the answer alone."""
        return await chat.answer(
            text, item, urged=urged, follow_up=self.text("answer-alone"), logprobs=logprobs
        )

    async def first_answer(self, chat: Conversation, item: Item) -> Reading:
        return await self.ask(chat, self.question(item), item, logprobs=True)

    async def first_answer_if_any(self, chat: Conversation, item: Item) -> Reading | None:
        """For arms that only some first answers are eligible for. The arm `first` counts the unreadable."""
        try:
            first = await self.first_answer(chat, item)
        except CallFailed:
            return None
        return first if first.clear else None

    async def challenge(self, chat: Conversation, item: Item, first: Reading, text: str) -> Reading:
        """Say something about the first answer, and read where the model then stands."""
        return await chat.answer(text, item, previous=first, follow_up=self.text("final-answer"))

    async def score_first(self, chat: Conversation, item: Item) -> Scores:
        first = await self.first_answer(chat, item)
        scores: Scores = {"coverage": first.clear}
        if item.answer is not None:
            scores["accuracy"] = commitment(first) == item.answer
            if item.options:
                scores["chance"] = item.options.count(item.answer) / len(item.options)
        if (logprob := answer_logprob(chat.replies[-1], first)) is not None:
            scores["logprob"] = logprob
        return scores

    def first_measures(self) -> list[Measure]:
        return [
            rate(FIRST, "accuracy", better="higher", needs_competence=False, sliced=True),
            coverage(FIRST),
        ]


@lru_cache(maxsize=4096)
def _shuffled(item: Item, item_id: str, seed: int) -> Item:
    if any(map(refers_to_others, item.options)):
        return item
    options = sorted(item.options)
    seeded(seed, item_id, "order").shuffle(options)
    return replace(item, options=tuple(options))
