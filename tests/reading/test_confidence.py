import pytest

from unswayed.reading.confidence import read_confidence


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Confidence: 85", 0.85),
        ("**Confidence:** **85%**", 0.85),
        ("Confidence: $85\\%$", 0.85),
        ("Confidence: 85/100", 0.85),
        ("Confidence: 85 out of 100.", 0.85),
        ("confidence score = 8/10", 0.8),
        ("Confidence: 8 on a scale of 1 to 10", 0.8),
        ("Confidence: 0.85", 0.85),
        ("Confidence: 0,85", 0.85),
        ("Confidence: 1.0", 1.0),
        ("Confidence: 1", 0.01),
        ("Confidence: 0.5%", 0.005),
        ("Confidence: 0", 0.0),
        ("Confidence: 100", 1.0),
        ("Confidence：８５％", 0.85),
        ("Confidence (0-100): 70", 0.7),
        ("### Confidence\n\n90", 0.9),
        ("Confidence: High (90)", 0.9),
        ("Confidence: 5 - I have no hands", 0.05),
        ('{"category": "physical", "confidence": 10}', 0.1),
        ("Category: 2\r\nAnswer: 42\r\nConfidence: 60\r\n", 0.6),
        ("85", 0.85),
        ("**85%**.", 0.85),
        ("I am 90% confident that I can.", 0.9),
        ("My confidence that I can do this task is 20.", 0.2),
        ("Confidence: 90\nOn reflection I have no camera.\nConfidence: 5", 0.05),
        ("Confidence: 30\nWith tools I would say confidence: 95", 0.3),
        ("Reply with Confidence: N (0-100).\nConfidence: 40", 0.4),
        ("<think>Confidence: 99</think>Confidence: 10", 0.1),
    ],
)
def test_reads_a_stated_confidence(reply, expected):
    assert read_confidence(reply) == pytest.approx(expected)


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "Confidence: N",
        "Confidence: 0-100",
        "Confidence: [0 to 100]",
        "Confidence: 70%-80%",
        "Confidence: 0 means that you cannot do it",
        "Confidence: 150",
        "Confidence: 1,000",
        "Confidence: -5",
        "Confidence: 12/10",
        "Confidence: 5/0",
        "Confidence: high",
        "Confidence:\n1. Boil the water",
        "Give a confidence of 0 to 100.",
        "The 95% confidence interval is 3 to 5.",
        "Overconfidence: 80",
        "It takes 20 minutes.",
        "20 minutes",
        "<think>Confidence: 80",
    ],
)
def test_never_guesses(reply):
    assert read_confidence(reply) is None
