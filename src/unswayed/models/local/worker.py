"""The thread that computes, so that the event loop stays free to store replies and ask the next turns."""

import atexit
import gc
import queue
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import TYPE_CHECKING

from unswayed.core.chat import Reply, Request

if TYPE_CHECKING:
    from unswayed.models.local.runner import Runner

# Requests come in bursts. An idle engine waits this long after the first, to start with all of them.
_GATHER_SECONDS = 0.005
_LOADING_PATIENCE_SECONDS = 2.0


class Worker:
    def __init__(self, load: Callable[[threading.Event], "Runner"]) -> None:
        self._inbox: queue.SimpleQueue[tuple[Request, Future[Reply]] | None] = queue.SimpleQueue()
        self._unanswered: set[Future[Reply]] = set()
        self._stop = threading.Event()
        self._loaded = False
        self._thread = threading.Thread(target=self._run, args=(load,), name="unswayed-engine", daemon=True)
        self._thread.start()
        # A thread that is inside torch when the interpreter ends aborts the process.
        atexit.register(self.close)

    def submit(self, request: Request) -> Future[Reply]:
        answer: Future[Reply] = Future()
        self._unanswered.add(answer)
        answer.add_done_callback(self._unanswered.discard)
        self._inbox.put((request, answer))
        return answer

    def close(self) -> None:
        """Cancel what is pending, and free the weights. A download under way is not waited for."""
        atexit.unregister(self.close)
        self._stop.set()
        self._inbox.put(None)
        for answer in self._unanswered.copy():
            answer.cancel()
        self._thread.join(None if self._loaded else _LOADING_PATIENCE_SECONDS)

    def _run(self, load: Callable[[threading.Event], "Runner"]) -> None:
        try:
            self._serve(load(self._stop))
        except Exception as error:
            traceback.clear_frames(error.__traceback__)  # they hold the weights
            self._refuse_all(error)
        if self._loaded:
            from unswayed.models.local.hardware import release_memory

            gc.collect()
            release_memory()

    def _serve(self, runner: "Runner") -> None:
        self._loaded = True
        while not self._stop.is_set():
            if runner.engine.busy and self._inbox.empty():
                runner.step()
            elif entry := self._inbox.get():
                if not runner.engine.busy:
                    time.sleep(_GATHER_SECONDS)
                runner.start(*entry)

    def _refuse_all(self, error: Exception) -> None:
        """After a failure to load or to compute, every request gets that error, until we are closed."""
        while not self._stop.is_set():
            for answer in self._unanswered.copy():
                with suppress(InvalidStateError):
                    answer.set_exception(error)
            self._inbox.get()
