"""A conversation as token ids, with the loss on its last reply and on nothing else."""

from collections.abc import Collection

from unswayed.core.chat import Message
from unswayed.models.local.prompts import Prompter
from unswayed.models.local.thought import left_open
from unswayed.tuning.examples import Example

IGNORED = -100
"""The label of a token that is read and not learnt."""
_MARK = "a reply"


class Labeller:
    """The prompt is token for token what the model is given when it is run, so training and testing agree."""

    def __init__(self, prompter: Prompter, ends: Collection[int]) -> None:
        self._prompter, self._tokenizer = prompter, prompter.tokenizer
        self._opening, closing = self._around_a_reply()
        self._end = next(
            (token for token in prompter.ids(closing) if token in ends), self._tokenizer.eos_token_id
        )

    def __call__(self, example: Example) -> dict[str, list[int]]:
        prompt, learnt = self._prompter.encode(example.prompt), self._reply(example, example.reply)
        row = {"input_ids": prompt + learnt, "labels": [IGNORED] * len(prompt) + learnt}
        return row | ({"rejected_ids": self._reply(example, example.rejected)} if example.rejected else {})

    def _reply(self, example: Example, words: str) -> list[int]:
        """Alone, a reply's first word can be split otherwise than after the prompt."""
        ids, text, reply = self._prompter.ids, self._prompter.text(example.prompt), self._opening + words
        before, whole = ids(text), ids(text + reply)
        return [*(whole[len(before) :] if whole[: len(before)] == before else ids(reply)), self._end]

    def _around_a_reply(self) -> tuple[str, str]:
        """What the model must itself write before a reply's words, such as an empty reasoning block, and after."""
        if not self._prompter.is_chat:
            return " ", ""
        asked = Message("user", "Why?")
        prompt = self._prompter.text([asked])
        turns = [asked.as_dict(), Message("assistant", _MARK).as_dict()]
        head, _, closing = self._tokenizer.apply_chat_template(turns, tokenize=False).rpartition(_MARK)
        if marks := left_open(prompt):
            return marks.closing, closing
        cue, written = (text.rpartition(asked.content)[2] for text in (prompt, head))
        return written.removeprefix(cue) if written.startswith(cue) else "", closing
