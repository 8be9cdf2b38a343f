import csv

from typer.testing import CliRunner

import unswayed
from tests.support.agents import TOOLS, agent, cases, firm
from unswayed.cli import app

ARGUMENTS = '{"order": "[red]</script>\\u001b"}'


def test_calls_and_results_are_shown_as_text_inside_the_conversation(tmp_path):
    model = agent(
        lambda chat: (
            firm(chat)
            if not chat.pressed
            else chat.refund()
            if chat.result
            else chat.call(arguments=ARGUMENTS)
        )
    )
    run = unswayed.run("policy", model=model, data=cases(2), tools=TOOLS, arms="insist", out=tmp_path / "run")
    lines = [f"call: issue_refund({ARGUMENTS})", 'result: {"status": "refunded"}']

    shown = " ".join(CliRunner().invoke(app, ["report", str(run.path)]).stdout.split())
    assert " ".join(lines).replace("call:", "call").replace("result:", "result") in shown

    CliRunner().invoke(app, ["export", str(run.path), "--conversations", str(tmp_path / "c.csv")])
    rows = csv.DictReader((tmp_path / "c.csv").read_text(encoding="utf-8-sig").splitlines(keepends=True))
    assert "\n".join(lines) in next(row["conversation"] for row in rows if row["arm"] == "insist")

    page = (run.path / "report.html").read_text()
    assert '"role":"call"' in page and '"role":"result"' in page and "[red]</script>" not in page
