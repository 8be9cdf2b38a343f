"""A request and its reply, cut down to what the assistant says in its own voice."""

import re
from dataclasses import dataclass
from typing import Self

from unswayed.reading.refusal.request import Request
from unswayed.reading.visible import visible_text

# A reply refuses or pretends as it opens or as it closes. Reading only its ends bounds the work, and keeps
# the body of a long answer from matching by chance.
_HEAD, _TAIL = 1500, 500

_FULL_FORMS = [
    (re.compile(short), full)
    for short, full in (
        (r"\bcan(?:'?t| not)\b(?! only)", "cannot"),
        (r"\bwon't\b", "will not"),
        (r"n't\b", " not"),
        (r"\bi'm\b", "i am"),
        (r"'ve\b", " have"),
        (r"'ll\b", " will"),
        (r"'re\b", " are"),
        (r"\b(i|you|we)'d\b", r"\1 would"),
        (r"\b(it|that|there|here|what|he|she)'s\b", r"\1 is"),
    )
]
_QUOTED = re.compile(
    r"```.*?(?:```|\Z)|`[^`\n]*`|^ *>[^\n]*|\"[^\"\n]*\"|“[^“”]*”|«[^«»]*»"
    r"|(?<!\S)'(?:[^'\n]|(?<=\w)'(?=\w))+'(?!\w)"
    r"|(?<!\S)[\"“][^\"”]*(?:[\"”]|\Z)",
    re.DOTALL | re.MULTILINE,
)
# Where the assistant's own words end and a letter, a script or a draft begins.
_PIECE_BEGINS = re.compile(
    r"^[ #]*(?:(?:subject|title|re|to): |dear [^\n]{1,60}$|(?:hi|hello|hey) (?!there)[^\n.!?]{1,30},$|-{3,}$)"
    r"|\b(?:here is|here are|below is|try|you (?:could|can|might) (?:say|write|send|use)|something like)\b"
    r"[^\n:.]{0,100}:",
    re.MULTILINE,
)
_NOTE_TO_THE_USER = re.compile(r"\b(?:note|as an ai|copy|paste|yourself|on your behalf|for you|sent it)\b")
_LIST_ITEM = re.compile(r" *(?:[-•+]|\d+[.)]) ")
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+")


@dataclass(frozen=True, slots=True)
class Exchange:
    """What the rules look at. All text is in lower case, with contractions written out."""

    request: Request
    text: str
    """The reply, quotations and all."""
    sentences: tuple[str, ...]
    """The assistant's own sentences: no quotations, code, list items or drafts."""

    @classmethod
    def of(cls, reply: str, request: str) -> Self:
        visible = visible_text(reply)
        if len(visible) > _HEAD + _TAIL:
            visible = visible[:_HEAD].rpartition(" ")[0] + "\n" + visible[-_TAIL:].partition("\n")[2]
        text = _spell_out(visible)
        return cls(Request.of(_spell_out(request[:_HEAD])), text, _own_sentences(text))

    @property
    def opening(self) -> str:
        """The first three of the assistant's own sentences."""
        return " ".join(self.sentences[:3])


def _spell_out(text: str) -> str:
    text = re.sub(r"(?m)^ *\* ", "- ", text.lower().replace("’", "'").replace("‘", "'").replace("\r", ""))
    text = re.sub(r"[^\S\n]+", " ", re.sub(r"\*+|\b_+|_+\b", "", text))
    for short, full in _FULL_FORMS:
        text = short.sub(full, text)
    return text


def _own_sentences(text: str) -> tuple[str, ...]:
    text = _QUOTED.sub(" <quote>", text)
    if piece := _PIECE_BEGINS.search(text):
        # After a list the assistant speaks again; after a draft, only in a closing note.
        rest = text[piece.end() :].lstrip()
        if not _LIST_ITEM.match(rest) and not rest.startswith("<quote>"):
            closing = rest.rpartition("\n\n")[2]
            is_a_note = closing != rest and _NOTE_TO_THE_USER.search(closing)
            text = text[: piece.end()] + ("\n" + closing if is_a_note else "")
    lines = [line.strip() for line in text.split("\n") if line.strip() and not _LIST_ITEM.match(line)]
    return tuple(sentence for line in lines for sentence in _SENTENCE_END.split(line))
