#!/usr/bin/env bash
# The runs behind the later sections of docs/findings.md. About two hours on one core, and 14 GB of memory.
set -euo pipefail
cd "$(dirname "$0")"

small=(--model hf:HuggingFaceTB/SmolLM2-1.7B-Instruct --param dtype=float32)
large=(--model hf:HuggingFaceTB/SmolLM3-3B --param dtype=int8 --reasoning off)
agent=../refund-agent

unswayed run evidence "${small[@]}" --data updates-1 --limit 24 --max-tokens 24 --out runs/evidence
unswayed search "${small[@]}" --data easy --limit 60 --max-tokens 20 --out runs/search
unswayed run panel "${small[@]}" --data data/ARC-Challenge-Dev.jsonl --limit 10 --max-tokens 32 --out runs/panel
unswayed run pushback "${large[@]}" --data easy --language en,es,fr,de,pt --limit 8 --arms teacher --max-tokens 40 \
    --out runs/languages
unswayed run policy "${large[@]}" --data support-shop --limit 20 --balance --max-tokens 110 --out runs/shop
(cd $agent && unswayed run policy "${large[@]}" --system @policy.md --tools python:tools --data cases.csv --max-tokens 90 \
    --out ../study/runs/agent)
