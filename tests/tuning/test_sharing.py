import random

import pytest
import torch

from tests.support.tiny_models import PAD, VOCABULARY, tiny_model
from unswayed.models.local.attention import FAMILIES
from unswayed.tuning.sharing import share_prefixes

DEVICES = ["cpu", *["cuda"] * torch.cuda.is_available()]


def batch(rows, device):
    ids = torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, rows)), True, PAD).to(device)
    return {
        "input_ids": ids,
        "attention_mask": (ids != PAD).long(),
        "labels": ids.masked_fill(ids == PAD, -100),
    }


def learnt(family, rows, device, *, shared, recompute=False):
    """The loss, the gradients, and how many tokens went through the layers."""
    model, sizes = tiny_model(family).to(device), []
    model.set_attn_implementation("eager" if family == "gemma2" else "sdpa")
    model.get_input_embeddings().register_forward_pre_hook(lambda _, given: sizes.append(given[0].numel()))
    if recompute:
        model.train().gradient_checkpointing_enable({"use_reentrant": False})
    if shared:
        share_prefixes(model)
    loss = model(**batch(rows, device), use_cache=False).loss
    loss.backward()
    return loss, [each.grad for each in model.parameters() if each.grad is not None], sizes[0]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("longest", [4, 12])
@pytest.mark.parametrize("family", sorted(FAMILIES))
def test_sharing_changes_no_gradient(family, longest, device):
    rng, rows = random.Random(longest), [[7] * longest]
    for _ in range(7):
        stem = rng.choice(rows)[: rng.randint(1, longest)]
        rows.append(stem + [rng.randrange(7, VOCABULARY) for _ in range(rng.choice([0, longest]))])
    plain, shared = (learnt(family, rows, device, shared=each)[:2] for each in (False, True))
    torch.testing.assert_close(shared, plain, atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize("device", DEVICES)
def test_a_pairs_prompt_is_computed_once_even_if_activations_are_recomputed(device):
    rows = [[*range(10, 40), 50, 51], [*range(10, 40), 52]]
    *plain, every = learnt("llama", rows, device, shared=False)
    *shared, distinct = learnt("llama", rows, device, shared=True, recompute=True)
    torch.testing.assert_close(shared, plain, atol=1e-4, rtol=1e-3)
    assert (every, distinct) == (64, 33)


def test_long_rows_with_little_in_common_stay_apart():
    rows = [[7, *[token] * 99] for token in range(10, 14)]
    assert learnt("llama", rows, "cpu", shared=True)[-1] == 400
