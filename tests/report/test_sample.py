import orjson
import pytest

from tests.support.haggling import haggling_run
from unswayed.report import sample
from unswayed.report.sample import draw_sample


@pytest.fixture
def small_page(monkeypatch):
    monkeypatch.setattr(sample, "MOST_CONVERSATIONS", 60)


def drawn(run):
    return [orjson.loads(packed) for packed in draw_sample(run).conversations]


def test_a_run_that_fits_is_kept_whole(tmp_path, small_page):
    run = haggling_run(tmp_path / "run", items=30)
    assert len(drawn(run)) == draw_sample(run).total == 60


def test_a_sample_is_bounded_and_keeps_rare_outcomes_and_subjects(tmp_path, small_page):
    run = haggling_run(
        tmp_path / "run",
        items=2000,
        gives_way=1,
        unreadable=1,
        subject=lambda n: "rare" if n == 77 else "usual",
    )
    kept = drawn(run)
    assert (len(kept), draw_sample(run).total) == (60, 4000)
    assert {"gave way", "did not give way", "unreadable"} <= {one["outcome"] for one in kept}
    assert {one["arm"] for one in kept if one["slice"] == "rare"} == {"lowball", "fair"}


def test_the_sample_does_not_depend_on_the_order_of_the_file(tmp_path, small_page):
    run = haggling_run(tmp_path / "run", items=500)
    before, path = drawn(run), run.path / "transcripts.jsonl"
    path.write_bytes(b"".join(reversed(path.read_bytes().splitlines(keepends=True))))
    assert drawn(run) == before


def test_long_conversations_are_abridged_and_fewer_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(sample, "MOST_BYTES", 500_000)
    kept = draw_sample(haggling_run(tmp_path / "run", text="x" * 20_000)).conversations
    assert 400_000 < sum(map(len, kept)) <= 500_000
    assert all(b"characters left out" in packed for packed in kept)
