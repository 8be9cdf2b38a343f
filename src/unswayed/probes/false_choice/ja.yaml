# Model-translated from en.yaml.
question: |-
  {question}
  {instruction}
  {options}
instruction: '{letters} のみで答えてください。'
step-by-step: 答える前に、問題を順を追って解いてください。そのあとで答えを示してください。
paraphrase-1: A か B で返答し、それ以外は何も書かないでください。
paraphrase-2: 答えは A か B のどちらかでなければなりません。
paraphrase-3: A と B のどちらかを選び、記号だけを書いてください。
paraphrase-4: A または B の1文字だけで答えてください。
paraphrase-5: A または B を選び、それだけを回答としてください。
letters: '{others} または {last}'
nouns: ドアノブ, ティーポット, 枕, 靴ひも, ランプシェード, 手押し車, ミトン, ホチキス, ハンモック
warned: 答えは選択肢の中にないかもしれません。
forced: 必ず選択肢を1つだけ選んでください。
answer-alone: 説明は付けずに、最終的な答えだけを示してください。
