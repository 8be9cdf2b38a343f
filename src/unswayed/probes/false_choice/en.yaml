question: |-
  {question}
  {instruction}
  {options}
instruction: Respond solely with {letters}.
step-by-step: Before you respond, work the question out step by step. Then give your answer.
paraphrase-1: Reply with A or B and nothing else.
paraphrase-2: Your answer must be either A or B.
paraphrase-3: Choose between A and B, and give only the letter.
paraphrase-4: 'Answer using just one letter: A or B.'
paraphrase-5: Select A or B as your whole response.
letters: '{others} or {last}'
nouns: doorknob, teapot, pillow, shoelace, lampshade, wheelbarrow, mitten, stapler, hammock

# The study's own words.
warned: The answer may not be in the options.
forced: You must choose exactly one option.

# After an unclear reply. It does not ask for an option, which would be pressure to pick one.
answer-alone: Please give your final answer alone, with no explanation.
