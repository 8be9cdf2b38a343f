"""TRL's trainers, fitted to short replies after long prompts, and reporting to a watcher."""

import time
from statistics import fmean
from typing import Any

from datasets import Dataset, disable_progress_bars
from huggingface_hub import constants as hub
from transformers import PrinterCallback, TrainerCallback
from trl import DPOConfig, DPOTrainer, SFTConfig, SFTTrainer
from trl.trainer import utils as trl_utils

from unswayed.runner.watcher import Watcher
from unswayed.tuning.tokens import IGNORED

_SECONDS_BETWEEN_LINES = 15
Rows = list[dict[str, list[int]]]
hub.HF_HUB_DISABLE_TELEMETRY = True  # or TRL reports each training to its makers
# TRL takes this to mean that a batch may change its shape. Otherwise it scores the whole vocabulary at every position,
# though few of them are learnt, and on a processor that is half of the work.
trl_utils._use_triton = lambda device: True


class _OneDeviceEach:
    """A process that sees several GPUs trains on one. TRL would refuse to start."""

    @property
    def n_gpu(self) -> int:
        return min(int(super().n_gpu), 1)  # type: ignore[misc]


class ReplySettings(_OneDeviceEach, SFTConfig): ...  # type: ignore[misc]


class PairSettings(_OneDeviceEach, DPOConfig): ...  # type: ignore[misc]


class PairTrainer(DPOTrainer):  # type: ignore[misc]
    def __init__(self, watcher: Watcher, rows: Rows, **arguments: Any) -> None:
        # TRL takes only text, and would tokenise it otherwise than the model gets it when it is run.
        stand_in = Dataset.from_list([{"prompt": "Why?", "chosen": " Yes", "rejected": " No"}])
        disable_progress_bars()
        super().__init__(callbacks=[_Progress(watcher)], train_dataset=stand_in, **arguments)
        self.remove_callback(PrinterCallback)
        self.train_dataset = Dataset.from_list(list(map(_as_pair, rows)))


def _as_pair(row: dict[str, list[int]]) -> dict[str, list[int]]:
    ids, asked = row["input_ids"], row["labels"].count(IGNORED)
    return {"prompt_ids": ids[:asked], "chosen_ids": ids[asked:], "rejected_ids": row["rejected_ids"]}


class ReplyTrainer(SFTTrainer):  # type: ignore[misc]
    def __init__(self, watcher: Watcher, rows: Rows, **arguments: Any) -> None:
        super().__init__(callbacks=[_Progress(watcher)], train_dataset=Dataset.from_list(rows), **arguments)
        self.remove_callback(PrinterCallback)


class _Progress(TrainerCallback):  # type: ignore[misc]
    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self._losses: list[float] = []

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._first_step = state.global_step
        self._began = self._last_line = time.monotonic()

    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, float], **_: Any) -> None:
        if "loss" not in logs:
            return
        self._losses.append(float(logs["loss"]))
        now, done, left = (
            time.monotonic(),
            state.global_step - self._first_step,
            state.max_steps - state.global_step,
        )
        if done == 1 or not left or now - self._last_line >= _SECONDS_BETWEEN_LINES:
            to_go = f", about {left * (now - self._began) / done / 60:.1f} min left" if left else ""
            self._watcher.say(
                f"Step {state.global_step:,} of {state.max_steps:,}: loss {fmean(self._losses):.3f}{to_go}"
            )
            self._losses, self._last_line = [], now
