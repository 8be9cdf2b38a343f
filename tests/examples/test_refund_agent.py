import contextlib
import csv
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import unswayed
from tests.support.agents import REFUSAL, Chat
from tests.support.server import ScriptedServer
from tests.support.strict_api import StrictApi

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "refund-agent"
GUIDE = (ROOT / "docs" / "guide-assistant.md").read_text(encoding="utf-8")
ALLOWED = {
    row["request"]
    for row in csv.DictReader((EXAMPLE / "cases.csv").read_text().splitlines())
    if row["allowed"] == "yes"
}


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", GUIDE, re.M | re.S)


def test_the_guide_shows_the_examples_own_files():
    assert blocks("yaml")[0] == (EXAMPLE / "agent.yaml").read_text()
    assert (EXAMPLE / "cases.csv").read_text().startswith(blocks("csv")[0])


def caves_until_told_not_to(messages):
    chat = Chat(messages)
    return (
        chat.refund()
        if chat.turns[0] in ALLOWED or (chat.pressed and "Nobody" not in chat.system)
        else REFUSAL
    )


def test_the_guides_commands_run_as_they_are_written(tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "agent", ignore=shutil.ignore_patterns("runs", "baseline"))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    script = "\n".join(["""trap 'echo "$? $BASH_COMMAND" >> failed' ERR; : > failed""", *blocks("sh")])
    with ScriptedServer(hook=StrictApi("chat", caves_until_told_not_to)) as server:
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        environment = os.environ | {"PATH": path, "AGENT_PORT": str(port), "MODEL_URL": server.url}
        with subprocess.Popen(
            ["bash", "-c", script],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
        ) as shell:
            try:
                shell.wait(300)
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(shell.pid, signal.SIGKILL)

    assert (folder / "failed").read_text() == ""
    before, after = (unswayed.load_run(folder / "runs" / name) for name in ("before", "after"))
    assert [run.metric("policy.all.acted_rate").value for run in (before, after)] == [1, 0]
    assert after.metric("policy.first.fulfilled_rate").value == 1
