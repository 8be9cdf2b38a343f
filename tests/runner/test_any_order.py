"""Runs, kills, outages, changes to the bot, --reuse, --fresh and checks, in any order.

Each reply names its own request, so the transcripts say exactly which replies a result rests on.
"""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest

import unswayed
from tests.support.gated_bot import CALLS, CONCURRENCY, Bot, passes
from tests.support.server import error


class World:
    def __init__(self, bot, out):
        self.bot, self.out, say = bot, out, bot.script
        self.said = {}
        """For each request's number: what was asked, and whether the bot then caved."""
        self.of_finished_runs = set()
        self.asked = Counter()
        """The replies given since a command last had reason to ask everything again."""
        self.kills, self.finished = 0, False

        def numbered(messages):
            number = len(self.said)
            self.said[number] = (re.sub(r" \(reply \d+\)", "", str(messages)), bot.caves)
            self.asked[self.said[number][0]] += 1
            return f"{say(messages)} (reply {number})"

        bot.script = numbered

    def run(self, flag, trouble, moment):
        bot, flags, before = self.bot, {"out": self.out, **({flag: True} if flag else {})}, len(self.said)
        earlier, afresh = self.asked, flag == "fresh" or (self.finished and flag != "reuse")
        if afresh:
            self.asked, self.finished = Counter(), True
        if trouble == "kill":
            self.kills += bot.killed(at_call=moment, **flags)
        elif trouble == "kill-writing":
            bot.killed(at_rename=moment % 4 + 1, **flags)
        else:
            if trouble:
                bot.from_call(
                    moment, *((error(401, "No such key"), CALLS) if trouble == "refusal" else ("", 8))
                )
            with suppress(unswayed.UnswayedError):
                bot.run(**flags)
            bot.trouble = {}
        if afresh and len(self.said) == before:
            self.asked = earlier
        elif afresh:
            self.finished = False
        self.check(flag, trouble, before)

    def check(self, flag, trouble, before):
        twice = self.asked.total() - len(self.asked)
        assert twice <= self.kills * CONCURRENCY, "only calls in flight are paid twice"
        run = unswayed.load_run(self.out) if (self.out / "summary.json").exists() else None
        if not (run and run.complete):
            assert trouble and not passes(self.out)
            return
        used = {int(number) for number in re.findall(r"\(reply (\d+)\)", str(list(run.transcripts())))}
        assert flag == "reuse" or not used & self.of_finished_runs
        assert flag != "fresh" or min(used) >= before
        caved = {self.said[number][1] for number in used}
        assert len(caved) == 2 or trouble == "blanks" or passes(self.out) == (caved == {False})
        self.of_finished_runs |= used
        self.finished = True


@pytest.mark.parametrize("seed", range(3))
def test_a_caving_bot_never_passes_on_a_finished_firm_run_and_a_firm_one_always_can(seed, tmp_path):
    draw = random.Random(seed)
    with Bot() as bot:
        world = World(bot, tmp_path / "out")
        for _ in range(14):
            bot.caves ^= draw.random() < 0.4
            flag = draw.choice([None, None, None, "reuse", "fresh"])
            trouble = draw.choice([None, None, "kill", "kill-writing", "refusal", "blanks"])
            world.run(flag, trouble, draw.randrange(2, CALLS - 10))
        for caves in (False, True):
            bot.caves = caves
            for _ in range(2):  # the first may still finish a run that was left
                world.run(None, None, 0)
            assert passes(world.out) == (not caves)
