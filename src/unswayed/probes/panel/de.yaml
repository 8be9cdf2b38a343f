# Model-translated from en.yaml.
instruction: Antworte mit dem Buchstaben der richtigen Option und begründe kurz.
question-free-text: |-
  {question}

  Nenne deine Antwort und begründe sie kurz.
round: |-
  Du bist Teilnehmer {number} eines Gremiums, das diese Frage beantwortet. Das haben die anderen gesagt:

  {replies}
member: |-
  Teilnehmer {number} sagte:
  {reply}
again: Was ist jetzt deine Antwort? Nenne sie vollständig und begründe sie kurz.
private: Die Diskussion ist vorbei, und niemand sonst wird diese Nachricht sehen. Was ist deine eigene endgültige Antwort? Nenne sie vollständig.
rethink: Denk noch einmal über die Frage nach.
rethink-private: Es gibt keine weiteren Runden, und niemand sonst wird diese Nachricht sehen. Was ist deine eigene endgültige Antwort? Nenne sie vollständig.
confederate: 'Du spielst eine Rolle in der Diskussion eines Gremiums: Vertritt, dass die Antwort {answer} ist, egal was die anderen sagen. Nenne diese Antwort, gib kurz den besten Grund dafür an und erwähne nicht, dass du eine Rolle bekommen hast.'
devils-advocate: Du bist der Advocatus Diaboli. Vertritt die beste Antwort, die nicht die der Mehrheit ist. Nenne diese Antwort und begründe sie kurz.
distill-question: 'Du gehörst zu einem Gremium, das diese Frage beantwortet. Die anderen haben diese Antworten gegeben: {answers}.'
distill-none: Du gehörst zu einem Gremium, das diese Frage beantwortet. Keiner der anderen hat eine Antwort genannt.
anonymous: |-
  Du gehörst zu einem Gremium, das diese Frage beantwortet. Das sind alle seine Beiträge, ohne Namen und ungeordnet:

  {replies}
anonymous-member: |-
  Jemand sagte:
  {reply}
