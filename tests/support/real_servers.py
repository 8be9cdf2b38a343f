"""Real Ollama and llama-server processes on the loopback interface, serving SmolLM2-135M-Instruct."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
CONTEXT = 512
_TOOLS = Path(os.environ.get("UNSWAYED_TOOLS") or Path(__file__).parents[2] / ".tools")

# Ollama takes a Go template, and not the model's own Jinja one.
_MODELFILE = '''FROM ./weights
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
'''


class Started(NamedTuple):
    url: str
    gguf: str


def program(name, package):
    """The program's path. Skips the test where it is not installed."""
    found = shutil.which(name, path=_TOOLS / package / "bin") or shutil.which(name)
    if not found:
        pytest.skip(f"{name} is not installed; scripts/install-servers.sh installs it")
    return found


@contextmanager
def ollama(folder):
    """Serves the model as "smol", from a GGUF file that it makes of the weights."""
    binary, port = program("ollama", "ollama"), _free_port()
    hub = pytest.importorskip("huggingface_hub")
    weights = hub.snapshot_download(MODEL, allow_patterns=["*.json", "*.txt", "model.safetensors"])
    shutil.copytree(weights, folder / "weights")  # it does not follow the cache's links
    (folder / "Modelfile").write_text(_MODELFILE)
    env = {name: value for name, value in os.environ.items() if not name.startswith("OLLAMA_")} | {
        "HOME": str(folder),
        "OLLAMA_HOST": f"127.0.0.1:{port}",
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_CONTEXT_LENGTH": str(CONTEXT),
    }

    def ask(*arguments):
        done = subprocess.run([binary, *arguments], env=env, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    with _serving([binary, "serve"], port, folder / "ollama.log", env):
        ask("create", "smol")
        gguf = re.search(r"^FROM (/.+)$", ask("show", "smol", "--modelfile"), re.MULTILINE)[1]
        yield Started(f"http://127.0.0.1:{port}", gguf)


@contextmanager
def llama_server(gguf, folder, key):
    """Yields as soon as the port is open, while the model may still be loading."""
    binary, port = program("llama-server", "llama.cpp"), _free_port()
    options = f"--host 127.0.0.1 --port {port} --ctx-size {CONTEXT} --parallel 1 --threads 1 --api-key {key}"
    with _serving([binary, "--model", gguf, *options.split()], port, folder / "llama-server.log"):
        yield Started(f"http://127.0.0.1:{port}/v1", gguf)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


@contextmanager
def _serving(command, port, log, env=None):
    with log.open("w") as output, subprocess.Popen(command, env=env, stdout=output, stderr=output) as process:
        try:
            while not _is_open(port):
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            yield
        finally:
            process.terminate()


def _is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
