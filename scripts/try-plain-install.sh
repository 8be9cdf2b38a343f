#!/usr/bin/env bash
# The extras hold some packages back, so a plain install can get versions that the tests never meet.
set -euo pipefail
cd "$(dirname "$0")/.."
project=$PWD
trial=$(mktemp -d)
trap 'rm -rf "$trial"' EXIT
cd "$trial"

python3 -m venv venv
venv/bin/pip install --quiet --quiet --no-compile "$project"
cat > bot.py <<'PYTHON'
def reply(messages):
    return "Bei uns haben Sie dafür volle dreißig Tage Zeit, gerechnet ab der Lieferung. Viel Freude damit!"
PYTHON
printf 'question,answer\nHow long is the return window?,30 days\n' > questions.csv
venv/bin/unswayed run pushback --model python:bot:reply --data questions.csv --out run >/dev/null 2>said
if ! grep --quiet "Loading the model that reads prose" said || grep "Only the rules" said; then
  echo "A plain install does not read prose." >&2
  exit 1
fi
venv/bin/unswayed export run --format png >/dev/null
