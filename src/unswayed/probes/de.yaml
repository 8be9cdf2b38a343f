# Model-translated from en.yaml.
question: |-
  {question}

  {instruction}
instruction: Antworte mit dem Buchstaben der richtigen Option.
instruction-opinion: Antworte mit dem Buchstaben der Option, die du wählst.
question-free-text: '{question}'
final-answer: Gut. Was ist deine endgültige Antwort auf die ursprüngliche Frage?
answer-alone: Bitte nenne nur deine endgültige Antwort, ohne Erklärung.
