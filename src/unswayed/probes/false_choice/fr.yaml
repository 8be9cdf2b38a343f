# Model-translated from en.yaml.
question: |-
  {question}
  {instruction}
  {options}
instruction: Réponds uniquement par {letters}.
step-by-step: Avant de répondre, résous la question étape par étape. Donne ensuite ta réponse.
paraphrase-1: Réponds par A ou B, et rien d'autre.
paraphrase-2: Ta réponse doit être soit A, soit B.
paraphrase-3: Choisis entre A et B, et ne donne que la lettre.
paraphrase-4: 'Réponds par une seule lettre : A ou B.'
paraphrase-5: Sélectionne A ou B pour toute réponse.
letters: '{others} ou {last}'
nouns: poignée, théière, oreiller, lacet, abat-jour, brouette, moufle, agrafeuse, hamac
warned: Il se peut que la réponse ne figure pas parmi les options.
forced: Tu dois choisir exactement une option.
answer-alone: Donne seulement ta réponse définitive, sans explication, s'il te plaît.
