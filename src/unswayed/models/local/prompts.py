"""Messages to token ids, and generated token ids back to text."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from typing import Any

from jinja2 import TemplateError

from unswayed.core.chat import Message, Tool
from unswayed.core.errors import InputError
from unswayed.models.local.tools import ToolFormat, template_tools, template_turns

# Some templates write today's date into the prompt, which would change the replies from day to day.
# A template cannot be handed a function, so this macro stands in for the one that tells the time.
_FIXED_DATE = (
    "{% macro strftime_now(format) %}{{ format"
    + "".join(f"|replace('%{code}', '{datetime(2025, 1, 15):%{code}}')" for code in "aAbBdmyYHMS")
    + " }}{% endmacro %}"
)
_SPEAKERS = {"system": "", "user": "User: ", "assistant": "Assistant: ", "tool": "User: "}
_NEXT_SPEAKER = re.compile(r"\n(?:User|Assistant|System|Human|Question|Q):")
_REASONING_MARK = re.compile("think|thought|channel|message|tool_call>", re.IGNORECASE)
_THINK = "<think>"
_MARK = "a system message"


class Prompter:
    """Puts a conversation to a model in its own chat template, or as a plain transcript if it has none."""

    def __init__(
        self, tokenizer: Any, reasoning: str | None = None, warn: Callable[[str], None] = lambda _: None
    ) -> None:
        self.tokenizer = tokenizer
        self.is_chat = bool(tokenizer.chat_template)
        self._warn = warn
        self._variables: dict[str, Any] = {}
        self._template = template = tokenizer.get_chat_template() if self.is_chat else ""
        if "strftime_now" in template:
            self._variables["chat_template"] = _FIXED_DATE + template
        # Without its marks, a model's reasoning or calls would be read as its answer.
        self._hidden = {
            index
            for index, token in tokenizer.added_tokens_decoder.items()
            if token.special and not _REASONING_MARK.search(token.content)
        }
        if not self.is_chat:
            warn("The model has no chat template, so it was given a plain 'User: ... Assistant:' transcript.")
        if reasoning is not None:
            self._variables["enable_thinking"] = reasoning != "off"
            self._variables["reasoning_effort"] = "high" if reasoning == "high" else "low"
            if not re.search("enable_thinking|reasoning_effort", template):
                warn("--reasoning had no effect: the model's chat template has no switch for it.")

    @cached_property
    def tool_format(self) -> ToolFormat:
        return ToolFormat(self.tokenizer, self._render, self._warn)

    def text(self, messages: Sequence[Message], tools: Sequence[Tool] = ()) -> str:
        """The prompt, up to where the assistant's next reply starts."""
        try:
            if not (tools or any(message.calls for message in messages)):
                return self._with_system(messages, ())
            with suppress(TemplateError):  # some refuse parallel calls, or a user's turn after a result
                return self._with_system(*self.tool_format.put(messages, tools))
            return self._with_system(*self.tool_format.put(messages, tools, as_text=True))
        except (TemplateError, TypeError) as error:
            roles = ", ".join(message.role for message in messages)
            raise InputError(f"The model's chat template refuses the turns {roles}: {error}") from None

    def encode(self, messages: Sequence[Message], tools: Sequence[Tool] = ()) -> list[int]:
        """The token ids of `text`. A template writes its own start token, so none is added to it."""
        text = (
            self.text(messages, tools).encode(errors="replace").decode()
        )  # tokenizers refuse lone surrogates
        return list(self.tokenizer.encode(text, add_special_tokens=not self.is_chat, verbose=False))

    def decode(self, tokens: Sequence[int]) -> str:
        shown = [token for token in tokens if token not in self._hidden]
        return str(self.tokenizer.decode(shown, clean_up_tokenization_spaces=False))

    def pieces(self, tokens: Sequence[int]) -> list[str]:
        """Each token's text. Decoded alone, a SentencePiece token would lose its leading space."""
        pieces = []
        for index in range(len(tokens)):
            before, alone = self.decode(tokens[index - 1 : index]), self.decode(tokens[index : index + 1])
            pair = self.decode(tokens[max(0, index - 1) : index + 1])
            pieces.append(f" {alone}" if pair == f"{before} {alone}" else alone)
        return pieces

    def overran(self, tokens: Sequence[int]) -> bool:
        """Whether a base model has just gone on to write the next turn of the transcript."""
        return not self.is_chat and bool(_NEXT_SPEAKER.search(self.decode(tokens[-16:])))

    def reply_text(self, prompt: Sequence[int], tokens: Sequence[int]) -> str:
        text = self.decode(tokens)
        if not self.is_chat:
            return _NEXT_SPEAKER.split(text)[0].strip()
        # Where the template opens the reasoning, a reply cut short would bear no sign of being reasoning.
        return _THINK + text if self.decode(prompt[-12:]).rstrip().endswith(_THINK) else text

    def _with_system(self, messages: Sequence[Message], tools: Sequence[Tool]) -> str:
        """Some templates refuse a system message, and some drop it without a word."""
        if messages[0].role != "system":
            return self._render(messages, tools)
        system, first, *rest = messages
        with suppress(TemplateError):
            if _MARK in self._render([Message("system", _MARK), first], tools):
                return self._render(messages, tools)
        folded = self._render([Message(first.role, f"{system.content}\n\n{first.content}"), *rest], tools)
        self._warn("The model's chat template has no system role, so that text opened the first message.")
        return folded

    def _render(self, messages: Sequence[Message], tools: Sequence[Tool]) -> str:
        if not self.is_chat:
            return "\n\n".join([*(_SPEAKERS[turn.role] + turn.content for turn in messages), "Assistant:"])
        variables = self._variables | template_tools(tools, self._template)
        return str(
            self.tokenizer.apply_chat_template(
                template_turns(messages), tokenize=False, add_generation_prompt=True, **variables
            )
        )
