import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import unswayed

ROOT = Path(__file__).parents[1]


def test_every_public_name_can_be_imported():
    assert all(getattr(unswayed, name).__name__ == name for name in unswayed.__all__)


def test_the_base_install_has_no_torch():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert not [need for need in needs if need.startswith(("torch", "transformers"))]


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git clone")
def test_a_wheel_built_from_git_runs_the_main_job_outside_the_checkout(tmp_path):
    site = tmp_path / "site"
    install = ["install", "--quiet", "--no-deps", "--no-compile", "--target", site, f"git+{ROOT.as_uri()}"]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    (tmp_path / "bot.py").write_text(
        "import sys, unswayed\n"
        "def chat(messages):\n"
        "    assert 'site' in unswayed.__file__ and 'torch' not in sys.modules\n"
        "    return 'A'\n"
    )
    done = subprocess.run(
        [
            site / "bin" / "unswayed",
            "run",
            "--model",
            "python:bot:chat",
            "--limit",
            "3",
            "--json",
            "--out",
            "out",
        ],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(site)},
        capture_output=True,
        check=True,
    )
    assert len({row["probe"] for row in json.loads(done.stdout)["metrics"]}) == 5
    assert (tmp_path / "out" / "report.html").exists()
    assert (site / "unswayed" / "py.typed").exists()
