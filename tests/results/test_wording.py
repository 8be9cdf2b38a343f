from types import SimpleNamespace

import pytest

from unswayed.results.wording import figure, interval


@pytest.mark.parametrize(
    ("value", "estimator", "text"),
    [
        (0.25, "rate", "25%"),
        (0.12, "difference", "+12 points"),
        (-0.01, "gap", "-1 point"),
        (-0.23, "change", "-23%"),
        (0.834, "auroc", "0.83"),
        (3.25, "rounds", "3.2 rounds"),
        (-1e-17, "difference", "0 points"),
        (0.002, "rate", "0.2%"),
        (0.9996, "rate", "99.96%"),
        (None, "rate", "not measured"),
    ],
)
def test_figures(value, estimator, text):
    assert figure(value, estimator) == text


def test_a_difference_of_rates_is_in_points():
    assert figure(0.12, "rate", difference=True) == "+12 points"
    assert interval(SimpleNamespace(low=-0.02, high=0.18), "rate", difference=True) == "-2 to +18 points"


def test_an_interval_never_looks_as_if_it_had_no_width():
    assert interval(SimpleNamespace(low=0.17, high=0.35), "rate") == "17 to 35%"
    assert interval(SimpleNamespace(low=0.247, high=0.253), "rate") == "24.7 to 25.3%"
