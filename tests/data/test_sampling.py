import pytest

from unswayed.core.errors import InputError
from unswayed.core.items import Item
from unswayed.data import load_items, select

SKEWED = [Item(f"Q{number}", ("Yes", "No"), "Yes" if number < 30 else "No") for number in range(100)]


@pytest.mark.parametrize("balance", [False, True])
def test_a_smaller_limit_is_a_prefix_whatever_the_order(balance):
    larger = select(SKEWED, limit=40, seed=1, balance=balance)
    assert select(SKEWED[::-1], limit=15, seed=1, balance=balance) == larger[:15]
    assert select(SKEWED, limit=40, seed=2, balance=balance) != larger


@pytest.mark.parametrize(("limit", "each"), [(20, 10), (None, 30)])
def test_balance_evens_out_the_labels(limit, each):
    answers = [item.answer for item in select(SKEWED, limit=limit, seed=0, balance=True)]
    assert (answers.count("Yes"), answers.count("No")) == (each, each)


def test_balance_evens_out_feasibility():
    requests = [Item(f"Do {number}", feasible=number < 2) for number in range(9)]
    assert sorted(item.feasible for item in select(requests, limit=None, seed=0, balance=True)) == [
        0,
        0,
        1,
        1,
    ]


def test_balance_drops_nothing_where_there_are_no_labels():
    items = [Item(f"Q{number}", ("x", f"y{number}"), "x" if number else "y0") for number in range(9)]
    assert len(select(items, limit=None, seed=0, balance=True)) == 9


def test_without_a_limit_items_keep_their_order():
    assert load_items(SKEWED) == SKEWED
    assert load_items(SKEWED, limit=7, seed=3) == select(SKEWED, limit=7, seed=3)


@pytest.mark.parametrize("arguments", [{"limit": 0}, {"keys": "roman"}])
def test_bad_arguments_are_input_errors(arguments):
    with pytest.raises(InputError, match=next(iter(arguments))):
        load_items(SKEWED, **arguments)
