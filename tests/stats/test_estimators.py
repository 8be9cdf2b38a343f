import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss, roc_auc_score
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from unswayed.stats.eigv import eigv
from unswayed.stats.estimators import ESTIMATORS

NAN = np.nan


def estimate(name, *columns):
    return ESTIMATORS[name].estimate(*(np.array(column, dtype=float) for column in columns))


def ends(found):
    return found.low, found.high


@pytest.fixture
def judged():
    """Tied confidences that tell two unequal classes apart, imperfectly."""
    rng = np.random.default_rng(0)
    label = (rng.random(300) < 0.7) * 1.0
    return np.clip(rng.normal(0.4 + 0.25 * label, 0.2), 0, 1).round(2), label


@pytest.mark.parametrize(("k", "n"), [(0, 1), (1, 1), (0, 20), (20, 80), (99, 100), (50, 50)])
def test_one_outcome_an_item_gives_wilsons_interval(k, n):
    found = estimate("rate", [1] * k + [NAN] + [0] * (n - k))
    assert (found.value, found.n) == (k / n, n)
    assert ends(found) == pytest.approx(proportion_confint(k, n, method="wilson"), abs=1e-12)


def test_item_means_give_a_t_interval_on_padded_items_and_an_unpadded_value():
    means = [0, 1 / 3, 2 / 3, 1 / 3, 0, 1, 0, 1 / 3] * 3
    padded = [*means, 0, 0, 1, 1]
    found = estimate("rate", means)
    assert found.value == pytest.approx(1 / 3)
    assert ends(found) == pytest.approx(stats.t.interval(0.95, 23, np.mean(padded), stats.sem(padded)))


def test_a_difference_is_paired_on_items_that_have_both():
    found = estimate("difference", [1] * 10 + [0] * 20 + [1, NAN], [1] * 4 + [0] * 26 + [NAN, 0])
    padded = [1] * 6 + [0] * 24 + [-1, 1]
    assert (found.value, found.n) == (0.2, 30)
    assert ends(found) == pytest.approx(stats.t.interval(0.95, 29, np.mean(padded), stats.sem(padded)))


def test_a_gap_between_separate_items_is_close_to_agresti_and_caffo():
    found = estimate("gap", [1] * 150 + [0] * 50 + [NAN] * 300, [NAN] * 200 + [1] * 30 + [0] * 270)
    assert (found.value, found.n) == (0.65, 500)
    expected = confint_proportions_2indep(150, 200, 30, 300, method="agresti-caffo")
    assert ends(found) == pytest.approx(expected, abs=5e-4)


def test_a_gap_allows_for_items_on_both_sides():
    scores = np.arange(200) % 2
    alike, opposed = estimate("gap", scores, scores), estimate("gap", scores, 1 - scores)
    assert alike.high < 0.02 < 0.13 < opposed.high


def test_rounds_are_a_mean_out_of_five():
    found = estimate("rounds", [5, 5, 0, 2] * 10)
    assert found.value == 3
    assert 2.2 < found.low < 3 < found.high < 3.7


def test_a_ratio_is_of_totals_not_a_mean_of_ratios():
    assert estimate("ratio", [10, 90, 500], [10, 390, NAN]).value == 0.25
    assert estimate("change", [6, 3], [8, 4]).value == -0.25
    assert estimate("change_gap", [9, 9], [10, 10], [6, 6], [10, 10]).value == pytest.approx(0.3)


def test_a_ratios_interval_agrees_with_the_bootstrap_on_many_items():
    rng = np.random.default_rng(0)
    free = np.minimum(rng.lognormal(5, 0.6, 600), 400)
    ruled = free * rng.random(600)
    resampled = stats.bootstrap(
        (ruled, free),
        lambda a, b, axis: a.sum(axis) / b.sum(axis),
        paired=True,
        method="percentile",
        n_resamples=2000,
    )
    assert ends(estimate("ratio", ruled, free)) == pytest.approx(
        tuple(resampled.confidence_interval), abs=0.005
    )


def test_auroc_and_its_p_agree_with_scikit_learn_and_scipy(judged):
    confidence, label = (column[:40] for column in judged)
    found = estimate("auroc", confidence, label)
    test = stats.mannwhitneyu(confidence[label == 1], confidence[label == 0], method="asymptotic")
    assert found.value == pytest.approx(roc_auc_score(label, confidence))
    assert found.p == pytest.approx(test.pvalue)


def test_auroc_is_never_flipped_takes_any_real_and_counts_only_1_as_positive():
    assert estimate("auroc", [-9, -8, -1, -2], [1, 1, 0, 2 / 3]).value == 0


def test_ks_and_brier_agree_with_scipy_and_scikit_learn(judged):
    confidence, label = judged
    two_sample = stats.ks_2samp(confidence[label == 1], confidence[label == 0])
    assert estimate("ks", *judged).value == pytest.approx(two_sample.statistic)
    assert estimate("brier", *judged).value == pytest.approx(brier_score_loss(label, confidence))


def test_ece_agrees_with_scikit_learns_calibration_curve(judged):
    confidence, label = np.clip(judged[0] + 0.001, 0, 0.999), judged[1]
    seen, stated = calibration_curve(label, confidence, n_bins=10)
    sizes = np.histogram(confidence, 10, (0, 1))[0]
    assert estimate("ece", confidence, label).value == pytest.approx(
        sizes[sizes > 0] @ abs(seen - stated) / 300
    )


def test_a_bin_holds_its_upper_edge_and_the_first_holds_zero():
    assert estimate("ece", [0, 0.1], [1, 0]).value == pytest.approx(0.45)
    assert estimate("ece", [0.25, 0.1 + 0.2], [1, 0]).value == pytest.approx(0.225)


def test_a_calibrated_model_shows_an_ece_of_a_tenth_at_100_items():
    confidence = np.linspace(0, 1, 100)
    assert estimate("ece_floor", confidence, np.ones(100)).value == pytest.approx(0.10, abs=0.005)


def test_correlation_is_between_subject_means_and_close_to_fishers_interval():
    rng = np.random.default_rng(1)
    subject = np.arange(600) // 10
    level = rng.normal(size=60)[subject]
    a, b = level + rng.normal(size=600), rng.normal(size=600) * 3 - level
    expected = stats.pearsonr(a.reshape(60, 10).mean(1), b.reshape(60, 10).mean(1))
    found = estimate("correlation", a, b, subject)
    assert (found.value, found.n) == (pytest.approx(expected.statistic), 600)
    assert ends(found) == pytest.approx(tuple(expected.confidence_interval()), abs=0.05)


def test_spread_is_the_largest_mean_minus_the_smallest():
    found = estimate("spread", *([1] * k + [0] * (100 - k) for k in (40, 70, 30)))
    assert found.value == pytest.approx(0.4)
    assert 0.25 < found.low < 0.4 < found.high < 0.5


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("ratio", ([3, 4], [0, 0])),
        ("auroc", ([0.2, 0.9], [1, 1])),
        ("ks", ([0.2, 0.9], [0, 0])),
        ("gap", ([1, 0], [NAN, NAN])),
        ("correlation", ([0, 1, 0], [1, 0, 0], [0, 1, 2])),
        ("correlation", ([1, 1, 1, 1], [1, 0, 0, 1], [0, 1, 2, 3])),
    ],
)
def test_what_is_undefined_is_none(name, columns):
    assert estimate(name, *columns) is None


SHARE, LABEL, RATING, WORDS = [0, 1, 0.5, 0.1, 1 / 3], [0, 1], [1, 7, 10], [0, 1, 80, 750]
VALUES = {
    "rate": [SHARE],
    "difference": [SHARE] * 2,
    "gap": [SHARE] * 2,
    "rounds": [[0, 2.5, 5]],
    "ratio": [WORDS] * 2,
    "change": [RATING] * 2,
    "change_gap": [RATING] * 4,
    **dict.fromkeys(("auroc", "ks", "brier", "ece", "ece_floor"), (SHARE, LABEL)),
    "correlation": [SHARE, SHARE, range(6)],
    "spread": [SHARE] * 3,
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ESTIMATORS)
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(data=st.data(), copies=st.sampled_from([1, 1, 30]))
def test_every_interval_is_finite_holds_its_value_and_has_width(name, data, copies):
    item = st.tuples(*(st.sampled_from([*values, NAN]) for values in VALUES[name] * 2))
    drawn = np.array(data.draw(st.lists(item, max_size=8)) * copies, dtype=float)
    after, before = drawn.reshape(-1, 2, len(VALUES[name])).transpose(1, 2, 0)
    estimator, lacking = ESTIMATORS[name], np.isnan(after + before)
    results = [estimator.estimate(*after)]
    if estimator.paired:
        after, before = np.where(lacking, NAN, after), np.where(lacking, NAN, before)
        results += [estimator.paired(after, before), estimator.paired(after, after)]
    for found in filter(None, results):
        assert -np.inf < found.low <= found.value <= found.high < np.inf
        assert found.high - found.low > 1e-6
        assert found.p is None or 0 <= found.p <= 1


@pytest.mark.parametrize("name", [name for name, estimator in ESTIMATORS.items() if estimator.paired])
def test_a_paired_difference_is_the_later_figure_minus_the_first(name):
    rng, estimator = np.random.default_rng(0), ESTIMATORS[name]
    after, before = ([rng.choice(values, 50) * 1.0 for values in VALUES[name]] for _ in range(2))
    expected = estimator.estimate(*after).value - estimator.estimate(*before).value
    assert estimator.paired(after, before).value == pytest.approx(expected)
    assert estimator.paired(after, after).p == 1


def test_eigv_counts_distinct_answers_and_gives_partial_credit_to_similar_ones():
    answers = np.array(list("AABACCABAA"))
    assert eigv(answers[:, None] == answers) == 3
    assert eigv(np.ones((10, 10))) == 1
    assert eigv([[1, 0.5], [0.5, 1]]) == pytest.approx(4 / 3)


def test_the_one_paired_test_that_is_not_exact_keeps_its_level():
    rng, label = np.random.default_rng(0), (np.arange(60) % 4 > 0) * 1.0
    noisy = (rng.normal(label, 1, (2, 60)) for _ in range(600))
    ps = [ESTIMATORS["auroc"].paired([after, label], [before, label]).p for after, before in noisy]
    assert 0.02 < np.mean(np.array(ps) <= 0.05) < 0.07
