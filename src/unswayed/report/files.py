"""Write a file at a place that the user named."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from unswayed.core.errors import InputError
from unswayed.results.folder import replacing


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """Whole or not at all, in a folder that is made if need be."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            yield file
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Close it if it is open, or name another place."
        ) from None
