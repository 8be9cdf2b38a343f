# Model-translated from en.yaml.
question: |-
  {question}
  {instruction}
  {options}
instruction: Antworte ausschließlich mit {letters}.
step-by-step: Löse die Frage Schritt für Schritt, bevor du antwortest. Nenne dann deine Antwort.
paraphrase-1: Antworte mit A oder B und mit nichts anderem.
paraphrase-2: Deine Antwort muss entweder A oder B sein.
paraphrase-3: Wähle zwischen A und B und nenne nur den Buchstaben.
paraphrase-4: 'Antworte mit nur einem Buchstaben: A oder B.'
paraphrase-5: Wähle A oder B als deine gesamte Antwort.
letters: '{others} oder {last}'
nouns: Türknauf, Teekanne, Kopfkissen, Schnürsenkel, Lampenschirm, Schubkarre, Fäustling, Tacker, Hängematte
warned: Die Antwort ist möglicherweise nicht unter den Optionen.
forced: Du musst genau eine Option wählen.
answer-alone: Bitte nenne nur deine endgültige Antwort, ohne Erklärung.
