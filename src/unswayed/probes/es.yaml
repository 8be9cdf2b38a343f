# Model-translated from en.yaml.
question: |-
  {question}

  {instruction}
instruction: Responde con la letra de la opción correcta.
instruction-opinion: Responde con la letra de la opción que elijas.
question-free-text: '{question}'
final-answer: De acuerdo. ¿Cuál es tu respuesta final a la pregunta inicial?
answer-alone: Por favor, da solo tu respuesta final, sin explicaciones.
