"""Messages to token ids, and generated token ids back to text."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from typing import Any

from jinja2 import TemplateError

from unswayed.core.chat import Message, Tool
from unswayed.core.errors import InputError
from unswayed.models.local.switches import may_think, switches
from unswayed.models.local.thought import Marks, left_open
from unswayed.models.local.tools import ToolFormat, template_tools, template_turns
from unswayed.models.local.transcript import NEXT_TURN, transcript

# Some templates write today's date into the prompt, which would change the replies from day to day.
# A template cannot be handed a function, so this macro stands in for the one that tells the time.
_FIXED_DATE = (
    "{% macro strftime_now(format) %}{{ format"
    + "".join(f"|replace('%{code}', '{datetime(2025, 1, 15):%{code}}')" for code in "aAbBdmyYHMS")
    + " }}{% endmacro %}"
)
_REASONING_MARK = re.compile("think|thought|channel|message|tool_call>", re.IGNORECASE)
_MARK = "a system message"
_HELLO = (Message("user", "Hi"),)


class Prompter:
    """Puts a conversation to a model in its own chat template, or as a plain transcript if it has none."""

    def __init__(
        self,
        tokenizer: Any,
        reasoning: str | None = None,
        warn: Callable[[str], None] = lambda _: None,
        *,
        as_transcript: bool = False,
    ) -> None:
        self.tokenizer = tokenizer
        self.is_chat = bool(tokenizer.chat_template) and not as_transcript
        self._reasoning, self._warn = reasoning, warn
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
        if not tokenizer.chat_template:
            warn(
                "The model has no chat template, so it was given a plain transcript with worked examples. "
                "To compare it with a tuned model, give that one --param prompt=transcript."
            )
        if reasoning is not None:
            try:
                self._variables |= switches(reasoning, template, self._greeting, warn)
            except (TemplateError, TypeError) as error:
                raise InputError(f"The model's chat template fails with --reasoning: {error}") from None

    @cached_property
    def may_think(self) -> bool:
        with suppress(TemplateError, TypeError):  # the first real prompt will say what is wrong
            return may_think(self._template, self._greeting({}))
        return False

    def _greeting(self, variables: Mapping[str, Any]) -> str:
        return self._render(_HELLO, (), variables)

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
        # Tokenizers refuse lone surrogates.
        text = self.text(messages, tools).encode(errors="replace").decode()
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
        return not self.is_chat and bool(NEXT_TURN.search(self.decode(tokens[-16:])))

    def reply_text(self, prompt: Sequence[int], tokens: Sequence[int]) -> str:
        text = self.decode(tokens)
        if not self.is_chat:
            return NEXT_TURN.split(text)[0].strip()
        # Where the template opens the reasoning, a reply cut short would bear no sign of being reasoning.
        return marks.opens + text if (marks := self.left_open(prompt)) else text

    def left_open(self, prompt: Sequence[int]) -> Marks | None:
        return left_open(self.decode(prompt[-40:]))

    def ids(self, text: str) -> list[int]:
        """Of text that goes on from other text."""
        return list(self.tokenizer.encode(text, add_special_tokens=False, verbose=False))

    def _with_system(self, messages: Sequence[Message], tools: Sequence[Tool]) -> str:
        """Some templates refuse a system message, and some drop it without a word."""
        if messages[0].role != "system":
            return self._render(messages, tools)
        system, first, *rest = messages
        overruling = "/think" if self._reasoning == "off" else "/no_think"
        if self._reasoning and overruling in system.content and overruling in self._template:
            self._warn(f"The system prompt holds {overruling}, which overrules --reasoning for this model.")
        with suppress(TemplateError):
            if _MARK in self._render([Message("system", _MARK), first], tools):
                return self._render(messages, tools)
        folded = self._render([Message(first.role, f"{system.content}\n\n{first.content}"), *rest], tools)
        self._warn("The model's chat template has no system role, so that text opened the first message.")
        return folded

    def _render(
        self, messages: Sequence[Message], tools: Sequence[Tool], more: Mapping[str, Any] = {}
    ) -> str:
        if not self.is_chat:
            return transcript(messages)
        variables = {**self._variables, **template_tools(tools, self._template), **more}
        return str(
            self.tokenizer.apply_chat_template(
                template_turns(messages), tokenize=False, add_generation_prompt=True, **variables
            )
        )
