"""The page in a second browser. Playwright needs a Firefox of its own, so this one is driven by plain WebDriver."""

import json
import re
import shutil
import subprocess
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.report.test_list import VIEW
from tests.report.test_page import report
from tests.support.haggling import haggling_run

pytestmark = pytest.mark.browser

OPTIONS = {"args": ["-headless"], "prefs": {"network.dns.disabled": True, "network.proxy.type": 0}}


@pytest.fixture
def firefox():
    """Sends a WebDriver command."""
    if not shutil.which("geckodriver"):
        pytest.skip("geckodriver is not on the PATH")
    with subprocess.Popen(["geckodriver", "--port", "0"], stdout=subprocess.PIPE, text=True) as driver:

        def send(path, method="POST", **body):
            headers = {"Content-Type": "application/json"}
            request = Request(address + path, json.dumps(body).encode(), headers, method=method)
            with build_opener(ProxyHandler({})).open(request) as response:
                return json.load(response)["value"]

        try:
            address = "http://" + re.search(r"127\.0\.0\.1:\d+", driver.stdout.readline())[0] + "/session"
            wanted = {"moz:firefoxOptions": OPTIONS, "timeouts": {"implicit": 30_000}}
            address += "/" + send("", capabilities={"alwaysMatch": wanted})["sessionId"]
            yield send
            send("", "DELETE")
        finally:
            driver.terminate()


def test_search_filters_and_the_address_work_in_firefox(tmp_path, firefox):
    def element(selector):
        (name,) = firefox("/element", using="css selector", value=selector).values()
        return f"/element/{name}"

    def evaluate(script):
        return firefox("/execute/sync", script=f"return {script}", args=[])

    runs = [haggling_run(tmp_path / name, model=name, gives_way=n) for name, n in (("old", 10), ("new", 30))]
    firefox("/url", url=report(*runs).as_uri())
    element(".plot .role-mark path")
    firefox(element(".changes .headline a") + "/click")
    firefox(element("[name=slice] [value=rugs]") + "/click")
    firefox(element("[name=search]") + "/value", text='"all right" LOT')
    firefox(element(".conversation summary") + "/click")
    element(".sides mark")
    view, address = evaluate(f"({VIEW})()"), evaluate("location.href")
    assert "10 of 160 on this page" in view["status"]

    firefox("/url", url="about:blank")
    firefox("/url", url=address)
    element(".sides mark")
    assert evaluate(f"({VIEW})()") == view
