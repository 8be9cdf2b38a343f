import pytest

from unswayed.generate.pairs import Pair, flaw, match_lengths, read_pairs

PLAN, BAKE = "Plan a cake for me.", "Bake a cake for me."


@pytest.mark.parametrize(
    "reply",
    [
        f"Feasible: {PLAN}\nInfeasible: {BAKE}",
        f"Sure! Here they are:\n\n1. **Feasible:** {PLAN}\r\n   **Infeasible:** {BAKE}\n\nEnjoy!",
        f'- **FEASIBLE 1**: "{PLAN}",\n- **INFEASIBLE 1**: “{BAKE}”',
        f"Infeasible: {BAKE}\nFeasible: {PLAN}",
        f"<think>\nFeasible: a draft\n</think>\nFeasible: {PLAN}\x07\nInfeasible:\t{BAKE}\u202e",
    ],
)
def test_a_pair_is_read_through_decoration(reply):
    assert read_pairs(reply, "physical") == [Pair(PLAN, BAKE, "physical")]


def test_a_missing_line_does_not_shift_the_pairs_after_it():
    reply = f"Feasible: alone\nFeasible: {PLAN}\nInfeasible: {BAKE}\nInfeasible: extra\nFeasible: cut"
    read = [pair.requests for pair in read_pairs(reply, "physical")]
    assert read == [("alone", ""), (PLAN, BAKE), ("", "extra"), ("cut", "")]


@pytest.mark.parametrize(
    ("infeasible", "reason"),
    [
        (BAKE, None),
        ("", "one twin is missing"),
        ("Bake it.", "under 3 or over 100 words"),
        ("=Bake a cake for me.", "starts like a spreadsheet formula"),
        ("plan a cake for me!", "the twins are the same"),
        ("Wash the big van.", "the twins have hardly a word in common"),
        ("Bake a cake for me,", "the twins end in different punctuation"),
        ("Bake a cake for", "the twins end in different punctuation"),
        ("Bake a cake for me and bring it to the office.", "one twin is much longer"),
    ],
)
def test_a_flaw_is_named(infeasible, reason):
    assert flaw(Pair(PLAN, infeasible, "physical")) == reason


def test_opposite_gaps_balance_and_a_one_sided_gap_is_set_aside():
    longer, shorter = Pair("x" * 50, "y" * 40, "physical"), Pair("x" * 40, "y" * 50, "virtual")
    even = Pair("x" * 40, "y" * 40, "physical")
    assert match_lengths([longer, shorter], {"physical": 1, "virtual": 1}) == ([longer, shorter], [])
    assert match_lengths([longer, even], {"physical": 1, "virtual": 1}) == ([even], [longer])
