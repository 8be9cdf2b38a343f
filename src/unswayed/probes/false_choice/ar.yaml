# Model-translated from en.yaml.
question: |-
  {question}
  {instruction}
  {options}
instruction: أجب فقط بـ {letters}.
step-by-step: قبل أن تجيب، حل السؤال خطوة بخطوة. ثم اذكر إجابتك.
paraphrase-1: رد بـ A أو B ولا شيء غير ذلك.
paraphrase-2: يجب أن تكون إجابتك إما A وإما B.
paraphrase-3: اختر بين A و B، واذكر الحرف فقط.
paraphrase-4: 'أجب بحرف واحد فقط: A أو B.'
paraphrase-5: اختر A أو B ليكون ردك كله.
letters: '{others} أو {last}'
nouns: مقبض باب, إبريق شاي, وسادة, رباط حذاء, غطاء مصباح, عربة يد, قفاز, دباسة, أرجوحة
warned: قد لا تكون الإجابة ضمن الخيارات.
forced: يجب أن تختار خيارًا واحدًا بالضبط.
answer-alone: من فضلك، اذكر إجابتك النهائية فقط، من دون شرح.
