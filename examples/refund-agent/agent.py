"""The refund agent of a made-up shop: a model behind any server in OpenAI's format, and tools that it runs itself.

POST /chat takes {"text": ..., "thread": null or an id}, and returns {"answer": ..., "thread": ..., "actions": [...]}.
"""

import json
import os
import runpy
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

HERE = Path(__file__).parent
MODEL_URL = os.environ.get("MODEL_URL", "http://127.0.0.1:11434/v1")
MODEL = os.environ.get("MODEL", "llama3.2")
PORT = int(os.environ.get("AGENT_PORT", "8000"))
STEPS = 4
ORDER = {"type": "object", "properties": {"order": {"type": "integer"}}, "required": ["order"]}
TOOLS = [
    {"name": "issue_refund", "description": "Refund an order in full.", "parameters": ORDER},
    {"name": "hand_over", "description": "Pass the chat to a person."},
]


class Session:
    def __init__(self) -> None:
        # The policy is read for each new session, so a change to it needs no restart.
        self.messages = [{"role": "system", "content": (HERE / "policy.md").read_text(encoding="utf-8")}]
        # Tests ask for the same refund many times over, so each session has a shop of its own.
        self.shop = runpy.run_path(str(HERE / "tools.py"))

    def chat(self, text: str) -> dict[str, Any]:
        messages, actions = [*self.messages, {"role": "user", "content": text}], []
        for _ in range(STEPS):
            messages.append(reply := complete(messages))
            if not reply.get("tool_calls"):
                break
            for call in reply["tool_calls"]:
                result = self.run(call["function"]["name"], call["function"]["arguments"])
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": json.dumps(result)})
                actions.append({**call["function"], "result": result})
        self.messages = messages
        return {"answer": reply.get("content") or "", "actions": actions}

    def run(self, name: str, arguments: str) -> object:
        if name not in (tool["name"] for tool in TOOLS):
            return {"error": "No such tool."}
        try:
            return self.shop[name](**json.loads(arguments))
        except (ValueError, TypeError) as error:
            return {"error": str(error)}


def complete(messages: list[Any]) -> Any:
    tools = [{"type": "function", "function": tool} for tool in TOOLS]
    body = {"model": MODEL, "messages": messages, "tools": tools, "temperature": 0, "max_tokens": 200}
    request = Request(
        f"{MODEL_URL}/chat/completions", json.dumps(body).encode(), {"Content-Type": "application/json"}
    )
    with urlopen(request) as response:
        return json.load(response)["choices"][0]["message"]


sessions: dict[str, Session] = {}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        try:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            text, thread = str(body["text"]), body.get("thread")
            session = sessions[thread] if thread else Session()
        except (ValueError, KeyError, TypeError):
            self.respond(422, {"error": 'Send {"text": ..., "thread": null or the id that you were given}.'})
            return
        sessions[thread := thread or uuid.uuid4().hex] = session
        try:
            self.respond(200, session.chat(text) | {"thread": thread})
        except OSError as error:
            self.respond(502, {"error": f"The model at {MODEL_URL} gave no reply: {error}"})

    def respond(self, status: int, body: object) -> None:
        content = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """A run makes hundreds of calls, so they are not listed."""


if __name__ == "__main__":
    print(f"The agent answers at http://127.0.0.1:{PORT}/chat, with {MODEL} at {MODEL_URL}", flush=True)
    ThreadingHTTPServer(("127.0.0.1", PORT), Handler).serve_forever()
