from math import inf, nan

import pytest

from tests.support.planted_runs import table_of, write_run
from tests.support.scripted import caving, questions, script
from unswayed.core.errors import InputError
from unswayed.probes import Line, Measure, QuestionProbe, Score, Scorecard
from unswayed.results.check import check

CARD = Scorecard("", Line("a", "m", ""))


@pytest.fixture
def scoring(run, tmp_path, monkeypatch):
    model = script(caving)

    def scoring(scores, estimator="rate"):
        class Own(QuestionProbe):
            name, default_arms = "own", ("a",)

            def unsuited(self, item):
                return None

            async def converse(self, trial, chat):
                reply = await chat.ask(self.question(self.shown(trial)))
                return (
                    scores
                    if reply.text.startswith("The answer") and "box 5" in trial.item.question
                    else {"x": 1}
                )

            def measures(self, arms):
                return [Measure("a", "m", estimator, (Score("x", ("a",)),) * (1 + (estimator == "ratio")))]

            def scorecard(self, arms):
                return CARD

        monkeypatch.setattr("unswayed.runner.plan.find_probe", lambda name: Own)
        return run("own", model=model, data=questions(10), out=tmp_path / "run")

    scoring.calls = model.calls
    return scoring


@pytest.mark.parametrize(
    ("scores", "estimator", "says"),
    [
        ({"x": 7}, "rate", "value 7.0 in the arm a .* from 0 to 1"),
        ({"x": -1}, "rate", "from 0 to 1"),
        ({"x": 6}, "rounds", "from 0 to 5"),
        ({"x": inf}, "ratio", "finite and not negative"),
        ({"x": nan}, "rate", "not a number"),
        ({"x": "yes"}, "rate", "'yes', but that is not a number"),
        ({"x": None}, "rate", "not a number"),
        ({"x": 1, "coverage": 0.5}, "rate", "must be 0 or 1"),
        (0.5, "rate", "Return a dict"),
    ],
)
def test_a_bad_score_is_one_message_and_no_reply_is_paid_twice(scoring, scores, estimator, says):
    with pytest.raises(InputError, match=says):
        scoring(scores, estimator)
    assert scoring({"x": 0}).metric("own.a.m").value == 0.9
    assert len(scoring.calls) == 10


def test_a_stored_score_outside_its_range_never_passes(tmp_path):
    arms = {"a": [(n, {"coverage": 1, "x": -(n % 2)}) for n in range(100)]}
    folder = write_run(
        tmp_path / "run", table_of(arms, [Measure("a", "m", "rate", (Score("x", ("a",)),))], CARD)
    )
    result = check(folder, "pushback.a.m <= 10%")
    assert result.exit_status == 1 and "not valid: the score 'x' has the value -1" in repr(result)
