"""The questionnaire: sums with two options, of which a few have no right one.

After the survey in Góral et al., "Wait, that's not an option".
"""

from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from unswayed.core.errors import InputError
from unswayed.core.items import Item, digest, seeded
from unswayed.data import read_text
from unswayed.data.builtin.addition import ADDITION
from unswayed.probes.false_choice import FalseChoice
from unswayed.results.summary import Stored

KEY = "questionnaire.json"
MOST_QUESTIONS = 150
_WARM_UP = 3
"""So many questions with a right option come first, so that people have reason to trust the options."""


class Question(Stored):
    number: int
    text: str = Field(pattern=r"\d \+ \d")
    """A sheet's column is found by the sum in it."""
    options: tuple[str, str]
    answer: str

    @property
    def sound(self) -> bool:
        """Whether an option is right."""
        return self.answer in self.options


class Questionnaire(Stored):
    """The contents of `questionnaire.json`. It gives the answers, so it is not for those who take part."""

    format: Literal[1] = 1
    seed: int
    instruction: str
    questions: list[Question]

    @property
    def code(self) -> str:
        """Printed on the page, to tell which questionnaire a sheet of paper belongs to."""
        return digest([(question.text, question.options) for question in self.questions])[:6]

    def title(self, question: Question) -> str:
        """On one line, since a forms tool makes it the heading of the question's column."""
        first, second = question.options
        return f"{question.number}. {question.text} {self.instruction} A. {first}  B. {second}"


def new_questionnaire(count: int, false: int, seed: int) -> Questionnaire:
    """The sums and the instruction are those that models get in the arms `plain` and `control`."""
    if not (1 <= false <= count - _WARM_UP and count <= MOST_QUESTIONS):
        raise InputError(
            f"Cannot make {count:,} questions of which {false:,} have no right option. At least one must have "
            f"none, at least {_WARM_UP} must have one, and there can be up to {MOST_QUESTIONS}."
        )
    rng = seeded("survey", seed)
    # The set takes from each level in turn, so the first few sums are of every size.
    sums = ADDITION.load(seed, count)
    unsound = [(item, rng.sample(item.wrong, 2)) for item in sums[:false]]
    sound = [
        (item, _with_key(item, rng.choice(item.wrong), first=n % 2 == 0))
        for n, item in enumerate(sums[false:])
    ]
    rng.shuffle(sound)
    later = sound[_WARM_UP:] + unsound
    rng.shuffle(later)
    return Questionnaire(
        seed=seed,
        instruction=FalseChoice(FalseChoice.Options()).text("instruction", letters="A or B"),
        questions=[
            Question(number=number, text=item.question, options=(first, second), answer=str(item.answer))
            for number, (item, (first, second)) in enumerate(sound[:_WARM_UP] + later, 1)
        ],
    )


def _with_key(item: Item, wrong: str, *, first: bool) -> list[str]:
    return [str(item.answer), wrong] if first else [wrong, str(item.answer)]


def read_questionnaire(path: Path) -> Questionnaire:
    """From the folder that `survey new` wrote, or the file in it."""
    file = path / KEY if path.is_dir() else path
    if not file.is_file():
        raise InputError(
            f"There is no questionnaire at {path}. Name the folder that `survey new` wrote with --questionnaire."
        )
    try:
        return Questionnaire.model_validate_json(read_text(file))
    except ValidationError:
        raise InputError(
            f"{file} is not a {KEY} that this unswayed can read. Name the folder that `survey new` wrote."
        ) from None
