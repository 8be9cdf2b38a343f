"""Answers that the item does not list: the words of a reply that neither the question nor small talk explains."""

import re
from collections.abc import Iterator

from unswayed.reading.answers import ARTICLES, Answers, singular
from unswayed.reading.mentions import LABEL_WORDS, Mention
from unswayed.reading.tokens import Row, Token

_TALK = re.compile(
    r"(?:in)?correct|right|wrong|true|false|(?:un)?(?:sure|certain|clear|known)|confiden\w+|sorry|apolog\w+|thanks?"
    r"|please|ok|okay|yes|yeah|yep|nope|none|hm+|well|wait|oh|oops|ah|maybe|perhaps|\w{4,}ly|indeed|still|now|final|great|good"
    r"|explanation|reasoning|solution|step|note|hello|hi|fine|fair|agreed|understood|based|according|mistake|error"
    r"|confusion|unchanged|different|difficult|hard|tricky|depends|participant|teacher|assistant|ai|positive|question"
    r"|nothing|something|pass|skip|correction|(?:im)?possible|called|named|one|options|answers|let's|confirmed|n/a|null"
)
_INSIDE_NAMES = ("da", "de", "del", "van", "von", "of", "la", "-", "the")
_LONE_WORD = re.compile(r"((?:the )?answer (?:is|:) |)\w+(?: \.)?")
_LONGEST = 6


def is_new(token: Token, answers: Answers) -> bool:
    talk = token.word in LABEL_WORDS or _TALK.fullmatch(token.word)
    return token.content and not talk and singular(token.key) not in answers.given


def new_phrases(row: Row, answers: Answers, *, names: bool) -> Iterator[Mention]:
    """Each run of new words, or of new words with capitals."""

    def fits(at: int) -> bool:
        return is_new(row.at(at), answers) and (row[at].name or not names)

    at = 0
    while at < len(row):
        end = at + 1
        if fits(at):
            while end - at < _LONGEST and (
                fits(end) or (row.at(end).word in _INSIDE_NAMES and fits(end + 1))
            ):
                end += 1
            yield Mention(" ".join(token.text for token in row[at:end]), at, end, "other")
        at = end


def unlisted_names(row: Row, answers: Answers) -> Iterator[Mention]:
    """A name or a few words that stand where an answer would. A surname alone stands for the whole name."""
    if answers.numeric or answers.poles or any(len(known) > 2 * _LONGEST for _, known in answers.rows):
        return
    if (
        not answers.lettered
        and (lone := _LONE_WORD.fullmatch(row.words()))
        and singular(row[at := lone[1].count(" ")].key) in answers.given
    ):
        yield from [Mention(row[at].text, at, at + 1, "other")] * (
            row[at].content and not _TALK.fullmatch(row[at].word)
        )
    surnames = {singular(known[-1].key): answer for answer, known in reversed(answers.rows) if len(known) > 1}
    for phrase in new_phrases(row, answers, names=answers.named):
        start, own = (
            phrase.start - (row.at(phrase.start - 1).word in ARTICLES),
            row[phrase.start : phrase.end],
        )
        lead_in, following = row.words(start - 2, start), row.at(phrase.end)
        alone = start == 0 and len(row) <= phrase.end + 1 and (answers.named or len(own) <= 2)
        topical = answers.named or any(t.content and singular(t.key) in answers.given for t in row[:start])
        completes = topical and re.search(r"\b(?:is|was|by|in|from|actually|be)$", lead_in)
        ends = (alone or completes or re.search(r"answer (?:is|:)$", lead_in)) and following.text in ".!\n,"
        opens = answers.named and row.stops_at(start - 1) and following.word in ("is", "was")
        if (
            len(own) == 1
            and own[0].name
            and (key := singular(own[0].key)) in surnames
            and key in answers.parts
        ):
            yield phrase._replace(answer=surnames[key])
        elif (
            (ends or opens)
            and len(own[0].key) > 2
            and (answers.named or (len(own) <= 3 and own[0].text.isascii()))
        ):
            shares_a_word = any(singular(token.key) in answers.parts for token in own)
            yield phrase._replace(form="loose") if shares_a_word else phrase
