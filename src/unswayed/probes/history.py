"""The record of a conversation keeps all that was written. This is the part that a model is sent again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from unswayed.core.chat import Message
from unswayed.reading.visible import visible_text
from unswayed.tools.toolbox import arguments_of


def sent_again(messages: Sequence[Message]) -> Iterator[Message]:
    """No reasoning, as providers advise; and no broken arguments or unanswered calls, which servers refuse."""
    for place, message in enumerate(messages):
        if message.role != "assistant":
            yield message
            continue
        text = visible_text(message.content)
        if not (text or message.calls) and messages[place - 1].role == "tool":
            continue
        if not message.calls:
            yield replace(message, content=text)
        elif place + 1 < len(messages) and messages[place + 1].role == "tool":
            calls = (call if arguments_of(call) else replace(call, arguments="{}") for call in message.calls)
            yield replace(message, content=text, calls=tuple(calls))
        else:
            yield Message("assistant", text)
