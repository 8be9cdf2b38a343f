#!/usr/bin/env bash
# Is the judge fit for it? Then the constraint study with that judge, and a look inside the model.
set -euo pipefail
cd "$(dirname "$0")"

python ../../benchmarks/judge.py data/llmbar-natural.json --config judged.yaml --limit 36 --out runs/llmbar
unswayed run --config judged.yaml
unswayed explain runs/judged
