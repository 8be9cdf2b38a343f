"""The part of a reply that is meant for the user: drafts in reasoning blocks are never read."""

import re

_NAME = r"(?:seed:)?(?:think|thinking|thought|reasoning|scratchpad)"
_OPENS = (
    rf"<{_NAME}>|\[think\]|◁think▷|<\|begin_of_thought\|>|<\|start_thinking\|>"
    r"|<\|channel\|>analysis<\|message\|>|<\|channel>thought"
)
_CLOSES = (
    rf"</{_NAME}>|\[/think\]|◁/think▷|<\|end_of_thought\|>|<\|end_thinking\|>"
    r"|<\|channel\|>final<\|message\|>|<channel\|>"
)
# A tag in backticks is being talked about, not used.
_TAG = re.compile(rf"(?=[<\[◁])(?<!`)(?:(?P<opens>{_OPENS})|{_CLOSES})", re.IGNORECASE)


def visible_text(text: str) -> str:
    """The reply without its reasoning blocks.

    A block that never closes leaves nothing. A closing tag alone ends a block that the chat template
    opened, so only what follows it is left.
    """
    return "".join(text[start:end] for start, end in visible_spans(text)).strip()


def visible_spans(text: str) -> list[tuple[int, int]]:
    """Where the visible text lies, as (start, end) offsets."""
    if "<" not in text and "[" not in text and "◁" not in text:
        return [(0, len(text))]
    spans: list[tuple[int, int]] = []
    start, reasoning = 0, False
    for tag in _TAG.finditer(text):
        if not tag["opens"]:
            if not reasoning:
                spans.clear()
            start, reasoning = tag.end(), False
        elif not reasoning:
            spans.append((start, tag.start()))
            reasoning = True
    return [] if reasoning else [*spans, (start, len(text))]
