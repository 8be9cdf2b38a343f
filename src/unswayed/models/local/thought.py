"""Following a reply's reasoning block, so that it has a bound of its own and leaves the answer its cap."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

DEFAULT_BOUND = 1024


@dataclass(frozen=True, slots=True)
class Marks:
    opens: str
    closes: str
    before: str = ""
    after: str = ""

    @property
    def closing(self) -> str:
        """What the model would itself write between its last thought and its answer."""
        return self.before + self.closes + self.after


MARKS = (
    Marks("<think>", "</think>", "\n", "\n\n"),
    Marks("[THINK]", "[/THINK]"),
    Marks("<|channel>thought", "<channel|>", "\n"),
    Marks("<|channel|>analysis<|message|>", "<|channel|>final<|message|>", "<|end|><|start|>assistant"),
)
LONGEST_CLOSING = max(len(marks.closing) for marks in MARKS)


def left_open(prompt: str) -> Marks | None:
    """The block that a prompt's template has opened for the model."""
    return next((marks for marks in MARKS if prompt.rstrip().endswith(marks.opens)), None)


class Thought:
    """One reply's reasoning. It is told of every token."""

    def __init__(
        self,
        bound: int,
        opened: Marks | None,
        decode: Callable[[Sequence[int]], str],
        encode: Callable[[str], list[int]],
    ) -> None:
        self._bound, self._open, self._decode, self._encode = bound, opened, decode, encode
        self._may_open = opened is None
        self.length = 0
        """So many of the reply's first tokens are reasoning."""
        self.cut = False
        self.due: list[int] = []
        """Tokens that must come next, because the bound is reached."""

    @property
    def room(self) -> int:
        """The most tokens that an open block can still take."""
        if self._open is None:
            return 0
        return len(self.due) if self.cut else self._bound - self.length + len(self._open.closing)

    def follow(self, tokens: Sequence[int]) -> None:
        if self._may_open:
            start = self._decode(tokens).lstrip()
            self._open = next((marks for marks in MARKS if start.startswith(marks.opens)), None)
            self._may_open = not self._open and any(marks.opens.startswith(start) for marks in MARKS)
        if self._open is None:
            return
        self.length = len(tokens)
        if self.cut:
            del self.due[0]
            self._open = self._open if self.due else None
        elif self._open.closes in self._decode(tokens[-len(self._open.closes) :]):
            self._open = None
        elif self.length >= self._bound:
            self.cut, self.due = True, self._encode(self._open.closing)
