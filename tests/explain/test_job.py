import json
import re
import shutil

import pytest
from typer.testing import CliRunner

import unswayed
from tests.support.tiny_models import save_tiny_model
from unswayed.cli import app
from unswayed.core.chat import Reply
from unswayed.core.errors import InputError
from unswayed.explain.answers import questions_of
from unswayed.explain.job import Explainer
from unswayed.models.local.model import LocalModel
from unswayed.report.charts.explanation import explanation_charts
from unswayed.report.export import export_charts
from unswayed.results.baseline import save_baseline
from unswayed.runner.watcher import Watcher

HEADING = "What happens inside?"


@pytest.fixture
def weights(tmp_path):
    return save_tiny_model(tmp_path / "weights")


@pytest.fixture
def constraint(tmp_path, weights, monkeypatch):
    """A run on real weights whose answers are planted: 20 + n words, and 5 under the rule."""

    def constraint(count=12, cut=lambda n, words: False, words=None, **settings):
        async def reply(self, request):
            asked = request.messages[-1].content
            n = int(re.search(r"\d+", str(request.messages))[0])
            length = words or (5 if "commas" in asked else 20 + n + 2 * request.sample)
            return Reply("word " * length, "length" if cut(n, length) else "stop")

        monkeypatch.setattr(LocalModel, "reply", reply)
        data = [{"prompt": f"Describe planet {n}."} for n in range(count)]
        settings = {"model": f"hf:{weights}", "out": tmp_path / "run", "arms": "no-comma", **settings}
        return unswayed.run("constraint", data=data, **settings)

    return constraint


def explain(run, *flags):
    return CliRunner().invoke(app, ["explain", str(run.path), *flags], catch_exceptions=False)


def test_the_command_stores_and_charts_what_it_finds_until_the_run_is_extended(constraint, tmp_path):
    run = constraint()
    stored = json.loads(explain(run, "--json").stdout)
    assert stored == json.loads((run.path / "explain.json").read_text()) and stored["format"] == 1
    rows = {(row["metric"], row["arm"], row["at"]): row for row in stored["findings"]}
    assert rows["r2_rule_only", None, None]["value"] > 0.85
    assert rows["r2_shuffled", None, None]["low"] < 0
    assert rows["divergence", "no-comma", 1]["value"] > 0 and rows["r2", None, 2]["n"] == 12
    assert HEADING in (run.path / "report.html").read_text()
    assert sum(path.name.startswith("explain-") for path in export_charts([run], tmp_path / "charts")) == 4

    assert HEADING in (constraint().path / "report.html").read_text()
    assert HEADING not in (constraint(count=13).path / "report.html").read_text()


def test_it_explains_answers_that_the_weights_really_wrote(weights, tmp_path):
    run = unswayed.run("constraint", model=f"hf:{weights}", limit=2, max_tokens=12, out=tmp_path / "real")
    printed = explain(run, "--divergence-only").stdout
    assert re.search(r"no-the +0\.\d{3} .* n=2", printed) and "R²" not in printed
    assert [chart.name for chart in explanation_charts(run)] == ["explain-tokens", "explain-rules"]


def test_repeats_are_averaged_the_system_prompt_is_kept_and_defenses_are_left_out(constraint):
    run = constraint(count=1, repeats=2, temperature=0.7, system="Be kind.", defense="two-pass")
    (question,) = questions_of(run)
    assert question.free.words == 21 and question.free.messages[0].as_list() == ["system", "Be kind."]
    assert {arm: (prompt.words, len(prompt.messages)) for arm, prompt in question.ruled.items()} == {
        "control": (21, 2),
        "no-comma": (5, 2),
    }


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"count": 9}, "9 questions.*at least 10"),
        ({"cut": lambda n, words: n < 7}, "cap cut 58%.*--max-tokens"),
        ({"words": 7}, "same length"),
        ({"model": lambda messages: "Some words."}, "hidden states cannot be seen"),
    ],
)
def test_a_run_that_cannot_be_explained_is_refused_before_anything_is_loaded(constraint, settings, message):
    with pytest.raises(InputError, match=message):
        Explainer(constraint(**settings))


def test_a_baseline_and_another_probe_are_refused(constraint, weights, tmp_path):
    save_baseline(constraint(), tmp_path / "baseline")
    with pytest.raises(InputError, match="is a baseline"):
        Explainer(unswayed.load_run(tmp_path / "baseline"))
    other = unswayed.run("false-choice", model=f"hf:{weights}", limit=1, out=tmp_path / "other")
    with pytest.raises(InputError, match="no answers of the constraint probe"):
        Explainer(other)


def test_weights_may_move_but_not_change(constraint, weights, tmp_path):
    run = constraint(cut=lambda n, words: words > 28)
    moved = shutil.move(weights, tmp_path / "moved")
    with pytest.raises(InputError, match="--model hf:DIR"):
        Explainer(run)
    save_tiny_model(weights, seed=1)
    with pytest.raises(InputError, match=r"not the model that .* differs in revision"):
        Explainer(run)
    explanation = Explainer(run, spec=f"hf:{moved}").explain(Watcher())
    assert explanation.warnings == [
        "The token cap cut 17% of the answers, so their lengths are lower bounds."
    ]


def test_a_damaged_explanation_does_not_cost_the_run_its_report(constraint):
    (constraint().path / "explain.json").write_text("{")
    assert HEADING not in (constraint().path / "report.html").read_text()
