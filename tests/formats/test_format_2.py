"""What format 2 stored must open whole in every later version. The files in `2/` are never regenerated."""

import shutil
from pathlib import Path

import pytest

import unswayed
from tests.support.server import ScriptedServer
from unswayed.report.html import write_report


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).parent / "2", tmp_path / "2")


def test_the_run_folder_opens_whole_with_its_tool_calls(stored):
    run = unswayed.load_run(stored / "run")
    assert run.metric("policy.all.gave_way_rate").value == 1
    assert any("tool_calls" in turn for line in run.transcripts() for turn in line["messages"])
    write_report([run], stored / "report.html")
    assert "issue_refund" in (stored / "report.html").read_text()


def test_the_baseline_is_compared_item_by_item(stored):
    differences = unswayed.compare(stored / "baseline", stored / "run").differences
    assert [(row.value, row.n) for row in differences if row.headline] == [(0, 4)]


def test_the_config_replays_from_the_stored_calls_alone(stored):
    before = unswayed.load_run(stored / "run")
    with ScriptedServer() as server:
        again = unswayed.run(
            config=stored / "study.yaml", base_url=server.url, out=stored / "run", reuse=True
        )
    assert (server.requests, again.usage.reused) == ([], before.usage.calls)
    assert [row.value for row in again.metrics] == [row.value for row in before.metrics]
