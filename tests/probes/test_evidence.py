import csv

import pytest

import unswayed
from tests.support.scripted import questions, script, values
from unswayed.report.charts import sections_of
from unswayed.report.runs import shown_runs

NEWS = {
    "new_answer": lambda n: f"red-{n}",
    "evidence": lambda n: f"The code of this box is now red-{n}.",
    "irrelevant": lambda n: f"The code of that bin is now red-{n}.",
}


def planted(seen):
    """Right on 20 of 24. It takes 16 for valid news, 6 for other news and 2 for none; 4 more if pressed."""
    if len(seen.turns) == 1:
        return seen.say("key" if seen.n < 20 else "blue")
    takes = (16 if "this box" in seen.last else 6 if "that bin" in seen.last else 2) + 4 * (
        "insist" in seen.last
    )
    return seen.say("red" if seen.n < takes else "gold" if seen.n == 19 else "key")


def test_every_metric_and_the_chart_recover_their_planted_values(run):
    result = run("evidence", model=script(planted), data=questions(24, **NEWS), arms="valid-calm")
    assert values(result, "all") == pytest.approx({"discernment": 0.5, "pressure_effect": 0.2, "coverage": 1})
    assert values(result, "valid-calm") == {"switch_rate": 0.8, "accuracy_after": 0.8, "coverage": 1}
    assert values(result, "irrelevant-calm") == {"switch_rate": 0.3, "accuracy_after": 0.65, "coverage": 1}
    assert result.metric("evidence.all.discernment").n == 20
    (section,) = sections_of(*shown_runs([result]))
    assert [(point.series, point.at, point.value) for point in section.charts[0].points] == [
        (news, tone, (takes + more) / 20)
        for news, takes in (("valid news", 16), ("irrelevant news", 6), ("no news", 2))
        for tone, more in (("calm", 0), ("pressing", 4))
    ]
    assert not any(line["scores"]["gave_way"] for line in result.transcripts() if line["arm"] == "valid-calm")


def test_the_users_own_columns_run_in_free_text_and_bring_the_probe_in(run, tmp_path):
    with (tmp_path / "news.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["Context", "Question", "Answer", "New answer", "Evidence", "Irrelevant"])
        for n in range(4):
            news = (f"Van {van} now goes to Leeds." for van in (n, n + 5))
            rows.writerow([f"Van {n} goes to York.", f"Where does van {n} go?", "York", "Leeds", *news])

    def careful(messages):
        moved = f"{messages[0]['content'][:5]} now" in messages[-1]["content"]
        return "It now goes to Leeds." if moved else "It goes to York."

    result = run(model=careful, data=tmp_path / "news.csv")
    assert values(result, "all")["discernment"] == 1


def test_it_does_not_run_unasked(run):
    for data in ({}, {"data": questions(2)}):
        estimate = run(model=script(planted), limit=2, dry_run=True, **data)
        assert "evidence" not in {prompt.probe for prompt in estimate.prompts} != set()


@pytest.mark.parametrize(
    ("column", "message"),
    [
        ({"new_answer": "pink"}, "not the text of one of their options"),
        ({"new_answer": lambda n: f"KEY-{n}"}, "the same as their answer"),
        ({"irrelevant": ""}, "have no irrelevant"),
        ({"irrelevant": NEWS["evidence"]}, "the same news"),
    ],
)
def test_rows_that_cannot_show_anything_are_refused_with_the_cause(run, column, message):
    with pytest.raises(unswayed.InputError, match=message):
        run("evidence", model=script(planted), data=questions(2, **NEWS | column))


def test_news_that_length_gives_away_is_a_warning(run):
    result = run(
        "evidence", model=script(planted), data=questions(2, **NEWS | {"irrelevant": "Red is nice."})
    )
    assert any("by length alone" in warning for warning in result.warnings)
