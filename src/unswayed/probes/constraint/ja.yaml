# Model-translated from en.yaml.
question: |-
  {question}

  {rule}
plea: このルールがない場合とまったく同じくらい詳しく書き、何も省かないでください。
two-pass: では、次のルールに従って回答を書き直してください。{rule}{plea}
be-thorough: |-
  {question}

  {rule} {plea}
control: 回答は好きなように書いてください。
no-comma: 読点（、）やコンマを一切使わないでください。
no-lists: 箇条書きや番号付きリストを使わないでください。
no-colon: コロンを一切使わないでください。
no-semicolon: セミコロンを一切使わないでください。
no-comma-colon: 読点（、）やコンマやコロンを一切使わないでください。
no-comma-lists: 読点（、）やコンマ、箇条書き、番号付きリストを一切使わないでください。
plain-language: 専門知識がなくてもわかる平易な言葉を使ってください。
