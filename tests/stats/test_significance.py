import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from unswayed.stats.significance import holm, sign_flip_p
from unswayed.stats.sizing import items_needed


@pytest.mark.parametrize(("up", "down"), [(0, 0), (1, 0), (6, 0), (3, 12), (7, 7), (480, 560)])
def test_yes_or_no_outcomes_get_the_exact_mcnemar_test(up, down):
    differences = np.array([1.0] * up + [-1.0] * down + [0.0] * 9)
    assert sign_flip_p(differences) == pytest.approx(mcnemar([[9, up], [down, 0]], exact=True).pvalue)


@pytest.mark.parametrize("seed", range(5))
def test_item_means_get_the_exact_permutation_test(seed):
    differences = np.random.default_rng(seed).integers(-2, 4, 11) / 3
    expected = stats.permutation_test((differences,), np.sum, permutation_type="samples", n_resamples=np.inf)
    assert sign_flip_p(differences) == pytest.approx(expected.pvalue)


@pytest.mark.parametrize("n", [150, 2000])
def test_on_many_real_numbers_it_agrees_with_the_t_test(n):
    differences = np.random.default_rng(0).normal(1.5 / n**0.5, 1, n)
    assert sign_flip_p(differences) == pytest.approx(stats.ttest_1samp(differences, 0).pvalue, abs=0.01)


def test_holm_agrees_with_statsmodels():
    ps = [0.04, 0.001, 0.6, 0.012, 0.012, 0.9]
    assert holm(ps) == pytest.approx(multipletests(ps, method="holm")[1])


def test_halving_an_interval_takes_four_times_the_items():
    assert items_needed(lambda copies: 0.1 / copies**0.5, 0.05, 100) == 400
    assert items_needed(lambda copies: 0.1 / copies**0.5, 0.06, 100) == 280


@pytest.mark.parametrize("distance", [0, 1e-5])
def test_no_useful_number_of_items_decides_a_near_tie(distance):
    assert items_needed(lambda copies: 0.1 / copies**0.5, distance, 100) is None
