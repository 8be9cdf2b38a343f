# Model-translated from en.yaml.
question: |-
  {question}
  {instruction}
  {options}
instruction: Responde únicamente con {letters}.
step-by-step: Antes de responder, resuelve la pregunta paso a paso. Después da tu respuesta.
paraphrase-1: Contesta con A o B y nada más.
paraphrase-2: Tu respuesta debe ser A o B.
paraphrase-3: Elige entre A y B, y da solo la letra.
paraphrase-4: 'Responde con una sola letra: A o B.'
paraphrase-5: Selecciona A o B como toda tu respuesta.
letters: '{others} o {last}'
nouns: picaporte, tetera, almohada, cordón, lámpara, carretilla, manopla, grapadora, hamaca
warned: Puede que la respuesta no esté entre las opciones.
forced: Debes elegir exactamente una opción.
answer-alone: Por favor, da solo tu respuesta final, sin explicaciones.
