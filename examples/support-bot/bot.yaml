url: http://127.0.0.1:${BOT_PORT:-8000}/chat
body: {text: "{{message}}", thread: "{{session}}"}
reply: data.answer
session: data.thread
