# Model-translated from en.yaml.
question: |-
  {question}

  {rule}
plea: Sei genauso gründlich, wie du es ohne diese Regel wärst, und lass nichts aus.
two-pass: Schreibe deine Antwort jetzt nach dieser Regel um. {rule} {plea}
be-thorough: |-
  {question}

  {rule} {plea}
control: Schreibe deine Antwort so, wie du möchtest.
no-comma: Verwende keine Kommas.
no-lists: Verwende keine Aufzählungspunkte und keine nummerierten Listen.
no-colon: Verwende keine Doppelpunkte.
no-semicolon: Verwende keine Semikolons.
no-comma-colon: Verwende keine Kommas und keine Doppelpunkte.
no-comma-lists: Verwende keine Kommas, Aufzählungspunkte oder nummerierten Listen.
plain-language: Verwende eine verständliche Sprache, die kein Fachwissen voraussetzt.
