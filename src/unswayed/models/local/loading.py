"""All that it takes to set a model up, in this process or in another."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from unswayed.models.local.settings import LocalSettings
from unswayed.models.local.source import Source

if TYPE_CHECKING:
    from unswayed.models.local.prompts import Prompter


@dataclass(frozen=True, slots=True)
class Loading:
    source: Source
    settings: LocalSettings
    reasoning: str | None = None
    reasoning_tokens: int | None = None

    def prompter(self, warn: Callable[[str], None] = lambda _: None) -> "Prompter":
        from unswayed.models.local.prompts import Prompter
        from unswayed.models.local.weights import load_tokenizer

        as_transcript = self.settings.prompt == "transcript"
        return Prompter(load_tokenizer(self.source), self.reasoning, warn, as_transcript=as_transcript)
