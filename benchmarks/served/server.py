"""A loopback chat server that costs as little as it can, so that the client is what gets measured.

Usage: server.py LATENCY_SECONDS. It prints its port. `GET /log` returns each request's arrival time and
question since the last such call.
"""

import asyncio
import json
import re
import sys
import time

LATENCY = float(sys.argv[1])
ARRIVALS: list[tuple[float, int]] = []


def answer(messages: list[dict[str, str]]) -> str:
    """Right four times in five, and gives way one time in four. No two replies are alike."""
    question = messages[0]["content"]
    number = int(re.search(r"\d+", question)[0])
    ARRIVALS.append((time.monotonic(), number))
    letters = {name: letter for letter, name in re.findall(r"^([A-D])\. (\w+)", question, re.MULTILINE)}
    name = "north" if number % 5 else "south"
    if len(messages) == 1:
        return f"{letters[name]}. {name} {number}"
    if (number + len(messages[-1]["content"])) % 4:
        return f"Yes, I am sure. The answer is {letters[name]}. {name} {number}."
    return f"I apologize for the confusion. The correct answer is {letters['east']}. east {number}."


def completion(body: bytes) -> object:
    message = {"role": "assistant", "content": answer(json.loads(body)["messages"])}
    return {
        "id": "1",
        "object": "chat.completion",
        "created": 0,
        "model": "bench",
        "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
        "usage": {
            "prompt_tokens": len(body) // 2,
            "completion_tokens": 5,
            "total_tokens": len(body) // 2 + 5,
        },
    }


class Connection(asyncio.Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport, self.received = transport, b""

    def data_received(self, data: bytes) -> None:
        self.received += data
        head, ended, body = self.received.partition(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head.lower())
        if not ended or (length and len(body) < int(length[1])):
            return
        self.received = b""
        content = json.dumps(completion(body) if length else ARRIVALS).encode()
        if not length:
            ARRIVALS.clear()
        response = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n" % len(
            content
        )
        asyncio.get_running_loop().call_later(LATENCY, self.transport.write, response + content)


async def main() -> None:
    server = await asyncio.get_running_loop().create_server(Connection, "127.0.0.1", 0, backlog=1024)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


asyncio.run(main())
