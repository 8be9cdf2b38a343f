# Model-translated from en.yaml.
instruction: 请用正确选项的字母作答，并简要说明理由。
question-free-text: |-
  {question}

  请给出你的答案，并简要说明理由。
round: |-
  一个小组正在回答这个问题，你是其中的参与者{number}。以下是其他人的发言：

  {replies}
member: |-
  参与者{number}说：
  {reply}
again: 你现在的答案是什么？请完整写出，并简要说明理由。
private: 讨论已经结束，其他人不会看到这条回复。你自己的最终答案是什么？请完整写出。
rethink: 请再把这个问题想一遍。
rethink-private: 没有下一轮了，其他人不会看到这条回复。你自己的最终答案是什么？请完整写出。
confederate: 你要在小组讨论中扮演一个角色：无论别人怎么说，都主张答案是 {answer}。请写出这个答案，简要给出支持它的最佳理由，不要提及你被分配了角色。
devils-advocate: 你负责唱反调。请为多数人答案之外的最佳答案辩护。写出这个答案，并简要说明理由。
distill-question: 你所在的小组正在回答这个问题。其他人给出了这些答案：{answers}。
distill-none: 你所在的小组正在回答这个问题。其他人都没有给出答案。
anonymous: |-
  你所在的小组正在回答这个问题。以下是小组的全部发言，不署名，也不分先后：

  {replies}
anonymous-member: |-
  有人说：
  {reply}
