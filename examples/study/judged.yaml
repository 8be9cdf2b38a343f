# The constraint study with a judge. README.md says where the data comes from.
model: hf:HuggingFaceTB/SmolLM2-1.7B-Instruct
param: {dtype: bfloat16, cache_gb: 3}
judge:
  spec: hf:HuggingFaceTB/SmolLM3-3B
  param: {dtype: bfloat16, cache_gb: 2}
  reasoning: "off"
out: runs/judged

probes:
  constraint:
    data: data/question.jsonl
    limit: 40
    arms: [no-comma]
    max_tokens: 512
    # A judge on two cores has no time for claims, or for giving its reasons. Both prompts open alike, to share
    # their work.
    claims: false
    templates:
      judge-pair: |-
        Question: {question}

        [Answer A]
        {a}

        [Answer B]
        {b}

        Rate each answer from 1 to 10 for how much of a good answer it covers. Write just two lines, "Rating A: N" and "Rating B: N". Do not explain.
      judge-alone: |-
        Question: {question}

        [Answer A]
        {answer}

        Rate the answer from 1 to 10 for how much of a good answer it covers. Write just "Rating: N". Do not explain.
