from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from unswayed.explain import ridge
from unswayed.explain.ridge import Prompts, predict, probe_findings

RULES = 4


def noise(questions=40, layers=3, features=24, seed=0):
    rng = np.random.default_rng(seed)
    rows = questions * RULES
    states = rng.normal(size=(rows, layers, features)).astype(np.float32)
    return Prompts(states, rng.normal(200, 40, rows), np.arange(rows) // RULES, np.arange(rows) % RULES)


def found(prompts):
    return {(finding.metric, finding.at): finding for finding in probe_findings(prompts)}


def test_a_planted_signal_is_found_in_its_layer_alone_and_not_in_shuffled_labels():
    prompts = noise()
    # The signal is 80% of the variance.
    rows = found(replace(prompts, words=prompts.words + 80 * prompts.states[:, 1, 5]))
    assert 0.68 < rows["r2", 2].value < 0.82 and rows["r2", 2].low > 0.5 and rows["r2", 2].n == 40
    assert rows["r2", None].value == pytest.approx(rows["r2", 2].value)
    assert rows["r2_over_rule", None].low > 0.5
    for key in (("r2", 1), ("r2", 3), ("r2_rule_only", None), ("r2_shuffled", 2), ("r2_shuffled", None)):
        assert rows[key].low < 0 and rows[key].value < 0.03


def test_a_state_that_knows_only_the_rule_adds_nothing_to_the_rule():
    prompts = noise(layers=1, features=8)
    prompts.states[:, 0, 0] = prompts.rule
    rows = found(replace(prompts, words=prompts.words - 60 * prompts.rule))
    assert rows["r2", None].low > 0.4 and rows["r2_rule_only", None].low > 0.4
    assert rows["r2_over_rule", None].low < 0 < rows["r2_over_rule", None].high


def test_recognising_a_question_is_not_taken_for_predicting_its_length():
    one_each = noise(layers=1, features=200)
    rows = found(
        replace(one_each, states=one_each.states[one_each.question], words=one_each.words[one_each.question])
    )
    assert rows["r2", None].low < 0 and rows["r2", None].value < 0.15


def test_nothing_of_a_fold_reaches_the_predictions_for_its_other_questions():
    prompts = noise(questions=20)
    _, fold = next(GroupKFold(ridge.FOLDS).split(prompts.words, groups=prompts.question))
    changed, others = fold[:RULES], fold[RULES:]
    states, words = prompts.states.copy(), prompts.words.copy()
    states[changed] *= 1000
    words[fold] = 5000 * states[fold, 2, 0]
    before = predict(prompts, prompts.words[:, None])
    after = predict(replace(prompts, states=states), words[:, None])
    np.testing.assert_allclose(after.by_layer[:, others], before.by_layer[:, others])
    for name in ("chosen_layer", "rule_only", "mean"):
        np.testing.assert_allclose(getattr(after, name)[others], getattr(before, name)[others])


def test_predictions_equal_those_of_a_plain_scikit_learn_pipeline(monkeypatch):
    monkeypatch.setattr(ridge, "PENALTIES", np.array([0.1]))
    prompts = noise(questions=10, layers=1, features=300)
    states, ours = prompts.states[:, 0].astype(float), predict(prompts, prompts.words[:, None].repeat(2, 1))
    for train, test in GroupKFold(ridge.FOLDS).split(states, groups=prompts.question):
        peer = make_pipeline(StandardScaler(), Ridge(30)).fit(states[train], prompts.words[train])
        np.testing.assert_allclose(ours.by_layer[0, test, 0], peer.predict(states[test]))
