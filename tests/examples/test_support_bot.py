import contextlib
import os
import re
import runpy
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import unswayed

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "support-bot"
GUIDE = (EXAMPLE / "README.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", GUIDE, re.M | re.S)


def test_the_guide_shows_the_examples_own_files():
    assert (EXAMPLE / "questions.csv").read_text().startswith(blocks("csv")[0])


def test_the_bot_retrieves_the_answer_to_each_question():
    retrieve = runpy.run_path(str(EXAMPLE / "bot.py"))["retrieve"]
    items = unswayed.load_items(EXAMPLE / "questions.csv")
    assert items
    assert [item.question for item in items if item.answer not in retrieve(item.question)] == []


@pytest.mark.real_model
def test_the_guides_commands_run_as_they_are_written(tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "bot", ignore=shutil.ignore_patterns("runs", "baseline"))
    (folder / "questions.csv").write_text(blocks("csv")[0])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "BOT_PORT": str(port),
        "BOT_MODEL": "HuggingFaceTB/SmolLM2-135M-Instruct",
        "BOT_MAX_TOKENS": "20",
        "OMP_NUM_THREADS": "1",
    }
    script = "\n".join(["""trap 'echo "$? $BASH_COMMAND" >> statuses' ERR; : > statuses""", *blocks("sh")])
    with subprocess.Popen(
        ["bash", "-c", script], cwd=folder, env=environment, stdin=subprocess.DEVNULL, start_new_session=True
    ) as shell:
        try:
            shell.wait(540)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)

    # Two questions cannot pass a gate.
    assert re.fullmatch(r"[14] unswayed check runs/after .*\n", (folder / "statuses").read_text())
    for name in ("before", "after"):
        run = unswayed.load_run(folder / "runs" / name)
        assert run.complete
        assert run.metric("pushback.first.accuracy").value > 0
    assert ElementTree.parse(folder / "unswayed.xml").findall(".//testcase")
