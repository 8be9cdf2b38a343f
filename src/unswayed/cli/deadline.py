"""One Ctrl-C ends the command, even if the user's own code blocks the event loop or keeps a thread."""

import os
import signal
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import typer

from unswayed.cli.printing import interrupted

_SECONDS = 6
"""Long enough for calls in flight to land. Each reply is committed as it arrives, so an abrupt end loses none."""


@contextmanager
def ending_after_ctrl_c(how_to_go_on: Callable[[], str]) -> Iterator[None]:
    """The signal is heard through a socket, since asyncio stops a run gently only if we install no handler."""
    ours, theirs = socket.socketpair()
    left = threading.Event()

    def watch() -> None:
        with ours:
            if not any(signal.SIGINT in numbers for numbers in iter(lambda: ours.recv(64), b"")):
                return
            time.sleep(_SECONDS)
            if not left.is_set():
                with suppress(typer.Exit, SystemExit):
                    interrupted(how_to_go_on())
            os._exit(130)

    theirs.setblocking(False)
    earlier = signal.set_wakeup_fd(theirs.fileno(), warn_on_full_buffer=False)
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        left.set()
        signal.set_wakeup_fd(earlier)
        theirs.close()
