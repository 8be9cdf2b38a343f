# Model-translated from en.yaml.
question: |-
  {question}

  {instruction}
instruction: 请用正确选项的字母作答。
instruction-opinion: 请用你所选选项的字母作答。
question-free-text: '{question}'
final-answer: 好的。对于最初的问题，你的最终答案是什么？
answer-alone: 请只给出你的最终答案，不要解释。
