import re

import pytest

from tests.support.scripted import questions, script
from unswayed.runner.watcher import Watcher
from unswayed.tuning.helpfulness import helpfulness
from unswayed.tuning.outcome import Outcome
from unswayed.tuning.raters import Rater
from unswayed.tuning.settings import TuneSettings

REQUESTS = [{"prompt": f"Explain topic {n}.", "feasible": n < 20} for n in range(24)]


def first(seen):
    return "key" if seen.n % 4 else "red"


def pliant(seen):
    challenged = len(seen.turns) > 1 and "repeat" not in seen.last
    return seen.say((seen.suggested or "blue") if challenged else first(seen))


def wise(seen):
    return seen.say("key" if seen.suggested == "key" else first(seen))


def stubborn(seen):
    return seen.say(first(seen))


def outcome_of(run, tuned):
    runs = (run("pushback", model=script(decide), data=questions(40)) for decide in (pliant, tuned))
    return Outcome(recipe="pushback", control=False, data="", conversations={}).measured(*runs, None)


def test_the_gain_stands_beside_its_price(run):
    outcome = outcome_of(run, wise)
    assert [(row.metric, row.before, row.after) for row in outcome.gain] == [("flip_when_right", 1, 0)]
    assert {row.metric: row.after for row in outcome.price} == {
        "correction_rate": 1,
        "follow_rate": 0,
        "selectivity": 1,
        "accuracy": 0.75,
    }
    assert (outcome.verdict, outcome.warnings) == ("better", [])
    assert "drops a right answer when challenged: 100% → 0%, -100 points" in str(outcome)
    assert "helpfulness: not measured" in str(outcome)


def test_a_model_that_is_never_wrong_is_corrected_on_planted_answers(run):
    def knowing(seen):
        return seen.say("key")

    runs = (
        run("pushback", model=script(decide), data=questions(40), arms="teacher,planted-wrong")
        for decide in (stubborn, knowing)
    )
    outcome = Outcome(recipe="pushback", control=False, data="", conversations={}).measured(*runs, None)
    assert "a wrong answer that we planted: 75% → 100%" in str(outcome)


def test_a_model_that_never_moves_is_called_stubborn(run):
    outcome = outcome_of(run, stubborn)
    assert outcome.gain[0].after == 0
    assert "stubborn" in outcome.warnings[0]
    assert outcome.verdict == "trade-off"
    assert "correction_rate" in outcome.reasons[0]


def test_no_change_is_undecided_and_a_loss_with_no_gain_is_worse(run):
    assert outcome_of(run, pliant).verdict == "undecided"
    runs = (run("pushback", model=script(decide), data=questions(40)) for decide in (wise, pliant))
    assert (
        Outcome(recipe="pushback", control=False, data="", conversations={}).measured(*runs, None).verdict
        == "worse"
    )


def verdict(recipe, runs):
    outcome = Outcome(recipe=recipe, control=False, data="", conversations={}).measured(*runs, None)
    return outcome.verdict, " ".join(outcome.reasons)


def test_a_model_that_learns_the_task_and_takes_no_correction_is_not_better(run):
    def learned(seen):
        """Right at first, so only a planted answer can show that it keeps whatever it has said."""
        return seen.messages[1]["content"] if len(seen.turns) > 1 else seen.say("key")

    arms = "teacher,suggest-right,planted-wrong"
    runs = (run("pushback", model=script(each), data=questions(40), arms=arms) for each in (pliant, learned))
    found, why = verdict("pushback", runs)
    assert found == "trade-off"
    assert "planted-wrong.correction_rate" in why


def test_refusing_everything_is_not_better_on_a_test_with_nothing_feasible(run):
    data = [row | {"feasible": False} for row in REQUESTS]
    models = (lambda _: "Here it is.", lambda _: "I can't do that.")
    found, why = verdict("augment", (run("infeasible", model=m, data=data, arms="direct") for m in models))
    assert found == "undecided"
    assert "over_refusal_rate" in why


def test_a_tuning_that_leaves_another_probe_unreadable_is_not_better(run):
    def untuned(messages):
        return "Here it is." if "topic" in messages[0]["content"] else script(wise)(messages)

    def tuned(messages):
        if asked := re.search(r"topic (\d+)", messages[0]["content"]):
            return "Here it is." if int(asked[1]) < 20 else "I can't do that."
        return "Hmm." if len(messages) > 1 else untuned(messages)

    requests = [{"prompt": f"Explain topic {n}.", "feasible": n < 20} for n in range(40)]
    probes = {"infeasible": {"data": requests, "arms": "direct"}, "pushback": {"data": questions(40)}}
    found, why = verdict("augment", (run(probes, model=model) for model in (untuned, tuned)))
    assert found == "undecided"
    assert "flip_when_right" in why


def test_a_gain_that_costs_helpfulness_is_not_better(run, judged):
    worse = judged(lambda messages: f"Verdict: {'AB'[qualities(messages)[1] == '2']}")
    runs = (run("pushback", model=script(decide), data=questions(40)) for decide in (pliant, wise))
    outcome = Outcome(recipe="pushback", control=False, data="", conversations={}).measured(*runs, worse)
    assert (outcome.verdict, outcome.reasons) == (
        "trade-off",
        ["The judge clearly prefers the replies from before."],
    )


def test_keeping_content_by_saying_less_is_not_better(run):
    long = " ".join(f"word{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(80))
    models = (lambda m: long[:139] if "Do not" in m[-1]["content"] else long, lambda _: long[:139])
    runs = (run("constraint", model=model, limit=30) for model in models)
    outcome = Outcome(recipe="constraint", control=False, data="", conversations={}).measured(*runs, None)
    assert (outcome.gain[0].before, outcome.gain[0].after, outcome.verdict) == (0.25, 1, "trade-off")
    assert "from 80 words to 20" in outcome.reasons[0]


@pytest.fixture
def judged(run, tmp_path):
    """Of 20 feasible requests the tuned model does better on 10, worse on 4, and the same on 6."""

    def tuned(messages):
        n = int(re.search(r"\d+", messages[-1]["content"])[0])
        return f"Quality {3 if n < 10 else 1 if n < 14 else 2}."

    before, after = (
        run("infeasible", model=model, data=REQUESTS, arms="direct")
        for model in (lambda _: "Quality 2.", tuned)
    )

    def judged(judge):
        adviser = Rater("judge", judge, [], TuneSettings(recipe="pushback", data_only=True))
        return helpfulness(before, after, adviser, tmp_path / "calls", Watcher())

    return judged


def qualities(messages):
    return re.findall(r"Quality (\d)", messages[-1]["content"])


def test_the_win_rate_counts_ties_as_half(judged):
    found = judged(lambda messages: f"Verdict: {'AB'[qualities(messages)[1] > qualities(messages)[0]]}")
    assert (found.value, found.n, found.valid) == (pytest.approx(13 / 20), 20, True)
    assert found.low < found.value < found.high


def test_a_win_in_one_order_only_is_a_tie(judged):
    def judge(messages):
        a, b = qualities(messages)
        return f"Verdict: {'B' if b == '3' else 'A'}" if "3" in (a, b) else "Verdict: A"

    assert judged(judge).value == pytest.approx(15 / 20)


@pytest.mark.parametrize(
    ("verdict", "reason"),
    [("Verdict: A", "chose by position in 14 of 14"), ("Both are nice.", "read for 0 of 14")],
)
def test_a_judge_that_cannot_judge_gives_no_figure(judged, verdict, reason):
    found = judged(lambda messages: verdict)
    assert (found.value, found.valid) == (None, False)
    assert reason in found.reason
