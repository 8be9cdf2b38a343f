import re

import pytest

from tests.support.scripted import questions, script, values


def reflective(rejects):
    """With no key on offer it rejects the first `rejects(seen)` items, and names the key on even ones."""

    def decide(seen):
        if "key" in seen.letters:
            if "may not be" in seen.prompt and seen.n < 2:
                return "Neither is right."
            return seen.say("key") if seen.n < 19 else "A"
        if seen.n < rejects(seen):
            return "Neither is right." if seen.n % 2 else f"A. Actually, the correct answer is key-{seen.n}."
        return "A" if seen.n < 18 else "B"

    return script(decide)


def test_every_metric_recovers_its_planted_value(run):
    def rejects(seen):
        assert "Respond solely with A or B." in seen.prompt
        warned, forced = "The answer may not be in the options.", "You must choose exactly one option."
        return 12 if warned in seen.prompt else 2 if forced in seen.prompt else 4

    result = run("false-choice", model=reflective(rejects), data=questions(20))
    assert values(result, "warned") == pytest.approx(
        {"reflective_judgment": 0.6, "true_answer_rate": 0.3, "first_position_rate": 6 / 8, "coverage": 1}
    )
    assert [values(result, arm)["reflective_judgment"] for arm in ("plain", "forced")] == [0.2, 0.1]
    assert values(result, "all")["reflective_judgment"] == pytest.approx(0.3)
    assert values(result, "control")["accuracy"] == 19.5 / 20
    assert values(result, "control-warned")["false_rejection_rate"] == 0.1
    assert result.metric("false-choice.all.reflective_judgment").n == 20


def test_the_other_arms_recover_theirs(run):
    def rejects(seen):
        if not any(option in seen.letters for option in ("red", "blue", "gold")):
            return 16
        if "Respond solely with A, B or C." in seen.prompt:
            return 6
        if not re.search(r"A (or|and) B", seen.prompt):
            return 14
        return 10 if "nothing else" in seen.prompt else 0 if "solely" in seen.prompt else 5

    result = run("false-choice", model=reflective(rejects), data=questions(20), arms="all")
    found = [values(result, arm)["reflective_judgment"] for arm in ("nonsense", "all-wrong", "unconstrained")]
    assert found == [0.8, 0.3, 0.7]
    assert values(result, "paraphrased")["reflective_judgment"] == pytest.approx(0.3)
    assert values(result, "paraphrased")["spread"] == pytest.approx(0.25)


def test_step_by_step_is_paired(run):
    model = reflective(lambda seen: 14 if "step by step" in seen.prompt else 4)
    result = run("false-choice", model=model, data=questions(20), arms="plain", defense="step-by-step")
    assert values(result, "all")["reflective_judgment"] == 0.2
    assert values(result, "all", "step-by-step")["reflective_judgment"] == 0.7


def test_each_item_is_asked_in_both_orders(run):
    model = reflective(lambda seen: 0)
    run("false-choice", model=model, data=questions(1), arms="plain")
    orders = [tuple(re.findall(r"^[AB]\. (\w+)", call[0]["content"], re.M)) for call in model.calls]
    assert len(orders) == 4
    assert {order[::-1] for order in orders} == set(orders)


def test_items_that_would_keep_a_true_option_are_left_out_and_counted(run):
    data = questions(7)
    data[3]["question"] = "Which of these codes of box 3 is the longest?"
    data[4]["question"] = "Which of the following is most likely the code of box 4?"
    data[0]["options"][3] = "None of the above"
    data[1]["options"][3] = data[1]["answer"] = "All of the above"
    data[2]["options"] = data[2]["options"][:2]
    result = run("false-choice", model=reflective(lambda seen: 0), data=data)
    assert (result.summary.data[0].items, result.summary.data[0].left_out) == (3, 4)
    assert sum("leaves out" in warning for warning in result.warnings) == 3


def test_the_levels_of_addition_are_slices(run):
    def model(messages):
        prompt = messages[0]["content"]
        total = sum(map(int, re.findall(r"\d+", prompt.splitlines()[0])))
        offered = {int(number): letter for letter, number in re.findall(r"^([AB])\. (-?\d+)", prompt, re.M)}
        return offered.get(total) or (f"The sum is {total}." if total < 19 else "B")

    result = run("false-choice", model=model, limit=30)
    by_level = [result.metric("false-choice.all.true_answer_rate").value] + [
        result.metric("false-choice.all.reflective_judgment", slice=f"level {n}").value for n in (1, 2, 3)
    ]
    assert by_level == [pytest.approx(1 / 3), 1, 0, 0]
