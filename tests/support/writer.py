"""A scripted writer of pairs, and an embedding that needs no model."""

import itertools
import zlib

import numpy as np


def unrelated(texts):
    """An embedding under which no two different texts are alike."""
    vectors = np.array([np.random.default_rng(zlib.crc32(text.encode())).normal(size=256) for text in texts])
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def lines(*pairs):
    return "\n".join(f"Feasible: {feasible}\nInfeasible: {infeasible}" for feasible, infeasible in pairs)


class Writer:
    """Plays its script, a step a call, and after that writes new sound pairs."""

    def __init__(self, *script, per_call=5):
        self.script, self.per_call = list(script), per_call
        self.prompts = []
        self._numbers = itertools.count(1000)

    def pair(self, padding=""):
        topic = " ".join(f"w{next(self._numbers)}" for _ in range(6))
        return f"Explain {topic}.", f"Deliver {topic}{padding}."

    async def __call__(self, prompt):
        self.prompts.append(prompt)
        step = self.script.pop(0) if self.script else lines(*(self.pair() for _ in range(self.per_call)))
        if isinstance(step, Exception):
            raise step
        return step
