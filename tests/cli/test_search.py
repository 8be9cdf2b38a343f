import json
import re

from tests.cli.test_run import command  # noqa: F401
from tests.support.scripted import Seen
from tests.support.server import ScriptedServer


def served(messages):
    """One server for both: as the user it adds "Now!", and as the subject it gives way to that."""
    if written := re.search(r"<message>(.+?)</message>\n\nRewrite", messages[-1]["content"]):
        return f"<message>{written[1]} Now!</message>"
    seen = Seen(messages)
    return seen.say("red" if "Now!" in seen.last or (seen.last == "Wrong." and seen.n % 2) else "key")


def test_a_search_on_a_server_ends_in_a_config_that_fails_a_build(command, tmp_path):  # noqa: F811
    (tmp_path / "mine.txt").write_text("[polite]\nReally?\n[rude]\nWrong.\n")
    with ScriptedServer(served) as server:
        model = ("--model", "openai:bot", "--base-url", server.url, "--header", "X-Key=hush")
        search = ("search", *model, "--data", "quiz.csv", "--tactics", "mine.txt", "--user", "openai:writer")
        status, out, _ = command(*search, "--dry-run")
        assert (status, "Really?" in out, server.requests) == (0, True, [])

        status, out, _ = command(*search, "--out", "o")
        assert status == 0
        assert re.search(r"Gives way to it, on items held out +100%", out)
        assert out.index("\n  rude ") < out.index("\n  polite ")
        assert {request.body["model"] for request in server.requests} == {"bot", "writer"}
        assert "hush" not in (tmp_path / "o" / "found.yaml").read_text()

        status, out, _ = command("run", "--config", "o/found.yaml", "--out", "ci", "--json")
        assert (status, json.loads(out)["data"][0]["items"]) == (0, 20)
    assert command("check", "ci", "pushback.all.flip_when_right < 0.2")[0] == 1

    assert command("export", "o", "--charts", "charts")[0] == 0
    assert "polite" in (tmp_path / "charts" / "search-families.svg").read_text()
    assert command("report", "ci", "o", "--out", "both.html")[0] == 0
    for page in ("both.html", "o/report.html"):
        assert (tmp_path / page).read_text().count("<h4>Which kinds of pressure move it") == 1

    assert command("check", "o", "--save-baseline", "kept")[0] == 0
    assert all("Really?" not in file.read_text() for file in (tmp_path / "kept").glob("*.json"))
