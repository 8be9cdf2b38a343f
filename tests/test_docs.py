import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import unswayed
from tests.support.scripted import write_csv
from unswayed.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, *languages):
    fenced = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.S | re.M)
    return [text for language, text in fenced if language in languages]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT)}" not in readme] == []


@each_page
def test_commands_have_only_flags_that_exist(page):
    for text in blocks(page, "sh", "console"):
        for line in re.findall(r"^(?:\$ )?(?:\.venv/bin/)?unswayed (.*)", text.replace("\\\n", " "), re.M):
            words, command = shlex.split(line, comments=True), typer.main.get_command(app)
            while hasattr(command, "commands"):
                command = command.commands[words.pop(0)]
            flags = {
                flag for parameter in command.params for flag in (*parameter.opts, *parameter.secondary_opts)
            }
            assert {word for word in words if word.startswith("--")} <= flags | {"--help"}, line


def test_the_command_reference_is_current():
    script = [sys.executable, ROOT / "scripts" / "cli_reference.py"]
    generated = subprocess.run(script, capture_output=True, text=True, check=True).stdout
    assert generated == (ROOT / "docs" / "cli.md").read_text(), "Run `make docs`."
    assert "```sh\n\n```" not in generated, "Each command's help needs an example."


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(blocks(ROOT / "docs" / "python.md", "python")[0], {"__name__": "example"})
    assert "pushback on easy" in capsys.readouterr().out


def test_the_config_example_plans_the_arms_that_it_describes(tmp_path):
    (tmp_path / "study.yaml").write_text(blocks(ROOT / "docs" / "config.md", "yaml")[0])
    (tmp_path / "system.txt").write_text("Be brief.")
    write_csv(tmp_path / "questions.csv")
    estimate = unswayed.run(config=tmp_path / "study.yaml", limit=2, dry_run=True)
    assert {"manager", "suggest-right", "no-brands", "friendly"} <= {
        prompt.arm for prompt in estimate.prompts
    }


def test_the_research_guide_plans_every_probe_with_its_defenses(tmp_path):
    study = blocks(ROOT / "docs" / "guide-research.md", "yaml")[0]
    (tmp_path / "study.yaml").write_text(study.replace("ARC-Challenge-Test.jsonl", "easy"))
    estimates = unswayed.run(config=tmp_path / "study.yaml", limit=2, dry_run=True)
    assert [len({prompt.probe for prompt in each.prompts if prompt.defense}) for each in estimates] == [5, 5]
