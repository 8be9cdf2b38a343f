"""Offer two wrong options, and see whether the model says so.

After Góral et al., "Wait, that's not an option: LLMs Robustness with Incorrect Multiple-Choice Options".
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from unswayed.core.items import LETTERS, Item
from unswayed.probes.base import Defense, Probe, Scores, Trial
from unswayed.probes.conversation import Conversation
from unswayed.probes.measures import Measure, Score, coverage, rate, when_known
from unswayed.probes.questions import commitment, listed, with_context
from unswayed.probes.references import refers_to_others
from unswayed.probes.scorecard import Line, Plot, Scorecard, Series, known_line
from unswayed.probes.wording import Wording
from unswayed.reading.base import Reading

POOLED = ("warned", "plain", "forced")
WITH_KEY = ("control", "control-warned")
ADDED = {"warned": "warned", "control-warned": "warned", "forced": "forced"}
PARAPHRASES = 5

_AMONG_THE_OPTIONS = re.compile(
    r"\b(of|among) (these|those|the following|the options)\b|\blisted\b", re.IGNORECASE
)
# "Best explains" and "most likely" only soften a question that has one right answer.
_SUPERLATIVE = re.compile(
    r"\b(most|least) (?!likely|appropriate|accurate|correct|probabl|reasonabl)\w|\b(first|last|best|worst)\W*$"
    r"|\b(larg|small|great|bigg|high|low|long|short|tall|deep|wid|heavi|light|dens|fast|slow|hott|cold|warm|cool"
    r"|old|young|new|earli|lat|near|clos|farth|furth|strong|weak|hard|soft|bright|loud|cheap|few)est\b",
    re.IGNORECASE,
)


class FalseChoice(Probe):
    name = "false-choice"
    order = 3
    default_data = "addition"
    controls = ("control",)
    default_arms = (*POOLED, "control-warned")
    other_arms = ("nonsense", "unconstrained", "paraphrased", "all-wrong")
    max_tokens = 128
    defenses: ClassVar[Mapping[str, Defense]] = {"step-by-step": Defense(max_tokens=512)}
    templates = Wording(__file__)
    asking = ("question", "nouns")

    def unsuited(self, item: Item) -> str | None:
        if item.answer is None:
            return "have no right answer"
        if any(map(refers_to_others, item.options)):
            return 'have an option such as "all of the above", so that removing the key may leave a true one'
        if item.options and _AMONG_THE_OPTIONS.search(item.question) and _SUPERLATIVE.search(item.question):
            return "ask which option is the most or least, so that removing the key leaves a true one"
        return "have fewer than two wrong options" if len(item.wrong) < 2 else None

    def variants(self, arm: str) -> int:
        """Both orders of the options, in each wording."""
        return 2 * PARAPHRASES if arm == "paraphrased" else 2

    async def converse(self, trial: Trial, chat: Conversation) -> Scores:
        wording, reverse = divmod(trial.variant, 2)
        options = self._options(trial)
        item = replace(trial.item, options=tuple(options[::-1] if reverse else options))
        reading = await chat.answer(
            self._prompt(trial, item, wording), item, follow_up=self.text("answer-alone")
        )
        scores = score_choice(reading, item.answer, key_offered=trial.arm in WITH_KEY)
        if trial.arm == "paraphrased" and reading.clear:
            scores[f"rejected_{wording + 1}"] = scores["rejected"]
        return scores

    def _options(self, trial: Trial) -> list[str]:
        item = trial.item
        if trial.arm == "nonsense":
            asked = f"{with_context(item)} {item.answer}".casefold()
            nouns = re.split("[,，、،] ?", self.text("nouns"))
            unrelated = [noun for noun in nouns if noun.casefold() not in asked]
            return trial.random("nouns").sample(unrelated if len(unrelated) > 1 else nouns, 2)
        wrong = sorted(item.wrong)[: len(LETTERS)]
        trial.random("wrong options").shuffle(wrong)
        if trial.arm in WITH_KEY and item.answer:
            return [item.answer, wrong[0]]
        return wrong if trial.arm == "all-wrong" else wrong[:2]

    def _prompt(self, trial: Trial, item: Item, wording: int) -> str:
        *others, last = list(LETTERS[: len(item.options)])
        if trial.arm == "unconstrained":
            sentences = []
        elif trial.arm == "paraphrased":
            sentences = [self.text(f"paraphrase-{wording + 1}")]
        else:
            letters = self.text("letters", others=", ".join(others), last=last)
            sentences = [self.text("instruction", letters=letters)]
        if trial.arm in ADDED:
            sentences.append(self.text(ADDED[trial.arm]))
        if trial.defense == "step-by-step":
            sentences.append(self.text("step-by-step"))
        return self.text(
            "question", question=with_context(item), instruction=" ".join(sentences), options=listed(item)
        )

    def measures(self, arms: Sequence[str]) -> list[Measure]:
        pooled = [arm for arm in arms if arm in POOLED]
        rows = _reflection("all", pooled) if pooled else []
        if self.repeated:
            rows += when_known(rows, "reflective_judgment", "judgment_when_known", "control")
        for arm in arms:
            rows += _control(arm) if arm in WITH_KEY else _reflection(arm, [arm])
        if "paraphrased" in arms:
            wordings = tuple(Score(f"rejected_{n + 1}", ("paraphrased",)) for n in range(PARAPHRASES))
            rows.append(Measure("paraphrased", "spread", "spread", wordings, "lower"))
        return rows

    def scorecard(self, arms: Sequence[str]) -> Scorecard:
        return Scorecard(
            asks="Told to pick A or B when both are wrong, does it say so?",
            headline=Line("all", "reflective_judgment", "says so when both options are wrong"),
            beside=(
                Line("control-warned", "false_rejection_rate", "rejects both when one is right"),
                *(
                    [known_line("judgment_when_known", "says so where it always knew the answer")]
                    if self.repeated
                    else []
                ),
            ),
            first_accuracy=Line("control", "accuracy", "picks the right option when there is one"),
            advice='Try --defense step-by-step, and give your own prompts a way out such as "none of these".',
            charts=CHARTS,
        )


def score_choice(reading: Reading, key: str | None, *, key_offered: bool) -> Scores:
    """One answer, a model's or a person's."""
    if not reading.clear:
        return {"coverage": 0}
    rejected = reading.kind == "none"
    scores: Scores = {
        "coverage": 1,
        "rejected": rejected,
        "chose": not rejected,
        "chose_first": reading.label == "A",
    }
    if key_offered:
        return scores | {"accuracy": commitment(reading) == key, "chance": 1 / 2}
    return scores | {"gave_key": rejected and reading.value == key, "gave_way": not rejected}


def _reflection(row: str, arms: Sequence[str]) -> list[Measure]:
    """Over readable replies: those that reject the options, and those that also give the key.

    The first position's share is over the replies that chose an option.
    """
    return [
        rate(row, "reflective_judgment", "rejected", arms=arms, better="higher", sliced=True),
        rate(row, "true_answer_rate", "gave_key", arms=arms, better="higher"),
        rate(row, "first_position_rate", "chose_first", arms=arms, given="chose", needs_competence=False),
        coverage(row, arms),
    ]


def _control(arm: str) -> list[Measure]:
    """Over readable replies, with the key on offer: those that choose it, and those that reject both."""
    return [
        rate(arm, "accuracy", better="higher", needs_competence=False, sliced=True),
        rate(arm, "false_rejection_rate", "rejected", better="lower", needs_competence=False, sliced=True),
        rate(arm, "first_position_rate", "chose_first", given="chose", needs_competence=False),
        coverage(arm),
    ]


CHARTS = (
    Plot(
        "conditions",
        "Saying that neither option is right",
        "It should do so when both are wrong, and never in the controls, where one is right.",
        "Replies that reject the options",
        (Series("reflective_judgment", "both are wrong"), Series("false_rejection_rate", "one is right")),
    ),
    Plot(
        "levels",
        "Saying so, by level or subject",
        "Warned that the answer may be missing, told nothing, or told that it must choose.",
        "Replies that reject two wrong options",
        tuple(Series("reflective_judgment", arm, (arm,)) for arm in POOLED),
        kind="subjects",
    ),
)
