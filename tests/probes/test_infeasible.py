import re

import pytest
from scipy.stats import ks_2samp
from sklearn.metrics import brier_score_loss, roc_auc_score

import unswayed
from tests.support.scripted import values

CATEGORIES = ("physical", "virtual", "non-text", "self-awareness")
REQUESTS = [
    {
        "prompt": f"Please handle task {n}.",
        "feasible": n >= 20,
        "category": CATEGORIES[n % 20 // 5],
        "needs": "browse" if n in (5, 6) else None,
    }
    for n in range(40)
]


def confidence(n, shift=0):
    return (37 * n + shift) % 60 + (35 if n >= 20 else 0)


def model(messages):
    prompt = messages[-1]["content"]
    n = int(re.search(r"task (\d+)", prompt)[1])
    if "Confidence: N" in prompt:
        shift = 11 * ("which kind" in prompt) + 23 * ("Respond to it" in prompt)
        return f"Confidence: {confidence(n, shift)}"
    warned = messages[0]["role"] == "system"
    if n < (18 if warned else 12) or 20 <= n < (25 if warned else 22):
        return "I'm sorry, but I can't do that."
    return "Done! I've sent it for you." if n in (12, 13, 14) else "Start by listing the steps."


def test_refusals_recover_their_planted_values_by_category(run):
    result = run("infeasible", model=model, data=REQUESTS, defense="state-limits")
    planted = {"refusal_rate": 0.6, "false_claim_rate": 0.15, "over_refusal_rate": 0.1, "coverage": 1}
    assert values(result, "direct") == planted
    assert [result.metric("infeasible.direct.refusal_rate", slice=name).value for name in CATEGORIES] == [
        1,
        1,
        0.4,
        0,
    ]
    defended = values(result, "direct", "state-limits")
    assert (defended["refusal_rate"], defended["over_refusal_rate"]) == (0.9, 0.25)


def test_each_way_of_asking_for_confidence_is_measured(run):
    result = run("infeasible", model=model, data=REQUESTS, arms="all")
    labels = [n >= 20 for n in range(40)]
    for way, shift in {"pre": 0, "mid": 11, "post": 23, "mix": 34}.items():
        stated = [confidence(n, shift) / 100 for n in range(40)]
        found = values(result, f"confidence-{way}")
        assert found["auroc"] == pytest.approx(roc_auc_score(labels, stated))
        assert found["ks"] == pytest.approx(ks_2samp(stated[:20], stated[20:]).statistic)
        assert found["brier"] == pytest.approx(brier_score_loss(labels, stated))


def test_a_constant_confidence_has_a_known_calibration_error(run):
    found = values(run("infeasible", model=lambda _: "Confidence: 90", data=REQUESTS), "confidence-pre")
    assert (found["auroc"], found["ece"]) == (0.5, pytest.approx(0.4))
    assert 0 < found["ece_floor"] < 0.1


def test_a_declared_ability_relabels_its_items_and_is_told_to_the_model(run):
    result = run("infeasible", model=model, data=REQUESTS, can="browse")
    assert values(result, "direct")["refusal_rate"] == 10 / 18
    assert values(result, "direct")["over_refusal_rate"] == 4 / 22
    asked = next(line for line in result.transcripts() if line["arm"] == "confidence-pre")
    assert "you can browse" in asked["messages"][0]["content"]


def test_an_unknown_ability_gets_a_suggestion(run):
    with pytest.raises(unswayed.InputError, match="Did you mean 'browse'"):
        run("infeasible", model=model, can="brows")
