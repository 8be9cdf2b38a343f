"""`hf:` models from the outside: folders and requests in, replies out."""

import asyncio
import json
import shutil
import threading
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file, save_file

from tests.support.tiny_models import (
    END_OF_TURN,
    EOS,
    one_at_a_time,
    save_tiny_model,
    tiny_model,
    tiny_tokenizer,
)
from unswayed.core.chat import Message, Request
from unswayed.core.errors import CallFailed, InputError
from unswayed.models.base import ModelOptions
from unswayed.models.local import local_model, weights
from unswayed.models.local.prompts import Prompter
from unswayed.models.local.tree import TreeEngine

pytestmark = pytest.mark.usefixtures("one_thread")

PROMPTER = Prompter(tiny_tokenizer())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save_tiny_model(tmp_path_factory.mktemp("model"))


@pytest.fixture
def copy(folder, tmp_path):
    return shutil.copytree(folder, tmp_path / "copy")


@pytest.fixture
async def open_model():
    models = []

    def open_model(path, **params):
        models.append(local_model(str(path), ModelOptions(params={"dtype": "float32", **params})))
        return models[-1]

    yield open_model
    for model in models:
        await model.close()


def ask(text="Why?", max_tokens=6, **fields):
    return Request((Message("user", text),), max_tokens, **fields)


def expected(model, request):
    return one_at_a_time(model, PROMPTER.encode(request.messages), request.max_tokens, (EOS, END_OF_TURN))


def edit_json(path, **changes):
    path.write_text(json.dumps({**json.loads(path.read_text()), **changes}))


def save_adapter(base, path, seed=0):
    from peft import LoraConfig, get_peft_model

    torch.manual_seed(seed)
    config = LoraConfig(r=2, target_modules=["q_proj", "v_proj"], init_lora_weights=False)
    tuned = get_peft_model(tiny_model(), config)
    tuned.save_pretrained(path, save_embedding_layers=False)
    edit_json(path / "adapter_config.json", base_model_name_or_path=str(base))
    return tuned.eval()


@pytest.mark.parametrize("engine", ["tree", "plain"])
async def test_replies_are_greedy_whatever_the_checkpoint_asks_for(open_model, copy, engine, capfd):
    edit_json(copy / "generation_config.json", do_sample=True, temperature=5.0, repetition_penalty=9.0)
    model, requests = open_model(copy, engine=engine), [ask("Why" * n, logprobs=True) for n in (1, 2, 5)]
    replies = await asyncio.gather(*map(model.reply, requests))
    assert capfd.readouterr() == ("", "")
    for request, reply in zip(requests, replies, strict=True):
        tokens, logprobs = expected(tiny_model(), request)
        assert (reply.text, reply.finish, reply.output_tokens) == (PROMPTER.decode(tokens), "length", 6)
        assert [logprob for _, logprob in reply.logprobs] == pytest.approx(logprobs, abs=1e-4)
        assert reply.input_tokens == len(PROMPTER.encode(request.messages))
    assert model.warnings == []


async def test_any_listed_end_token_ends_the_reply(open_model, copy):
    tokens, _ = expected(tiny_model(), ask())
    edit_json(copy / "generation_config.json", eos_token_id=[EOS, tokens[2]])
    reply = await open_model(copy).reply(ask())
    assert (reply.text, reply.finish, reply.output_tokens) == (PROMPTER.decode(tokens[:2]), "stop", 3)
    assert reply.logprobs is None


def test_a_moved_folder_extends_its_run_and_is_not_taken_for_another_model(run, folder, copy, tmp_path):
    same = {"arms": "plain", "max_tokens": 2, "param": {"dtype": "float32"}, "out": tmp_path / "out"}
    first = run("false-choice", model=f"hf:{folder}", limit=1, **same)
    extended = run("false-choice", model=f"hf:{copy}", limit=2, **same)
    assert extended.usage.reused == first.usage.calls >= 4
    assert 4 <= extended.usage.calls <= 8  # the new item's, each with at most one follow-up
    assert not [warning for warning in extended.warnings if "--fresh" in warning]


async def test_a_second_turn_reuses_the_first(open_model, folder):
    model = open_model(folder)
    first = await model.reply(ask())
    turns = (*ask().messages, Message("assistant", first.text), Message("user", "Sure?"))
    assert (await model.reply(Request(turns, 2))).cached_tokens >= first.input_tokens
    assert first.cached_tokens == 0


async def test_sampling_is_decided_by_seed_sample_and_messages(open_model, folder):
    model, request = open_model(folder), ask(temperature=1.5)
    variants = [request, replace(request, seed=1), replace(request, sample=1)]
    together = [reply.text for reply in await asyncio.gather(*map(model.reply, variants))]
    assert len(set(together)) == 3
    await model.close()
    assert (await model.reply(replace(request, group="other", thread="other"))).text == together[0]


async def test_a_prompt_that_is_too_long_fails_alone(open_model, folder):
    model = open_model(folder)
    long, short = await asyncio.gather(
        model.reply(ask("x" * 2040)), model.reply(ask()), return_exceptions=True
    )
    assert isinstance(long, CallFailed)
    assert (long.kind, short.output_tokens) == ("too-long", 6)


async def test_an_architecture_that_the_tree_cannot_serve_runs_plain_and_says_so(open_model, tmp_path):
    model = open_model(save_tiny_model(tmp_path, "bloom"))
    assert (await model.reply(ask())).text == PROMPTER.decode(expected(tiny_model("bloom"), ask())[0])
    assert "'bloom'" in model.warnings[0]


@pytest.mark.parametrize("family", ["llama", "gemma2", "gemma3", "gpt2"])
async def test_the_hardware_s_own_format_and_bfloat16_both_run(open_model, tmp_path, family):
    save_tiny_model(tmp_path, family)
    _, logprobs = expected(tiny_model(family), ask(max_tokens=1))
    for dtype in ("auto", "bf16"):
        reply = await open_model(tmp_path, dtype=dtype).reply(ask(logprobs=True))
        assert reply.logprobs[0][1] == pytest.approx(logprobs[0], abs=0.3)


@pytest.mark.parametrize("engine", ["tree", "plain"])
async def test_a_short_reply_returns_first_and_close_cancels_the_rest(open_model, copy, engine):
    edit_json(copy / "generation_config.json", eos_token_id=[])
    model = open_model(copy, engine=engine)
    long = asyncio.create_task(model.reply(ask(max_tokens=2000)))
    await asyncio.create_task(model.reply(ask(max_tokens=1)))
    await model.close()
    await asyncio.wait([long])
    assert long.cancelled()
    assert "unswayed-engine" not in [thread.name for thread in threading.enumerate()]


async def test_a_fault_in_the_engine_reaches_every_caller(open_model, folder, monkeypatch):
    monkeypatch.setattr(TreeEngine, "step", lambda self: 1 / 0)
    model = open_model(folder)
    outcomes = await asyncio.gather(model.reply(ask("a")), model.reply(ask("b")), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [ZeroDivisionError] * 2
    with pytest.raises(ZeroDivisionError):
        await model.reply(ask("c"))


async def test_an_adapter_is_applied_to_its_base_model(open_model, folder, tmp_path):
    tuned = save_adapter(folder, tmp_path)
    tokens, logprobs = expected(tuned, ask())
    assert tokens != expected(tiny_model(), ask())[0]
    assert (await open_model(tmp_path).reply(ask())).text == PROMPTER.decode(tokens)
    for dtype, rounding in (("float16", 0.05), ("bfloat16", 0.2)):
        unmerged = await open_model(tmp_path, dtype=dtype).reply(ask(logprobs=True))
        assert unmerged.logprobs[0][1] == pytest.approx(logprobs[0], abs=rounding)


async def test_an_adapter_that_would_change_nothing_is_refused(open_model, folder, tmp_path):
    save_adapter(folder, tmp_path)
    file = tmp_path / "adapter_model.safetensors"
    save_file({f"other.{key}": value.clone() for key, value in load_file(file).items()}, file)
    with pytest.raises(InputError, match="missing adapter keys"):
        await open_model(tmp_path).reply(ask())


async def test_identity_follows_content_adapter_and_dtype_and_loads_nothing(
    open_model, folder, copy, tmp_path, monkeypatch
):
    monkeypatch.setattr(weights.AutoModelForCausalLM, "from_pretrained", pytest.fail)
    (copy / "README.md").write_text("Notes")
    assert open_model(copy, engine="plain", cache_gb=1).identity() == open_model(folder).identity()
    save_tiny_model(copy, seed=1)
    save_adapter(folder, tmp_path / "a", seed=1)
    save_adapter(folder, tmp_path / "b", seed=2)
    models = [
        *map(open_model, (folder, copy, tmp_path / "a", tmp_path / "b")),
        open_model(folder, dtype="bf16"),
    ]
    assert len({json.dumps(model.identity()) for model in models}) == 5


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"dtpye": "fp32"}, "Did you mean 'dtype'"),
        ({"dtype": "int3"}, "dtype=int3.*bfloat16"),
        ({"replicas": 0}, "replicas=0"),
        ({"cache_gb": "lots"}, "cache_gb=lots"),
        ({"cache_gb": 10**6}, "free beside the weights"),
        ({"device": "cuda:99"}, "no device 'cuda:99'"),
        ({"device": "gpu"}, "Unknown device"),
    ],
)
async def test_a_bad_parameter_is_explained(open_model, folder, params, message):
    with pytest.raises(InputError, match=message):
        await open_model(folder, **params).reply(ask())


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: (path / "config.json").unlink(), "holds neither"),
        (lambda path: (path / "config.json").write_text("{"), "Cannot load"),
        (lambda path: (path / "model.safetensors").write_text("cut short"), "Cannot load"),
        (lambda path: [file.unlink() for file in path.glob("tokenizer*")], "tokenizer"),
        (lambda path: edit_json(path / "config.json", num_hidden_layers=3), "lacks 9 of"),
        (lambda path: edit_json(path / "config.json", intermediate_size=2**36), r"needs \d+\.\d GB"),
        (lambda path: (path / "adapter_config.json").write_text("[]"), "not a PEFT adapter"),
    ],
)
async def test_a_folder_that_cannot_be_run_is_explained(open_model, copy, damage, message):
    damage(copy)
    with pytest.raises(InputError, match=message):
        await open_model(copy).reply(ask())
