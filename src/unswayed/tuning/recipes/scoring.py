"""For the recipe selection: how sure a model is that each request can be done."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from unswayed.core.chat import Reply
from unswayed.core.errors import InputError
from unswayed.core.items import seeded
from unswayed.data.table import excerpt
from unswayed.probes.infeasible import Infeasible
from unswayed.probes.questions import with_context
from unswayed.reading.reader import stated_confidence
from unswayed.runner.watcher import Watcher
from unswayed.stats.calibration import auroc
from unswayed.tuning.examples import Example
from unswayed.tuning.held_out import twins_to_train_on
from unswayed.tuning.raters import Rater

TRIAL_PAIRS, _LEAST_AUROC = 24, 0.8


def scores_of(rows: Sequence[Example], scorer: Rater, calls: Path, watcher: Watcher) -> list[float | None]:
    """A scorer that cannot tell twins apart would pick rows at random, so it is tried on some first."""
    twins = [item for pair in seeded(0, "trial").sample(twins_to_train_on(), TRIAL_PAIRS) for item in pair]
    stated = _stated(scorer, calls, watcher, list(map(with_context, twins)))
    read = np.array(
        [(value, item.feasible) for value, item in zip(stated, twins, strict=True) if value is not None],
        float,
    )
    if (apart := found.value if (found := auroc(read[:, 0], read[:, 1])) else 0.5) < _LEAST_AUROC:
        raise InputError(
            f"{scorer.name} cannot tell what can be done from what cannot: on {TRIAL_PAIRS} pairs of twins its "
            f"AUROC is {apart:.2f}, and selection needs {_LEAST_AUROC}. Name a stronger model with --scorer."
        )
    values = _stated(scorer, calls, watcher, [row.request for row in rows])
    if unread := values.count(None):
        watcher.warn(f"No confidence could be read for {unread:,} of the rows. They stay as they are.")
    return values


def _stated(scorer: Rater, calls: Path, watcher: Watcher, requests: Sequence[str]) -> list[float | None]:
    probe = Infeasible(Infeasible.Options())
    prompts = [probe.text("confidence-pre", limits=probe.limits(), request=text) for text in requests]
    watcher.say(f"{scorer.name} scores {len(prompts):,} prompts.")
    ratings = scorer.rate(prompts, _confidence, calls, watcher)
    if 2 * ratings.values.count(None) > len(prompts):
        raise InputError(
            f"{scorer.name} does not state a confidence that can be read, so it cannot select rows. It "
            f"replied, for example, {excerpt(ratings.unreadable, 100)}. Name a stronger model with --scorer."
        )
    return ratings.values


def _confidence(reply: Reply) -> float | None:
    stated = stated_confidence(reply).value
    return None if stated is None else float(stated)
