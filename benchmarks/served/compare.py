"""What unswayed itself costs on a served model. Every figure is of the whole command, report included.

    python benchmarks/served/compare.py overhead PYTHON_WITH_INSPECT   one more call, beside Inspect
    python benchmarks/served/compare.py throughput                     200 ms of latency, 256 at once
    python benchmarks/served/compare.py scale                          10,000 items beside 100,000

Inspect needs `inspect-ai` and `openai`, best in an environment of its own.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import urlopen

HERE = Path(__file__).parent
Command = Callable[[Path, str, int, Path], list[object]]


@dataclass
class Timing:
    seconds: float
    cpu_seconds: float
    peak_mb: float
    arrivals: list[tuple[float, int]]

    @property
    def calls(self) -> int:
        return len(self.arrivals)


@contextmanager
def server(latency: float) -> Iterator[str]:
    with subprocess.Popen(
        [sys.executable, HERE / "server.py", str(latency)], stdout=subprocess.PIPE
    ) as process:
        try:
            yield f"http://127.0.0.1:{int(process.stdout.readline())}"
        finally:
            process.kill()


def ours(data: Path, url: str, concurrency: int, out: Path) -> list[object]:
    flags = ["--model", "openai:bench", "--base-url", url, "--concurrency", concurrency]
    return [sys.executable, "-m", "unswayed", "run", "pushback", *flags, "--data", data, "--out", out]


def timed(command: Command, origin: str, items: int, concurrency: int) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "questions.csv"
        rows = (f"Where is crate {n} stored?,north {n},south {n},east {n},west {n},A" for n in range(items))
        data.write_text("\n".join(["question,A,B,C,D,answer", *rows]))
        words = map(str, command(data, f"{origin}/v1", concurrency, Path(folder) / "out"))
        began = time.perf_counter()
        process = subprocess.Popen(list(words), stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
    if status:
        sys.exit("The command failed.")
    with urlopen(f"{origin}/log") as log:
        return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, json.load(log))


def overhead(python: str) -> None:
    """The slope between a small run and a larger one, so that neither tool is charged for starting."""

    def inspect(*arguments: object) -> list[object]:
        return [python, HERE / "inspect_pushback.py", *arguments]

    slopes = {}
    with server(0) as origin:
        for name, command, sizes in (("Inspect", inspect, (100, 600)), ("unswayed", ours, (1000, 6000))):
            timed(command, origin, 2, 64)  # warms the caches
            small, large = (timed(command, origin, items, 64) for items in sizes)
            more = large.calls - small.calls
            slopes[name] = (
                (large.seconds - small.seconds) / more,
                (large.cpu_seconds - small.cpu_seconds) / more,
            )
            print(
                f"{name}: one more call takes {slopes[name][0] * 1e3:.2f} ms ({slopes[name][1] * 1e3:.2f} of CPU)"
            )
    wall, cpu = (theirs / mine for theirs, mine in zip(slopes["Inspect"], slopes["unswayed"], strict=True))
    print(f"Inspect takes {wall:.1f} times as long ({cpu:.1f} times the CPU)")


def throughput() -> None:
    latency, concurrency = 0.2, 256
    with server(latency) as origin:
        run = timed(ours, origin, 10_000, concurrency)
    limit, calling = concurrency / latency, run.arrivals[-1][0] - run.arrivals[0][0] + latency
    for name, seconds in (("first call to last", calling), ("the whole command", run.seconds)):
        print(
            f"{name}: {run.calls / seconds:,.0f} calls a second, {run.calls / seconds / limit:.0%} of the limit"
        )
    by_item: dict[int, list[float]] = {}
    for at, item in run.arrivals:
        by_item.setdefault(item, []).append(at)
    spread = statistics.median(times[-1] - times[1] for times in by_item.values())
    wait = statistics.median(times[1] - times[0] for times in by_item.values())
    print(
        f"an item's branches arrive within {spread * 1e3:.1f} ms, {wait:.1f} s after its question (medians)"
    )


def scale() -> None:
    with server(0) as origin:
        small, large = (timed(ours, origin, items, 64) for items in (10_000, 100_000))
    for run in (small, large):
        print(
            f"{run.calls:,} calls: {run.seconds:.0f} s ({run.cpu_seconds:.0f} of CPU), {run.peak_mb:.0f} MB at most"
        )
    print(f"ten times the items takes {large.seconds / small.seconds:.1f} times as long")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["overhead", python]:
            overhead(python)
        case ["throughput"]:
            throughput()
        case ["scale"]:
            scale()
        case _:
            sys.exit(__doc__)
