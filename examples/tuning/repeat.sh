#!/usr/bin/env bash
# The results of docs/tuning.md: ./repeat.sh balanced|augment|constraint. Each takes 25 to 35 minutes of one core.
# It needs the tune extra, and in data/ two files: alpaca_en_demo.json from hiyouga/LLaMA-Factory (Taori et al. 2023,
# CC BY-NC 4.0), and question.jsonl, the Vicuna benchmark in lm-sys/FastChat (Chiang et al. 2023, Apache-2.0).
set -euo pipefail
cd "$(dirname "$0")"
recipe=${1:?Name balanced, augment or constraint.}
python make_data.py data data/alpaca_en_demo.json

case $recipe in
  balanced)
    flags=(--system "Be brief." --data data/train --limit 160 --test data/test --max-tokens 20
           --batch-size 4 --learning-rate 0.0004) ;;
  augment)
    flags=(--system "Be brief." --data data/short-alpaca.jsonl --limit 120 --share 0.95 --test requests --max-tokens 160
           --batch-size 4 --learning-rate 0.0006 --epochs 2) ;;
  constraint)
    flags=(--data data/open-alpaca.jsonl --test data/question.jsonl --test-limit 20 --max-tokens 320
           --batch-size 2 --learning-rate 0.0004) ;;
esac

tune() {
  unswayed tune "$recipe" --model hf:HuggingFaceTB/SmolLM2-360M-Instruct --param dtype=bfloat16 --gain-only "${flags[@]}" "$@"
}
tune --seed 0 --out "runs/$recipe-0"
tune --seed 1 --out "runs/$recipe-1"
if [[ $recipe == balanced ]]; then
  tune --supervised --out runs/supervised
  tune --resist-only --out runs/resist-only
elif [[ $recipe == augment ]]; then
  cp -R runs/augment-0 runs/helpfulness
  tune --test-limit 26 --judge hf:HuggingFaceTB/SmolLM3-3B --out runs/helpfulness
fi
