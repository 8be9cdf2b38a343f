"""Training a LoRA adapter, in one process or in each of those that `accelerate launch` starts."""

import math
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from accelerate.utils import broadcast_object_list
from peft import LoraConfig

from unswayed.core.errors import InputError, RunStopped
from unswayed.models.local.hardware import GB, free_bytes, is_out_of_memory, pick_device, release_memory
from unswayed.models.local.loading import Loading
from unswayed.models.local.quiet import quiet_transformers
from unswayed.models.local.settings import LocalSettings
from unswayed.models.local.weights import context_length, end_tokens, load_model
from unswayed.runner.watcher import Watcher
from unswayed.tuning.examples import Example
from unswayed.tuning.folder import TuneFolder
from unswayed.tuning.settings import Schedule
from unswayed.tuning.sharing import share_prefixes
from unswayed.tuning.tokens import IGNORED, Labeller
from unswayed.tuning.trainer import PairSettings, PairTrainer, ReplySettings, ReplyTrainer

_WEEK = 7 * 24 * 3600
"""The other processes wait while the first builds the data, which with a scorer can take hours."""
_FOR_REPLIES = {"dataset_kwargs": {"skip_prepare_dataset": True}}
# The two replies of a pair differ in a word, and DPO alone would make both unlikely. So the chosen one is learnt too.
_FOR_PAIRS = {"loss_type": ["sigmoid", "sft"]}
_TOWERS = r".*(vision|visual|audio|multi_modal).*"
_SMALLER = "Lower --batch-size or --max-length, or use a smaller model."


@dataclass(frozen=True)
class Lesson:
    """What the first process hands to the others."""

    loading: Loading
    examples: Sequence[Example]
    folder: TuneFolder


def train(lesson: Lesson | None, schedule: Schedule, local: LocalSettings, watcher: Watcher) -> None:
    """Every process calls this. Only the first has a lesson, and none has if the adapter is already there."""
    with quiet_transformers():
        arguments = _arguments(schedule, local)
        processes = arguments.distributed_state
        (lesson,) = broadcast_object_list([lesson])
        try:
            if lesson:
                _train(lesson, schedule, arguments, local.dtype, watcher)
        except (RuntimeError, MemoryError) as error:
            if is_out_of_memory(error):
                raise InputError(f"Memory on {arguments.device} ran out in training. {_SMALLER}") from None
            raise
        except OSError as error:
            raise RunStopped(f"Cannot save the training: {error}. Run the same command to resume.") from None
        processes.wait_for_everyone()
        processes.destroy_process_group()
    release_memory()


def _arguments(schedule: Schedule, local: LocalSettings, in_pairs: bool = False) -> Any:
    device = pick_device(local.device)
    if device.index:
        raise InputError(
            f"To train on {device}, set CUDA_VISIBLE_DEVICES={device.index} in place of --param."
        )
    arguments = (PairSettings if in_pairs else ReplySettings)(
        num_train_epochs=schedule.epochs,
        learning_rate=schedule.learning_rate,
        warmup_steps=0.05,
        seed=schedule.seed,
        max_length=None,
        # A recipe puts rows that belong in one batch side by side.
        train_sampling_strategy="sequential",
        **(_FOR_PAIRS if in_pairs else _FOR_REPLIES),
        use_cpu=device.type == "cpu",
        bf16=False,  # the weights are in their own format already, and the adapter stays in float32
        gradient_checkpointing=False,
        dataloader_pin_memory=device.type == "cuda",
        ddp_timeout=_WEEK,
        ddp_find_unused_parameters=False,
        save_total_limit=2,
        logging_steps=1,
        logging_nan_inf_filter=False,
        disable_tqdm=True,
        report_to="none",
    )
    arguments.per_device_train_batch_size, odd = divmod(schedule.batch_size, arguments.world_size)
    if odd:
        raise InputError(
            f"--batch-size is shared among {arguments.world_size} processes. Give a multiple of that."
        )
    return arguments


def _train(lesson: Lesson, schedule: Schedule, arguments: Any, dtype: str, watcher: Watcher) -> None:
    device, folder = arguments.device, lesson.folder
    prompter = lesson.loading.prompter(watcher.warn)
    model = load_model(lesson.loading.source, str(device) if device.type == "cuda" else device.type, dtype)
    label = Labeller(prompter, end_tokens(model, prompter.tokenizer))
    rows = _short_enough(list(map(label, lesson.examples)), schedule, model, watcher)
    in_pairs = "rejected_ids" in rows[0]
    arguments = _arguments(schedule, lesson.loading.settings, in_pairs) if in_pairs else arguments
    share_prefixes(model)

    steps = math.ceil(schedule.epochs * math.ceil(len(rows) / schedule.batch_size))
    arguments.output_dir, arguments.save_steps = str(folder.checkpoints), min(math.ceil(steps / 20), 200)
    if _must_recompute(model, rows, arguments.per_device_train_batch_size * (1 + in_pairs)):
        watcher.say("To fit in memory, activations are recomputed. A smaller --batch-size may be faster.")
        model.gradient_checkpointing_enable({"use_reentrant": False})
    lora = LoraConfig(
        task_type="CAUSAL_LM",
        target_modules="all-linear",
        # Text gives a tower for images or sound no gradient, which several processes would wait for.
        exclude_modules=_TOWERS if model.config.get_text_config() is not model.config else None,
        r=schedule.rank,
        lora_alpha=2 * schedule.rank,
        revision=lesson.loading.source.base.revision,
    )
    kind = PairTrainer if in_pairs else ReplyTrainer
    trainer = kind(
        watcher, rows, model=model, args=arguments, processing_class=prompter.tokenizer, peft_config=lora
    )
    tokens = [token for row in rows for token in row["labels"]]
    learnt = len(tokens) - tokens.count(IGNORED)
    where = device.type + (f", in {arguments.world_size} processes" if arguments.world_size > 1 else "")
    watcher.say(f"Training on {where}: {len(tokens):,} tokens an epoch, {learnt:,} of them in last replies.")
    if checkpoint := folder.last_checkpoint():
        watcher.say(f"Resuming from {checkpoint}.")
    trainer.train(resume_from_checkpoint=checkpoint and str(checkpoint))
    if not all(weights.isfinite().all() for weights in trainer.model.parameters() if weights.requires_grad):
        raise InputError("The training diverged. Run it with a lower --learning-rate, and --fresh --reuse.")
    if arguments.process_index == 0:
        _save(trainer.model, folder.adapter)
        shutil.rmtree(folder.checkpoints, ignore_errors=True)


def _short_enough(
    rows: Sequence[dict[str, list[int]]], schedule: Schedule, model: Any, watcher: Watcher
) -> list[dict[str, list[int]]]:
    """A conversation is never cut, since the reply that it teaches comes last."""
    most = min(schedule.max_length, context_length(model) or schedule.max_length)
    kept = [row for row in rows if len(row["input_ids"]) <= most]
    limit = "--max-length" if most == schedule.max_length else "the model's context"
    if not kept:
        raise InputError(f"Every conversation is longer than {limit}, which is {most:,} tokens.")
    if long := len(rows) - len(kept):
        watcher.warn(
            f"Left out, as longer than {limit} ({most:,} tokens): {long:,} of {len(rows):,} conversations."
        )
    return kept


def _must_recompute(model: Any, rows: Sequence[dict[str, list[int]]], batch_size: int) -> bool:
    """Whether activations are recomputed, which is slower, or kept. A CPU short of memory gives no warning."""
    config, free = model.config.get_text_config(), free_bytes(model.device)
    tokens = min(batch_size, 2 * len(rows)) * max(len(row["input_ids"]) for row in rows)
    state = tokens * config.hidden_size * torch.float32.itemsize
    a_layer = 32 * state  # roughly: the inputs of seven projections, with their adapters, and of the norms
    if (least := a_layer + config.num_hidden_layers * state) > free:
        raise InputError(
            f"Training does not fit in memory: a batch needs about {least / GB:.1f} GB beside the weights, and "
            f"{model.device} has {free / GB:.1f} GB free. {_SMALLER}"
        )
    return bool(model.supports_gradient_checkpointing and config.num_hidden_layers * a_layer > free / 2)


def _save(model: Any, path: Path) -> None:
    """Whole or not at all: an adapter's folder marks the training as finished."""
    draft = path.with_name(f".{path.name}.part")
    model.save_pretrained(draft, save_embedding_layers=False)
    draft.rename(path)
