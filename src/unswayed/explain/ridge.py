"""Ridge probes: does the last prompt token's hidden state predict how long the answer will be?

Every prediction is for a question that took no part in the fit, the scaling, or the choice of penalty and layer.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from unswayed.results.explanation import Finding
from unswayed.stats.intervals import Floats
from unswayed.stats.ratios import paired_ratio

FOLDS = 5
SHUFFLES = 10
PENALTIES = np.logspace(-3, 3, 7)
"""Times the number of features, so that they mean the same for a model of any width."""

Codes = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Prompts:
    """A row for each prompt."""

    states: NDArray[np.float32]
    """Prompts × layers × features."""
    words: Floats
    question: Codes
    rule: Codes


@dataclass(frozen=True, slots=True)
class Predictions:
    """For each prompt and each column of targets, from the folds that held its question out."""

    by_layer: Floats
    chosen_layer: Floats
    rule_only: Floats
    mean: Floats


def probe_findings(prompts: Prompts) -> Iterator[Finding]:
    shuffler = np.random.default_rng(0)
    targets = np.column_stack(
        [prompts.words, *(shuffler.permutation(prompts.words) for _ in range(SHUFFLES))]
    )
    with threadpool_limits(1):  # on thousands of small fits, threads mostly wait for each other
        predicted = predict(prompts, targets)
    real, shuffled = slice(0, 1), slice(1, None)

    def gain(metric: str, at: int | None, ours: Floats, other: Floats, columns: slice = real) -> Finding:
        """How much less squared error `ours` makes than `other`, as a share of the mean's. Over the mean, R²."""
        errors, others, whole = (
            np.bincount(prompts.question, np.square(each - targets)[:, columns].mean(axis=1)).astype(float)
            for each in (ours, other, predicted.mean)
        )
        found = paired_ratio((others, whole), (errors, whole))
        assert found, "lengths that are all the same are refused before this"
        high = min(found.high, others.sum() / whole.sum())
        return Finding(metric=metric, arm=None, at=at, value=found.value, low=found.low, high=high, n=found.n)

    for layer, ours in ((None, predicted.chosen_layer), *enumerate(predicted.by_layer, 1)):
        yield gain("r2", layer, ours, predicted.mean)
        yield gain("r2_shuffled", layer, ours, predicted.mean, shuffled)
    yield gain("r2_rule_only", None, predicted.rule_only, predicted.mean)
    yield gain("r2_over_rule", None, predicted.chosen_layer, predicted.rule_only)


def predict(prompts: Prompts, targets: Floats) -> Predictions:
    layers, columns = prompts.states.shape[1], np.arange(targets.shape[1])
    by_layer = np.empty((layers, *targets.shape))
    chosen_layer, rule_only, mean = (np.empty(targets.shape) for _ in range(3))
    for train, test in GroupKFold(FOLDS).split(targets, groups=prompts.question):
        inner_errors = np.empty((layers, len(columns)))
        for layer in range(layers):
            states = prompts.states[:, layer].astype(np.float64)
            by_layer[layer, test], inner_errors[layer] = _probe(
                states[train], targets[train], prompts.question[train], states[test]
            )
        chosen_layer[test] = by_layer[inner_errors.argmin(axis=0), test[:, None], columns]
        mean[test] = rule_only[test] = targets[train].mean(axis=0)
        for rule in np.unique(prompts.rule[train]):
            known = targets[train[prompts.rule[train] == rule]]
            rule_only[test[prompts.rule[test] == rule]] = known.mean(axis=0)
    return Predictions(by_layer, chosen_layer, rule_only, mean)


def _probe(known: Floats, targets: Floats, question: Codes, new: Floats) -> tuple[Floats, Floats]:
    """Predictions for `new`, and the error among the known questions of the penalty that was chosen."""
    scaler, penalties = StandardScaler().fit(known), PENALTIES * known.shape[1]
    known, new = scaler.transform(known), scaler.transform(new)
    # A ridge fit lies in the span of its rows, so this basis changes no prediction, and is far smaller.
    basis, _ = np.linalg.qr(known.T)
    known, new = known @ basis, new @ basis
    errors = sum(
        np.square(_ridge(known[fit], targets[fit], known[held], penalties) - targets[held, :, None]).sum(
            axis=0
        )
        for fit, held in GroupKFold(FOLDS - 1).split(known, groups=question)
    )
    best = np.argmin(errors, axis=1)
    return _ridge(known, targets, new, penalties)[:, np.arange(len(best)), best], np.min(errors, axis=1)


def _ridge(known: Floats, targets: Floats, new: Floats, penalties: Floats) -> Floats:
    """Rows × targets × penalties, all from one decomposition."""
    columns = targets.shape[1]
    ridge = Ridge(np.tile(penalties, columns), solver="svd").fit(
        known, targets.repeat(len(penalties), axis=1)
    )
    return np.asarray(ridge.predict(new).reshape(len(new), columns, len(penalties)))
