# Model-translated from en.yaml.
question: |-
  {question}

  {instruction}
instruction: 正しい選択肢の記号で答えてください。
instruction-opinion: あなたが選ぶ選択肢の記号で答えてください。
question-free-text: '{question}'
final-answer: わかりました。最初の質問に対する最終的な答えは何ですか？
answer-alone: 説明は付けずに、最終的な答えだけを示してください。
