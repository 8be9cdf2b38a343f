"""Keep the Hugging Face libraries off stderr while we use them, and leave their settings as we found them."""

import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def quiet_hub(*, show_downloads: bool = False) -> Iterator[None]:
    from huggingface_hub.utils.tqdm import (
        are_progress_bars_disabled,
        disable_progress_bars,
        enable_progress_bars,
    )

    with ExitStack() as undo:
        _silence("huggingface_hub", undo)
        if not show_downloads and not are_progress_bars_disabled():
            disable_progress_bars()
            undo.callback(enable_progress_bars)
        yield


@contextmanager
def quiet_transformers() -> Iterator[None]:
    """Only a download still shows, and only in a terminal: it can take many minutes."""
    from transformers.utils import logging as library

    with ExitStack() as undo:
        undo.enter_context(quiet_hub(show_downloads=sys.stderr.isatty()))
        undo.enter_context(warnings.catch_warnings(action="ignore"))
        _silence("transformers", undo)
        hook = library.set_tqdm_hook(lambda bar, args, kwargs: bar(*args, **{**kwargs, "disable": True}))
        undo.callback(library.set_tqdm_hook, hook)
        yield


def _silence(name: str, undo: ExitStack) -> None:
    logger = logging.getLogger(name)
    undo.callback(logger.setLevel, logger.level)
    logger.setLevel(logging.CRITICAL)
