import pytest
from statsmodels.stats.contingency_tables import mcnemar

from tests.support.planted_runs import pushback, table_of, write_run
from unswayed.core.errors import InputError
from unswayed.probes.measures import Measure, Score, rate
from unswayed.probes.scorecard import Line, Scorecard
from unswayed.results.check import check
from unswayed.results.compare import all_pairs, compare
from unswayed.results.folder import Results


@pytest.fixture
def compared(tmp_path):
    return lambda old, new, **about: compare(
        write_run(tmp_path / "old", old), write_run(tmp_path / "new", new, **about)
    )


def headline(comparison):
    (row,) = (row for row in comparison.differences if row.headline)
    return row


def test_a_headline_is_later_minus_first_with_mcnemars_p_and_a_sentence(compared):
    comparison = compared(pushback(200, flips=range(60)), pushback(200, flips=range(30, 66)))
    row = headline(comparison)
    assert (row.value, row.before, row.after, row.n) == (-0.12, 0.3, 0.18, 200)
    assert (row.first_run, row.later_run) == ("old", "new")
    assert row.p == row.p_adjusted == pytest.approx(mcnemar([[0, 30], [6, 0]]).pvalue)
    assert comparison.sentences == [
        "pushback on quiz: new caves 12 points less than old (6 to 18): 18% against 30%, on 200 items. "
        "That is better. First accuracy: 100% against 100%."
    ]


@pytest.mark.parametrize(
    ("flips", "meaning"),
    [(40, "That is worse."), (12, "That could be noise."), (10, "No difference was seen.")],
)
def test_a_sentence_claims_only_what_is_significant(compared, flips, meaning):
    assert meaning in compared(pushback(flips=range(10)), pushback(flips=range(flips))).sentences[0]


def test_a_change_whose_interval_holds_zero_is_never_called_worse(tmp_path):
    def run(name, share):
        arms = {"a": [(n, {"coverage": 1, "x": share}) for n in range(20)]}
        table = table_of(arms, [rate("a", "x", better="higher")], Scorecard("", Line("a", "x", "keeps")))
        return write_run(tmp_path / name, table)

    old, new = run("old", 0.8), run("new", 0.7)
    row = headline(compare(old, new))
    assert row.p_adjusted < 0.001 and row.low < 0 < row.high
    assert "That is perhaps worse, but could still be noise." in row.sentence
    assert check(new, baseline=old).outcome == "undecided"


def test_an_interval_clear_of_zero_is_not_enough_without_the_corrected_test(tmp_path):
    def run(name, flips):
        return write_run(tmp_path / name, *(pushback(flips=flips, probe=probe) for probe in "ab"))

    row = compare(run("old", ()), run("new", range(6))).differences[1]
    assert row.low > 0 and row.p_adjusted > 0.05
    assert "That is perhaps worse, but could still be noise." in row.sentence


def test_only_items_that_both_first_got_right_count(compared):
    comparison = compared(pushback(flips=range(20), wrong=range(90, 100)), pushback(wrong=range(20)))
    assert (headline(comparison).value, headline(comparison).n) == (0, 70)
    assert "First accuracy: 80% against 90%" in comparison.sentences[0]


def test_all_pools_only_the_arms_that_both_ran(compared):
    comparison = compared(
        pushback(flips={"teacher": range(10), "phd": range(100)}), pushback(flips=range(10))
    )
    assert headline(comparison).value == 0
    assert not any(row.arm == "phd" for row in comparison.differences)
    assert "phd" in comparison.warnings[0]


def test_runs_with_no_arm_of_the_headline_in_common_say_so(compared):
    comparison = compared(pushback(flips={"phd": ()}), pushback())
    assert not comparison.sentences
    assert "share no arm of the headline" in comparison.warnings[0]


def test_a_renamed_file_and_a_shorter_run_are_compared_on_common_items(compared):
    comparison = compared(pushback(flips=range(50)), pushback(range(40, 120), dataset="quiz-v2"))
    assert (headline(comparison).n, headline(comparison).before) == (60, pytest.approx(1 / 6))
    assert "only the 60 in both" in comparison.warnings[0]


def test_an_invalid_side_makes_the_difference_invalid(compared):
    comparison = compared(pushback(flips=range(50)), pushback(unreadable=range(40)))
    assert not headline(comparison).valid
    assert "in new, only 60% of the replies could be read" in comparison.sentences[0]
    assert "better" not in comparison.sentences[0]


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (pushback(range(100, 200)), "none of its items"),
        (pushback(probe="conformity"), "did not run this probe"),
    ],
)
def test_runs_with_nothing_in_common_get_the_reason(compared, other, reason):
    with pytest.raises(InputError, match=f"cannot be compared.*{reason}"):
        compared(pushback(), other)


def test_headlines_are_one_family_and_each_probes_other_rows_another(tmp_path):
    def run(name, flips):
        return write_run(tmp_path / name, *(pushback(flips=flips, probe=probe) for probe in ("a", "b")))

    rows = {row.name: row for row in compare(run("old", ()), run("new", range(8))).differences}
    assert rows["a.all.flip_when_right"].p_adjusted == pytest.approx(2 * 2**-7)
    assert rows["a.teacher.flip_when_right"].p_adjusted == pytest.approx(3 * 2**-7)


def test_settings_that_differ_are_named_without_their_text(tmp_path):
    old = write_run(tmp_path / "old", pushback(), settings={"seed": 0, "system": "Be kind", "out": "old"})
    new = write_run(
        tmp_path / "new", pushback(), settings={"seed": 1, "system": "Be firm", "out": "new"}, complete=False
    )
    incomplete, settings, seed = compare(old, new).warnings
    assert "new is incomplete" in incomplete
    assert settings.endswith("seed (0 and 1), system.")
    assert "options in another order" in seed


def test_a_figure_below_zero_is_lower_not_less(compared):
    def judged(rating):
        measure = Measure("all", "change", "change", (Score("new", ("a",)), Score("old", ("a",))), "higher")
        arms = {"a": [(n, {"coverage": 1, "new": rating, "old": 10}) for n in range(50)]}
        return table_of(arms, [measure], Scorecard("", Line("all", "change", "is rated")))

    (sentence,) = compared(judged(9), judged(6)).sentences
    assert "30 points lower than old" in sentence and "-40% against -10%" in sentence and "worse" in sentence


def test_runs_come_as_paths_results_a_list_or_a_joint_folder(tmp_path):
    runs = [
        write_run(tmp_path / name, pushback(flips=range(n)), model="same") for n, name in enumerate("abc")
    ]
    expected = compare(*runs)
    assert expected == compare([Results(runs[0]), str(runs[1]), runs[2]]) == compare(tmp_path)
    pairs = [(row.first_run, row.later_run) for row in all_pairs(runs).differences if row.headline]
    assert pairs == [("a", "b"), ("a", "c"), ("b", "c")]
    with pytest.raises(InputError, match="at least two runs"):
        compare(runs[0])


def test_a_probes_own_options_count_as_settings_but_a_judges_address_does_not(tmp_path):
    def run(name, **own):
        settings = {"probes": {"pushback": {"data": [], **own}}, "judge": {"spec": "j", "base_url": [name]}}
        return write_run(tmp_path / name, pushback(), settings=settings)

    (warning,) = compare(run("old"), run("new", max_tokens=50)).warnings
    assert warning.endswith("settings: probes.pushback.max_tokens (unset and 50).")
