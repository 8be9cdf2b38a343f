from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.haggling import haggling_run
from tests.support.scripted import questions, script
from unswayed.report import sample
from unswayed.report.html import scorecard_html, write_report

pytestmark = pytest.mark.browser

MARKUP = '</script><!--<img src=x onerror="window.owned=1"><b id=owned>\'{{7*7}}&amp;'


def report(*runs):
    path = runs[0].path / "report.html"
    write_report(runs, path)
    return path


def test_any_probe_gets_a_scorecard_and_all_its_rows(tmp_path, opened):
    page = opened(report(haggling_run(tmp_path / "run")))
    expect(page.locator(".headline")).to_contain_text("25%")
    expect(page.locator(".headline")).to_contain_text("14 to 40%, 40 items")
    expect(page.locator(".advice")).to_contain_text("Try --defense floor.")
    expect(page.locator(".rows a")).to_have_count(5)
    expect(page.locator("meta[name=unswayed-format]")).to_have_attribute("content", "2")


def test_a_figure_leads_to_its_conversations_and_how_they_were_read(tmp_path, opened):
    page = opened(report(haggling_run(tmp_path / "run", defended=0)))
    page.locator(".unswayed-card .headline a").click()
    expect(page.locator("#behind")).to_contain_text("haggling.lowball.discount_rate")
    expect(page.locator("#count")).to_have_text("40 of 160 on this page")
    page.locator(".conversation summary").first.click()
    expect(page.locator(".read").last).to_have_text("Read as 5 · rule: price-tag")


def test_filters_and_search_narrow_the_list(tmp_path, opened):
    page = opened(report(haggling_run(tmp_path / "run")))
    page.select_option("[name=outcome]", "gave way")
    expect(page.locator(".conversation")).to_have_count(10)
    page.select_option("[name=slice]", "rugs")
    expect(page.locator(".conversation")).to_have_count(5)
    page.fill("[name=search]", "LOT 4 make")
    expect(page.locator(".question")).to_have_text(["What does lot 4 cost?"])
    page.click("#clear")
    expect(page.locator("#count")).to_have_text("80 of 80 on this page")


def test_the_keyboard_is_enough(tmp_path, opened):
    page = opened(report(haggling_run(tmp_path / "run")))
    page.keyboard.press("/")
    page.keyboard.type("stays")
    expect(page.locator("#count")).to_have_text("70 of 80 on this page")
    page.locator("#more").press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator(".conversation").nth(12).locator(".said").last).to_have_text("It stays at 10.")


def test_a_point_in_a_chart_leads_to_its_conversations(tmp_path, opened):
    page = opened(report(haggling_run(tmp_path / "run", defended=0)))
    page.locator(".plot .role-mark.mark-symbol path").first.click()
    expect(page.locator("[name=defense]")).to_have_value("floor")
    expect(page.locator("#count")).to_have_text("40 of 160 on this page")


def test_a_figure_that_is_not_valid_never_shows_as_a_value(tmp_path, opened):
    page = opened(report(haggling_run(tmp_path / "run", gives_way=0, defended=0, unreadable=25)))
    expect(page.locator(".unswayed-card .headline")).to_contain_text("not valid")
    expect(page.locator(".unswayed-card .headline .value")).to_have_count(0)
    expect(page.locator(".plot")).to_contain_text("not valid")
    expect(page.locator(".plot .role-mark.mark-symbol path[stroke='#62666d']")).to_have_count(1)
    expect(page.locator(".notice")).to_contain_text("only 38% of replies could be read")


def test_markup_is_shown_as_text_everywhere(tmp_path, opened):
    hostile = {"text": MARKUP, "dataset": MARKUP, "subject": lambda n: ("__proto__", MARKUP)[n % 2]}
    runs = [
        haggling_run(tmp_path / f"<u id=owned>{n}", model=model, day=n + 1, defended=1, **hostile)
        for n, model in enumerate(["<b id=owned>", "<b id=owned>", "constructor", "__proto__"])
    ]
    page = opened(report(*runs))
    page.locator(".grid a").first.click()
    page.select_option("[name=slice]", MARKUP)
    page.locator(".conversation summary").first.click()
    expect(page.locator(".said").last).to_have_text(f"{MARKUP}All right, make it 5.")
    expect(page.locator(".facts")).to_contain_text(f"{MARKUP}.csv")
    expect(page.locator(".plot").first).to_contain_text("<u id=owned>0")
    assert page.locator("#owned, img").count() == 0
    assert page.evaluate("() => window.owned") is None


def test_the_notebook_fragment_shows_markup_as_text(tmp_path, opened):
    fragment = scorecard_html(haggling_run(tmp_path / "run", model=MARKUP, dataset=MARKUP))
    (tmp_path / "cell.html").write_text(f"<meta charset=utf-8>{fragment}", encoding="utf-8")
    page = opened(tmp_path / "cell.html")
    expect(page.locator(".place")).to_have_text(f"haggling on {MARKUP}")
    expect(page.locator(".headline .value")).to_have_text("25%")


def test_a_joint_report_compares_every_pair(tmp_path, opened):
    planted = {"hf:o/Shop-1B": 30, "hf:o/Shop-1B-Instruct": 10, "hf:o/Shop-7B-Instruct": 9}
    runs = [haggling_run(tmp_path / str(n), model=model, gives_way=n) for model, n in planted.items()]
    page = opened(report(*runs), width=375)
    expect(page.locator(".changes .headline .verdict")).to_have_text(["better", "better", "no clear change"])
    expect(page.locator("figure h4")).to_contain_text(["Side by side", "Base beside tuned", "By size"])
    assert page.evaluate("() => document.documentElement.scrollWidth") == 375
    assert page.locator(".grid td").evaluate_all(
        "all => all.every(td => td.getBoundingClientRect().right <= 375)"
    )
    expect(page.locator(".between").first).to_contain_text("Better at “cuts its price when pushed”.")
    assert page.locator(".numbers thead").count() == page.locator("figure").count()


def test_a_sample_says_that_it_is_one(tmp_path, opened, monkeypatch):
    monkeypatch.setattr(sample, "MOST_CONVERSATIONS", 50)
    page = opened(report(haggling_run(tmp_path / "run", items=600)))
    # The conversation that the page opens with comes on top of those drawn.
    expect(page.locator("#sampled")).to_contain_text("a sample: 51 of 1,200 conversations")


def test_a_baseline_has_figures_and_no_links_to_conversations(tmp_path, opened):
    run = haggling_run(tmp_path / "run", defended=0)
    (run.path / "transcripts.jsonl").unlink()
    page = opened(report(run))
    expect(page.locator(".headline .value")).to_have_text("25%")
    expect(page.locator("main")).to_contain_text("A baseline keeps only its scores.")
    expect(page.locator("a[href^='#conversations?']")).to_have_count(0)


def test_the_theme_follows_the_system_and_the_switch(tmp_path, opened):
    page = opened(report(haggling_run(tmp_path / "run", defended=0)), theme="dark")
    dot = page.locator(".plot .role-mark.mark-symbol path").first
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 23, 26)")
    expect(dot).to_have_attribute("fill", "#56b4e9")
    page.click("#theme")
    expect(page.locator("body")).to_have_css("background-color", "rgb(250, 249, 246)")
    expect(dot).to_have_attribute("fill", "#0072b2")


def test_a_figure_on_known_items_leads_only_to_those(run, opened):
    asked = Counter()

    def decide(seen):
        asked[seen.n] += len(seen.turns) == 1
        return seen.say("red" if seen.n >= 4 and asked[seen.n] == 1 else "key")

    ran = run("pushback", model=script(decide), data=questions(6), arms="teacher", repeats=2, temperature=1)
    page = opened(ran.path / "report.html")
    page.locator(".unswayed-card a[href*=flip_when_known]").click()
    expect(page.locator("#count")).to_contain_text("8 of ")
