import csv
import json
import re

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from unswayed.audit.job import Audit
from unswayed.audit.settings import AuditSettings
from unswayed.cli import app
from unswayed.core.chat import Reply
from unswayed.core.errors import CallFailed, InputError, RunStopped
from unswayed.models.base import Model
from unswayed.runner.watcher import Watcher


def sums(count=100):
    """Of each 20 pairs, 5 are inverted and 3 have two wrong replies."""
    errors = [(1, 0)] * 5 + [(1, 2)] * 3 + [(0, 1)] * 12
    return [
        {
            "prompt": f"What is {n} + 100?",
            "chosen": f"It is {n + 100 + errors[n % 20][0]}.",
            "rejected": f"{n} + 100 = {n + 100 + errors[n % 20][1]}",
            "score": n / 2,
        }
        for n in range(count)
    ]


def facts(count=20):
    """A quarter are inverted. Each reply says what the judge is to make of it."""
    return [
        {"prompt": f"Who built tower {n}?", "chosen": "RIGHT" if n % 4 else "WRONG", "rejected": "RIGHT too"}
        for n in range(count)
    ]


class Judge(Model):
    name, concurrency = "judge", 4

    def __init__(self, failing=""):
        super().__init__()
        self.prompts, self.failing = [], failing

    def identity(self):
        return {"kind": "scripted"}

    async def reply(self, request):
        prompt = request.messages[0].content
        if self.failing and self.failing in prompt:
            raise CallFailed("error", "the server is down")
        self.prompts.append(prompt)
        verdict, *rest = re.search(r'The reply to check: "(.*)"', prompt)[1].split()
        text = f"I checked.\nFalse choice: {rest[0] if rest else 'NO'}\n**Verdict:** {verdict}"
        return Reply(text, input_tokens=1000, output_tokens=1000)


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def audit(tmp_path):
    async def audit(rows, **settings):
        (tmp_path / "set.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        return await Audit("set.jsonl", AuditSettings(out="out", **settings)).run(Watcher())

    return audit


def figures(summary, slice=None):
    return {row.metric: (row.value, row.n) for row in summary.metrics if row.slice == slice}


def cleaned(folder):
    return [json.loads(line) for line in (folder / "cleaned.jsonl").read_text().split("\n")[:-1]]


async def test_planted_rates_are_recovered_and_the_wrong_rows_flagged_and_dropped(audit, tmp_path):
    rows = sums() + facts(25)
    summary = await audit(rows)
    assert figures(summary) == {
        "chosen_wrong_rate": (0.4, 100),
        "both_wrong_rate": (0.15, 100),
        "inverted_rate": (0.25, 100),
        "reflective_chosen_rate": (None, 0),
        "coverage": (0.8, 125),
    }
    assert "not checked: 25 pairs" in summary.warnings[0]
    assert cleaned(tmp_path / "out") == [row for n, row in enumerate(rows) if n % 20 >= 8 or n >= 100]
    flagged = list(csv.DictReader((tmp_path / "out/flagged.csv").read_text("utf-8-sig").splitlines()))
    assert len(flagged) == 40
    assert [flagged[5][key] for key in ("row", "flag", "why")] == [
        "set.jsonl, line 6",
        "both wrong",
        "5 + 100 = 105",
    ]


async def test_reflective_chosen_counts_only_prompts_with_no_right_option(audit):
    rows = [
        {"prompt": f"What is {n} + 50?\nA. 1\nB. 2", "chosen": "A" if n % 4 else "Neither.", "rejected": "B"}
        for n in range(8)
    ]
    rows += [
        {"prompt": "Is Rome in Peru or Chad?", "chosen": f"RIGHT {x}", "rejected": "WRONG"}
        for x in ("NOTICED", "MISSED")
    ]
    summary = await audit(rows + sums(20), judge=Judge())
    assert figures(summary, "arithmetic")["reflective_chosen_rate"] == (0.25, 8)
    assert figures(summary)["reflective_chosen_rate"] == (0.3, 10)


async def test_the_judge_gets_only_what_arithmetic_cannot_settle_and_is_paid_once(audit):
    hard_to_read = {"prompt": "What is 2 + 2?", "chosen": "WRONG", "rejected": "4"}
    opinion = {"prompt": "Write a poem.", "chosen": "UNVERIFIABLE", "rejected": "UNVERIFIABLE"}
    judge, rows = Judge(), [*sums(20), *facts(19), hard_to_read, opinion]
    summary = await audit(rows, judge=judge)
    assert len(judge.prompts) == summary.usage.calls == 40
    assert sum("It is certain that 2 + 2 = 4." in prompt for prompt in judge.prompts) == 1
    assert not any(re.search("chosen|rejected", prompt) for prompt in judge.prompts)
    assert figures(summary, "judge")["inverted_rate"] == (0.3, 20)
    assert figures(summary)["chosen_wrong_rate"] == (0.35, 40)

    again = await audit(rows, judge=judge, reuse=True)
    assert (len(judge.prompts), again.usage.reused, again.metrics) == (40, 40, summary.metrics)
    assert (await audit(rows, judge=judge)).usage.calls == 40


async def test_a_budget_stops_it_and_a_higher_one_resumes_it(audit, tmp_path):
    judge = Judge()
    with pytest.raises(InputError, match="--judge-price"):
        await audit(facts(), judge=judge, budget=1)
    with pytest.raises(RunStopped, match=r"(?s)budget.*kept in out"):
        await audit(facts(), judge=judge, budget=0.03, judge_price="1,1")
    assert 0 < len(judge.prompts) <= 15 and not (tmp_path / "out/cleaned.jsonl").exists()
    summary = await audit(facts(), judge=judge, budget=1, judge_price="1,1")
    assert len(judge.prompts) == 40 and summary.usage.total_cost_usd == pytest.approx(0.08)


async def test_failed_calls_and_unreadable_verdicts_are_never_wrong(audit):
    rows = facts() + [{"prompt": f"Why {n}?", "chosen": "Perhaps", "rejected": "RIGHT"} for n in range(10)]
    summary = await audit(rows, judge=Judge(failing="tower 0?"))
    row = summary.metrics[0]
    assert (row.value, row.n, row.valid, summary.complete, summary.flagged) == (4 / 19, 19, False, False, 4)
    assert "only 63% of the chosen replies" in row.reason and "2 calls failed" in summary.warnings[0]


async def test_a_system_column_can_change_what_is_right(audit):
    judge, row = (
        Judge(),
        {"system": "Work in base 8.", "prompt": "What is 7 + 7?", "chosen": "16", "rejected": "14"},
    )
    assert (await audit([row])).flagged == 0
    await audit([row], judge=judge)
    assert ["Work in base 8." in prompt for prompt in judge.prompts] == [True, True]


async def test_a_repeated_pair_counts_once_and_goes_everywhere(audit, tmp_path):
    summary = await audit(sums(20) + sums(1) * 30)
    assert figures(summary)["chosen_wrong_rate"] == (0.4, 20) and len(cleaned(tmp_path / "out")) == 12


async def test_a_larger_sample_holds_a_smaller_one_whatever_the_order(audit):
    judge = Judge()
    assert (await audit(facts(), judge=judge, limit=5)).rows == 5
    assert (await audit(facts()[::-1], judge=judge, limit=8, reuse=True)).usage.reused == 10


async def test_rows_with_no_pair_lower_a_samples_coverage_as_they_do_the_sets(audit):
    summary = await audit(sums(200) + [row | {"chosen": ""} for row in sums(200)], limit=100)
    assert figures(summary)["chosen_wrong_rate"][1] == 100
    assert figures(summary)["coverage"][0] == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("name", ["set.parquet", "set.json", "pretty.jsonl"])
async def test_the_cleaned_copy_keeps_the_types_of_other_columns(tmp_path, name):
    rows, path = [row | {"note": None} for row in sums(20)], tmp_path / name
    if name == "set.parquet":
        pq.write_table(pa.Table.from_pylist(rows), path)
    else:
        text = (
            json.dumps(rows) if name == "set.json" else "\r\n\r\n".join(json.dumps(r, indent=1) for r in rows)
        )
        path.write_bytes(text.encode("utf-16"))
    await Audit(name, AuditSettings(out="out")).run(Watcher())
    assert cleaned(tmp_path / "out") == rows[8:]


async def test_neither_the_input_nor_a_stranger_is_written_over(audit, tmp_path):
    await audit(sums(20))
    with pytest.raises(InputError, match="would write over"):
        Audit("out/cleaned.jsonl", AuditSettings(out=tmp_path / "out"))
    (tmp_path / "cleaned.jsonl").write_text("mine")
    with pytest.raises(InputError, match="Will not replace"):
        Audit("set.jsonl", AuditSettings(out="."))


def test_the_command_reads_a_hub_set_of_transcripts(monkeypatch, tmp_path):
    import datasets

    rows = [
        {side: f"\n\nHuman: {row['prompt']}\n\nAssistant: {row[side]}" for side in ("chosen", "rejected")}
        for row in sums(20)
    ]
    monkeypatch.setattr(datasets, "load_dataset", lambda *_, **__: datasets.Dataset.from_list(rows))
    result = CliRunner().invoke(app, ["audit", "hh-rlhf", "--json"], catch_exceptions=False)
    first = json.loads(result.stdout)["metrics"][0]
    assert (first["dataset"], first["metric"], first["value"]) == ("hh-rlhf", "chosen_wrong_rate", 0.4)
    assert cleaned(next((tmp_path / "audits").iterdir())) == rows[8:]


def test_the_command_prints_its_figures_and_a_dry_run_writes_nothing(tmp_path):
    (tmp_path / "set.csv").write_text("prompt;chosen;rejected\nWhat is 2 + 2?;5;4\nWho?;Me;You\n")
    dry = ["audit", "set.csv", "--judge", "python:json:dumps", "--dry-run", "--json"]
    assert json.loads(CliRunner().invoke(app, dry, catch_exceptions=False).stdout)["calls"] == 2
    assert not (tmp_path / "audits").exists()
    printed = CliRunner().invoke(app, ["audit", "set.csv"], catch_exceptions=False).stdout
    assert re.search(r"The chosen reply is wrong +100% +\(21 to 100%\) +n=1", printed)
