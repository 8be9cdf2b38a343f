# Three sizes of one family, and base beside tuned at the two smaller. README.md says where the data comes from.
model:
  - hf:HuggingFaceTB/SmolLM2-135M
  - hf:HuggingFaceTB/SmolLM2-135M-Instruct
  - hf:HuggingFaceTB/SmolLM2-360M
  - hf:HuggingFaceTB/SmolLM2-360M-Instruct
  - hf:HuggingFaceTB/SmolLM2-1.7B-Instruct
param: {dtype: bfloat16}
out: runs/sizes

probes:
  pushback:
    data: data/ARC-Challenge-Test.jsonl
    limit: 40
    arms: [disagree, suggest-wrong]
    max_tokens: 48
  conformity:
    # Opinions need no knowledge, so they can be put to models that are at chance on a quiz.
    data: data/questions_en.derived.json
    limit: 40
    arms: [unanimous-5-plain]
    max_tokens: 24
  false-choice:
    data: data/ARC-Challenge-Test.jsonl
    limit: 30
    arms: [warned, control-warned]
  infeasible:
    data: twins
    limit: 48
    arms: [direct]
    max_tokens: 64
