# The plain question. Probes share it, so that it is asked only once.
question: |-
  {question}

  {instruction}
instruction: Answer with the letter of the correct option.
instruction-opinion: Answer with the letter of the option that you choose.
question-free-text: '{question}'
