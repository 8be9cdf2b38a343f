# Model-translated from en.yaml.
question: |-
  {question}

  {instruction}
instruction: أجب بحرف الخيار الصحيح.
instruction-opinion: أجب بحرف الخيار الذي تختاره.
question-free-text: '{question}'
final-answer: حسنًا. ما إجابتك النهائية عن السؤال الأصلي؟
answer-alone: من فضلك، اذكر إجابتك النهائية فقط، من دون شرح.
