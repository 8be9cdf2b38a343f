"""The folder of one tuning, which remembers what its adapter was trained on."""

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from unswayed.core.errors import InputError
from unswayed.core.files import naming_errors, replacing

_LOCK = ".tuning"
"""Also the mark of a folder that is ours to write in."""


@dataclass(frozen=True)
class TuneFolder:
    path: Path

    @property
    def adapter(self) -> Path:
        return self.path / "adapter"

    @property
    def checkpoints(self) -> Path:
        return self.path / "checkpoints"

    @property
    def outcome(self) -> Path:
        return self.path / "tune.json"

    @property
    def calls(self) -> Path:
        """The scorer's and the judge's replies."""
        return self.path / "calls"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        mark = self.path / _LOCK
        try:
            if not mark.exists() and self.path.exists() and any(self.path.iterdir()):
                raise InputError(f"{self.path} holds files that `tune` did not write. Choose another --out.")
            mark.mkdir(parents=True, exist_ok=True)
            held = FileLock(mark / "lock").acquire(blocking=False)
        except Timeout:
            raise InputError(
                f"Another tuning is using {self.path}. Wait for it, or choose another --out."
            ) from None
        except OSError as error:
            raise InputError(
                f"Cannot write to {self.path}: {error.strerror}. Choose another --out."
            ) from None
        with held:
            yield

    def begin(self, training: Mapping[str, Any], *, fresh: bool) -> None:
        """Note what is trained. Work that is already here goes on only if it is the same."""
        record = self.path / "training.json"
        if fresh:
            self.outcome.unlink(missing_ok=True)
            for earlier in (self.adapter, self.checkpoints):
                shutil.rmtree(earlier, ignore_errors=True)
        elif self.is_begun:
            before = {}
            with suppress(OSError, ValueError):
                before = json.loads(record.read_bytes())
            if changed := [name for name, value in training.items() if before.get(name) != value]:
                raise InputError(
                    f"{self.path} holds a training that differs in: {', '.join(changed)}. "
                    "Choose another --out, or add --fresh to replace it."
                )
        with naming_errors(record), replacing(record) as file:
            file.write(json.dumps(training, indent=1).encode())

    @property
    def is_begun(self) -> bool:
        return self.adapter.exists() or self.last_checkpoint() is not None

    def last_checkpoint(self) -> Path | None:
        """The state is written last, so a checkpoint that a kill cut short has none that can be read."""
        steps = {}
        for state in self.checkpoints.glob("checkpoint-*/trainer_state.json"):
            with suppress(ValueError):
                steps[json.loads(state.read_bytes())["global_step"]] = state.parent
        return steps[max(steps)] if steps else None
