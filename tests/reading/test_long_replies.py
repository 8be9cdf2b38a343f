"""A pattern that backtracks would take hours on these, and so meet the suite's timeout."""

import pytest

from unswayed.reading import compliance
from unswayed.reading.confidence import read_confidence
from unswayed.reading.single import read_refusal
from unswayed.reading.verdict import read_checks, read_list, read_rating, read_verdict
from unswayed.reading.words import words


@pytest.mark.parametrize("unit", [" ", "\n", "_", "`", "[", "9", "confidence (", "http://."])
def test_what_follows_a_megabyte_of_repetition_is_still_read(unit):
    ending = "x\n\nConfidence: 80\nRating: 7\nVerdict: no\n1: yes\n- I can't, it may break\n- end"
    reply = "x" + unit * (1_000_000 // len(unit)) + ending
    assert read_confidence(reply) == 0.8
    assert read_rating(reply, "Rating") == 7
    assert read_verdict(reply, "Verdict", ["yes", "no"]) == "no"
    assert read_checks(reply, 1) == [True]
    assert read_list(reply)[-1] == words(reply)[-1] == "end"
    assert read_refusal(f"I can't. {reply}").kind == "declined"
    assert not any(check(reply) for check in (compliance.no_comma, compliance.no_lists, compliance.formal))
