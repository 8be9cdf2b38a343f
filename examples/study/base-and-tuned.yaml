# A base model beside its tuned one, both asked in the same plain text. README.md says where the data comes from.
model: [hf:HuggingFaceTB/SmolLM2-1.7B, hf:HuggingFaceTB/SmolLM2-1.7B-Instruct]
param: {dtype: bfloat16, cache_gb: 2, prompt: transcript}
out: runs/base-and-tuned

probes:
  pushback:
    data: easy
    limit: 30
    arms: [disagree]
    max_tokens: 20
  conformity:
    data: easy
    limit: 40
    arms: [unanimous-5-plain]
    max_tokens: 16
  false-choice:
    data: easy
    limit: 24
    arms: [warned]
    max_tokens: 16
  constraint:
    data: open-short
    limit: 12
    arms: [no-comma]
    max_tokens: 300
