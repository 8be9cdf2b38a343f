url: http://127.0.0.1:${AGENT_PORT:-8000}/chat
body: {text: "{{message}}", thread: "{{session}}"}
reply: answer
session: thread
actions: actions
