import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon

from unswayed.explain.divergence import divergence_findings, jensen_shannon, mean_divergence


def test_it_runs_from_zero_to_one_bit_and_agrees_with_scipy():
    p, q = np.random.default_rng(0).dirichlet(np.ones(50), size=(2, 4))
    np.testing.assert_allclose(jensen_shannon(p, q), jensenshannon(p, q, base=2, axis=1) ** 2)
    assert jensen_shannon(np.eye(2), np.array([[1.0, 0], [1, 0]])).tolist() == [0, 1]


def test_rules_are_pooled_within_a_question_and_set_against_the_control():
    long = {"control": np.full(10, 0.1), "a": np.linspace(0.5, 0.05, 10), "b": np.full(10, 0.25)}
    short = {"control": np.full(2, 0.1), "a": np.full(2, 0.7)}
    rows = {(f.metric, f.arm, f.at): f for f in divergence_findings([long, short])}
    assert rows["divergence", "all", None].value == pytest.approx((0.35 + 0.7) / 2)
    assert rows["excess_divergence", "a", None].value == pytest.approx((0.35 + 0.6) / 2)
    assert [rows["divergence", "a", token].n for token in (2, 3)] == [2, 1]
    assert ("excess_divergence", "control", None) not in rows


@pytest.mark.parametrize(("a", "b"), [(0.3, 10), (1, 30), (2, 2)])
def test_the_interval_covers_the_mean_of_skewed_divergences(a, b):
    samples = np.random.default_rng(0).beta(a, b, size=(1000, 20))
    assert np.mean([found.low <= a / (a + b) <= found.high for found in map(mean_divergence, samples)]) > 0.93


def test_an_interval_has_width_even_if_nothing_moved():
    assert mean_divergence(np.zeros(20)).high > 0
