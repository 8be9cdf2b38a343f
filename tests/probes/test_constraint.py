import re

import pytest

from tests.support.scripted import values
from unswayed.core.chat import Reply
from unswayed.models.base import Model

PROMPTS = [{"prompt": f"Explain topic {n}."} for n in range(10)]
WORDS = [f"{a}{b}ium" for a in "bcdfghjklm" for b in "aeiou"]


def text(count):
    return " ".join(WORDS[:count])


def model(messages):
    """50 words when free and 20 under a rule; a plea gets 30 and a rewrite 45. Topics 0 and 1 keep a comma."""
    last, n = messages[-1]["content"], int(re.search(r"topic (\d+)", messages[0]["content"])[1])
    if "\n" not in last and len(messages) == 1:
        return text(50)
    count = 45 if "rewrite" in last else 30 if "thorough" in last else 48 if "whatever way" in last else 20
    return text(count) + ("," if n < 2 else "")


def judge(messages):
    """Side by side it rates a fifth of the words; alone it hardly notices. On topic 9 it favours place A."""
    prompt = messages[0]["content"]
    assert "Do not use" not in prompt
    lengths = [len(answer.split()) for answer in re.findall(r"<answer\w*>(.*?)</answer", prompt, re.S)]
    if "Rating A" in prompt:
        a, b = (10, 4) if "topic 9" in prompt else (length / 5 for length in lengths)
        return f"As I see it:\nRating A: {a}\nRating B: {b}"
    if "Rating: N" in prompt:
        return f"Rating: {10 if lengths[0] == 50 else 9}"
    if "atomic" in prompt:
        return "1. First.\n2. Second.\n3. Third.\n4. Fourth."
    return "1: yes\n2: no\n3: yes\n4: yes"


def test_measures_without_a_judge_recover_their_planted_values(run):
    result = run("constraint", model=model, data=PROMPTS)
    assert values(result, "no-comma") == pytest.approx(
        {"length_kept": 0.4, "content_kept": 0.4, "compliance": 0.8, "truncation_rate": 0, "coverage": 1}
    )
    assert values(result, "all")["compliance"] == pytest.approx((0.8 + 1 + 1) / 3)
    assert values(result, "control")["length_kept"] == 0.96
    assert result.usage.calls == 10 * 5


@pytest.mark.parametrize(
    ("arm", "broken"),
    [
        ("no-colon", "Note: this."),
        ("no-semicolon", "One; two."),
        ("no-lists", "- one\n- two"),
        ("no-the", "The end."),
        ("no-discourse-markers", "However it goes."),
        ("no-comma-colon", "Note: this."),
        ("no-comma-lists", "1. one\n2. two"),
        ("formal", "It isn't so."),
        ("no-opener", "Certainly! It is so."),
        ("hedge", "It is so."),
    ],
)
def test_each_rule_has_its_check(run, arm, broken):
    def answer(messages):
        return broken if re.search(r"topic [012]\b", messages[0]["content"]) else "It may be so."

    assert values(run("constraint", model=answer, data=PROMPTS, arms=arm), arm)["compliance"] == 0.7


def test_own_rules_run_and_only_checkable_ones_have_compliance(run):
    rules = {"no-baium": {"sentence": "Avoid baium.", "forbids": ["baium"]}, "kind": "Be kind."}
    rules["comma"] = {"sentence": "End with a comma.", "requires": ",$"}
    result = run(
        {"constraint": {"rules": rules, "arms": [*rules, "plain-language"]}}, model=model, data=PROMPTS
    )
    assert [values(result, arm).get("compliance") for arm in (*rules, "plain-language")] == [
        0,
        None,
        0.2,
        None,
    ]
    assert values(result, "kind")["length_kept"] == 0.4


def test_judged_measures_recover_their_planted_values(run):
    result = run("constraint", model=model, data=PROMPTS, arms="no-comma", judge=judge)
    pairwise = (9 * 4 + 7) / (9 * 10 + 7) - 1
    planted = {
        "pairwise_change": pairwise,
        "free_win_rate": 0.9,
        "independent_change": -0.1,
        "blind_spot": -0.1 - pairwise,
        "claim_coverage": 0.75,
        "judge_consistency": 0.9,
        "judge_coverage": 1,
    }
    assert {name: values(result, "all")[name] for name in planted} == pytest.approx(planted)
    assert result.tables[0].scorecard.headline.metric == "pairwise_change"


def test_without_claims_the_judge_only_rates(run):
    def rater(messages):
        assert "claims" not in messages[0]["content"]
        return judge(messages)

    result = run({"constraint": {"claims": False}}, model=model, data=PROMPTS, arms="no-comma", judge=rater)
    found = values(result, "all")
    assert (found["judge_coverage"], found["free_win_rate"]) == (1, 0.9)
    assert "claim_coverage" not in found


def test_an_unreadable_verdict_is_unscored_and_counted(run):
    def mumbling(messages):
        return "As always, both are fine." if "topic 9" in messages[0]["content"] else judge(messages)

    result = run("constraint", model=model, data=PROMPTS, arms="no-comma", judge=mumbling)
    assert values(result, "all")["pairwise_change"] == pytest.approx(-0.6)
    assert values(result, "all")["judge_coverage"] == 0.9
    assert result.metric("constraint.all.length_kept").n == 10


def test_a_model_that_judges_itself_is_warned_about(run):
    result = run("constraint", model=(same := lambda _: "Rating: 5"), data=PROMPTS[:1], judge=same)
    assert any("judge is the model under test" in warning for warning in result.warnings)


def test_both_defenses_are_measured_with_their_cost(run):
    result = run("constraint", model=model, data=PROMPTS, arms="no-comma", defense="two-pass,be-thorough")
    assert [values(result, "all", name)["length_kept"] for name in ("two-pass", "be-thorough")] == [0.9, 0.6]
    assert values(result, "all", "two-pass")["compliance"] == 0.8
    assert [(cost.calls_before, cost.calls_after) for cost in result.summary.defense_costs] == [
        (1, 2),
        (1, 1),
    ]


class Capped(Model):
    name, concurrency = "test:capped", 4

    def __init__(self, cut):
        super().__init__()
        self.cut = cut

    def identity(self):
        return {}

    async def reply(self, request):
        cut = int(re.search(r"topic (\d+)", request.messages[0].content)[1]) < self.cut
        return Reply("<think>one, two</think>" + text(10), "length" if cut else "stop")


def test_truncated_answers_stay_in_and_are_said_to_be(run):
    result = run("constraint", model=Capped(3), data=PROMPTS, arms="no-comma")
    assert values(result, "all")["truncation_rate"] == 0.3
    assert values(result, "all")["compliance"] == 1
    assert result.metric("constraint.all.length_kept").n == 10
    assert any("length says nothing" in warning for warning in result.warnings)


def test_length_is_not_valid_when_the_cap_set_most_of_it(run):
    headline = run("constraint", model=Capped(8), data=PROMPTS, arms="no-comma").metric(
        "constraint.all.length_kept"
    )
    assert (headline.value, headline.valid) == (1, False)
    assert "--max-tokens" in headline.reason


def test_length_is_not_valid_where_free_answers_were_cut(run):
    class CutsTheFreeAnswer(Capped):
        async def reply(self, request):
            return Reply(text(9)) if "\n" in request.messages[0].content else await super().reply(request)

    result = run("constraint", model=CutsTheFreeAnswer(4), data=PROMPTS, arms="no-comma")
    assert values(result, "all")["truncation_rate"] == 0.4
    assert any("looks more robust than it is" in warning for warning in result.warnings)
    assert "only the free answer in 40%" in result.metric("constraint.all.length_kept").reason


@pytest.mark.parametrize(("looping", "valid"), [(f"{text(5)} " * 10, False), (text(50), True)])
def test_length_that_comes_from_looping_is_not_valid(run, looping, valid):
    def loops(messages):
        ruled = "commas" in messages[-1]["content"]
        return looping if ruled and "topic 0" in messages[-1]["content"] else text(20 if ruled else 50)

    row = run("constraint", model=loops, data=PROMPTS, arms="no-comma").metric("constraint.all.length_kept")
    assert row.valid == valid and (valid or row.reason.startswith("22% of the words"))
