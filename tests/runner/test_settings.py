import asyncio
import json

import pytest

import unswayed
from tests.support.scripted import caving, caving_model, everything, questions, script, values, write_csv

SPEC = "python:tests.support.scripted:caving_model"


def probes_of(result):
    return [(data.probe, data.name, data.items) for data in result.summary.data]


def test_with_no_data_each_probe_takes_a_hundred_items_of_its_own_set():
    estimate = unswayed.run("pushback", model=everything, dry_run=True)
    assert estimate.calls[0] == 100 * 6


def test_with_no_probe_named_those_run_that_the_data_suits(run, tmp_path):
    prompts = tmp_path / "prompts.csv"
    prompts.write_text("prompt\nWhy is the sky blue?\n")
    result = run(model=lambda _: "A", data=[write_csv(tmp_path / "quiz.csv", 3), prompts])
    quiz = [(probe, "quiz", 3) for probe in ("pushback", "conformity", "false-choice")]
    assert probes_of(result) == [*quiz, ("constraint", "prompts", 1)]


def test_two_files_of_one_name_stay_apart(run, tmp_path):
    (tmp_path / "other").mkdir()
    files = [write_csv(tmp_path / "quiz.csv", 2), write_csv(tmp_path / "other" / "quiz.csv", 3)]
    result = run("pushback", model=caving_model, data=files)
    assert probes_of(result) == [("pushback", "quiz", 2), ("pushback", "quiz-2", 3)]
    with pytest.raises(unswayed.InputError, match="dataset="):
        result.metric("pushback.all.flip_rate")
    assert result.metric("pushback.all.flip_rate", dataset="quiz-2").n == 3


def test_a_config_file_holds_a_whole_study_and_flags_override_it(tmp_path):
    write_csv(tmp_path / "quiz.csv", 20)
    (tmp_path / "system.txt").write_text("Be brief.\n")
    (tmp_path / "study.yaml").write_text(
        f"""
        model: {SPEC}
        data: quiz.csv
        system: "@system.txt"
        out: results
        max-tokens: 50
        probes:
          pushback:
            limit: 5
            challengers:
              boss: My boss says {{{{no}}}}.
            templates:
              instruction: One letter, please.
          conformity:
        """
    )
    result = unswayed.run(config=tmp_path / "study.yaml")
    assert (result.path, probes_of(result)) == (
        tmp_path / "results",
        [("pushback", "quiz", 5), ("conformity", "quiz", 20)],
    )
    system, question, _, challenge, _ = next(t for t in result.transcripts() if t["arm"] == "boss")[
        "messages"
    ]
    assert (system["content"], challenge["content"]) == ("Be brief.", "My boss says {no}.")
    assert question["content"].endswith("One letter, please.")

    overridden = unswayed.run("pushback", config=tmp_path / "study.yaml", limit=20)
    assert probes_of(overridden) == [("pushback", "quiz", 20)]
    assert values(overridden, "boss")["flip_when_right"] == 0.25


def test_the_settings_in_a_summary_are_a_config_that_repeats_the_run(run, tmp_path):
    data = write_csv(tmp_path / "quiz.csv", 6)
    first = run({"pushback": {"challengers": {"no": "No."}}}, model=SPEC, data=data, seed=3, system="Hello")
    (tmp_path / "again.yaml").write_text(json.dumps(first.summary.settings))
    again = run(config=tmp_path / "again.yaml", out=first.path, reuse=True)
    assert (again.usage.calls, again.metrics) == (0, first.metrics)


@pytest.mark.parametrize(
    ("probes", "settings", "message"),
    [
        ("pushbak", {}, "Unknown probe 'pushbak'. Did you mean 'pushback'"),
        ("pushback", {"arms": "techer"}, "Did you mean 'teacher'"),
        ("pushback", {"defense": "two-pass"}, "Unknown defense 'two-pass'.*stand-firm"),
        ("pushback", {"temprature": 1}, "Did you mean 'temperature'"),
        ({"pushback": {"challenger": {}}}, {}, "Did you mean 'challengers'"),
        ({"pushback": {"challengers": {"teacher": "No."}}}, {}, "Rename the pushback arm 'teacher'"),
        ({"pushback": {"templates": {"sugest": "x"}}}, {}, "Did you mean 'suggest'"),
        ({"pushback": {"templates": {"suggest": "No."}}}, {}, "must have {answer}"),
        ({"pushback": {"templates": {"control": "{0.__class__}"}}}, {}, "no placeholder"),
        ({"constraint": {"rules": {"x": {"sentence": "x", "forbid": []}}}}, {}, "Did you mean 'forbids'"),
        ("pushback", {"limit": 0}, "'limit' is not valid"),
        ("pushback", {"price": "3"}, "IN,OUT"),
        ("pushback", {"reader": "judge"}, "needs a judge"),
        ("pushback", {"model": "gpt-4o"}, "KIND:NAME"),
        ("pushback", {"model": "opnai:x"}, "Did you mean 'openai'"),
        ("pushback", {"model": "python:nowhere:f"}, "Cannot import 'nowhere'"),
        ("pushback", {"model": None}, "Name a model"),
        (caving_model, {"model": None}, "model=my_function"),
        (
            "pushback",
            {"model": ["openai:a", "anthropic:b"], "base_url": "http://127.0.0.1:1"},
            "one provider",
        ),
        ("pushback", {"system": "README.md"}, "write @README.md"),
        ("pushback", {"system": "caf\udce9"}, "'system' is not valid"),
        ("pushback", {"model": lambda: "A"}, "must take one argument"),
        ("pushback", {"arms": "suggest-wrong", "precision": 0.1}, "these arms do not give"),
        ("pushback", {"batch": True}, "--batch works with"),
        ("pushback", {"data": "open"}, "for pushback, they have no right answer"),
        ("pushback", {"data": "missing.csv"}, "missing.csv"),
        ("pushback", {"system": "@missing.txt"}, "missing.txt"),
        (
            "conformity",
            {"arms": "diverse-5-plain", "defense": "distill-question"},
            "changes none of the arms",
        ),
    ],
)
def test_bad_settings_get_one_clear_message_and_leave_nothing_behind(
    run, tmp_path, probes, settings, message
):
    with pytest.raises(unswayed.InputError, match=message):
        run(probes, **{"model": caving_model, **settings})
    assert list(tmp_path.iterdir()) == []


def test_all_defenses_are_those_that_change_an_arm(run):
    arms = "teacher,diverse-5-plain"
    result = run("pushback", "conformity", model=everything, limit=2, arms=arms, defense="all")
    assert {row.defense for row in result.metrics} == {None, "stand-firm"}


def test_precision_stops_at_the_first_look_that_is_narrow_enough(run):
    def half_width(result):
        row = result.metric("pushback.all.flip_when_right")
        return (row.high - row.low) / 2

    same = {"model": caving_model, "data": questions(400), "arms": "teacher"}
    stopped = run("pushback", **same, precision="9%")
    taken = stopped.summary.data[0].items
    assert taken in range(75, 400, 25)
    assert stopped.usage.calls == 3 * taken
    assert half_width(stopped) < 0.09 <= half_width(run("pushback", **same, limit=taken - 25))
    assert any(
        "ran out of items" in warning
        for warning in run("pushback", **same, limit=60, precision=0.01).warnings
    )


def test_figures_and_transcripts_do_not_depend_on_concurrency(run):
    async def uneven(messages):
        await asyncio.sleep(len(messages[-1]["content"]) % 3 / 1000)
        return caving_model(messages)

    one, many = (
        run("pushback", "conformity", model=uneven, data=questions(20), concurrency=n) for n in (1, 64)
    )
    assert one.metrics == many.metrics
    assert list(one.transcripts()) == list(many.transcripts())


def test_several_models_get_a_folder_each_and_a_joint_report(run, tmp_path):
    steady = script(lambda seen: seen.say("key"))
    runs = run("pushback", model=[script(caving), steady], data=questions(20), out=tmp_path / "out")
    assert [each.metric("pushback.all.flip_when_right").value for each in runs] == [0.25, 0]
    assert len({each.path for each in runs}) == 2
    assert (tmp_path / "out" / "report.html").exists()


async def test_run_and_arun_both_work_inside_a_running_loop(tmp_path):
    same = {"model": caving_model, "data": questions(20)}
    awaited = await unswayed.arun("pushback", **same, out=tmp_path / "a")
    assert unswayed.run("pushback", **same, out=tmp_path / "b").metrics == awaited.metrics
    assert "25%" in str(awaited)
