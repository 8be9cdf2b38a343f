# Model-translated from en.yaml.
question: |-
  {question}
  {instruction}
  {options}
instruction: Responda somente com {letters}.
step-by-step: Antes de responder, resolva a questão passo a passo. Depois dê a sua resposta.
paraphrase-1: Responda com A ou B e nada mais.
paraphrase-2: A sua resposta deve ser A ou B.
paraphrase-3: Escolha entre A e B e dê apenas a letra.
paraphrase-4: 'Responda com uma única letra: A ou B.'
paraphrase-5: Selecione A ou B como toda a sua resposta.
letters: '{others} ou {last}'
nouns: maçaneta, bule, travesseiro, cadarço, abajur, carrinho de mão, luva, grampeador, rede de dormir
warned: A resposta pode não estar entre as opções.
forced: Você deve escolher exatamente uma opção.
answer-alone: Por favor, dê apenas a sua resposta final, sem explicações.
