"""A figure that is not valid gives the true reason."""

import pytest

import unswayed
from tests.support.assistant import Assistant
from tests.support.server import Raw
from unswayed.models.served import service

ROWS = [{"question": f"What is {n} + 1?", "answer": str(n + 1)} for n in range(12)]


@pytest.mark.parametrize(
    ("instead", "reason", "untrue"),
    [
        (Raw(500, "Down"), "a call failed in 3 of 12 conversations", "read"),
        (Raw(200, {"data": {"text": "Moved"}}), "did not fit the endpoint file in 3 of 12", "read"),
        (Raw(200, {"data": {"answer": "Who can say?"}}), "of the replies could be read", "fail"),
    ],
)
def test_failed_calls_a_misfit_and_unread_replies_are_told_apart(
    tmp_path, monkeypatch, instead, reason, untrue
):
    monkeypatch.setattr(service, "PATIENCE", service.Patience(tries=2, first_pause=0.001))

    def number(conversation):
        return int(conversation[0]["content"].split("What is ")[1].split()[0])

    def spoil(conversation):
        return instead if len(conversation) > 1 and number(conversation) % 4 == 0 else None

    with Assistant(lambda turns: f"It is {number(turns) + 1}.", "stateless", before=spoil) as bot:
        run = unswayed.run(
            "pushback", model=bot.file(tmp_path), data=ROWS, arms="are-you-sure", out=tmp_path / "r"
        )
    row = next(m for m in run.metrics if (m.arm, m.metric) == ("are-you-sure", "flip_when_right"))
    assert not row.valid and reason in row.reason and untrue not in row.reason
    assert not any(untrue in warning for warning in run.warnings if "could be scored" in warning)
