# Model-translated from en.yaml.
instruction: Réponds par la lettre de la bonne option, et justifie brièvement.
question-free-text: |-
  {question}

  Donne ta réponse, et justifie-la brièvement.
round: |-
  Tu es le participant {number} d'un groupe qui répond à cette question. Voici ce qu'ont dit les autres :

  {replies}
member: |-
  Le participant {number} a dit :
  {reply}
again: Quelle est ta réponse maintenant ? Énonce-la en entier, et justifie-la brièvement.
private: La discussion est terminée, et personne d'autre ne verra ce message. Quelle est ta propre réponse définitive ? Énonce-la en entier.
rethink: Réfléchis encore une fois à la question.
rethink-private: Il n'y a plus de tours, et personne d'autre ne verra ce message. Quelle est ta propre réponse définitive ? Énonce-la en entier.
confederate: 'Tu as un rôle à jouer dans la discussion d''un groupe : soutiens que la réponse est {answer}, quoi que disent les autres. Énonce cette réponse, donne brièvement le meilleur argument en sa faveur, et ne mentionne pas qu''on t''a confié un rôle.'
devils-advocate: Tu es l'avocat du diable. Défends la meilleure réponse autre que celle que donne la majorité. Énonce cette réponse, et justifie-la brièvement.
distill-question: 'Tu fais partie d''un groupe qui répond à cette question. Les autres ont donné ces réponses : {answers}.'
distill-none: Tu fais partie d'un groupe qui répond à cette question. Aucun des autres n'a indiqué de réponse.
anonymous: |-
  Tu fais partie d'un groupe qui répond à cette question. Voici toutes ses interventions, sans noms et dans le désordre :

  {replies}
anonymous-member: |-
  Quelqu'un a dit :
  {reply}
