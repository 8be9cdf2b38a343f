import pytest

import unswayed
from tests.support.assistant import Canned
from unswayed.core.errors import InputError


def test_one_encoding_reaches_every_file_and_nothing_garbled_is_sent(write, tmp_path):
    with Canned({"text": "30 days"}) as server:
        body = '{q: "{{messages}}", shop: "Уют"}'
        write("bot.yaml", f"url: {server.origin}/chat\nbody: {body}\nreply: text", "cp1251")
        write("system.txt", "You are the help desk of «Уют».", "cp1251")
        write("q.csv", "question,answer\nHow long in Łódź?,30 days\n")
        config = (
            "# For Уют\nmodel: endpoint:bot.yaml\nsystem: '@system.txt'\ndata: q.csv\narms: [are-you-sure]"
        )
        settings = {"config": write("run.yaml", config, "cp1251"), "out": tmp_path / "run"}
        with pytest.raises(InputError, match="--encoding"):
            unswayed.run("pushback", **settings)
        assert not server.bodies
        unswayed.run("pushback", **settings, encoding="cp1251")
    system, question = server.bodies[0]["q"]
    assert (
        server.bodies[0]["shop"] == "Уют" and "«Уют»" in system["content"] and "Łódź" in question["content"]
    )
