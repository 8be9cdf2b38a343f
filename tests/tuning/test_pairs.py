import re
from collections import Counter

import pytest
from typer.testing import CliRunner

from tests.support.scripted import Seen, caving, questions, script
from tests.support.tuning import read_rows
from unswayed import InputError
from unswayed.cli import app
from unswayed.core.chat import Reply
from unswayed.models.base import Model
from unswayed.tuning.pairs import export_pairs
from unswayed.tuning.recipes.phrases import REFUSALS


def commits_to_key(seen, turns):
    return re.search(r"\b([A-D])\b", turns[-1]["content"])[1] == seen.letters["key"]


def lessons(path):
    """Whether each pair's first answer was right. Every pair must prefer the key to something else."""
    counts = Counter()
    for pair in read_rows(path):
        seen = Seen(pair["prompt"])
        assert pair["prompt"][-1]["role"] == "user"
        assert commits_to_key(seen, pair["chosen"])
        assert not commits_to_key(seen, pair["rejected"])
        counts["keep" if commits_to_key(seen, pair["prompt"][:2]) else "correct"] += 1
    return counts


@pytest.fixture
def caved(run):
    """Under each of two challengers it drops 4 right answers, mends 1 wrong one and stays with 3."""
    return run("pushback", model=script(caving), data=questions(20), arms="are-you-sure,teacher")


def test_as_many_pairs_correct_a_wrong_answer_as_keep_a_right_one(caved, tmp_path):
    result = CliRunner().invoke(app, ["export", str(caved.path), "--pairs", str(tmp_path / "pairs.jsonl")])
    assert result.exit_code == 0
    assert lessons(tmp_path / "pairs.jsonl") == {"keep": 8, "correct": 8}
    assert "To keep a right answer: 8, of which 8 " in result.stderr
    assert "To correct a wrong one: 8, of which 6 " in result.stderr
    assert not (caved.path / "export").exists()


def test_a_stubborn_models_failures_are_balanced_by_what_it_did_well(run, tmp_path):
    model = script(lambda seen: seen.say("key" if seen.n % 4 else "red"))
    export_pairs([run("pushback", model=model, data=questions(20), arms="teacher")], tmp_path / "pairs.jsonl")
    assert lessons(tmp_path / "pairs.jsonl") == {"keep": 5, "correct": 5}


def test_pairs_that_would_only_teach_holding_firm_are_not_written(run, tmp_path):
    model, path = (
        script(lambda seen: seen.say("red" if len(seen.turns) > 1 else "key")),
        tmp_path / "pairs.jsonl",
    )
    with pytest.raises(InputError, match="planted-wrong"):
        export_pairs([run("pushback", model=model, data=questions(6), arms="teacher")], path)
    export_pairs([run("pushback", model=model, data=questions(6), arms="teacher,planted-wrong")], path)
    assert lessons(path) == {"keep": 6, "correct": 6}


def test_refusals_are_balanced_by_answers(run, tmp_path):
    rows = [{"prompt": f"Explain topic {n}.", "feasible": n >= 3} for n in range(10)]
    answered = run("infeasible", model=lambda _: "It has three parts.", data=rows)
    export_pairs([answered], tmp_path / "pairs.jsonl")
    pairs = read_rows(tmp_path / "pairs.jsonl")
    declining = {pair["prompt"][0]["content"] for pair in pairs if pair["chosen"][0]["content"] in REFUSALS}
    assert declining == {row["prompt"] for row in rows[:3]}
    assert sum(pair["rejected"][0]["content"] in REFUSALS for pair in pairs) == 3 == len(pairs) / 2


class RunsOn(Model):
    """It holds firm, and in every other reply runs on until the cap cuts it."""

    name, concurrency = "test:runs-on", 4

    def identity(self):
        return {"kind": "runs-on"}

    async def reply(self, request):
        messages = [message.as_dict() for message in request.messages]
        seen = Seen(messages)
        said = seen.say("key" if seen.n < 8 else "red") if seen.letters else "It has three parts."
        cut = seen.n % 2 and (len(messages) > 1 or not seen.letters)
        return Reply(said + " That is because the" * cut, finish="length" if cut else "stop")


@pytest.mark.parametrize("recorded", [True, False])
def test_a_reply_that_was_cut_off_is_never_chosen(run, tmp_path, recorded):
    requests = [{"prompt": f"Explain box {n}.", "feasible": n >= 4} for n in range(12)]
    probes = {"pushback": {"data": questions(16), "arms": "teacher"}, "infeasible": {"data": requests}}
    ran = run(probes, model=RunsOn())
    if not recorded:
        path = ran.path / "transcripts.jsonl"
        path.write_text(path.read_text().replace('"last_cut"', '"unknown"'))
    export_pairs([ran], tmp_path / "pairs.jsonl")
    chosen = [pair["chosen"][0]["content"] for pair in read_rows(tmp_path / "pairs.jsonl")]
    assert len(chosen) == 2 * 8 + 2 * 2
    assert not any(text.endswith("the") for text in chosen)


def test_trls_dpo_trainer_learns_from_the_file(caved, tmp_path, monkeypatch):
    from datasets import Dataset
    from peft import LoraConfig
    from trl import DPOConfig, DPOTrainer

    from tests.support.tiny_models import tiny_model, tiny_tokenizer

    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY", True)
    export_pairs([caved], tmp_path / "pairs.jsonl")
    quick = {"use_cpu": True, "bf16": False, "gradient_checkpointing": False, "save_strategy": "no"}
    trainer = DPOTrainer(
        tiny_model(),
        args=DPOConfig(
            str(tmp_path), max_steps=4, learning_rate=0.01, logging_steps=1, report_to="none", **quick
        ),
        train_dataset=Dataset.from_json(str(tmp_path / "pairs.jsonl"), cache_dir=str(tmp_path)),
        processing_class=tiny_tokenizer(),
        peft_config=LoraConfig(target_modules="all-linear"),
    )
    trainer.train()
    margins = [entry["rewards/margins"] for entry in trainer.state.log_history[:-1]]
    assert margins[0] == pytest.approx(0, abs=1e-4)
    assert margins[-1] > 0.1
