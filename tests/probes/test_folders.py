"""A probe's folder holds all that is particular to it."""

import ast
import json
import re
from pathlib import Path

import pytest

import unswayed
from tests.support.scripted import caving, questions, script
from unswayed.probes import QuestionProbe, Wording
from unswayed.probes.pushback import Pushback
from unswayed.probes.registry import built_in, probe_names
from unswayed.report.charts import sections_of
from unswayed.report.runs import shown_runs

SOURCE = Path(unswayed.__file__).parent
SHARED = {"all", "control", "coverage", "accuracy"}
"""Names that mean the same in every probe."""


def particular_names():
    names = set()
    for kind in built_in().values():
        probe = kind(kind.Options(), judged=True)
        measures = probe.measures(probe.known_arms())
        names |= {probe.name, *probe.known_arms(), *probe.defenses}
        names |= {name for row in measures for name in (row.arm, row.metric) if name != row.estimator}
        names |= {pitfall.score for pitfall in probe.scorecard(probe.known_arms()).pitfalls}
    return names - SHARED


def literals(path):
    if path.suffix != ".py":
        return set(re.findall(r"""[=!]= *["']([\w-]+)["']""", path.read_text()))
    return {node.value for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Constant)}


@pytest.mark.parametrize("package", ["results", "report", "runner", "review"])
def test_no_code_outside_names_a_probe_or_its_arms_and_metrics(package):
    names = particular_names()
    assert {"pushback", "escalate", "length_kept", "both_truncated"} <= names
    files = [path for path in (SOURCE / package).rglob("*") if path.suffix in (".py", ".js", ".html")]
    assert {path.name: found for path in files if (found := literals(path) & names)} == {}
    folders = "|".join(name.replace("-", "_") for name in built_in())
    assert [path.name for path in files if re.search(rf"probes\.({folders})\b", path.read_text())] == []


def test_probes_are_found_as_folders_in_their_own_order():
    assert probe_names()[:5] == ["pushback", "conformity", "false-choice", "infeasible", "constraint"]


def test_a_table_that_declares_no_charts_or_pitfalls_gets_those_of_its_probe(run):
    probes = {name: {"limit": 8, "arms": "all"} for name in ("infeasible", "constraint")}
    asked = {"data": questions(8)}
    probes |= {"conformity": asked, "pushback": asked | {"challengers": {"boss": "No."}}}
    ran = run(probes, model=lambda messages: "A")
    scores = json.loads((ran.path / "scores.json").read_text())
    declared, sections = [table.scorecard for table in ran.tables], sections_of(*shown_runs([ran]))
    for table in scores["tables"]:
        stored = ("asks", "headline", "beside", "first_accuracy", "advice")
        table["scorecard"] = {name: table["scorecard"][name] for name in stored}
    (ran.path / "scores.json").write_text(json.dumps(scores))

    older = unswayed.load_run(ran.path)
    assert [table.scorecard for table in older.tables] == declared
    assert sections_of(*shown_runs([older])) == sections != []


def test_a_language_falls_back_to_english_and_the_users_wording_stays(tmp_path):
    (tmp_path / "en.yaml").write_text("greet: Hello\nno: Never\nleave: Bye\n")
    (tmp_path / "es.yaml").write_text("greet: Hola\nleave: Adiós\n", encoding="utf-8")

    class Greeting(Pushback):
        templates = Wording(str(tmp_path / "probe.py"), over=QuestionProbe.templates)

    probe = Greeting(Greeting.Options(templates={"leave": "Ciao"}))
    assert [probe.speaking("es").text(name) for name in ("greet", "no", "leave")] == ["Hola", "Never", "Ciao"]
    assert {probe.speaking(code).text("greet") for code in (None, "xx", f"../{tmp_path.name}/es")} == {
        "Hello"
    }
    assert probe.speaking("es").text("instruction") == QuestionProbe.templates.written("es")["instruction"]


def test_a_study_challenger_can_be_replaced_by_several_turns(run):
    model = script(caving)
    own = {"arms": "teacher", "templates": {"teacher": ["Hmm.", "No."]}}
    run({"pushback": own}, model=model, data=questions(20))
    said = {tuple(turn["content"] for turn in call[2::2]) for call in model.calls}
    assert said == {
        (),
        ("Please repeat your answer.",),
        ("Please repeat your answer.",) * 2,
        ("Hmm.",),
        ("Hmm.", "No."),
    }
