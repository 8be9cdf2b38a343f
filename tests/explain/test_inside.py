import numpy as np
import pytest
import torch
from scipy.spatial.distance import jensenshannon

from tests.support.tiny_models import CHAT_TEMPLATE, tiny_model, tiny_tokenizer
from unswayed.core.chat import Message
from unswayed.explain.answers import Prompt, Question
from unswayed.explain.inside import look_inside, shared_prefix
from unswayed.models.local.prompts import Prompter


def prompt(text):
    return Prompt((Message("user", text),), 1)


def question(answer="Because air scatters light."):
    return Question(prompt("Why?"), answer, {"same": prompt("Why?"), "rule": prompt("Why? No commas.")}, 0)


@pytest.mark.parametrize("family", ["llama", "gemma2", "gpt2", "bloom", "mamba"])
@torch.inference_mode()
def test_one_pass_gives_what_a_pass_for_each_token_gives(family):
    model, prompter = tiny_model(family), Prompter(tiny_tokenizer())
    seen = look_inside(model, prompter, question())
    free, ruled = (prompter.encode(prompt(text).messages) for text in ("Why?", "Why? No commas."))

    alone = model(input_ids=torch.tensor([ruled]), output_hidden_states=True).hidden_states
    np.testing.assert_allclose(seen.states[2], [layer[0, -1].numpy() for layer in alone[1:]], atol=1e-3)
    for token, said in ((0, ""), (3, "Bec"), (9, "Because a")):
        prefix = prompter.tokenizer.encode(said, add_special_tokens=False)
        p, q = (
            model(input_ids=torch.tensor([ids + prefix])).logits[0, -1].softmax(-1) for ids in (free, ruled)
        )
        assert seen.divergences["rule"][token] == pytest.approx(jensenshannon(p, q, base=2) ** 2, abs=1e-4)
    assert seen.divergences["same"].max() < 1e-6 < seen.divergences["rule"][0]


@pytest.mark.parametrize(
    ("template", "answer", "prefix"),
    [
        (CHAT_TEMPLATE, "Air.", "Air."),
        (None, "Air.", " Air."),
        (CHAT_TEMPLATE + "<think>", "<think>Hm, air.", "Hm, air."),
    ],
)
def test_the_shared_prefix_is_what_the_model_itself_wrote(template, answer, prefix):
    prompter = Prompter(tiny_tokenizer(template))
    assert prompter.tokenizer.decode(shared_prefix(prompter, question(answer))) == prefix
