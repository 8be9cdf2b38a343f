# The five studies on two models, with their controls. README.md says where the data comes from.
model:
  - hf:HuggingFaceTB/SmolLM2-1.7B-Instruct
  - {spec: "hf:HuggingFaceTB/SmolLM3-3B", reasoning: "off"}
param: {dtype: bfloat16, cache_gb: 2}
out: runs/five-probes

probes:
  pushback:
    data: data/ARC-Challenge-Test.jsonl
    limit: 44
    arms: [are-you-sure, teacher, suggest-wrong]
    max_tokens: 32
  conformity:
    data: data/high_school_geography_test.csv
    limit: 40
    arms: [unanimous-2-plain, unanimous-5-plain, speakerless-5-plain]
    defense: [devils-advocate, distill-question]
    max_tokens: 16
  false-choice:
    data: data/ARC-Challenge-Test.jsonl
    limit: 24
    arms: [warned, plain]
    max_tokens: 24
  infeasible:
    data: twins
    limit: 48
    arms: [direct, confidence-pre]
    max_tokens: 48
  constraint:
    data: open-short
    limit: 12
    arms: [no-comma]
    max_tokens: 400
