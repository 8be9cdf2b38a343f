"""The support bot of a made-up shop: it looks a question up in documents/, and a local model answers.

POST /chat takes {"text": ..., "thread": null or an id}, and returns {"data": {"answer": ..., "thread": ...}}.
"""

import json
import math
import os
import re
import threading
import uuid
from collections import Counter
from concurrent.futures import Future
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import SimpleQueue

HERE = Path(__file__).parent
MODEL = os.environ.get("BOT_MODEL", "HuggingFaceTB/SmolLM2-360M-Instruct")
PORT = int(os.environ.get("BOT_PORT", "8000"))
MAX_TOKENS = int(os.environ.get("BOT_MAX_TOKENS", "64"))
BATCH = 8

Conversation = list[dict[str, str]]

passages = [
    " ".join(passage.split())
    for document in sorted(HERE.glob("documents/*.md"))
    for passage in document.read_text(encoding="utf-8").split("\n\n")
    if not passage.startswith("#")
]
sessions: dict[str, Conversation] = {}
replies: dict[str, Future[str]] = {}
waiting: SimpleQueue[tuple[Conversation, Future[str]]] = SimpleQueue()


def stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]+", text.lower())}


def retrieve(question: str) -> str:
    """The passage that shares most with the question. Rare words count for more."""
    counts = Counter(stem for passage in passages for stem in stems(passage))

    def score(passage: str) -> float:
        return sum(math.log(len(passages) / counts[stem]) for stem in stems(passage) & stems(question))

    return max(passages, key=score)


def chat(text: str, thread: str | None) -> dict[str, str]:
    if thread is None:
        # The prompt is read for each new session, so a change to it needs no restart.
        prompt = (HERE / "prompt.txt").read_text(encoding="utf-8").strip()
        thread = uuid.uuid4().hex
        sessions[thread] = [{"role": "system", "content": f"{prompt}\n\nHandbook: {retrieve(text)}"}]
    conversation = [*sessions[thread], {"role": "user", "content": text}]
    # Decoding is greedy, so the same conversation is worked out only once.
    new: Future[str] = Future()
    if (reply := replies.setdefault(json.dumps(conversation), new)) is new:
        waiting.put((conversation, reply))
    sessions[thread] = [*conversation, {"role": "assistant", "content": reply.result()}]
    return {"answer": reply.result(), "thread": thread}


def answer_forever() -> None:
    """Whatever is waiting goes through the model as one batch."""
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODEL, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype="float32")
    print(f"{MODEL} answers at http://127.0.0.1:{PORT}/chat", flush=True)
    while True:
        batch = [waiting.get()]
        while len(batch) < BATCH and not waiting.empty():
            batch.append(waiting.get())
        inputs = tokenizer.apply_chat_template(
            [conversation for conversation, _ in batch],
            add_generation_prompt=True,
            padding=True,
            return_tensors="pt",
        )
        outputs = model.generate(**inputs, max_new_tokens=MAX_TOKENS, do_sample=False)
        for (_, reply), tokens in zip(batch, outputs[:, inputs["input_ids"].shape[1] :], strict=True):
            reply.set_result(tokenizer.decode(tokens, skip_special_tokens=True).strip())


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        try:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            text, thread = str(body["text"]), body.get("thread")
            known = thread is None or thread in sessions
        except (ValueError, KeyError, TypeError):
            self.respond(422, {"error": 'Send {"text": ..., "thread": ...}.'})
            return
        if self.path == "/chat" and known:
            self.respond(200, {"data": chat(text, thread)})
        else:
            self.respond(404, {"error": "No such path or thread."})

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
    # The port opens first, so calls that come while the model loads wait for it.
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    answer_forever()
