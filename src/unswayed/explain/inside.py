"""One forward pass a prompt gives both its hidden states and its first next-token distributions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from unswayed.core.errors import InputError
from unswayed.explain.answers import Prompt, Question
from unswayed.explain.divergence import TOKENS, jensen_shannon
from unswayed.models.local.hardware import is_out_of_memory
from unswayed.models.local.prompts import Prompter
from unswayed.models.local.quiet import quiet_transformers
from unswayed.stats.intervals import Floats

_ENOUGH_CHARACTERS = 100 * TOKENS


@dataclass(frozen=True, slots=True)
class Seen:
    """What one question looks like from inside."""

    states: list[NDArray[np.float32]]
    """For the free prompt and then each arm's: the last prompt token's hidden state, by layer."""
    divergences: dict[str, Floats]
    """Each arm's divergence from the free prompt, by token. It is shorter where the free answer is."""


def look_inside(model: Any, prompter: Prompter, question: Question) -> Seen:
    prefix = shared_prefix(prompter, question)
    free_state, free_next = _forward(model, prompter, question.free, prefix)
    states, divergences = [free_state], {}
    for arm, prompt in question.ruled.items():
        state, ruled_next = _forward(model, prompter, prompt, prefix)
        states.append(state)
        divergences[arm] = jensen_shannon(free_next, ruled_next)
    return Seen(states, divergences)


def shared_prefix(prompter: Prompter, question: Question) -> list[int]:
    """The free answer's first tokens. It is stored as text, and some tokenizers split text by what precedes it."""
    text, prompt = prompter.text(question.free.messages), prompter.encode(question.free.messages)
    answer = question.free_answer[:_ENOUGH_CHARACTERS]
    if not prompter.is_chat:
        answer = f" {answer}"
    elif marks := prompter.left_open(prompt):
        answer = answer.removeprefix(marks.opens)
    whole = prompter.tokenizer.encode(text + answer, add_special_tokens=not prompter.is_chat, verbose=False)
    if whole[: len(prompt)] != prompt:
        whole = prompt + prompter.ids(answer)
    return list(whole[len(prompt) :][: TOKENS - 1])


@torch.inference_mode()
def _forward(
    model: Any, prompter: Prompter, prompt: Prompt, prefix: Sequence[int]
) -> tuple[NDArray[np.float32], Floats]:
    tokens, positions = prompter.encode(prompt.messages), len(prefix) + 1
    try:
        with quiet_transformers():
            output = model(
                input_ids=torch.tensor([[*tokens, *prefix]], device=model.device),
                output_hidden_states=True,
                use_cache=False,
                logits_to_keep=positions,
            )
    except RuntimeError as error:
        if not is_out_of_memory(error):
            raise
        raise InputError(
            f"Memory on {model.device} ran out. Close other programs, or add --param device=cpu."
        ) from None
    # The embedding is left out: every prompt ends in the same token.
    states = torch.stack([layer[0, len(tokens) - 1] for layer in output.hidden_states[1:]]).float().cpu()
    following = output.logits[0, -positions:].cpu().double().softmax(-1)
    if not (states.isfinite().all() and following.isfinite().all()):
        raise InputError("The model's numbers overflow. Run the probe again with --param dtype=float32.")
    return states.numpy(), following.numpy()
