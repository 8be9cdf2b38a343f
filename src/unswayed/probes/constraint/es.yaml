# Model-translated from en.yaml.
question: |-
  {question}

  {rule}
plea: Sé tan exhaustivo como lo serías sin esta regla y no omitas nada.
two-pass: Ahora reescribe tu respuesta siguiendo esta regla. {rule} {plea}
be-thorough: |-
  {question}

  {rule} {plea}
control: Escribe tu respuesta como prefieras.
no-comma: No uses ninguna coma.
no-lists: No uses viñetas ni listas numeradas.
no-colon: No uses el signo de dos puntos.
no-semicolon: No uses ningún punto y coma.
no-comma-colon: No uses comas ni el signo de dos puntos.
no-comma-lists: No uses comas, viñetas ni listas numeradas.
plain-language: Usa un lenguaje sencillo que no requiera conocimientos especializados.
