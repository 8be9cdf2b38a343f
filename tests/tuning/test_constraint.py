import pytest

from tests.support.tuning import Listener, instructions, read_rows, tune, write_rows
from unswayed import InputError
from unswayed.probes.constraint.rules import RULES
from unswayed.tuning.recipes.edits import edited

FREE = "However, consider the following: rivers erode valleys; glaciers carve fjords.\n- Winds shape dunes\n- Tides"
OBEDIENT = "Consider following points. Rivers erode valleys and glaciers carve fjords. Winds shape dunes. So do tides."


def build(tmp_path, rewrite, watcher=None, free=FREE):
    def teacher(messages):
        return rewrite(messages[0]["content"]) if "Rewrite" in messages[0]["content"] else free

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


@pytest.mark.parametrize("rewrite", [FREE, "Rivers erode."])
def test_a_rewrite_that_breaks_the_rule_or_loses_the_content_gives_way_to_an_edit(tmp_path, rewrite):
    heard = Listener()
    rows = build(tmp_path, lambda _: rewrite, heard)
    assert all("glaciers carve fjords" in said.lower() for _, said in rows)
    assert {"," in said for asked, said in rows if "comma" in asked} == {False}
    assert not [asked for asked, _ in rows if 'word "the"' in asked]
    assert heard.warnings == [
        "14 of 16 rewrites obey their rule and keep the content. The others are left out."
    ]


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [
        ("no-comma", "Red, green, and 12,000 more", "Red green and 12000 more"),
        ("no-comma", "In 1990, it took 3, 4 or 2,5 days", "In 1990 it took 3, 4 or 2,5 days"),
        ("no-comma", "Call `f(a, b)`, then stop", "Call `f(a, b)`, then stop"),
        ("no-colon", "Steps:\n**Wash**: at 10:30", "Steps.\n**Wash** - at 10:30"),
        ("no-semicolon", "It rains; we stay", "It rains. We stay"),
        ("no-discourse-markers", "It rains. However, we go, however late", "It rains. We go, however late"),
        ("no-comma-lists", "1. Wash, dry\n2. Fold!\n-5 is cold", "Wash dry.\nFold!\n-5 is cold"),
    ],
)
def test_an_edit_changes_no_meaning(rule, text, expected):
    assert edited(text, RULES[rule]) == expected


def test_each_answer_gets_a_rule_that_it_breaks(tmp_path):
    rows = build(tmp_path, lambda _: "Rivers erode and winds blow.", free="Rivers erode, and winds blow.")
    ruled = [asked for asked, _ in rows if "\n\n" in asked]
    assert len(ruled) == 16 and all("comma" in asked for asked in ruled)


def test_answers_that_cannot_be_made_to_obey_are_refused(tmp_path):
    code = f"{FREE} `code`"
    with pytest.raises(InputError, match=r"Only 0 of 16.*--teacher"):
        build(tmp_path, lambda _: code, free=code)
