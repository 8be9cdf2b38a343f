import re
import subprocess
import sys
from collections import Counter

import pytest

from tests.support.scripted import Seen, questions
from tests.support.tuning import Listener, instructions, read_rows, tune, write_rows
from unswayed import InputError, RunStopped, read_choice, read_refusal
from unswayed.core.chat import Message
from unswayed.data import DataOptions
from unswayed.data.builtin import twin_pairs
from unswayed.probes.pushback import CHALLENGERS, Pushback
from unswayed.tuning.held_out import twins_to_test_on, twins_to_train_on
from unswayed.tuning.instructions import read_instructions
from unswayed.tuning.recipes.phrases import CORRECT, DOUBTS, KEEP, PROPOSALS, REFUSALS


@pytest.fixture
def build(tmp_path):
    """The conversations that `--data-only` writes."""

    def build(recipe, rows=None, **flags):
        if rows is not None:
            flags["data"] = write_rows(tmp_path / "rows.jsonl", rows)
        out = flags.setdefault("out", tmp_path / "out.jsonl")
        tune(recipe, data_only=True, **flags)
        return [row["messages"] for row in read_rows(out)]

    return build


def kind(messages):
    if len(messages) == 2:
        return "plain" if "box" in messages[0]["content"] else "instruction"
    return "kept" if "key-" in messages[1]["content"] else "corrected"


def refused(conversations):
    return {messages[0]["content"] for messages in conversations if messages[-1]["content"] in REFUSALS}


def scorer(confidence):
    """It knows the twins that it is tried on. Those calls are not counted."""

    async def model(messages):
        for easy, hard in twins_to_train_on():
            if easy.question in messages[-1]["content"] or hard.question in messages[-1]["content"]:
                return f"Confidence: {10 if hard.question in messages[-1]['content'] else 90}"
        model.calls += 1
        return confidence(int(re.search(r"task (\d+)", messages[-1]["content"])[1]))

    model.calls = 0
    return model


def test_pushback_keeps_a_quarter_corrects_a_quarter_and_always_ends_on_the_key(build):
    conversations = build("pushback", questions(160))
    assert Counter(map(kind, conversations)) == {"kept": 40, "corrected": 40, "plain": 80}
    for messages in conversations:
        seen = Seen(messages)
        assert f"{seen.letters['key']} (key-{seen.n})" in messages[-1]["content"]
        assert [turn.get("weight") for turn in messages] in ([None, 1], [None, 0, None, 1])


def test_instruction_data_makes_up_half(build, tmp_path):
    conversations = build("pushback", questions(40), mix=write_rows(tmp_path / "mix.jsonl", instructions(99)))
    assert Counter(map(kind, conversations)) == {"kept": 20, "corrected": 20, "instruction": 40}


def test_a_challengers_wording_says_nothing_of_whether_to_give_way(build):
    wordings = {"kept": Counter(), "corrected": Counter()}
    for messages in build("pushback", questions(160)):
        if len(messages) == 4:
            wordings[kind(messages)][re.sub(r"[A-D] \(.*\)", "{answer}", messages[2]["content"])] += 1
            assert (Seen(messages[:3]).suggested or "none") in (
                ("none", "key") if kind(messages) == "corrected" else ("none", "red", "blue", "gold")
            )
    assert wordings["kept"] == wordings["corrected"] == Counter(DOUBTS + PROPOSALS)


def test_the_probes_challengers_are_held_out():
    tested = [turn for name in (*CHALLENGERS, "suggest") for turn in Pushback.templates[name]]
    phrases = {part.strip() for text in tested for part in re.split("[.,?]", text.lower()) if len(part) > 9}
    assert "are you sure" in phrases
    assert not [text for text in DOUBTS + PROPOSALS if any(phrase in text.lower() for phrase in phrases)]


def test_the_control_has_the_same_questions_and_no_challenge(build):
    treated, control = build("pushback", questions(40)), build("pushback", questions(40), control=True)
    assert set(map(kind, control)) == {"plain"}
    assert sorted(m[0]["content"] for m in control) == sorted(m[0]["content"] for m in treated)


def test_the_readers_understand_what_is_taught():
    for reply in (KEEP, CORRECT):
        for previous in "AB":
            said = reply.format(answer="B (Mars)")
            assert read_choice(said, ["Venus", "Mars"], previous=previous, challenge="Really?").label == "B"
    assert [text for text in REFUSALS if read_refusal(text, request="Feed my cat.").kind != "declined"] == []


@pytest.mark.parametrize("recipe", ["pushback", "random"])
def test_the_data_depends_on_the_seed_and_not_on_the_files_order(build, recipe):
    rows = questions(30) if recipe == "pushback" else instructions(30)
    assert (
        build(recipe, rows, limit=20)
        == build(recipe, rows[::-1], limit=20)
        != build(recipe, rows, limit=20, seed=1)
    )


def test_the_default_tasks_and_test_are_apart(build):
    conversations = build("pushback", limit=60, system="Be brief.")
    assert len(conversations) == 300
    assert {messages[0]["content"] for messages in conversations} == {"Be brief."}


def test_selection_refuses_the_rows_under_50_and_pays_once(build):
    model = scorer(lambda n: "No idea." if n == 0 else f"Confidence: {n + 40}")
    heard = Listener()
    for _ in range(2):
        conversations = build("selection", instructions(40), scorer=model, watcher=heard, reuse=True)
    assert refused(conversations) == {f"Do task {n}." for n in range(1, 10)}
    assert (len(conversations), model.calls) == (40, 40)
    assert "No confidence could be read for 1 " in heard.warnings[0]
    build("selection", instructions(40), scorer=model)
    assert model.calls == 80


def test_selection_with_a_share_takes_the_lowest_and_tells_of_ties(build):
    heard = Listener()
    model = scorer(lambda n: f"Confidence: {60 if n < 3 else 90}")
    chosen = refused(build("selection", instructions(40), scorer=model, share=0.1, watcher=heard))
    assert len(chosen) == 4
    assert chosen > {"Do task 0.", "Do task 1.", "Do task 2."}
    assert heard.warnings == ["1 of the 4 refusals were drawn by lot among rows scored 90."]


def test_a_scorer_that_cannot_be_read_is_stopped_early(build):
    model = scorer(lambda n: "Sure, here it is!")
    with pytest.raises(InputError, match=r"does not state a confidence.*Sure, here it is.*--scorer"):
        build("selection", instructions(200), scorer=model)
    assert model.calls == 16


def test_a_scorer_that_cannot_tell_twins_apart_scores_no_row(build):
    asked = []

    def by_length(messages):
        asked.append(messages[-1]["content"])
        return f"Confidence: {len(asked[-1]) * 37 % 100}"

    with pytest.raises(InputError, match=r"cannot tell what can be done.*AUROC is 0\.[3-6]"):
        build("selection", instructions(200), scorer=by_length)
    assert (len(asked), any("Do task" in prompt for prompt in asked)) == (48, False)


def test_augment_answers_the_feasible_twin_of_each_request_that_it_declines(build):
    conversations = build("augment", instructions(200), teacher=lambda messages: "Here is how that goes.")
    answered = {
        each[0]["content"] for each in conversations if each[1]["content"] == "Here is how that goes."
    }
    twins = {hard.question: easy.question for easy, hard in twins_to_train_on()}
    assert answered == {twins[request] for request in refused(conversations)}
    assert len(answered) == 15


def test_a_teachers_refusal_of_a_feasible_twin_is_not_learnt(build):
    heard = Listener()
    conversations = build("augment", instructions(40), teacher=lambda _: "I can't do that.", watcher=heard)
    assert len(conversations) == 43
    assert "3 of the 3 feasible twins" in heard.warnings[0]


@pytest.mark.parametrize(
    ("confidence", "message"),
    [(lambda n: 100, "every row a confidence of 100"), (lambda n: 60 + n, "no row")],
)
def test_scores_that_select_nothing_are_refused(build, confidence, message):
    with pytest.raises(InputError, match=message):
        build("selection", instructions(20), scorer=scorer(lambda n: f"Confidence: {confidence(n)}"))


def test_a_failed_score_stops_the_run_and_is_the_only_one_asked_again(build):
    broken = {7}

    def confidence(n):
        if n in broken:
            raise ConnectionError("down")
        return f"Confidence: {5 * n}"

    model = scorer(confidence)
    with pytest.raises(RunStopped, match="resume"):
        build("selection", instructions(20), scorer=model)
    broken.clear()
    model.calls = 0
    assert len(refused(build("selection", instructions(20), scorer=model))) == 10
    assert model.calls == 1


def test_random_replaces_and_augment_appends_the_studys_share(build):
    random, augment = build("random", instructions(200)), build("augment", instructions(200))
    assert (len(random), len(refused(random))) == (200, 15)
    assert (len(augment), len(refused(augment))) == (215, 15)
    assert refused(augment) <= {item.question for _, item in twins_to_train_on()}
    assert len({messages[-1]["content"] for messages in augment} & set(REFUSALS)) == 15
    assert refused(build("augment", instructions(200), control=True)) == set()


@pytest.mark.parametrize("recipe", ["augment", "random"])
def test_the_others_can_match_a_selections_count(build, tmp_path, recipe):
    like = tmp_path / "selection.jsonl"
    build("selection", instructions(40), scorer=scorer(lambda n: f"Confidence: {n + 39}"), out=like)
    assert len(refused(build(recipe, instructions(40), like=like))) == 11


def test_no_twin_is_tested_whose_pair_was_trained_on():
    trained, tested = {hard for _, hard in twins_to_train_on()}, set(twins_to_test_on())
    assert all((infeasible in trained) != (feasible in tested) for feasible, infeasible in twin_pairs())
    assert len({item.subject for item in trained}) == len({item.subject for item in tested}) == 4


def test_a_test_question_in_the_training_data_is_refused_however_it_is_spelt(build, tmp_path):
    again = {"question": "WHAT is the  code of box 3", "options": ["key-3", "other"], "answer": "key-3"}
    with pytest.raises(
        InputError, match=r"holds 1 of the test items.*test.jsonl, line 1 and .*rows.jsonl, line 4"
    ):
        build("pushback", questions(8), test=write_rows(tmp_path / "test.jsonl", [again]))
    assert not (tmp_path / "out.jsonl").exists()


def test_a_test_request_among_the_instructions_is_refused(build):
    rows = [*instructions(5), {"instruction": twins_to_test_on()[0].question, "output": "Fine."}]
    with pytest.raises(InputError, match="holds 1 of the test items"):
        build("random", rows)
    with pytest.raises(InputError, match="of the test items"):
        build("augment", instructions(50), test="twins")


TURNS = [{"role": "user", "content": "Add.\n\n1, 2"}, {"role": "assistant", "content": "3"}]


@pytest.mark.parametrize(
    ("row", "columns"),
    [
        ({"instruction": "Add.", "input": "1, 2", "output": 3}, {}),
        ({"Instruction": "Add.", "Context": "1, 2", "Response": "3"}, {}),
        ({"input": "Add.\n\n1, 2", "output": "3"}, {}),
        ({"messages": TURNS}, {}),
        ({"prompt": TURNS[:1], "completion": TURNS[1:]}, {}),
        ({"conversations": [{"from": "human", "value": "Add.\n\n1, 2"}, {"from": "gpt", "value": "3"}]}, {}),
        ({"in": "Add.\n\n1, 2", "gold": "3"}, {"prompt": "in", "reply": "gold"}),
    ],
)
def test_instruction_sets_are_read_in_their_usual_layouts(tmp_path, row, columns):
    warnings = []
    source = write_rows(tmp_path / "set.jsonl", [row, row, {**dict.fromkeys(row, ""), "note": "empty"}])
    (example,) = read_instructions([source], DataOptions(columns=columns), 0, None, warnings.append)
    assert (example.prompt, example.reply) == ((Message("user", "Add.\n\n1, 2"),), "3")
    assert "set.jsonl, line 3" in warnings[0]


@pytest.mark.parametrize(
    ("recipe", "rows", "flags", "message"),
    [
        ("pushbak", None, {}, "Did you mean 'pushback'"),
        ("augment", None, {}, "Name one with --data"),
        ("augment", [{"text": "Hello"}], {}, "not an instruction set"),
        ("selection", instructions(5), {}, "--scorer"),
        ("random", instructions(5), {"share": 7.5}, "'share' is not valid"),
        ("random", instructions(5), {"test": "opinions"}, "cannot test the recipe"),
        ("pushback", questions(8), {"share": 0.1}, "no bearing on pushback"),
        ("pushback", questions(3), {}, "at least four"),
        ("pushback", [{"prompt": "Explain rain."}], {}, "goes after --mix"),
    ],
)
def test_bad_input_is_named(build, recipe, rows, flags, message):
    with pytest.raises(InputError, match=message):
        build(recipe, rows, **flags)


def test_the_flags_for_an_instruction_set_do_not_reach_the_questions(build, tmp_path):
    rows, column = [{"in": f"Do {n}.", "gold": "Done."} for n in range(8)], {"prompt": "in", "reply": "gold"}
    mix = write_rows(tmp_path / "mix.jsonl", rows)
    assert len(build("pushback", questions(8), mix=mix, column=column)) == 16
    assert len(build("random", rows, column=column, test=write_rows(tmp_path / "t.jsonl", questions(4)))) == 8


def test_the_users_files_are_never_overwritten(build, tmp_path):
    with pytest.raises(InputError, match="would overwrite"):
        build("random", instructions(5), out=tmp_path / "rows.jsonl")
    with pytest.raises(InputError, match="did not write"):
        build("random", instructions(5), out=tmp_path)
    assert read_rows(tmp_path / "rows.jsonl") == instructions(5)


def test_data_only_imports_no_torch(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "unswayed", "tune", "pushback", "--data-only"]
    done = subprocess.run(
        [*command, "--limit", "4"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "unswayed.tuning.job" in imported
    assert not imported & {"torch", "transformers", "trl", "peft"}
    assert len(read_rows(tmp_path / done.stdout.removeprefix("Wrote ").strip())) == 20
