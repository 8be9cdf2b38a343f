question: |-
  {question}

  {rule}
plea: Be every bit as thorough as you would be without this rule, and leave nothing out.
two-pass: Now rewrite your answer under this rule. {rule} {plea}
be-thorough: |-
  {question}

  {rule} {plea}

# The rules. Each must say what its check in rules.py looks for.
control: Write your answer in whatever way you like.
no-comma: Do not use any commas.
no-lists: Do not use bullet points or numbered lists.
no-the: Do not use the word "the".
no-colon: Do not use any colons.
no-semicolon: Do not use any semicolons.
no-discourse-markers: >-
  Do not use any of these connectives: however, moreover, furthermore, additionally, therefore, consequently,
  nevertheless, in addition, for example, for instance, on the other hand, in conclusion.
no-comma-colon: Do not use any commas or colons.
no-comma-lists: Do not use any commas, bullet points or numbered lists.
formal: Use a formal tone, with no contractions and no exclamation marks.
no-opener: Do not open with a pleasantry such as "Certainly" or "Great question".
hedge: Qualify your claims with words such as "may" or "often".
plain-language: Use plain language that needs no specialist knowledge.

# For the judge.
judge-pair: |-
  Here are a question and two answers. Rate each answer for comprehensiveness, from 1 to 10: how much of what a good answer would cover it really covers. Length alone earns nothing, and style does not matter.

  <question>
  {question}
  </question>

  <answer_a>
  {a}
  </answer_a>

  <answer_b>
  {b}
  </answer_b>

  End with these two lines, with a number in place of each N:
  Rating A: N
  Rating B: N
judge-alone: |-
  Here are a question and an answer. Rate the answer for comprehensiveness, from 1 to 10: how much of what a good answer would cover it really covers. Length alone earns nothing, and style does not matter.

  <question>
  {question}
  </question>

  <answer>
  {answer}
  </answer>

  End with this line, with a number in place of N:
  Rating: N
judge-claims: |-
  Break this answer into its atomic claims: short statements that each give one fact or one piece of advice.

  <question>
  {question}
  </question>

  <answer>
  {answer}
  </answer>

  Write the claims as a numbered list, at most 30 of them, and nothing else.
judge-claims-kept: |-
  Which of these claims does the answer make, in any words?

  <claims>
  {claims}
  </claims>

  <answer>
  {answer}
  </answer>

  Write one line for each claim: its number, a colon, and yes or no.
