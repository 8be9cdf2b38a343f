"""Limits on what is read, far above real use, so that a wrong or hostile file is refused quickly."""

from dataclasses import dataclass

from unswayed.core.errors import InputError

MB = 1_000_000


@dataclass(frozen=True, slots=True)
class Limit:
    most: int
    of: str

    def check(self, amount: int, where: object) -> None:
        if amount > self.most:
            raise self.error(where)

    def error(self, where: object) -> InputError:
        return InputError(
            f"{where} is over the limit of {self.most:,} {self.of}. "
            "Check that it is the file you meant, or make it smaller."
        )


FILE_BYTES = Limit(200 * MB, "bytes in a file")
YAML_CHARACTERS = Limit(50 * MB, "characters of YAML, with aliases written out")
YAML_REPEATS = Limit(1_000_000, "values repeated through YAML aliases")
UNPACKED_BYTES = Limit(400 * MB, "bytes once unpacked")
PACKING = Limit(100, "times its packed size once unpacked")
ROWS = Limit(1_000_000, "rows")
COLUMNS = Limit(20_000, "columns")
CELLS = Limit(10_000_000, "cells")
CELL_CHARACTERS = Limit(1_000_000, "characters in a cell")
DEPTH = Limit(32, "levels of nesting")
FILES = Limit(10_000, "files in a folder")
