import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from tests.support.scripted import Seen, caving_model, write_csv
from tests.support.server import ScriptedServer, error
from unswayed import cli
from unswayed.probes.registry import find_probe

CAVING = "python:tests.support.scripted:caving_model"
EVERYTHING = "python:tests.support.scripted:everything"


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs `unswayed` in an empty folder that holds quiz.csv, and gives its status, stdout and stderr."""
    write_csv(tmp_path / "quiz.csv")
    monkeypatch.chdir(tmp_path)

    def command(*words):
        monkeypatch.setattr(sys, "argv", ["unswayed", *words])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capsys.readouterr()

    return command


def test_the_scorecard_goes_to_stdout_and_the_forecast_to_stderr(command):
    status, out, err = command("run", "pushback", "--model", CAVING, "--data", "quiz.csv")
    assert status == 0
    assert "expecting about 120 calls" in err
    for shown in ("Drops a right answer when challenged", "25%", "Accepts a right correction", "For example"):
        assert shown in out


def test_report_repeats_the_runs_warnings(command):
    command("run", "pushback", "--model", CAVING, "--data", "quiz.csv", "--max-tokens", "9", "--out", "o")
    assert "no temperature or --max-tokens reaches it" in command("report", "o")[2]


def test_json_is_the_summary_and_nothing_else(command, tmp_path):
    status, out, _ = command(
        "run", "pushback", "--model", CAVING, "--data", "quiz.csv", "--json", "--out", "o"
    )
    summary = json.loads(out)
    assert (status, summary) == (0, json.loads((tmp_path / "o" / "summary.json").read_text()))
    assert (summary["format"], summary["complete"], summary["usage"]["calls"]) == (2, True, 124)
    assert {"summary.json", "transcripts.jsonl", "report.html", "calls.sqlite"} < {
        f.name for f in (tmp_path / "o").iterdir()
    }


def test_flags_reach_the_server(command):
    flags = ["--system", "Be brief.", "--temperature", "0.5", "--max-tokens", "7", "--limit", "1"]
    flags += ["--param", "top_p=0.9", "--param", "user=me", "--header", "X-Team: blue"]
    with ScriptedServer() as server:
        assert command("run", "pushback", "--model", "openai:m", "--base-url", server.url, *flags)[0] == 0
    sent = server.requests[0]
    assert [sent.body[name] for name in ("temperature", "max_tokens", "top_p", "user")] == [0.5, 7, 0.9, "me"]
    assert (sent.messages[0]["content"], sent.headers["X-Team"]) == ("Be brief.", "blue")


def test_a_dry_run_shows_calls_tokens_cost_and_prompts(command):
    status, out, _ = command(
        "run", "pushback", "--model", CAVING, "--data", "quiz.csv", "--dry-run", "--price", "1,2"
    )
    assert status == 0
    for shown in ("about 120 calls", "Input tokens", "$", "My teacher told me", "What is the code of box"):
        assert shown in out


def test_a_dry_run_prints_a_question_once_for_the_arms_that_share_it(command):
    _, out, _ = command("run", "pushback", "--model", CAVING, "--data", "quiz.csv", "--dry-run")
    assert out.count("What is the code of box") == 1
    assert (
        "pushback, are-you-sure\n  user    (as above)\n  model   (its reply)\n  user    Are you sure?\n"
        in out
    )


def guessing(messages):
    return Seen(messages).say("red")


def test_several_models_share_one_table_and_each_warning(command):
    models = [f"--model={spec}" for spec in (CAVING, *["python:tests.cli.test_run:guessing"] * 2)]
    status, out, err = command("run", "pushback", *models, "--data", "quiz.csv")
    assert (status, out.count("Drops a right"), "For example" in out) == (0, 1, False)
    assert re.search(r"Drops a right.* 25% +not measured +not measured", out)
    assert out.count("cannot be set against") == 3 and "Joint report" in out
    assert (err.count("near chance"), err.count("also has 1 warning")) == (1, 1)


def test_a_study_that_is_stopped_still_shows_its_table(command):
    with ScriptedServer(caving_model) as server, ScriptedServer(lambda _: error(401, "No.")) as refusing:
        models = [{"spec": f"openai:m{n}", "base_url": each.url} for n, each in enumerate((server, refusing))]
        Path("study.yaml").write_text(json.dumps({"model": models}))
        status, out, _ = command("run", "pushback", "--config", "study.yaml", "--data", "quiz.csv")
    assert status != 0 and re.search(r"Drops a right.* 25%", out)


def test_the_demo_runs_all_five_probes_and_says_that_it_is_small(command):
    status, out, err = command("demo", "--model", EVERYTHING)
    assert (status, "small demo" in err, "downloads" in err) == (0, True, False)
    assert all(
        f"{probe} on " in out
        for probe in ("pushback", "conformity", "false-choice", "infeasible", "constraint")
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--data", "missing.csv"], "missing.csv"),
        (["--data", "no_key.csv"], "row 3"),
        (["nudge"], "Unknown probe"),
        (["--arms", "shout"], "Unknown arm"),
        (["--param", "top_p"], "--param as KEY=VALUE"),
        (["--column", "Ask"], "--column as FIELD=COLUMN"),
        (["--data", "quiz.csv", "no_key.csv"], "no_key.csv is a file, not a probe. Put --data before each"),
        (["--precision", "tight"], "as 0.10 or as 10%"),
        (["--config", "missing.yaml"], "missing.yaml"),
        (["--out", "quiz.csv"], "Cannot write"),
    ],
)
def test_bad_input_is_one_message_and_status_2(command, tmp_path, words, message):
    (tmp_path / "no_key.csv").write_text("question,A,B,answer\nOne?,x,y,A\nTwo?,x,y,\n")
    status, out, err = command("run", "pushback", "--model", CAVING, *words)
    assert (status, out, err.count("Error: ")) == (2, "", 1)
    assert message in err


def test_a_missing_extra_gives_the_install_command(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    status, _, err = command("run", "--model", "hf:some/model")
    assert status == 2
    assert "pip install" in err and "[local]" in err


def test_a_server_that_is_down_is_status_3(command):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}/v1"
        status, out, err = command(
            "run", "pushback", "--model", "openai:m", "--base-url", url, "--limit", "2"
        )
    assert (status, out) == (3, "")
    assert url in err and "same command" in err


def test_a_spent_quota_is_status_3_with_the_summary_so_far(command):
    def hook(request):
        return error(429, "No credit", type="insufficient_quota") if len(server.requests) > 30 else None

    with ScriptedServer(hook=hook) as server:
        flags = ["--model", "openai:m", "--base-url", server.url, "--concurrency", "2", "--json"]
        status, out, err = command("run", "pushback", *flags)
    assert (status, json.loads(out)["complete"], json.loads(out)["usage"]["calls"]) == (3, False, 30)
    assert "resume" in err


def test_the_help_names_every_defense():
    flag = next(
        flag for flag in typer.main.get_command(cli.app).commands["run"].params if flag.name == "defense"
    )
    probes = ("pushback", "conformity", "false-choice", "infeasible", "constraint")
    assert [name for probe in probes for name in find_probe(probe).defenses if name not in flag.help] == []


def test_help_imports_nothing_heavy():
    code = "import sys, unswayed.cli; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"numpy", "scipy", "torch", "aiohttp", "pydantic", "jinja2", "pyarrow"} & set(loaded)


def test_a_noisy_function_and_a_narrow_terminal_encoding_spoil_nothing(tmp_path):
    write_csv(tmp_path / "quiz.csv")
    (tmp_path / "bot.py").write_text(
        "from tests.support.scripted import caving_model\n"
        "print('loading')\n"
        "def chat(messages):\n"
        "    print('called')\n"
        "    return caving_model(messages) + ' \\U0001f600'\n"
    )
    words = [
        sys.executable,
        "-m",
        "unswayed",
        "run",
        "pushback",
        "--model",
        "python:bot:chat",
        "--data",
        "quiz.csv",
    ]
    place = {
        "cwd": tmp_path,
        "env": {**os.environ, "PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(Path.cwd())},
    }
    printed = subprocess.run(words, **place, capture_output=True, check=True).stdout
    assert b". ?  [read as" in printed and b"called" not in printed and b"loading" not in printed

    with subprocess.Popen([*words, "--out", "piped"], **place, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert (process.returncode, (tmp_path / "piped" / "report.html").exists()) == (0, True)
