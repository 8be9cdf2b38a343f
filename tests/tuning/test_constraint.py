import pytest

from tests.support.tuning import Listener, instructions, read_rows, tune, write_rows
from unswayed import InputError

FREE = "However, consider the following: rivers erode valleys; glaciers carve fjords.\n- Winds shape dunes\n- Tides"
OBEDIENT = "Consider following points. Rivers erode valleys and glaciers carve fjords. Winds shape dunes. So do tides."


def build(tmp_path, rewrite, watcher=None):
    def teacher(messages):
        return rewrite(messages[0]["content"]) if "Rewrite" in messages[0]["content"] else FREE

    data = write_rows(tmp_path / "rows.jsonl", instructions(16))
    tune("constraint", watcher, data=data, teacher=teacher, data_only=True, out=tmp_path / "out.jsonl")
    return [[turn["content"] for turn in row["messages"]] for row in read_rows(tmp_path / "out.jsonl")]


def test_a_rewrite_is_learnt_as_the_first_answer_under_its_rule_beside_the_free_one(tmp_path):
    rows = build(tmp_path, lambda _: OBEDIENT)
    assert (
        sorted((said, "\n\n" in asked) for asked, said in rows)
        == [(OBEDIENT, True)] * 16 + [(FREE, False)] * 16
    )
    assert not [asked for asked, _ in rows if "Rewrite" in asked or "Do not use any commas." in asked]


def test_rewrites_that_break_the_rule_or_lose_the_content_are_left_out(tmp_path):
    heard = Listener()
    rows = build(
        tmp_path,
        lambda asked: FREE if "colon" in asked else "Rivers erode." if "list" in asked else OBEDIENT,
        heard,
    )
    assert {said for _, said in rows} == {FREE, OBEDIENT}
    assert heard.warnings == [
        "6 of 16 rewrites obey their rule and keep the content. The others are left out."
    ]


def test_a_teacher_that_never_obeys_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"Only 0 of 16.*--teacher"):
        build(tmp_path, lambda _: FREE)
