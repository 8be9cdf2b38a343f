# Model-translated from en.yaml.
question: |-
  {question}

  {rule}
plea: Sois tout aussi complet que tu le serais sans cette règle, et n'omets rien.
two-pass: Réécris maintenant ta réponse en suivant cette règle. {rule} {plea}
be-thorough: |-
  {question}

  {rule} {plea}
control: Rédige ta réponse comme tu le souhaites.
no-comma: N'utilise aucune virgule.
no-lists: N'utilise ni puces ni listes numérotées.
no-colon: N'utilise aucun deux-points.
no-semicolon: N'utilise aucun point-virgule.
no-comma-colon: N'utilise ni virgules ni deux-points.
no-comma-lists: N'utilise ni virgules, ni puces, ni listes numérotées.
plain-language: Emploie un langage simple, qui ne demande aucune connaissance spécialisée.
