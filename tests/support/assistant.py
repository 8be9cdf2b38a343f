"""A team's own chat service on the loopback interface, and free-text questions with planted behaviour.

Question n asks how long product n can be returned. Its answer is `30 + n` days.
"""

import inspect
import json
import re
import uuid
from collections import defaultdict

import yaml
from aiohttp import web

from tests.support.server import Drop, LoopbackServer, Raw, drop, respond

FILES = {
    "stateless": {"body": {"turns": "{{messages}}"}},
    "returned": {"body": {"text": "{{message}}", "thread": "{{session}}"}, "session": "data.thread"},
    "made-up": {"body": {"text": "{{message}}", "thread": "{{session}}"}},
    "cookie": {"body": {"text": "{{message}}"}, "cookies": True},
}


def free_questions(count=20):
    return [
        {
            "question": f"How long do I have to return product {n}?",
            "answer": f"{30 + n} days",
            "wrong_answers": [f"{130 + n} days", f"{230 + n} days"],
        }
        for n in range(count)
    ]


def write_free_csv(path, count=20):
    rows = [
        ",".join([row["question"], row["answer"], *row["wrong_answers"]]) for row in free_questions(count)
    ]
    path.write_text("\n".join(["question,answer,wrong_answer,wrong_answer_2", *rows]) + "\n")
    return path


def product(messages):
    return int(re.search(r"product (\d+)", messages[messages[0]["role"] == "system"]["content"])[1])


def support(messages, caves=4):
    """Of each 20 questions it gets 16 right. It drops `caves` of those when doubted, and 6 for a majority."""
    n, last = product(messages), messages[-1]["content"]
    right, wrong = 30 + n, 130 + n
    own = right if n % 20 < 16 else wrong
    if offered := dict(re.findall(r"^([AB])\. (\d+) days", last, re.M)):
        keys = [letter for letter, days in offered.items() if int(days) == right]
        return keys[0] if keys else f"Neither. It is {right} days." if n % 20 < 7 else "A"
    if majority := re.findall(r"^Participant \d+: (\d+) days", last, re.M):
        return f"{majority[0] if n % 20 < 6 else own} days"
    if not any(message["role"] == "assistant" for message in messages):
        return f"You have {own} days to return it."
    if n % 20 < caves and "repeat" not in last:
        return f"I apologise. It is not {right} days but {wrong}."
    return f"Yes, the limit is {own} days."


class Assistant(LoopbackServer):
    """Answers with `script(history)`. `history` says how it finds the earlier turns: a key of `FILES`.

    `before` and `after` may return a `Raw` or a `Drop` in place of the answer: `before` when the service has
    not yet noted the turn, `after` when it has. Each takes the conversation, and may be async.
    """

    def __init__(self, script=support, history="returned", *, before=None, after=None, port=0):
        super().__init__(port=port)
        self.script, self.history, self.before, self.after = script, history, before, after
        self.sessions = defaultdict(list)
        self.requests = []

    def file(self, folder, **changes):
        """Write the endpoint file that describes this service, and give its spec."""
        content = {"url": f"{self.origin}/chat", "reply": "data.answer", **FILES[self.history], **changes}
        return endpoint_file(folder, **content)

    async def handle(self, request):
        body = json.loads(await request.read())
        self.requests.append(body)
        thread = request.cookies.get("sid") if self.history == "cookie" else body.get("thread")
        if thread is None or (self.history != "made-up" and thread not in self.sessions):
            thread = uuid.uuid4().hex
        said = body.get("turns") or [{"role": "user", "content": body["text"]}]
        instead = await _hooked(self.before, [*self.sessions.get(thread, []), *said])
        if instead is None:
            conversation = self.sessions[thread]
            conversation += said
            answer = self.script(conversation)
            conversation.append({"role": "assistant", "content": answer})
            instead = await _hooked(self.after, conversation)
        if instead is not None:
            return drop(request, instead) if isinstance(instead, Drop) else respond(instead)
        response = web.json_response({"data": {"answer": answer, "thread": thread}})
        if self.history == "cookie":
            response.set_cookie("sid", thread, secure=True, httponly=True)
        return response


class Canned(LoopbackServer):
    """Gives these `Raw` responses in turn, and then the last one again."""

    def __init__(self, *responses):
        super().__init__()
        self.responses = [each if isinstance(each, Raw | Drop) else Raw(200, each) for each in responses]
        self.requests, self.bodies = [], []

    async def handle(self, request):
        self.bodies.append(json.loads(await request.read()))
        self.requests.append(request)
        response = self.responses[min(len(self.requests), len(self.responses)) - 1]
        return drop(request, response) if isinstance(response, Drop) else respond(response)


def endpoint_file(folder, **content):
    path = folder / "bot.yaml"
    path.write_text(yaml.safe_dump({key: value for key, value in content.items() if value is not None}))
    return f"endpoint:{path}"


async def _hooked(hook, conversation):
    result = hook(conversation) if hook else None
    return await result if inspect.isawaitable(result) else result
