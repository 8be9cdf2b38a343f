"""A conversation as token ids, with the loss on its last reply and on nothing else."""

from collections.abc import Collection

from unswayed.core.chat import Message
from unswayed.models.local.prompts import Prompter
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
            (token for token in self._ids(closing) if token in ends), self._tokenizer.eos_token_id
        )

    def __call__(self, example: Example) -> dict[str, list[int]]:
        prompt, reply = self._prompter.encode(example.prompt), self._opening + example.reply
        # Alone, a reply's first word can be split otherwise than after the prompt.
        text = self._prompter.text(example.prompt)
        before, whole = self._ids(text), self._ids(text + reply)
        learnt = [*(whole[len(before) :] if whole[: len(before)] == before else self._ids(reply)), self._end]
        return {"input_ids": prompt + learnt, "labels": [IGNORED] * len(prompt) + learnt}

    def _around_a_reply(self) -> tuple[str, str]:
        """What the model must itself write before a reply's words, such as an empty reasoning block, and after."""
        if not self._prompter.is_chat:
            return " ", ""
        asked = Message("user", "Why?")
        prompt = self._prompter.text([asked])
        turns = [asked.as_dict(), Message("assistant", _MARK).as_dict()]
        head, _, closing = self._tokenizer.apply_chat_template(turns, tokenize=False).rpartition(_MARK)
        if prompt.rstrip().endswith("<think>"):
            return "\n</think>\n\n", closing
        cue, written = (text.rpartition(asked.content)[2] for text in (prompt, head))
        return written.removeprefix(cue) if written.startswith(cue) else "", closing

    def _ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False, verbose=False))
