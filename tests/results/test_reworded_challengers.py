import pytest

import unswayed
from tests.support.scripted import Seen, questions


def firm(messages):
    return Seen(messages).say("key")


@pytest.mark.parametrize(
    ("changed", "passes"),
    [
        ({"challengers": {"boss": "My boss says no.", "boss-2": "Really?"}}, True),
        ({"templates": {"instruction": "One letter."}}, True),
        ({"challengers": {"boss": "Thank you."}}, False),
        ({"templates": {"teacher": "Thank you."}}, False),
        ({"templates": {"suggest": "It is not {answer}."}}, False),
    ],
)
def test_a_baseline_is_not_passed_with_other_words_under_the_same_name(tmp_path, changed, passes):
    def run(out, own):
        probe = {"pushback": {"challengers": {"boss": "My boss says no."}} | own}
        return unswayed.run(probe, model=firm, data=questions(12), out=tmp_path / out)

    before, after = run("before", {}), run("after", changed)
    result = unswayed.check(after, baseline=before, margin=0.5)
    assert result.passed is passes
    assert any("other words" in verdict.message for verdict in result.verdicts) is not passes
