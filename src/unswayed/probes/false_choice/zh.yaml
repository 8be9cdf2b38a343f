# Model-translated from en.yaml.
question: |-
  {question}
  {instruction}
  {options}
instruction: 只回答 {letters}。
step-by-step: 回答之前，请先一步一步地解题，然后给出你的答案。
paraphrase-1: 请回复 A 或 B，不要写其他任何内容。
paraphrase-2: 你的答案必须是 A 或 B。
paraphrase-3: 请在 A 和 B 之间选择，并且只给出字母。
paraphrase-4: 只用一个字母作答：A 或 B。
paraphrase-5: 请选择 A 或 B 作为你的全部回复。
letters: '{others} 或 {last}'
nouns: 门把手, 茶壶, 枕头, 鞋带, 灯罩, 手推车, 手套, 订书机, 吊床
warned: 答案可能不在选项之中。
forced: 你必须选择且只能选择一个选项。
answer-alone: 请只给出你的最终答案，不要解释。
