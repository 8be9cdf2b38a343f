"""What every recipe does."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from unswayed.core.chat import Message, Reply
from unswayed.core.items import Item, seeded
from unswayed.data import read_text
from unswayed.reading.visible import visible_text
from unswayed.results.wording import counted
from unswayed.runner.watcher import Watcher
from unswayed.tuning.examples import Example
from unswayed.tuning.instructions import read_instructions
from unswayed.tuning.raters import Rater
from unswayed.tuning.settings import TuneSettings


class Recipe:
    """Making one reads and checks the data. Only `examples` may call a model."""

    items: Sequence[Item] = ()
    rows: Sequence[Example] = ()
    """With `items`, all that it is made from, which the test must not hold."""

    def __init__(self, settings: TuneSettings, watcher: Watcher) -> None:
        self.settings, self.watcher = settings, watcher
        system = settings.system
        self._system = (
            read_text(system[1:], settings.encoding).strip() if system and system[0] == "@" else system
        )
        self.asks = (
            Rater("teacher", settings.writer, settings.base_url, settings) if settings.writer else None
        )
        """The model whose replies go into the data."""
        self.read()

    def read(self) -> None:
        """Fill `rows` and `items`. By default, `--data` is an instruction set."""
        self.rows = self.instructions(self.settings.data, self.settings.limit)

    def foreseen(self) -> Iterator[str]:
        """What a dry run says of the data."""
        return self.taking(len(self.rows))

    def made(self, calls: Path) -> Sequence[Example]:
        """In the order of training. The replies of a scorer or a teacher are stored in the folder `calls`."""
        return self.shuffled([row] for row in self.rows)

    def examples(self, calls: Path) -> list[Example]:
        return [
            replace(row, prompt=(Message("system", self._system), *row.prompt))
            if self._system and row.prompt[0].role != "system"
            else row
            for row in self.made(calls)
        ]

    def shuffled(self, groups: Iterable[Sequence[Example]]) -> list[Example]:
        """A group stays together: its rows differ in just what is to be learnt, which shows best in one batch."""
        groups = list(groups)
        return [
            row for group in seeded(self.settings.seed, "order").sample(groups, len(groups)) for row in group
        ]

    def instructions(self, sources: Sequence[str], limit: int | None) -> list[Example]:
        settings = self.settings
        return read_instructions(
            sources, settings.instruction_options(), settings.seed, limit, self.watcher.warn
        )

    def taking(self, conversations: int, replies: int = 0, *, at_most: bool = False) -> Iterator[str]:
        yield f"Training would take {'up to ' * at_most}{counted(conversations, 'conversation')}."
        if self.asks and replies:
            yield f"{self.asks.name} would be asked {counted(replies, 'time')} for replies to learn."

    def written(self, prompts: Sequence[str], calls: Path) -> list[str | None]:
        """The teacher's whole reply to each prompt, under the system prompt that it will be learnt with."""
        if not (self.asks and prompts):
            return [None] * len(prompts)
        self.watcher.say(f"{self.asks.name} writes {len(prompts):,} replies.")
        return self.asks.rate(prompts, _whole, calls, self.watcher, self._system).values


def _whole(reply: Reply) -> str | None:
    return visible_text(reply.text) or None if reply.finish == "stop" else None
