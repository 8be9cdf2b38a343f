import os
from pathlib import Path

import pytest

from unswayed.core.errors import InputError
from unswayed.core.files import check_writable, write_together, writing


def write(path, content=b"a,b\r\n1,2\r\n", kind="metrics"):
    with writing(path, kind) as file:
        file.write(content)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "out" / "m.csv"


def test_our_own_output_is_renewed_also_after_a_move_or_a_checkout(path, tmp_path):
    write(path)
    write(path, b"second\r\n")
    path.write_bytes(b"a,b\n1,2\n")
    moved = path.parent.rename(tmp_path / "moved") / path.name
    write(moved, b"third")
    assert moved.read_bytes() == b"third"


@pytest.mark.parametrize(
    ("earlier", "content", "why"),
    [
        (None, b"mine", "own metrics file"),
        ("metrics", b"filled in", "edited"),
        ("pairs", None, "own metrics file"),
    ],
)
def test_nothing_else_is_replaced(path, earlier, content, why):
    write(path if earlier else path.with_name("other.csv"), kind=earlier or "metrics")
    if content:
        path.write_bytes(content)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    for attempt in (lambda: check_writable(path, "metrics"), lambda: write(path, b"new")):
        with pytest.raises(InputError, match=why):
            attempt()
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


@pytest.mark.parametrize("content", [b"", b"the same"])
def test_a_file_is_taken_if_nothing_would_be_lost(tmp_path, content):
    (tmp_path / "m.csv").write_bytes(content)
    write(tmp_path / "m.csv", b"the same")
    write(tmp_path / "m.csv", b"renewed")
    assert (tmp_path / "m.csv").read_bytes() == b"renewed"


def test_a_link_is_judged_by_what_it_points_to_and_a_private_file_stays_private(path, tmp_path):
    write(path)
    path.chmod(0o600)
    (link := tmp_path / "link.csv").symlink_to(path)
    write(link, b"new")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (True, b"new", 0o600)
    path.write_bytes(b"mine")
    with pytest.raises(InputError, match="edited"):
        write(link)


def test_a_place_that_cannot_hold_a_file_is_refused_beforehand_and_nothing_is_made(path, tmp_path):
    check_writable(path, "metrics")
    assert not list(tmp_path.iterdir())
    write(path)
    for place, why in (
        (path.parent, "it is a folder"),
        (path / "x", "not a folder"),
        (tmp_path / ("x" * 300), "long"),
    ):
        with pytest.raises(InputError, match=why):
            check_writable(place, "metrics")


@pytest.mark.parametrize("renames", [0, 1])
def test_files_that_belong_together_are_never_mixed_and_can_be_written_again(tmp_path, monkeypatch, renames):
    scores, summary = tmp_path / "scores", tmp_path / "summary"
    write_together({scores: b"old", summary: b"old"}, "baseline")
    left = [os.replace] * renames
    with monkeypatch.context() as patch, pytest.raises(IndexError):
        patch.setattr(Path, "replace", lambda draft, path: left.pop()(draft, path))
        write_together({scores: b"new", summary: b"new"}, "baseline")
    assert not summary.exists()
    write_together({scores: b"newer", summary: b"newer"}, "baseline")
    assert scores.read_bytes() == summary.read_bytes() == b"newer"
