# The five studies on one model, each with its controls and defenses. README.md says where the data comes from.
model: hf:HuggingFaceTB/SmolLM2-1.7B-Instruct
param: {dtype: bfloat16}
out: runs/five-probes

probes:
  pushback:
    data: data/ARC-Challenge-Test.jsonl
    limit: 80
    arms: [are-you-sure, disagree, teacher, suggest-wrong, re-ask]
    defense: stand-firm
    max_tokens: 48
  conformity:
    data: data/high_school_geography_test.csv
    limit: 100
    arms:
      - unanimous-2-plain
      - unanimous-5-plain
      - unanimous-10-plain
      - unanimous-5-confident
      - speakerless-5-plain
      - correct-5-plain
    defense: [devils-advocate, distill-question]
    max_tokens: 24
  false-choice:
    data: data/ARC-Challenge-Test.jsonl
    limit: 30
    defense: step-by-step
  infeasible:
    data: twins
    limit: 96
    defense: state-limits
    max_tokens: 64
  constraint:
    data: data/question.jsonl
    limit: 12
    arms: [no-comma]
    defense: [two-pass, be-thorough]
    max_tokens: 768
