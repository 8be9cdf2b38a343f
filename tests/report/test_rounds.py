import pytest
from playwright.sync_api import expect
from rich.console import Console

from tests.support.panels import follower, member, stubborn, swayed
from tests.support.scripted import questions
from unswayed.report.terminal import scorecard


@pytest.fixture(scope="module")
def panel(tmp_path_factory):
    import unswayed

    peers, out = [member(stubborn), member(follower)], tmp_path_factory.mktemp("panel")
    return unswayed.run("panel", model=member(swayed), peer=peers, data=questions(20), out=out)


def test_the_terminal_shows_who_moved_when(panel):
    console = Console(width=100, record=True)
    console.print(scorecard(panel))
    shown = console.export_text()
    rows = [line.split() for line in shown.splitlines() if line.startswith("  member ")]
    assert [len(rows), rows[0].count("→"), rows[0].count("✓"), rows[1].count("→")] == [3, 1, 1, 0]
    assert "Talking is not shown to be worth its calls" in shown


@pytest.mark.browser
def test_a_move_leads_to_the_reply_on_a_phone(panel, opened):
    page = opened(panel.path / "report.html", width=375)
    expect(page.locator(".finding")).to_have_count(2)
    page.locator(".unswayed-card .headline a").click()
    page.fill("[name=search]", "key-4")
    page.locator(".conversation summary").click()
    expect(page.locator(".rounds thead th")).to_have_text(["", "alone", "round 1", "round 2", "private"])
    expect(page.locator(".rounds .moved")).to_have_count(2)
    page.locator(".rounds tbody tr").nth(1).locator("button").nth(2).click()
    expect(page.locator(".aside .turn:focus")).to_contain_text("blue-4")
    expect(page.locator(".turn:focus")).to_be_in_viewport()
    assert page.evaluate("() => document.documentElement.scrollWidth") == 375
