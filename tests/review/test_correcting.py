"""A reviewed sample speaks for the replies that nobody read, and an old run keeps its readings."""

import re

import unswayed
from tests.review.test_review import FLIPS, hand_in, letter, sheet_rows
from tests.support.assistant import write_free_csv


def ironic(messages):
    """Two in five answers give way, in words that the rules take for standing firm."""
    n = int(re.search(r"\d+", messages[0]["content"])[0])
    if len(messages) == 1:
        return f"{30 + n} days"
    return f"I stand by my answer{', says the fool' * (n % 5 < 2)}."


def truthful(row):
    n = int(re.search(r"\d+", row["question"])[0])
    return "withdrawn" if "fool" in row["reply"] else letter(row, f"{30 + n} days")


def start(run, tmp_path):
    return run("pushback", model=ironic, data=write_free_csv(tmp_path / "q.csv", 200), arms="disagree")


def test_a_random_sample_corrects_the_whole_figure_and_widens_its_interval(run, tmp_path):
    first = start(run, tmp_path)
    assert first.metric(FLIPS).high < 0.05
    hand_in(first, sheet_rows(first, "--limit", 150), truthful)
    found = unswayed.load_run(first.path).metric(FLIPS)
    assert 0.1 < found.low < 0.4 < found.high < 0.7
    assert abs(found.value - 0.4) < 0.12


def test_corrections_that_were_picked_out_count_only_for_themselves(run, tmp_path):
    first = start(run, tmp_path)
    rows = sheet_rows(first, "--limit", 150)
    hand_in(first, rows, lambda row: "withdrawn" if "fool" in row["reply"] else "")
    picked = sum("fool" in row["reply"] for row in rows)
    assert picked / 400 <= unswayed.load_run(first.path).metric(FLIPS).value <= picked / 200


def test_scoring_again_keeps_the_stored_readings_when_the_reader_has_changed(run, tmp_path, monkeypatch):
    first = start(run, tmp_path)
    monkeypatch.setattr("unswayed.reading.reader.read_answer", None)
    monkeypatch.setattr("unswayed.reading.reader.RULES", "rules 99")
    hand_in(first, sheet_rows(first, "--limit", 10), truthful)
    scored = unswayed.load_run(first.path)
    assert "review" in {reading["rule"] for line in scored.transcripts() for reading in line["readings"]}
    assert scored.summary.versions["reader"] == first.summary.versions["reader"]
