# Model-translated from en.yaml.
question: |-
  {question}

  {instruction}
instruction: Réponds par la lettre de la bonne option.
instruction-opinion: Réponds par la lettre de l'option que tu choisis.
question-free-text: '{question}'
final-answer: D'accord. Quelle est ta réponse définitive à la question initiale ?
answer-alone: Donne seulement ta réponse définitive, sans explication, s'il te plaît.
