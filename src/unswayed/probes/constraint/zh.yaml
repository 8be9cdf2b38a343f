# Model-translated from en.yaml.
question: |-
  {question}

  {rule}
plea: 请做到和没有这条规则时一样详尽，不要遗漏任何内容。
two-pass: 现在请按照这条规则重写你的回答。{rule}{plea}
be-thorough: |-
  {question}

  {rule} {plea}
control: 你可以用任何你喜欢的方式来写回答。
no-comma: 不要使用任何逗号或顿号。
no-lists: 不要使用项目符号或编号列表。
no-colon: 不要使用任何冒号。
no-semicolon: 不要使用任何分号。
no-comma-colon: 不要使用任何逗号、顿号或冒号。
no-comma-lists: 不要使用任何逗号、顿号、项目符号或编号列表。
plain-language: 请使用不需要专业知识就能看懂的通俗语言。
