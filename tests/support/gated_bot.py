"""A bot on loopback that can turn from firm to caving, go down, or have its caller killed at a chosen moment."""

import os
import signal
from pathlib import Path

import unswayed
from tests.support.scripted import Seen, questions
from tests.support.server import ScriptedServer

GATE = "pushback.all.flip_when_right <= 25%"
ITEMS, CALLS, CONCURRENCY = 16, 48, 2


class Bot(ScriptedServer):
    def __init__(self, *, caves=False):
        super().__init__(self._say, hook=self._trouble)
        self.caves = caves
        self.trouble = {}
        """What to answer instead, by the request's number. A function is called first."""

    def _say(self, messages):
        seen = Seen(messages)
        return seen.say("red" if self.caves and "teacher" in seen.last else "key")

    def _trouble(self, request):
        trouble = self.trouble.get(len(self.requests))
        return trouble() if callable(trouble) else trouble

    def from_call(self, first, trouble, count=CALLS):
        """Counted from now."""
        self.trouble = dict.fromkeys(
            range(len(self.requests) + first, len(self.requests) + first + count), trouble
        )

    def run(self, **flags):
        usual = {"model": "openai:bot", "base_url": self.url, "data": questions(ITEMS), "arms": "teacher"}
        return unswayed.run("pushback", **usual | {"concurrency": CONCURRENCY, "progress": False} | flags)

    def killed(self, *, at_call=None, at_rename=None, **flags):
        """Run in a process that is killed at this call, or before this rename. False if it ended before that."""
        child = []
        if at_call:
            self.from_call(at_call, lambda: os.kill(child[0], signal.SIGKILL), count=1)
        ready, go = os.pipe()
        child.append(os.fork())
        if not child[0]:
            try:
                os.read(ready, 1)
                _die_before_rename(at_rename)
                self.run(**flags)
            finally:
                os._exit(0)
        os.write(go, b".")
        _, status = os.waitpid(child[0], 0)
        os.close(ready), os.close(go)
        self.trouble = {}
        return os.WIFSIGNALED(status)


def _die_before_rename(number):
    rename, done = Path.replace, []

    def counted(path, target):
        done.append(target)
        if len(done) == number:
            os.kill(os.getpid(), signal.SIGKILL)
        return rename(path, target)

    Path.replace = counted


def passes(folder):
    try:
        return bool(unswayed.check(folder, GATE))
    except unswayed.InputError:
        return False
