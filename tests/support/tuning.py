"""Small inputs for `tune`, and a way to call it."""

import json

from unswayed.runner.settings import parse
from unswayed.runner.watcher import Watcher
from unswayed.tuning.job import tune as _tune
from unswayed.tuning.settings import TuneSettings


class Listener(Watcher):
    def __init__(self):
        self.said, self.warnings = [], []

    def say(self, message):
        self.said.append(message)

    def warn(self, message):
        self.warnings.append(message)


def tune(recipe, watcher=None, **flags):
    return _tune(parse(TuneSettings, {"recipe": recipe, **flags}), watcher or Watcher())


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(path)


def read_rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def instructions(count):
    return [{"instruction": f"Do task {n}.", "input": "", "output": f"Result {n}."} for n in range(count)]
