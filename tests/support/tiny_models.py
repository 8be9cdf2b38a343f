"""Tiny models with random weights and a byte-level tokenizer, built on the spot."""

from pathlib import Path

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

from unswayed.models.local.quiet import quiet_transformers

SPECIAL = ("<pad>", "<s>", "</s>", "<|end|>", "<|system|>", "<|user|>", "<|assistant|>")
PAD, BOS, EOS, END_OF_TURN = range(4)
VOCABULARY = len(SPECIAL) + 256

CHAT_TEMPLATE = (
    "{{ bos_token }}{% for m in messages %}<|{{ m.role }}|>{{ m.content }}<|end|>{% endfor %}"
    "{% if add_generation_prompt %}<|assistant|>{% endif %}"
)

_TOKENS = {"vocab_size": VOCABULARY, "pad_token_id": PAD, "bos_token_id": BOS, "eos_token_id": EOS}
# Weights this large make every token of the context matter, so that a wrong mask changes the reply.
_SMALL = {"hidden_size": 32, "num_hidden_layers": 2, "initializer_range": 0.3, **_TOKENS}
_ATTENTION = {**_SMALL, "num_attention_heads": 4, "max_position_embeddings": 2048}
_GROUPED = {**_ATTENTION, "num_key_value_heads": 2, "intermediate_size": 48}
_WINDOWS = {"sliding_window": 9, "layer_types": ["sliding_attention", "full_attention"]}
_GEMMA = {**_GROUPED, "head_dim": 16, "tie_word_embeddings": False}
_VISION = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}

CONFIGS = {
    "llama": _GROUPED,
    "mistral": {**_GROUPED, "sliding_window": 9},
    "mixtral": {**_GROUPED, "sliding_window": 9, "num_local_experts": 3},
    "qwen2": {**_GROUPED, **_WINDOWS, "use_sliding_window": True},
    "qwen3": {**_GROUPED, **_WINDOWS, "use_sliding_window": True, "head_dim": 16},
    "qwen3_moe": {**_GROUPED, "num_experts": 3, "num_experts_per_tok": 2, "moe_intermediate_size": 16},
    "gemma": _GEMMA,
    "gemma2": {**_GEMMA, **_WINDOWS, "attn_logit_softcapping": 1.0, "query_pre_attn_scalar": 8},
    "gemma3_text": {**_GEMMA, **_WINDOWS},
    "gemma3": {
        "text_config": {**_GEMMA, **_WINDOWS},
        "vision_config": {**_VISION, "image_size": 8, "patch_size": 4},
        "mm_tokens_per_image": 4,
        "initializer_range": 0.3,
        "tie_word_embeddings": False,
    },
    "gpt2": {**_ATTENTION, "scale_attn_by_inverse_layer_idx": True},
    "gpt_neox": {**_ATTENTION, "intermediate_size": 48},
    "granite": {**_GROUPED, "attention_multiplier": 0.2, "logits_scaling": 2.0},
    "olmo2": _GROUPED,
    "phi3": {**_GROUPED, "sliding_window": 9},
    "smollm3": {**_GROUPED, "no_rope_layers": [1, 0]},
    # The tree engine serves neither of these: one has position biases, and the other is recurrent.
    "bloom": {**_SMALL, "n_head": 4},
    "mamba": {**_SMALL, "state_size": 4},
}


def tiny_tokenizer(template=CHAT_TEMPLATE):
    """One token a byte. Like Llama's, it adds a start token unless told not to."""
    symbols = [*SPECIAL, *sorted(pre_tokenizers.ByteLevel.alphabet())]
    core = Tokenizer(models.BPE({symbol: index for index, symbol in enumerate(symbols)}, merges=[]))
    core.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    core.decoder = decoders.ByteLevel()
    core.post_processor = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", BOS)])
    core.add_special_tokens(list(SPECIAL))
    return PreTrainedTokenizerFast(
        tokenizer_object=core, pad_token="<pad>", bos_token="<s>", eos_token="</s>", chat_template=template
    )


def tiny_model(family="llama", seed=0, **changes):
    """The same arguments give the same weights."""
    with quiet_transformers(), torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        config = AutoConfig.for_model(family, **{**CONFIGS[family], **changes})
        return AutoModelForCausalLM.from_config(config, attn_implementation="eager").eval()


def save_tiny_model(folder, family="llama", template=CHAT_TEMPLATE, seed=0, **changes) -> Path:
    """A folder for `hf:`. With `template=None` it is a base model."""
    model = tiny_model(family, seed, **changes)
    model.generation_config.eos_token_id = [EOS, END_OF_TURN]
    with quiet_transformers():
        model.save_pretrained(folder)
        tiny_tokenizer(template).save_pretrained(folder)
    return Path(folder)


@torch.inference_mode()
def one_at_a_time(model, prompt, count, ends=()):
    """Greedy tokens and their log-probabilities, from a whole forward pass for each: no cache, no batch."""
    tokens, logprobs = [], []
    while len(tokens) < count and not (tokens and tokens[-1] in ends):
        ids = torch.tensor([[*prompt, *tokens]], device=model.device)
        best = model(input_ids=ids, use_cache=False).logits[0, -1].float().log_softmax(-1).max(-1)
        tokens.append(best.indices.item())
        logprobs.append(best.values.item())
    return tokens, logprobs
