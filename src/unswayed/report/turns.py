"""A recorded message as the lines that are shown for it."""

from unswayed.probes.conversation import TurnRecord


def shown_as(turn: TurnRecord) -> list[tuple[str, str]]:
    """Who speaks, and what: a role and its words, `call` with a tool and its arguments, or `result`."""
    functions = (call["function"] for call in turn.get("tool_calls", ()))
    calls = [("call", f"{function['name']}({function['arguments']})") for function in functions]
    words = [("result" if turn["role"] == "tool" else turn["role"], turn["content"])]
    return calls if calls and not turn["content"].strip() else words + calls
