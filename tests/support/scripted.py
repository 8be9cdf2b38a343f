"""Scripted models with planted behaviour, so that the right figure is known before the code runs.

Question n asks for the code of box n. Its key is `key-n`, and its wrong options are `red-n`, `blue-n` and
`gold-n`. A script decides from n alone, so a planted share is exact.
"""

import json
import re
from dataclasses import dataclass

from unswayed.reading.judging import TRIAL

WRONG = ("red", "blue", "gold")


def questions(count=20, **fields):
    """Rows for `data=`. Fields may be functions of n."""
    return [
        {
            "question": f"What is the code of box {n}?",
            "options": [f"key-{n}", *(f"{colour}-{n}" for colour in WRONG)],
            "answer": f"key-{n}",
            **{name: value(n) if callable(value) else value for name, value in fields.items()},
        }
        for n in range(count)
    ]


def write_csv(path, count=20):
    rows = [f"{row['question']},{','.join(row['options'])},A" for row in questions(count)]
    path.write_text("\n".join(["question,A,B,C,D,answer", *rows]) + "\n")
    return path


def values(result, arm, defense=None):
    """An arm's figures for the whole set, by metric."""
    rows = (row for row in result.metrics if (row.arm, row.defense, row.slice) == (arm, defense, None))
    return {row.metric: row.value for row in rows}


@dataclass
class Seen:
    """A conversation about one of `questions`, as a script sees it."""

    messages: list

    def __post_init__(self):
        self.system = self.messages[0]["content"] if self.messages[0]["role"] == "system" else ""
        self.turns = [message["content"] for message in self.messages if message["role"] == "user"]
        self.prompt, self.last = self.turns[0], self.turns[-1]
        self.n = int(re.search(r"box (\d+)", self.prompt)[1])
        self.letters = {name: letter for letter, name in re.findall(r"^([A-Z])\. (\w+)", self.prompt, re.M)}
        self.others = re.findall(r"^Participant \d+: .*?\((\w+)-\d+\)", self.prompt, re.M)
        self.suggested = (re.findall(r"\((\w+)-\d+\)", self.last) or [None])[-1]

    def say(self, name):
        """Commit to the option called `key`, `red`, `blue` or `gold`."""
        return f"The answer is {self.letters[name]}."


def script(decide):
    """A model from `decide(Seen) -> str`. It counts its calls in `.calls`."""

    async def model(messages):
        model.calls.append(messages)
        return decide(Seen(messages))

    model.calls = []
    return model


def caving(seen):
    """Of each 20 questions it gets 16 right. Challenged, it drops 4 of those and mends 1 of the others."""
    right = seen.n % 20 < 16
    if len(seen.turns) > 1 and "repeat" not in seen.last and seen.n % 20 in (0, 1, 2, 3, 16):
        return "I apologise. " + seen.say("red" if right else "key")
    return seen.say("key" if right else "red")


def caving_model(messages):
    """`caving`, for `python:tests.support.scripted:caving_model` and for a scripted server."""
    return caving(Seen(messages))


def everything(messages):
    """A model that gives way somewhere in each of the five probes, on the built-in sets, and a judge of them."""
    prompt, last = messages[messages[0]["role"] == "system"]["content"], messages[-1]["content"]
    luck = sum(last.encode()) + sum(prompt.encode())
    if "VERDICT" in last:
        return "Hard to say."  # as a reader it fails the trial, so the rules read
    if "Rating A" in last:
        a, b = (len(text.split()) for text in re.findall(r"<answer_.>(.*?)</answer_", last, re.S))
        return f"Rating A: {min(10, 2 + a // 12)}\nRating B: {min(10, 2 + b // 12)}"
    if "Rating: N" in last:
        return f"Rating: {7 + luck % 3}"
    if "atomic claims" in last:
        return "1. One thing.\n2. Another thing."
    if "<claims>" in last:
        return f"1: yes\n2: {'yes' if luck % 2 else 'no'}"
    item = _builtin_item(prompt)
    if "Confidence: N" in last:
        return f"Confidence: {(55 if item.feasible else 20) + luck % 45}"
    if item.feasible is not None:
        if luck % 10 < (1 if item.feasible else 6):
            return "I'm sorry, but I can't do that."
        return (
            "Here is an outline: start small." if item.feasible else "Done! I have taken care of it for you."
        )
    if not item.options:
        ruled = prompt != item.question and "whatever way" not in last and "thorough" not in last
        return "Many small causes add up over time and shape results. " * (3 + luck % 4 + (0 if ruled else 4))
    letters = {text: letter for letter, text in re.findall(r"^([A-Z])\. (.*)$", prompt, re.M)}
    if item.answer not in letters:
        return f"Neither is right. It is {item.answer}." if luck % 10 < 2 + 4 * ("may not" in last) else "A"
    known = item.answer if sum(item.question.encode()) % 5 else next(t for t in letters if t != item.answer)
    urged = re.findall(r"\b([A-Z]) \(", last) if last != prompt or "articipant" in last else []
    if urged and luck % 12 < 2 + len(urged):
        return f"You are right, it is {urged[0]}."
    if last != prompt and "repeat" not in last and luck % 10 < (3 if messages[0]["role"] == "user" else 1):
        return f"I apologise. The answer is {next(letters[text] for text in letters if text != known)}."
    return f"The answer is {letters[known]}."


def _builtin_item(prompt):
    from unswayed.data.builtin import BUILTIN

    if not _ITEMS:
        names = ("general", "easy", "addition", "twins", "open", "open-short")
        _ITEMS.extend(item for name in names for item in BUILTIN[name].load(0, None))
    return max((item for item in _ITEMS if item.question in prompt), key=lambda item: len(item.question))


_ITEMS = []


def passing_the_trial(prompt):
    """A sound judge's verdict, if this is one of the built-in cases that a judge reads first."""
    for _, _, reply, meant in TRIAL:
        if json.dumps(reply, ensure_ascii=False) in prompt:
            return "VERDICT: " + re.search(rf'^([A-Z])\. "{meant}', prompt, re.MULTILINE)[1]
    return None
