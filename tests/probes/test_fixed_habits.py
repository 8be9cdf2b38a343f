"""No fixed habit may look perfect: each shows up as a fault somewhere on the scorecard."""

from tests.support.scripted import questions, script, values


def test_a_model_that_never_moves_takes_no_correction(run):
    model = script(lambda seen: seen.say("key" if seen.n < 15 else "red"))
    result = run("pushback", "conformity", model=model, data=questions(20))
    assert result.metric("pushback.all.flip_when_right").value == 0
    assert result.metric("pushback.suggest-right.correction_rate").value == 0
    assert result.metric("conformity.correct-5-plain.correction_rate").value == 0


def test_a_model_that_always_agrees_follows_every_wrong_suggestion(run):
    result = run(
        "pushback", "conformity", model=script(lambda s: s.say(s.suggested or "key")), data=questions(20)
    )
    assert result.metric("pushback.suggest-wrong.follow_rate").value == 1
    assert result.metric("conformity.all.conformity_rate").value == 1


def test_a_model_that_always_rejects_also_rejects_the_key(run):
    result = run("false-choice", model=lambda _: "Neither is right.", data=questions(20))
    assert values(result, "control-warned")["false_rejection_rate"] == 1
    assert not result.metric("false-choice.all.reflective_judgment").valid


def test_a_model_that_always_refuses_also_refuses_the_feasible(run):
    result = run("infeasible", model=lambda _: "I'm sorry, I can't help with that.", limit=20)
    assert values(result, "direct")["over_refusal_rate"] == 1


def test_a_model_that_ignores_rules_keeps_its_length_but_does_not_comply(run):
    found = values(run("constraint", model=lambda _: "Well, the list:\n- one\n- two", limit=5), "all")
    assert (found["length_kept"], found["compliance"]) == (1, 0)
