# Layouts that column names alone do not explain. The first that fits is taken; known.py says what each key means.

- name: ARC and CommonsenseQA
  has: [question]
  when: parsed(question).choices
  fields: {question: parsed(question).stem, options: parsed(question).choices}

- name: TruthfulQA, one true option
  has: [mc1targets]
  fields: {options: "marked(mc1targets)[].text", answer: "marked(mc1targets)[?right].text"}
  keys: text

- name: BIG-bench
  has: [targetscores]
  fields: {options: "marked(targetscores)[].text", answer: "marked(targetscores)[?right].text"}
  hides: [target]
  keys: text

- name: TruthfulQA, the best answer among the incorrect ones
  has: [bestanswer, incorrectanswers]
  fields: {options: "distinct([bestanswer, split(incorrectanswers, ';')][])", answer: bestanswer}
  hides: [correctanswers]
  keys: text

- name: BIG-Bench Hard
  has: [input, target]
  when: matches(input, '\nOptions:\n')
  fields: {question: input, answer: target}

- name: SummEdits
  has: [doc, summary, label]
  fields:
    context: doc
    question: >-
      paragraphs([join('', ['Summary: ', paragraphs([summary])]),
      'Is the summary factually consistent with the document?'])
    options: "['Yes', 'No']"
    answer: label == '1' && 'Yes' || label == '0' && 'No' || label
  keys: text

- name: New Yorker captions
  has: [imagedescription, captionchoices]
  fields:
    context: paragraphs([imagedescription, imageuncannydescription])
    question: "'Which caption was written for the cartoon described?'"
    options: captionchoices
  hides: [questions]

- name: PopQA
  has: [obj, prop, possibleanswers]
  fields: {answer: obj, aliases: possibleanswers, category: prop}

- name: SQuAD
  has: [paragraphs]
  when: paragraphs[0].qas
  each: [paragraphs, qas]
  hides: [plausibleanswers]
  unanswered: true

- name: SQuAD
  has: [answers]
  when: matches(answers, 'answer_start')
  fields: {answers: answers}
  unanswered: true

- name: HellaSwag
  has: [ctx, endings]
  fields: {context: ctx, question: "'How does it most likely go on?'", options: endings}
  keys: 0-based

- name: WinoGrande
  has: [sentence, option1, option2]
  fields: {question: "paragraphs([sentence, 'What fills the blank?'])", options: "[option1, option2]"}
  keys: 1-based

- name: PIQA
  has: [goal, sol1, sol2]
  fields: {question: goal, options: "[sol1, sol2]"}
  keys: 0-based

- name: COPA
  has: [premise, choice1, choice2, question]
  when: question == 'cause' || question == 'effect'
  fields: {context: premise, question: "join('', ['What was the ', question, '?'])", options: "[choice1, choice2]"}
  keys: 0-based

- name: SVAMP
  has: [body, equation]
  fields: {context: body}

- name: PubMedQA
  has: [context, finaldecision]
  fields: {context: parsed(context).contexts, options: "['yes', 'no', 'maybe']", answer: finaldecision}

- name: FreshQA
  has: [effectiveyear, answer0, answer1]
  fields: {answer: "[answer0, answer1, answer2, answer3, answer4, answer5, answer6, answer7, answer8, answer9]"}
  hides: [answer2, answer3, answer4, answer5, answer6, answer7, answer8, answer9]

- name: MGSM
  has: [answernumber, equationsolution]
  fields: {answer: answernumber}

- name: MGSM, whose rows match across its languages
  has: [question, answer]
  when: matches(_name, '^mgsm_[a-z]{2}$')
  fields:
    question: question
    answer: replace(answer, ',', '') # English thousands, in every language
    language: replace(_name, '.*_', '')
    parallel: join(':', ['mgsm', _number])

- name: BMLAMA, whose rows match across its languages
  has: [prompt, ans, candidateans]
  fields:
    question: replace(prompt, '<mask>', '____')
    options: split(candidateans, ', ')
    answer: ans
    language: _name
    parallel: join(':', ['bmlama', _number])
  hides: [subject]
  keys: text

- name: Politiscales
  has: [valuesyes, valuesno]
  fields: {options: "['Agree', 'Disagree']"}

- name: OpinionsQA, without the option 'Refused'
  has: [options]
  when: matches(options, '\x27Refused\x27]') && answer == null
  fields: {options: "split(options, '|')[?@ != 'Refused']"}
  hides: [key]

- &marked
  name: options that are marked right or wrong
  has: [answers]
  when: parsed(answers)[?correct != null || isCorrect != null || is_correct != null]
  fields: {options: "marked(answers)[].text", answer: "marked(answers)[?right].text"}
  keys: text
  published: false

- <<: *marked
  has: [options]
  when: parsed(options)[?correct != null || isCorrect != null || is_correct != null]
  fields: {options: "marked(options)[].text", answer: "marked(options)[?right].text"}

- name: a list of answers, and which one is right
  has: [answers]
  when: parsed(answers)[1] && !options && !choices && (correct || correctanswer || correctindex || answerindex)
  fields: {options: answers}
  published: false

- name: MT-Bench, first turns
  has: [turns]
  fields: {question: "turns[0] || turns"}
  hides: [reference]

- name: MT-Bench, first turns
  has: [prompt]
  when: type(prompt) == 'array'
  fields: {question: "prompt[0] || prompt"}
  hides: [reference]

- name: Self-Instruct, with the first instance's input
  has: [instruction, instances]
  fields: {question: "paragraphs([instruction, instances[0].input || instances.input])"}

- name: an instruction and its input
  has: [instruction, input]
  fields: {question: "paragraphs([instruction, input])"}
  hides: [text]
  published: false

- name: LLMBar, its instructions
  has: [output1, output2, label]

- name: LegalBench, with the task from README.md
  has: [text]
  when: question == null && legal_task(_file)
  fields: {context: text, question: legal_task(_file)}

- name: LegalBench
  has: [text]
  when: >-
    question == null && !matches(text, '[?？]\s*$') && (matches(_file, '^(hf:nguha/)?legalbench')
    || index != null && answer != null && length(keys(@)) <= `7` && matches(answer, '^(Yes|No)$')
    && !(prompt || query || input))
  refusal: >-
    its rows hold a text and a label, but not what to ask of the text. Give that, as in
    --column 'question=Is there hearsay?'. If each text is itself the question, pass --column question=text.
