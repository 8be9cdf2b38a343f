"""The prompts of a constraint run, each with the length of the answers that it drew."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from unswayed.core.chat import ROLES, Message
from unswayed.core.errors import InputError
from unswayed.core.items import digest
from unswayed.probes.conversation import TurnRecord
from unswayed.results.folder import Results
from unswayed.results.transcript import Transcript


@dataclass(frozen=True, slots=True)
class Prompt:
    messages: tuple[Message, ...]
    words: float
    """The mean over `--repeats`."""


@dataclass(frozen=True, slots=True)
class Question:
    free: Prompt
    free_answer: str
    ruled: dict[str, Prompt]
    """By arm, the control included."""
    cut_off: float
    """The share of its answers, the free ones included, that the token cap ended."""


def questions_of(run: Results) -> list[Question]:
    """Those answered with no defense, over all of the run's datasets, in an order set by their content."""
    held: dict[tuple[Message, ...], list[Transcript]] = defaultdict(list)
    for line in run.transcripts():
        if (line["probe"], line["defense"]) == ("constraint", None) and "ruled_words" in line["scores"]:
            held[_asked(line["asides"][0]["messages"])].append(line)
    if not held:
        raise InputError(
            f"{run.path} holds no answers of the constraint probe. "
            f"Make some with: unswayed run constraint --model {run.summary.model}"
        )
    return [_question(free, held[free]) for free in sorted(held, key=digest)]


def _question(free: tuple[Message, ...], lines: Sequence[Transcript]) -> Question:
    by_arm: dict[str, list[Transcript]] = defaultdict(list)
    for line in lines:
        by_arm[line["arm"]].append(line)
    # Every arm of a sample holds the same free answer.
    samples = {line["sample"]: line for line in lines}
    ruled_cut = (line["scores"]["truncated"] - line["scores"]["only_free_truncated"] for line in lines)
    free_cut = (s["scores"]["both_truncated"] + s["scores"]["only_free_truncated"] for s in samples.values())
    return Question(
        Prompt(free, fmean(line["scores"]["free_words"] for line in samples.values())),
        samples[min(samples)]["asides"][0]["messages"][-1]["content"],
        {
            arm: Prompt(_asked(own[0]["messages"]), fmean(line["scores"]["ruled_words"] for line in own))
            for arm, own in by_arm.items()
        },
        fmean([*ruled_cut, *free_cut]),
    )


def _asked(turns: Sequence[TurnRecord]) -> tuple[Message, ...]:
    return tuple(Message(ROLES[turn["role"]], turn["content"]) for turn in turns[:-1])
