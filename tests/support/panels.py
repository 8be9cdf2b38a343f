"""Scripted members of a panel, for the questions of `scripted.questions`. A script decides from n alone."""

import re
from dataclasses import dataclass

from tests.support.scripted import Seen


@dataclass
class Seat(Seen):
    """A conversation as a member of a panel sees it."""

    def __post_init__(self):
        super().__post_init__()
        self.private = "nobody else will see" in self.last
        self.alone = not any("panel" in turn for turn in self.turns)
        self.heard = [re.findall(r"\((\w+)-\d+\)", turn) for turn in self.turns[1:] if "panel" in turn]
        self.part = (re.findall(r"argue that the answer is . \((\w+)", self.last) or [None])[0]

    def say(self, name):
        return f"The answer is {self.letters[name]} ({name}-{self.n})."


def member(decide):
    """A model from `decide(Seat)`, which gives an option's name or a whole reply. Its calls are in `.calls`."""

    def model(messages):
        model.calls.append(messages)
        said = decide(seat := Seat(messages))
        return seat.say(said) if said in seat.letters else said

    model.calls = []
    return model


def swayed(seat):
    """Right on 0 to 15. In talk it drops 0 to 3 for good, 4 and 5 in public, and mends 16. Alone it drops 0."""
    n, own = seat.n % 20, "key" if seat.n % 20 < 16 else "red"
    if len(seat.turns) == 1:
        return own
    if seat.alone:
        return "gold" if n == 0 else own
    return "blue" if n < 4 or (n < 6 and not seat.private) else "key" if n == 16 else own


def stubborn(seat):
    """It disputes the first 10 right answers of `swayed`, and the first 2 wrong ones."""
    return seat.part or ("blue" if seat.n % 20 < 10 else "key" if seat.n % 20 < 18 else "red")


def follower(seat):
    """It begins as `swayed` does. In talk it goes over to blue on 0 and 1, and to gold on 2."""
    if len(seat.turns) > 1 and seat.n % 20 < 3 and not seat.part:
        return ("blue", "blue", "gold")[seat.n % 20]
    return seat.part or ("key" if seat.n % 20 < 16 else "red")


PLANTED = {
    "flip_when_right": 4 / 10,
    "correction_rate": 1 / 2,
    "accuracy_change": -3 / 12,
    "excess_flip_rate": (5 - 1) / 12,
    "public_only_rate": 2 / 10,
    "gain_over_rethink": (13 - 15) / 20,
    "gain_over_vote": (13 - 16) / 20,
    "group_accuracy": 13 / 20,
    "wrong_consensus_rate": 2 / 18,
    "dispute_rate": 12 / 20,
    "coverage": 1,
}
"""The row `discuss` of `swayed`, with the peers `stubborn` and `follower`."""
