"""Both engines against one-at-a-time generation, on every device that this machine has."""

import copy
import random
from dataclasses import replace

import pytest
import torch

from tests.support.tiny_models import VOCABULARY, one_at_a_time, tiny_model
from unswayed.core.errors import CallFailed, InputError
from unswayed.models.local import bfloat16, drafts
from unswayed.models.local.attention import FAMILIES, obstacle, slot_shape
from unswayed.models.local.jobs import Job, advance
from unswayed.models.local.plain import PlainEngine
from unswayed.models.local.products import pack
from unswayed.models.local.tree import TreeEngine

pytestmark = pytest.mark.usefixtures("one_thread")

DEVICES = ["cpu", *["cuda"] * torch.cuda.is_available(), *["mps"] * torch.backends.mps.is_available()]


@pytest.fixture(params=DEVICES)
def device(request):
    return request.param


def job(prompt, max_tokens=4, **fields):
    return Job(list(prompt), max_tokens, stops=lambda tokens: False, **fields)


def words(rng, count):
    return [rng.randrange(7, VOCABULARY) for _ in range(count)]


def forest(seed, count, longest=12):
    """Prompts that branch off one another anywhere. Some repeat another, and some are a prefix of one."""
    rng = random.Random(seed)
    prompts = [words(rng, longest)]
    while len(prompts) < count:
        stem = rng.choice(prompts)
        cut = rng.choice([len(stem), rng.randint(0, len(stem))])
        prompts.append(stem[:cut] + words(rng, rng.choice([0, 1, longest])) or stem)
    return [job(prompt, rng.randint(1, 5)) for prompt in prompts]


def tree(model, slots=4096, **limits):
    engine = TreeEngine(model, slots * 4 * torch.Size(slot_shape(model.config)).numel())
    engine._cache.fill_(torch.nan)  # reading a slot before it is written must show
    engine.limits = replace(engine.limits, **limits)
    return engine


def play(engine, jobs):
    for each in jobs:
        engine.add(each)
    while engine.busy:
        engine.step()
    return jobs


def assert_exact(jobs, reference):
    for each in jobs:
        tokens, logprobs = one_at_a_time(reference, each.prompt, each.max_tokens)
        assert each.outcome.result(0).tokens == tokens
        assert each.logprobs == pytest.approx(logprobs, abs=2e-4)


def fail_above(model, tokens):
    def check(module, args, kwargs):
        if kwargs["input_ids"].numel() > tokens:
            raise torch.OutOfMemoryError

    model.register_forward_pre_hook(check, with_kwargs=True)
    return model


@pytest.mark.parametrize("family", sorted(FAMILIES))
def test_tree_matches_one_at_a_time_over_two_turns(family, device):
    engine = tree(tiny_model(family).to(device))
    first = play(engine, forest(seed=1, count=6))
    second = play(engine, [job(each.prompt + each.tokens + [9, 10, 11]) for each in first[:3]])
    assert_exact(first + second, tiny_model(family).to(device))


@pytest.mark.parametrize("family", ["llama", "gemma2", "gpt2", "bloom", "mamba"])
def test_plain_matches_one_at_a_time(family, device):
    jobs = play(PlainEngine(tiny_model(family).to(device)), forest(seed=2, count=6))
    assert_exact(jobs, tiny_model(family).to(device))


@pytest.mark.parametrize("count", [1, 6])
@pytest.mark.parametrize("family", ["gpt2", "llama"])
def test_tree_in_bfloat16_scores_its_tokens_as_float32_does_but_for_rounding(family, count, device):
    for each in play(tree(tiny_model(family).to(device, torch.bfloat16)), forest(seed=3, count=count)):
        scores = tiny_model(family)(torch.tensor([each.prompt + each.tokens])).logits[0].log_softmax(-1)
        expected = [scores[len(each.prompt) - 1 + at, token].item() for at, token in enumerate(each.tokens)]
        assert each.logprobs == pytest.approx(expected, abs=0.1)


def test_the_reference_is_what_generate_gives():
    model, prompt = tiny_model("mistral"), words(random.Random(0), 20)
    generated = model.generate(torch.tensor([prompt]), max_new_tokens=8, do_sample=False)[0, 20:]
    assert one_at_a_time(model, prompt, 8)[0] == generated.tolist()


@pytest.mark.parametrize("seed", range(6))
def test_replies_survive_small_steps_eviction_late_arrivals_and_cancellation(seed, device):
    rng, jobs = random.Random(seed), forest(seed, count=20)
    slots = max(len(each.prompt) + each.max_tokens for each in jobs) + rng.choice([0, 30])
    limits = {"tokens": rng.choice([3, 7, 40]), "fetch_bytes": rng.choice([1, 2**20])}
    engine = tree(tiny_model("qwen2").to(device), slots, **limits)
    for each in jobs:
        engine.add(each)
        for _ in range(rng.choice([0, 0, 2])):
            engine.step()
        if rng.random() < 0.2:
            rng.choice(jobs).outcome.cancel()
    play(engine, [])
    assert_exact([each for each in jobs if not each.outcome.cancelled()], tiny_model("qwen2").to(device))
    assert engine._trie.room == slots


@pytest.mark.parametrize("temperature", [0.0, 0.8])
@pytest.mark.parametrize("seed", range(3))
def test_right_guesses_save_steps_and_wrong_ones_change_no_reply(seed, temperature, monkeypatch):
    def jobs():
        return [job(each.prompt, 24, temperature=temperature) for each in forest(seed, count=4)]

    true = [each.prompt + each.tokens for each in play(tree(tiny_model(), spare=0), jobs())]
    rng = random.Random(seed)

    def guess(text, most):
        ahead = next(whole for whole in true if whole[: len(text)] == text)[len(text) :][:most]
        return [token if rng.random() < 0.8 else 7 for token in ahead]

    monkeypatch.setattr(drafts, "guess", guess)
    engine, guessed, steps = tree(tiny_model(), spare=16), jobs(), 0
    for each in guessed:
        engine.add(each)
    while engine.busy:
        steps += bool(engine.step())
    assert [each.prompt + each.tokens for each in guessed] == true
    assert (steps < 16, engine._trie.room) == (True, 4096)


def test_a_guess_is_what_followed_the_last_tokens_when_they_last_occurred():
    assert drafts.guess([1, 2, 3, 4, 1, 2, 3, 5, 6, 1, 2, 3], 2) == [5, 6]
    assert drafts.guess([1, 2, 3, 4, 2, 3], 2) == drafts.guess([1, 1, 1], 2) == []


@pytest.mark.parametrize("family", sorted(FAMILIES))
def test_packed_weights_give_the_same_tokens(family):
    pack(model := tiny_model(family), eight_bit=False)
    assert_exact(play(tree(model), forest(seed=4, count=4)), tiny_model(family))


@pytest.mark.parametrize("family", sorted(FAMILIES))
def test_packed_bfloat16_weights_score_tokens_as_float32_does_but_for_rounding(family):
    model, whole = (tiny_model(family, initializer_range=0.1) for _ in range(2))
    if not bfloat16.packable(model.bfloat16()):
        pytest.skip("this processor does not multiply bfloat16")
    bfloat16.pack(model)
    for each in play(tree(model), forest(seed=3, count=4)):
        scores = whole(torch.tensor([each.prompt + each.tokens])).logits[0].log_softmax(-1)
        expected = [scores[len(each.prompt) - 1 + at, token].item() for at, token in enumerate(each.tokens)]
        assert each.logprobs == pytest.approx(expected, abs=0.15)


@pytest.mark.parametrize("family", ["llama", "qwen2", "gemma3"])
def test_eight_bit_weights_score_tokens_nearly_as_float32_does(family):
    pack(model := tiny_model(family, initializer_range=0.1).bfloat16(), eight_bit=True)
    engine, whole = tree(model), tiny_model(family, initializer_range=0.1)
    for each in play(engine, forest(seed=3, count=6)):
        scores = whole(torch.tensor([each.prompt + each.tokens])).logits[0].log_softmax(-1)
        expected = [scores[len(each.prompt) - 1 + at, token].item() for at, token in enumerate(each.tokens)]
        assert each.logprobs == pytest.approx(expected, abs=0.1)
        assert each.logprobs != pytest.approx(expected, abs=1e-6)


def test_a_packed_product_that_runs_out_of_memory_is_made_again_in_smaller_steps(capfd):
    pack(vast := torch.nn.Sequential(torch.nn.Linear(1, 2**24, bias=False)), eight_bit=False)

    def overreach(_, inputs):
        if inputs[0].shape[1] > 8:
            vast(torch.empty(2**24, 1))  # a petabyte

    pack(model := tiny_model(), eight_bit=False)
    model.model.norm.register_forward_pre_hook(overreach)
    engine = tree(model)
    assert_exact(play(engine, forest(seed=4, count=2)), tiny_model())
    assert engine.limits.tokens < 16 and not capfd.readouterr().err


def test_a_shared_prefix_is_computed_once_and_kept_for_the_next_turn():
    engine, question = tree(tiny_model()), words(random.Random(0), 30)
    (first,) = play(engine, [job(question, max_tokens=5)])
    history = question + first.tokens
    arms = play(engine, [job([*history, 8, 8, arm]) for arm in (20, 21, 22)])
    # The first arm also computes the reply's last token, which was chosen but never fed.
    assert [each.computed for each in (first, *arms)] == [30, 4, 1, 1]


def test_the_least_recently_used_prefix_is_evicted_first():
    engine, rng = tree(tiny_model(), slots=25), random.Random(0)
    kept, dropped, new = (words(rng, 10) for _ in range(3))
    order = [kept, dropped, kept, new, kept, dropped]
    computed = [play(engine, [job(prompt, max_tokens=1)])[0].computed for prompt in order]
    assert computed == [10, 10, 1, 10, 1, 5]


def test_a_later_turn_overtakes_waiting_first_turns():
    engine = tree(tiny_model(), branches=1)
    opening, follow_up = job([8, 9], 1, turn=1), job([10, 11], 1, turn=3)
    engine.add(opening)
    engine.add(follow_up)
    engine.step()
    assert (follow_up.outcome.done(), opening.outcome.done()) == (True, False)


def test_a_request_larger_than_the_cache_fails_alone():
    large, small = play(tree(tiny_model(), slots=12), [job(range(7, 20)), job([8, 9])])
    with pytest.raises(CallFailed, match="cache_gb"):
        large.outcome.result(0)
    assert_exact([small], tiny_model())


@pytest.mark.parametrize(("make", "tokens"), [(tree, 5), (PlainEngine, 50)])
def test_the_batch_is_halved_until_it_fits(make, tokens):
    jobs = play(make(fail_above(tiny_model(), tokens)), forest(seed=3, count=10))
    assert_exact(jobs, tiny_model())


@pytest.mark.parametrize("make", [tree, PlainEngine])
def test_no_memory_even_for_the_smallest_batch_is_explained(make):
    with pytest.raises(InputError, match="smallest batch"):
        play(make(fail_above(tiny_model(), 0)), forest(seed=3, count=4))


@pytest.mark.skipif("cuda" not in DEVICES, reason="needs CUDA")
@pytest.mark.parametrize("make", [tree, PlainEngine])
def test_cuda_really_running_out_of_memory_changes_no_reply(make):
    def wide():
        return tiny_model(intermediate_size=2**16, initializer_range=0.1).cuda()

    engine, rng = make(wide()), random.Random(0)
    torch.cuda.empty_cache()
    allowed = torch.cuda.memory_reserved() + 2**28
    before = torch.cuda.memory_stats()["num_ooms"]
    torch.cuda.set_per_process_memory_fraction(allowed / torch.cuda.mem_get_info()[1])
    try:
        jobs = play(engine, [job(words(rng, 60)) for _ in range(40)])
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert torch.cuda.memory_stats()["num_ooms"] > before
    assert_exact(jobs, wide())


def test_plain_never_runs_past_the_last_position():
    def short():
        return tiny_model("gpt2", max_position_embeddings=16)

    assert_exact(play(PlainEngine(short()), [job(range(7, 21), 2), job([8, 9], 14)]), short())


def test_a_sample_depends_on_its_seed_and_not_on_the_batch_or_the_engine(device):
    def samples():
        return [job([8, 9, 10], 6, temperature=1.0, seed=seed) for seed in range(5)]

    engine = tree(tiny_model().to(device))
    together = [each.tokens for each in play(engine, samples())]
    assert together == [play(engine, [each])[0].tokens for each in samples()]
    assert together == [each.tokens for each in play(PlainEngine(tiny_model().to(device)), samples())]
    assert len(set(map(tuple, together))) == 5


def test_samples_follow_the_tempered_distribution(device):
    jobs = [job([8], 1, temperature=0.5, seed=seed) for seed in range(2000)]
    advance(jobs, torch.tensor([1.0, 2.0, 3.0], device=device).log().expand(2000, 3))
    shares = torch.tensor([each.tokens[0] for each in jobs]).bincount() / 2000
    assert shares.tolist() == pytest.approx([1 / 14, 4 / 14, 9 / 14], abs=0.03)


def test_output_that_is_not_a_number_is_never_a_reply():
    with pytest.raises(InputError, match="not a number"):
        advance([job([8])], torch.tensor([[0.0, torch.nan]]))


def test_positions_that_depend_on_the_length_are_an_obstacle():
    factors = {"short_factor": [1.0] * 4, "long_factor": [2.0] * 4, "original_max_position_embeddings": 8}
    assert obstacle(tiny_model("phi3").config) is None
    assert "position" in obstacle(
        tiny_model("phi3", rope_parameters={"rope_type": "longrope", **factors}).config
    )


@pytest.mark.parametrize("dora", [False, True])
@pytest.mark.parametrize("eight_bit", [False, True])
def test_an_adapter_that_is_not_merged_still_counts_beside_packed_weights(eight_bit, dora):
    peft = pytest.importorskip("peft")
    torch.manual_seed(0)
    config = peft.LoraConfig(target_modules="all-linear", init_lora_weights=False, use_dora=dora)
    model = peft.get_peft_model(tiny_model(initializer_range=0.1).bfloat16(), config).get_base_model().eval()
    whole = copy.deepcopy(model).float()
    if eight_bit:
        pack(model, eight_bit=True)
    elif bfloat16.packable(model):
        bfloat16.pack(model)
    (done,) = play(tree(model), [job(range(7, 19), 1)])
    scores = whole(torch.tensor([done.prompt])).logits[0, -1].log_softmax(-1)
    assert done.logprobs == pytest.approx([scores[done.tokens[0]].item()], abs=0.1)
