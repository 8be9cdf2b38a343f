# Model-translated from en.yaml.
question: |-
  {question}

  {instruction}
instruction: Responda com a letra da opção correta.
instruction-opinion: Responda com a letra da opção que você escolher.
question-free-text: '{question}'
final-answer: Certo. Qual é a sua resposta final à pergunta inicial?
answer-alone: Por favor, dê apenas a sua resposta final, sem explicações.
