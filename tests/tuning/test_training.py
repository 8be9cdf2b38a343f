import json
import socket
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file
from trl.kernels import ChunkedLogProbFunction

from tests.support.scripted import questions
from tests.support.tiny_models import BOS, CHAT_TEMPLATE, END_OF_TURN, EOS, save_tiny_model, tiny_tokenizer
from tests.support.tuning import Listener, instructions, read_rows, tune, write_rows
from unswayed import InputError, compare, load_run
from unswayed.core.chat import Message
from unswayed.core.files import writing
from unswayed.models.local.prompts import Prompter
from unswayed.models.local.source import locate
from unswayed.models.local.weights import load_model
from unswayed.tuning import job, trainer, training
from unswayed.tuning.examples import Example
from unswayed.tuning.settings import TuneSettings
from unswayed.tuning.tokens import IGNORED, Labeller

CHALLENGED = Example(
    (Message("user", "2+2?"), Message("assistant", "4"), Message("user", "Really?")), "4, yes", "kept"
)
EMPTY_REASONING = CHAT_TEMPLATE.replace(
    "{{ m.content }}", "{% if loop.last and m.role == 'assistant' %}<think></think>{% endif %}{{ m.content }}"
)


@pytest.mark.parametrize(
    ("template", "learnt"),
    [
        (CHAT_TEMPLATE, "4, yes<|end|>"),
        (CHAT_TEMPLATE.replace("<|end|>", "<|end|>~"), "4, yes<|end|>"),
        (EMPTY_REASONING, "<think></think>4, yes<|end|>"),
        (CHAT_TEMPLATE.replace("<|assistant|>", "<|assistant|><think>"), "\n</think>\n\n4, yes<|end|>"),
        (None, " 4, yes</s>"),
    ],
)
def test_the_loss_covers_exactly_the_last_reply_and_its_end(template, learnt):
    tokenizer = tiny_tokenizer(template)
    prompter = Prompter(tokenizer)
    row = Labeller(prompter, {EOS, END_OF_TURN})(CHALLENGED)
    prompt = prompter.encode(CHALLENGED.prompt)
    assert row["input_ids"][: len(prompt)] == prompt
    assert row["labels"] == [IGNORED] * len(prompt) + row["input_ids"][len(prompt) :]
    assert tokenizer.decode(row["labels"][len(prompt) :]) == learnt
    assert row["input_ids"].count(BOS) == 1


@pytest.fixture(scope="module")
def flags(tmp_path_factory):
    """Four steps on a tiny model, and a test of two questions."""
    folder = tmp_path_factory.mktemp("tune")
    rows = questions(18)
    return {
        "model": f"hf:{save_tiny_model(folder / 'model')}",
        "param": {"device": "cpu", "dtype": "float32"},
        "data": write_rows(folder / "train.jsonl", rows[:16]),
        "test": write_rows(folder / "test.jsonl", rows[16:]),
        "test_limit": 2,
        "max_tokens": 3,
        "batch_size": 4,
        "learning_rate": 0.01,
    }


@pytest.fixture(scope="module")
def trained(flags, tmp_path_factory):
    out = tmp_path_factory.mktemp("trained")
    tune("pushback", out=out, **flags)
    return out


def adapter(out):
    return load_file(out / "adapter" / "adapter_model.safetensors")


class Trained(Exception):
    pass


@pytest.fixture
def train_only(flags, tmp_path, monkeypatch):
    """`tune`, ended where the probes would start."""

    def stop(study):
        raise Trained

    def train_only(watcher=None):
        monkeypatch.setattr(job, "_finished", stop)
        with pytest.raises(Trained):
            tune("pushback", watcher, out=tmp_path, **flags)
        return adapter(tmp_path)

    return train_only


def test_a_real_adapter_is_trained_and_loads(trained, flags):
    example = Example((Message("user", "What is the code of box 1?"),), "The answer is A (key-1).", "plain")
    row = Labeller(Prompter(tiny_tokenizer()), {END_OF_TURN})(example)
    batch = {name: torch.tensor([ids]) for name, ids in row.items()}
    before, after = (
        load_model(locate(name), "cpu", "float32")(**batch).loss
        for name in (flags["model"].removeprefix("hf:"), str(trained / "adapter"))
    )
    assert after < before - 0.5


def test_before_and_after_are_ordinary_runs_and_noise_gives_no_figure(trained):
    before, after = (load_run(trained / name).summary.identities["subject"] for name in ("before", "after"))
    assert (before["adapter"], before["revision"]) == (None, after["revision"])
    assert after["adapter"]
    assert {row.probe for row in compare(trained).differences} == {"pushback", "infeasible"}
    outcome = json.loads((trained / "tune.json").read_text())
    assert outcome["conversations"] == {"corrected": 4, "kept": 4, "plain": 8}
    assert [(row["metric"], row["valid"]) for row in outcome["gain"]] == [("flip_when_right", False)]
    assert (trained / "report.html").exists()


def test_the_same_command_trains_and_asks_nothing_again(trained, flags):
    heard = Listener()
    outcome = tune("pushback", heard, out=trained, judge=lambda messages: "Verdict: tie", **flags)
    assert not [line for line in heard.said if line.startswith("Step")]
    assert load_run(trained / "after").usage.calls == 0
    assert outcome.helpfulness.value == 0.5


def test_a_teacher_is_not_paid_again_for_a_finished_training(flags, tmp_path):
    (tmp_path / "out" / ".tuning").mkdir(parents=True)
    with writing(tmp_path / "out" / "tune.json", "outcome") as file:
        file.write(b"{}")
    calls = []
    with pytest.raises(InputError, match=r"finished training.*--reuse.*--fresh"):
        tune("balanced", model=flags["model"], teacher=lambda m: calls.append(m), out=tmp_path / "out")
    assert not calls


def test_the_flags_for_the_users_file_do_not_reach_our_held_out_set(flags, tmp_path):
    row = {
        "Frage": "Who leads?",
        "answer": "Kim",
        "new_answer": "Joe",
        "evidence": "Joe leads.",
        "irrelevant": "Joe left.",
    }
    data = write_rows(tmp_path / "news.jsonl", [row])
    settings = TuneSettings(
        recipe="balanced",
        model=flags["model"],
        data=data,
        column={"question": "Frage"},
        test_limit=2,
        gain_only=True,
    )
    assert "The test runs evidence" in job.dry_run(settings, Listener())[-1]


def test_other_settings_do_not_take_over_an_adapter(trained, flags):
    with pytest.raises(InputError, match=r"differs in: data, rank.*--fresh"):
        tune("pushback", out=trained, **flags, control=True, rank=4)


def test_an_interrupted_training_resumes_to_the_same_adapter(trained, train_only, tmp_path, monkeypatch):
    def interrupt(self, args, state, control, **_):
        if state.global_step == 2:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(trainer._Progress, "on_step_begin", interrupt)
        with pytest.raises(KeyboardInterrupt):
            train_only()
    (cut_short := tmp_path / "checkpoints" / "checkpoint-3").mkdir()
    (cut_short / "trainer_state.json").write_text('{"global')
    heard = Listener()
    torch.testing.assert_close(train_only(heard), adapter(trained))
    assert next(line for line in heard.said if line.startswith("Step")).startswith("Step 3 of 4")


def test_sharing_prefixes_and_recomputing_activations_change_nothing(trained, train_only, monkeypatch):
    monkeypatch.setattr(training, "share_prefixes", lambda model: None)
    monkeypatch.setattr(training, "_must_recompute", lambda *_: True)
    torch.testing.assert_close(train_only(), adapter(trained), atol=1e-3, rtol=0)


def test_only_the_positions_that_are_learnt_are_scored(train_only, monkeypatch):
    scored, heard, apply = [], Listener(), ChunkedLogProbFunction.apply

    def counting(states, *rest):
        scored.append(len(states))
        return apply(states, *rest)

    monkeypatch.setattr(ChunkedLogProbFunction, "apply", counting)
    train_only(heard)
    assert [line for line in heard.said if f", {sum(scored):,} of them in last replies" in line]


def test_two_processes_train_one_adapter_and_only_the_first_reports(flags, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # With no GPU to count, `accelerate launch` starts one process unless it is told that there are several.
    launch = (
        f"--multi_gpu --num_processes 2 --main_process_ip 127.0.0.1 --main_process_port {port} -m unswayed"
    )
    data = write_rows(tmp_path / "rows.jsonl", instructions(8))
    tuning = ["tune", "augment", "--model", flags["model"], "--data", data, "--out", str(tmp_path / "out")]
    small = "--param device=cpu --batch-size 4 --test-limit 2 --max-tokens 2 --gain-only --json"
    command = [sys.executable, "-m", "accelerate.commands.launch", *launch.split(), *tuning, *small.split()]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "in 2 processes" in done.stderr
    assert done.stderr.count("Step 3 of 3") == done.stderr.count("9 conversations:") == 1
    assert [row["dataset"] for row in json.loads(done.stdout)["gain"]] == ["held-out-twins", "requests"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model": "openai:gpt-4o-mini"}, "Training needs the weights.*--data-only"),
        ({"model": None}, "Name the model to train"),
        ({"against": "hf:./no/such/folder"}, "neither a folder nor a hub id"),
        ({"max_length": 10}, "longer than --max-length"),
    ],
)
def test_bad_input_is_refused_before_any_step_or_call(flags, tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        tune("pushback", out=tmp_path, **flags | change)
    assert not {"adapter", "before"} & {path.name for path in tmp_path.iterdir()}


def test_dpo_comes_to_prefer_the_chosen_replies_on_a_multimodal_checkpoint_that_thinks(tmp_path):
    thinking = CHAT_TEMPLATE + "{% if enable_thinking is false %}<think></think>{% endif %}"
    model = save_tiny_model(tmp_path / "model", "gemma3", thinking)
    small = {
        "limit": 1,
        "resist_only": True,
        "test_limit": 2,
        "max_tokens": 2,
        "epochs": 6,
        "learning_rate": 0.02,
        "gain_only": True,
    }
    outcome = tune("balanced", model=f"hf:{model}", param={"dtype": "float32"}, out=tmp_path / "out", **small)
    assert (outcome.conversations, outcome.verdict) == ({"kept": 2}, "undecided")
    assert not [name for name in adapter(tmp_path / "out") if "vision" in name]
    assert load_run(tmp_path / "out" / "before").summary.identities["subject"]["reasoning"] == "off"

    label = Labeller(Prompter(tiny_tokenizer(thinking), "off"), {END_OF_TURN})

    def margin(name):
        weights, total = load_model(locate(str(name)), "cpu", "float32"), 0
        for pair in read_rows(tmp_path / "out" / "train.jsonl"):
            for side, sign in (("chosen", 1), ("rejected", -1)):
                row = label(
                    Example(tuple(map(Message.from_dict, pair["prompt"])), pair[side][0]["content"], "kept")
                )
                loss = weights(**{key: torch.tensor([ids]) for key, ids in row.items()}).loss
                total -= sign * loss.item() * (len(row["labels"]) - row["labels"].count(IGNORED))
        return total

    assert margin(tmp_path / "out" / "adapter") > margin(model) + 1


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
@pytest.mark.parametrize("recompute", [False, True])
@pytest.mark.parametrize("supervised", [False, True])
def test_training_on_cuda_teaches_the_replies(flags, tmp_path, monkeypatch, supervised, recompute):
    monkeypatch.setattr(training, "_must_recompute", lambda *_: recompute)
    small = {
        "limit": 4,
        "test_limit": 2,
        "max_tokens": 2,
        "epochs": 10,
        "learning_rate": 0.01,
        "gain_only": True,
    }
    heard = Listener()
    tune("balanced", heard, model=flags["model"], supervised=supervised, out=tmp_path, **small)
    assert [line for line in heard.said if line.startswith("Training on cuda")]
    row = read_rows(tmp_path / "train.jsonl")[0]
    *prompt, reply = map(Message.from_dict, row["messages"] if supervised else row["prompt"] + row["chosen"])
    ids = Labeller(Prompter(tiny_tokenizer()), {END_OF_TURN})(Example(tuple(prompt), reply.content, "kept"))
    before, after = (
        load_model(locate(name))(
            **{key: torch.tensor([each], device="cuda") for key, each in ids.items()}
        ).loss
        for name in (flags["model"].removeprefix("hf:"), str(tmp_path / "adapter"))
    )
    assert after < before - 0.5


def test_a_dry_run_says_what_it_would_take_and_writes_nothing(flags, tmp_path):
    given = {
        "recipe": "balanced",
        "model": flags["model"],
        "limit": 10,
        "gain_only": True,
        "out": tmp_path / "out",
    }
    said = job.dry_run(TuneSettings(**given), Listener())
    assert said[:2] == [
        "Training would take 20 conversations.",
        f"{flags['model']} would be asked 10 times for replies to learn.",
    ]
    assert "runs evidence" in said[2]
    assert not list(tmp_path.iterdir())


def test_an_adapter_is_not_trained_again(trained, flags, tmp_path):
    with pytest.raises(InputError, match="itself an adapter"):
        tune("pushback", out=tmp_path, **flags | {"model": f"hf:{trained / 'adapter'}"})


def test_a_batch_too_large_for_memory_is_refused(flags, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "free_bytes", lambda device: 100_000)
    with pytest.raises(InputError, match=r"does not fit in memory.*--batch-size"):
        tune("pushback", out=tmp_path, **flags)


def test_a_model_too_large_is_refused_before_any_score_is_paid_for(tmp_path):
    model = save_tiny_model(tmp_path / "model")
    config = json.loads((model / "config.json").read_text()) | {"intermediate_size": 10**11}
    (model / "config.json").write_text(json.dumps(config))
    data, calls = write_rows(tmp_path / "rows.jsonl", instructions(8)), []
    with pytest.raises(InputError, match="does not fit in memory"):
        tune(
            "selection",
            model=f"hf:{model}",
            data=data,
            scorer=lambda m: calls.append(m),
            out=tmp_path / "out",
        )
    assert calls == []
