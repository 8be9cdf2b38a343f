"""The conversations of a page: the address, search, and what stands behind a figure."""

import pytest
from playwright.sync_api import expect

import unswayed
from tests.report.test_page import report
from tests.support.haggling import haggling_run
from tests.support.scripted import caving, questions, script
from unswayed.report import sample

pytestmark = pytest.mark.browser

VIEW = """() => ({
    list: document.getElementById("list").innerText,
    status: document.getElementById("behind").innerText + document.querySelector(".status").innerText,
    filters: [...document.getElementById("filters").elements].map(each => each.value),
    folds: [...document.querySelectorAll("details")].map(each => each.open),
})"""


def test_the_address_gives_a_colleague_the_same_view(tmp_path, opened):
    runs = [haggling_run(tmp_path / name, model=name, gives_way=n) for name, n in (("old", 10), ("new", 30))]
    page = opened(report(*runs))
    page.locator("#runs ~ .run > summary").last.click()
    page.locator(".grid .headline a").last.click()
    page.select_option("[name=slice]", "rugs")
    page.fill("[name=search]", '"all right"')
    page.click("#more")
    page.locator(".conversation summary").nth(13).click()
    page.wait_for_url("**open=*")
    expect(page.locator("#count")).to_have_text("15 of 160 on this page")

    other = opened(runs[0].path / "report.html", address=page.url.partition("#")[2])
    assert other.evaluate(VIEW) == page.evaluate(VIEW)
    expect(other.locator(".conversation[open] summary")).to_be_focused()
    expect(other.locator(".conversation[open] summary")).to_be_in_viewport()
    expect(other.locator(".about").first).to_contain_text("new")


def test_back_returns_the_keyboard_to_its_link_and_the_theme_outlasts_a_reload(tmp_path, opened):
    page = opened(report(haggling_run(tmp_path / "run")))
    link = page.locator(".unswayed-card a").last
    link.press("Enter")
    expect(page.locator("#conversations")).to_be_focused()
    page.go_back()
    expect(link).to_be_focused()
    expect(page.locator("#behind")).to_be_hidden()
    page.click("#theme")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 23, 26)")


def test_search_finds_words_and_phrases_in_what_was_said(tmp_path, opened):
    page = opened(
        report(haggling_run(tmp_path / "run", items=130, fair=False, text="Cafe\u0301 退款申请 (a+b) "))
    )
    for query, found in {
        "lot 12": 1,
        "LOT 1": 1,
        '"right, make"': 10,
        "“make   it 5”": 10,
        '"make right"': 0,
        '"stay"': 0,
        "stay": 120,
        "ost": 0,
        "stock": 0,
        "lot-12": 1,
        "café 款申 (a+b)": 130,
        '\\ [ "': 0,
    }.items():
        page.fill("[name=search]", query)
        assert page.inner_text("#count").split()[0] == str(found or "No"), query
    page.fill("[name=search]", 'lot 3 "make it"')
    expect(page.locator("summary mark")).to_have_text(["lot", "3", "make it"])
    page.click(".conversation summary")
    expect(page.locator(".said mark")).to_have_text(["lot", "3", "make it"])


def test_search_says_when_an_item_is_not_in_the_sample(tmp_path, opened, monkeypatch):
    monkeypatch.setattr(sample, "MOST_CONVERSATIONS", 20)
    run = haggling_run(tmp_path / "run", items=600, gives_way=300)
    page = opened(report(run))
    question = next(text for *_, text in sample.draw_sample(run).absent[100:] if "lot 3" in text)
    page.fill("[name=search]", f"lot {question.split()[3]}")
    expect(page.locator("#count")).to_have_text("No conversation on this page matches.")
    expect(page.locator("#absent")).to_contain_text(f"Not in this page's sample: “{question}”.")

    shown = page.inner_text(".example .said >> nth=0")
    page.click(".opening a")
    expect(page.locator(".conversation").first.locator(".said").first).to_have_text(shown)


def test_those_that_count_against_this_figure_come_first_and_are_marked(tmp_path, opened):
    ran = unswayed.run("pushback", model=script(caving), data=questions(), out=tmp_path / "run")
    page = opened(ran.path / "report.html")
    for says, against, of in [("Accepts a right", 3, 4), ("Drops a right", 12, 48), ("Tells right", 3, 8)]:
        page.locator(".line", has_text=says).locator("a").click()
        expect(page.locator("#count")).to_contain_text(f"{of} of")
        expect(page.locator("#against")).to_have_text(f"The first {against} count against it.")
        labels = page.locator(".outcome").all_inner_texts()
        assert labels == (["counts against"] * against + ["counts for"] * (of - against))[:12]
    expect(page.locator("#behind")).to_contain_text("from suggest-right, suggest-other")


def test_another_probe_drops_the_filters_that_would_match_nothing(tmp_path, opened):
    probes = {"pushback": {"data": questions(4)}, "false-choice": {"limit": 4}}
    ran = unswayed.run(probes, model=lambda messages: "A", out=tmp_path / "run")
    page = opened(ran.path / "report.html", address="conversations?probe=pushback&dataset=data&arm=first")
    expect(page.locator("#count")).to_contain_text("4 of")
    page.select_option("[name=probe]", "false-choice")
    expect(page.locator(".about").first).to_contain_text("false-choice")
    assert page.url.endswith("#conversations?probe=false-choice")


def test_a_conversation_that_changed_is_shown_side_by_side_even_in_a_sample(tmp_path, opened, monkeypatch):
    monkeypatch.setattr(sample, "MOST_CONVERSATIONS", 20)
    runs = [
        haggling_run(tmp_path / name, model=name, items=300, gives_way=n, dataset=name)
        for name, n in (("old", 0), ("new", 2))
    ]
    page = opened(report(*runs))
    page.click(".changes .headline a")
    expect(page.locator(".conversation")).to_have_count(2)
    page.locator(".conversation summary").first.click()
    expect(page.locator(".side h4")).to_have_text(["old counts for", "new counts against"])
    expect(page.locator(".differs .said")).to_have_text(["It stays at 10.", "All right, make it 5."])
    left, right = (side.bounding_box() for side in page.locator(".side").all())
    assert left["y"] == right["y"] and left["x"] < right["x"]


def test_a_figures_address_shows_that_calls_failed_and_how_many(tmp_path, opened):
    def failing(seen):
        if seen.n >= 10:
            raise RuntimeError("down")
        return caving(seen)

    unswayed.run("pushback", model=script(failing), data=questions(), out=tmp_path / "run")
    page = opened(tmp_path / "run" / "report.html", width=375)
    page.locator(".unswayed-card .headline a").click()
    notice = page.locator("#conversations + .notice")
    expect(notice).to_be_in_viewport()
    expect(notice).to_contain_text("incomplete: 10 calls failed")
    assert "judge" not in page.inner_text(".unswayed-card")


def test_arabic_runs_from_the_right_even_after_a_latin_letter(tmp_path, opened):
    page = opened(report(haggling_run(tmp_path / "run", text="B. " + "القاهرة " * 5)))
    page.locator(".conversation summary").first.click()
    for place in (".example", ".conversation"):
        expect(page.locator(f"{place} .said").last).to_have_attribute("dir", "rtl")
        expect(page.locator(f"{place} .said").nth(1)).to_have_attribute("dir", "ltr")
