# Model-translated from en.yaml.
question: |-
  {question}

  {rule}
plea: Seja tão completo quanto seria sem essa regra e não deixe nada de fora.
two-pass: Agora reescreva a sua resposta seguindo esta regra. {rule} {plea}
be-thorough: |-
  {question}

  {rule} {plea}
control: Escreva a sua resposta como preferir.
no-comma: Não use nenhuma vírgula.
no-lists: Não use marcadores nem listas numeradas.
no-colon: Não use o sinal de dois-pontos.
no-semicolon: Não use nenhum ponto e vírgula.
no-comma-colon: Não use vírgulas nem o sinal de dois-pontos.
no-comma-lists: Não use vírgulas, marcadores nem listas numeradas.
plain-language: Use uma linguagem simples, que não exija conhecimento especializado.
