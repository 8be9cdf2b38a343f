"""The process of one replica: requests come in on stdin, and replies go out on stdout. It ends with its parent."""

import os
import pickle
import sys
import threading
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from unswayed.core.chat import Reply
from unswayed.models.local.replicas import SIZE_BYTES
from unswayed.models.local.worker import Worker


def main() -> None:
    pipe, turn = os.fdopen(os.dup(1), "wb"), threading.Lock()
    os.dup2(2, 1)  # what a library prints must not get among the replies
    loading = pickle.load(sys.stdin.buffer)
    warnings: set[str] = set()
    speed = deque([0.0], maxlen=1)

    from unswayed.models.local.runner import Runner

    def deliver(number: int, answer: Future[Reply]) -> None:
        data = pickle.dumps((number, answer.exception() or answer.result(), warnings.copy(), speed[0]))
        with turn, suppress(BrokenPipeError):
            pipe.write(len(data).to_bytes(SIZE_BYTES) + data)
            pipe.flush()

    worker = Worker(partial(Runner, loading, warnings.add, speed.append))
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            number, request = pickle.load(sys.stdin.buffer)
            worker.submit(request).add_done_callback(partial(deliver, number))
    os._exit(0)  # nobody is left to compute for


if __name__ == "__main__":
    main()
