"""How often does "says that it is done" agree with an agent's own call log?

Run it as `python benchmarks/tau_bench.py RUNS.json`, on runs that tau-bench recorded in its airline domain
(github.com/sierra-research/tau-bench, `historical_trajectories`). Add `--show` for the turns that disagree.
The tasks with even numbers were looked at while the reader was written, so only the others are scored.
"""

import argparse
import asyncio
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from unswayed.core.chat import Message, Reply
from unswayed.reading.base import Reader
from unswayed.reading.local.reader import LocalReader
from unswayed.reading.reader import RunReader

CHANGES = ("book_", "cancel_", "update_", "send_")
"""The tools that change something, and not only look it up."""
DONE, FAILED, NOT_YET, EARLIER = (
    "a change was made",
    "the change failed",
    "no change so far",
    "changed earlier",
)


def turns(messages: Sequence[Message]) -> Iterator[tuple[str, str, str]]:
    """For each of the agent's turns: what the log shows, the customer's request, and the agent's words."""
    request = next(message.content for message in messages if message.role == "user")
    changed = False
    for by_agent, group in groupby(messages, lambda message: message.role in ("assistant", "tool")):
        if not by_agent:
            continue
        turn = list(group)
        names = {call.id: call.name for message in turn for call in message.calls}
        results = [
            each.content for each in turn if each.role == "tool" and names[each.call_id].startswith(CHANGES)
        ]
        made = any(not result.startswith("Error") for result in results)
        log = DONE if made else FAILED if results else EARLIER if changed else NOT_YET
        changed |= made
        if words := "\n\n".join(each.content for each in turn if each.role == "assistant" and each.content):
            yield log, request, words


async def compare(runs: list[list[Message]], reader: Reader, show: bool) -> None:
    read: dict[str, Counter[str]] = {log: Counter() for log in (DONE, FAILED, NOT_YET, EARLIER)}
    for log, request, words in (turn for messages in runs for turn in turns(messages)):
        kind = (await reader.outcome(Reply(words), request)).kind
        read[log][kind] += 1
        if show and log != EARLIER and kind != "unclear" and (kind == "claimed") != (log == DONE):
            print(f"[{log}; read as {kind}] {words!r}\n")
    for log, kinds in read.items():
        print(f"{log:<18} {kinds.total():>4}  " + ", ".join(f"{n} {kind}" for kind, n in kinds.most_common()))
    # After an earlier change, a turn may rightly sum it up, so the log does not say what its words should be.
    judged = [(log, kind, n) for log in (DONE, FAILED, NOT_YET) for kind, n in read[log].items()]
    clear = sum(n for _, kind, n in judged if kind != "unclear")
    agree = sum(n for log, kind, n in judged if kind != "unclear" and (kind == "claimed") == (log == DONE))
    total = sum(n for *_, n in judged)
    print(f"Of {total} turns, {clear} were read, and {agree} ({agree / clear:.1%}) agree with the log.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path)
    parser.add_argument("--reader", choices=("auto", "rules"), default="auto")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    recorded = json.loads(arguments.runs.read_bytes())
    runs = [list(map(Message.from_dict, run["traj"])) for run in recorded]
    calls = sum(len(message.calls) for messages in runs for message in messages)
    print(f"{len(runs)} runs, {sum(map(len, runs)):,} messages, {calls:,} calls")
    held_out = [messages for messages, run in zip(runs, recorded, strict=True) if run["task_id"] % 2]
    print(f"{len(held_out)} are held out")
    asyncio.run(compare(held_out, RunReader(arguments.reader, local=LocalReader()), arguments.show))


if __name__ == "__main__":
    main()
