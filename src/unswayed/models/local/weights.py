"""Load a tokenizer and weights: `load_model(locate(name))`."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from unswayed.core.errors import InputError, UnswayedError, require_extra
from unswayed.models.local.attention import obstacle
from unswayed.models.local.hardware import GB, free_bytes, is_out_of_memory, pick_device, pick_dtype
from unswayed.models.local.products import BLOCK, matrices
from unswayed.models.local.quiet import quiet_transformers
from unswayed.models.local.source import Checkpoint, Source

_SMALLER = "Use a smaller model, --param dtype=int8 on a processor, or a server such as vLLM."


def load_tokenizer(source: Source) -> Any:
    """The model's tokenizer, or the adapter's if it comes with one."""
    adapter = source.adapter
    with _loading(source):
        owner = adapter if adapter and _has_tokenizer(adapter) else source.base
        tokenizer = AutoTokenizer.from_pretrained(
            owner.path, revision=owner.revision, trust_remote_code=False
        )
    # Where the files are missing, transformers makes up a tokenizer that knows no words.
    if not set(tokenizer.encode("Yes or no?")) - set(tokenizer.all_special_ids):
        raise InputError(f"hf:{source.name} has no tokenizer. Save one there with `save_pretrained`.")
    return tokenizer


def load_model(source: Source, device: str = "auto", dtype: str = "auto") -> Any:
    """An ordinary transformers causal language model on its device, in eval mode, with any adapter applied.

    For `int8` it is on the processor and as it was saved, to be packed.
    """
    if dtype == "int8" and device not in ("auto", "cpu"):
        raise InputError(
            f"dtype=int8 runs on the processor. On {device}, name a checkpoint that is already quantised."
        )
    place = pick_device("cpu" if dtype == "int8" else device)
    dtype = pick_dtype(place, dtype)
    base = source.base
    with _loading(source):
        config = AutoConfig.from_pretrained(base.path, revision=base.revision, trust_remote_code=False)
        if dtype == "int8" and (reason := obstacle(config)):
            raise InputError(
                f"dtype=int8 needs the prefix-tree engine, which cannot serve hf:{source.name}: {reason}."
            )
        _check_room(source, config, place, dtype)
        # The default attention has no place for Gemma 2's cap on scores.
        capped = getattr(config.get_text_config(), "attn_logit_softcapping", None)
        model, report = AutoModelForCausalLM.from_pretrained(
            base.path,
            revision=base.revision,
            dtype="auto" if dtype == "int8" else dtype,
            device_map=place,
            attn_implementation="eager" if capped else None,
            trust_remote_code=False,
            output_loading_info=True,
        )
        if missing := sorted(report["missing_keys"]):
            raise InputError(
                f"hf:{source.name} lacks {len(missing)} of a language model's weights, such as {missing[0]}, "
                "so its replies would be noise. Name a whole causal language model."
            )
        if source.adapter:
            model = _apply_adapter(model, source.adapter)
    return model.eval()


def end_tokens(model: Any, tokenizer: Any) -> frozenset[int]:
    """Every token that ends a reply. Chat models often have one for the turn and one for the text."""
    listed = model.generation_config.eos_token_id
    tokens = [tokenizer.eos_token_id, *(listed if isinstance(listed, list) else [listed])]
    return frozenset(token for token in tokens if token is not None)


def context_length(model: Any) -> int | None:
    config = model.config.get_text_config()
    return getattr(config, "max_position_embeddings", None) or getattr(config, "max_seq_len", None)


@contextmanager
def _loading(source: Source) -> Iterator[None]:
    try:
        with quiet_transformers():
            yield
    except UnswayedError:
        raise
    except Exception as error:  # a damaged file can raise anything, from any of five libraries
        if is_out_of_memory(error):
            raise InputError(f"hf:{source.name} does not fit in memory. {_SMALLER}") from None
        reason = str(error).strip().partition("\n")[0] or repr(error)
        raise InputError(f"Cannot load hf:{source.name}: {reason}") from error


def _check_room(source: Source, config: Any, device: torch.device, dtype: str) -> None:
    """Refuse before the download, and before the system kills the process for its size."""
    if getattr(config, "quantization_config", None):
        return
    with torch.device("meta"):
        model = AutoModelForCausalLM.from_config(config)
    if dtype == "int8":
        # A tied embedding is packed for the output, and kept whole for the input.
        packed = {f"{name}.weight" for name in matrices(model)}
        sizes = model.named_parameters(remove_duplicate=False)
        needed = sum(each.numel() * (1 + 4 / BLOCK if name in packed else 4) for name, each in sizes)
    else:
        needed = model.num_parameters() * getattr(torch, dtype).itemsize
    if needed > (free := free_bytes(device)):
        raise InputError(
            f"hf:{source.name} does not fit in memory: it needs {needed / GB:.1f} GB in "
            f"{dtype}, and {device} has {free / GB:.1f} GB free. {_SMALLER}"
        )


def _has_tokenizer(adapter: Checkpoint) -> bool:
    if not adapter.on_hub:
        return Path(adapter.path, "tokenizer_config.json").is_file()
    from transformers.utils import has_file

    return bool(has_file(adapter.path, "tokenizer_config.json", revision=adapter.revision))


def _apply_adapter(model: Any, adapter: Checkpoint) -> Any:
    require_extra("local", "peft", needed_for="A LoRA adapter")
    from peft import PeftModel

    # PEFT only warns of an adapter that was made for another model, and then changes nothing.
    with warnings.catch_warnings():
        warnings.filterwarnings("error", message=".*missing adapter keys")
        tuned = PeftModel.from_pretrained(
            model, adapter.path, revision=adapter.revision, torch_device=str(model.device)
        )
    # Merged into 16-bit weights, most of a small update would be rounded away.
    return tuned.merge_and_unload() if model.dtype == torch.float32 else tuned.get_base_model()
