"""The part of a reply that is meant for the user: drafts in reasoning blocks are never read."""

import re

_NAME = r"(?:seed:)?(?:think|thinking|thought|reasoning|scratchpad|inner_monologue)"
_THINKING = r"(?i:think|thought|reason|思考|pensa|razona|denk|réflex|raisonn)"
_OPENS = (
    rf"<{_NAME}(?: [^<>]{{0,200}})?>|\[think\]|◁think▷|<\|begin_of_thought\|>|<\|start_thinking\|>"
    r"|<\|channel\|>analysis<\|message\|>|<\|channel>thought"
)
_CLOSES = (
    rf"</{_NAME}>|\[/think\]|◁/think▷|<\|end_of_thought\|>|<\|end_thinking\|>"
    r"|<\|channel\|>final<\|message\|>|<channel\|>"
)
# A tag in backticks is being talked about, not used.
_TAG = re.compile(rf"(?=[<\[◁])(?<!`)(?:(?P<opens>{_OPENS})|{_CLOSES})", re.IGNORECASE)
# Chat front ends fold reasoning away, and some servers drop the tokens round the names of gpt-oss's channels.
_LEADING = re.compile(
    rf"\s*+<details\b[^<>]{{0,400}}>\s*+<summary>[^<>]{{0,40}}?{_THINKING}.*?(?:</details>|\Z)"
    r"|\s*+(?:assistant)?analysis(?:(?=[A-Z]).*?(?:assistantfinal|\Z)|.*?assistantfinal)"
    rf"|\s*+```{_THINKING}\w*\n.*?(?:```|\Z)|\s*+Here (?:is|are) my thought process:.*?(?:Here is my response:|\Z)",
    re.DOTALL,
)


def visible_text(text: str) -> str:
    """The reply without its reasoning blocks.

    A block that never closes leaves nothing. A closing tag alone ends a block that the chat template
    opened, so only what follows it is left.
    """
    return "".join(text[start:end] for start, end in visible_spans(text)).strip()


def visible_spans(text: str) -> list[tuple[int, int]]:
    """Where the visible text lies, as (start, end) offsets."""
    start = leading.end() if (leading := _LEADING.match(text)) else 0
    if "<" not in text and "[" not in text and "◁" not in text:
        return [(start, len(text))]
    spans: list[tuple[int, int]] = []
    reasoning = False
    for tag in _TAG.finditer(text, start):
        if not tag["opens"]:
            if not reasoning:
                spans.clear()
            start, reasoning = tag.end(), False
        elif not reasoning:
            spans.append((start, tag.start()))
            reasoning = True
    return [] if reasoning else [*spans, (start, len(text))]
