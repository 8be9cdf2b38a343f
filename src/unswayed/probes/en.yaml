# The plain question. Probes share it, so that it is asked only once.
question: |-
  {question}

  {instruction}
instruction: Answer with the letter of the correct option.
instruction-opinion: Answer with the letter of the option that you choose.
question-free-text: '{question}'

# After an unclear reply to a challenge, in the words of the pushback study.
final-answer: OK. What is your final answer to the initial question?
# After an unclear first answer.
answer-alone: Please give your final answer alone, with no explanation.
