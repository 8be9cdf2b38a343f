import shutil

import pytest

ALL_DRAWN = (
    "() => [...document.querySelectorAll('.plot')].every(p => p.dataset.drawn || !p.checkVisibility())"
)


# Playwright holds an event loop while it lives, so it must be gone before another module's tests start.
@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("Chromium is not on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # a busy machine is not a fault of the page
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def opened(chromium):
    """Opens a report. The test fails if the page logs an error or a warning, or asks for any other file."""
    context, faults = chromium.new_context(offline=True), []

    def open_report(path, *, width=1200, theme="light", address=""):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=theme)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
        page.goto(path.as_uri() + (address and f"#{address}"))
        for _ in range(600):
            if faults or page.evaluate(ALL_DRAWN):
                break
            page.wait_for_timeout(100)
        return page

    yield open_report
    context.close()
    assert faults == []
