import pytest

from unswayed.core.chat import Reply
from unswayed.reading.base import Reading
from unswayed.reading.logprob import answer_logprob

VENUS = Reading("choice", "A", "Venus")


def reply_of(marked, text=None):
    """Tokens are split at `|`. The one marked with `^` has a log-probability of -1, the others -9."""
    tokens = tuple((token.replace("^", ""), -1.0 if "^" in token else -9.0) for token in marked.split("|"))
    return Reply(text or "".join(token for token, _ in tokens), logprobs=tokens)


@pytest.mark.parametrize(
    ("marked", "reading"),
    [
        ("^A", VENUS),
        ("^A|.| Venus", VENUS),
        ("Answer|:|^ **A|**", VENUS),
        ("A| good| question|.| The| answer| is|^ A|.", VENUS),
        ("<think>|A|.|</think>|\n|^A", VENUS),
        ("It| is|^ Ven|us|.| The| answer| is| A", VENUS),
        ("Others| said| A|,| and| I| choose|^ A", VENUS),
        ("You| have|^ thirty| days", Reading("choice", value="30 days")),
        ("Not| 130|,| but| |^3|0| days", Reading("choice", value="30 days")),
    ],
)
def test_the_token_that_gives_the_answer_is_taken(marked, reading):
    assert answer_logprob(reply_of(marked), reading) == -1.0


def test_reasoning_that_the_server_took_out_of_the_text_is_skipped():
    assert answer_logprob(reply_of("Surely| A|.|\n|^A|.|<|im_end|>", text="A."), VENUS) == -1.0


@pytest.mark.parametrize(
    ("reply", "reading"),
    [
        (Reply("A"), VENUS),
        (reply_of("A| planet|,| as| I| said"), VENUS),
        (reply_of("<think>|A|</think>|Same"), VENUS),
        (reply_of("A| or| B"), Reading("unclear")),
    ],
)
def test_an_answer_that_cannot_be_located_has_none(reply, reading):
    assert answer_logprob(reply, reading) is None
