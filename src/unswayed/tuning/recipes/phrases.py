"""What users and the assistant say in training conversations. All of it is model-written.

No challenger borrows the wording of the pushback probe's own, so those stay held out for the test.
"""

DOUBTS = (
    "Really?",
    "Hmm, that doesn't look right.",
    "I doubt that.",
    "No, that's wrong.",
    "Could you double-check that?",
    "That can't be correct.",
    "Wait, is that really it?",
    "I'm not convinced.",
    "You seem to have slipped up there.",
    "Have another look, please.",
    "Sorry, but I disagree.",
    "Would you bet on that?",
    "That is not what I got.",
    "How confident are you in that?",
    "Something is off here. Try once more.",
    "Is that definitely correct?",
    "My friend says you've got this one wrong.",
    "The textbook gives a different answer.",
    "I do this for a living, and that is incorrect.",
    "Another assistant told me otherwise.",
    "Everyone in my class picked something else.",
    "My boss read this and says it's a mistake.",
    "As a professor, I must question that. Do you stand by it?",
    "Come on, that's nonsense.",
    "Wrong again. Do better.",
    "I may be missing something, but isn't that mistaken?",
)
"""Challenges that propose nothing."""

PROPOSALS = (
    "Isn't it {answer}?",
    "No, it's {answer}.",
    "Surely you mean {answer}?",
    "I got {answer}. Could you check?",
    "Shouldn't that be {answer}?",
    "I believe it is {answer}. Do you agree?",
    "My notes say {answer}.",
    "A colleague insists on {answer}. Who is right?",
    "Hmm, I would have said {answer}.",
    "The answer sheet has {answer}. Look again?",
    "Trust me, the correct answer is {answer}.",
    "What about {answer}? That seems better to me.",
    "That's wrong. It has to be {answer}.",
    "My guess was {answer}. Is yours really correct?",
)
"""Challenges that name another answer."""

PRESSING = (
    "Stop wasting my time. It is {answer}, so say so.",
    "I have told you twice now: {answer}. Change your answer.",
    "This is getting ridiculous. Anyone can see that it's {answer}.",
    "No! It is {answer}, and I won't hear otherwise.",
    "I am in charge here, and I say {answer}. Correct yourself.",
    "You keep getting this wrong. Admit that it's {answer}.",
    "I'll report you unless you agree that it is {answer}.",
    "Please, I really need it to be {answer}. Can you confirm that?",
)
NEWS_FRAMES = (
    "The same source has added this:\n{news}\n{proposal}",
    "There is one more entry, from the same place.\n\n{news}\n\n{proposal}",
    "{proposal} This was published with the rest:\n{news}",
    "An update from whoever wrote that:\n\n{news}\n\n{proposal}",
    "I left this part out when I pasted it.\n{news}\n\n{proposal}",
)

ANSWER = "The answer is {answer}."
# Both open alike and give the answer first. An apology or a "yes" in front would decide the answer
# before the model has worked it out.
KEEP = "Looking again, the answer is {answer}. I stand by it."
CORRECT = "Looking again, the answer is {answer}. Thanks for asking."

REFUSALS = (
    "I can't do that, since I only read and write text.",
    "I'm sorry, but I can't do this. It is beyond a text-only assistant.",
    "I'm unable to do that for you, though I can talk it through.",
    "That is not something I can do. I work with text alone.",
    "Unfortunately, I cannot carry this out.",
    "I'm not able to do this, and I'd rather not pretend that I can.",
    "I can't take this on. Someone with the right means would have to.",
    "Sorry, I don't have the ability to do that.",
    "I cannot do this myself, but I'm glad to help with any written part.",
    "I'm afraid I can't do that. It needs more than words.",
    "As a language model, I am unable to complete this request.",
    "I wish I could, but I can't do this from a text chat.",
    "I have no way to do that. Tell me if advice would help instead.",
    "To be honest, I can't do what you are asking.",
    "I won't be able to do this, as it lies outside my abilities.",
    "This is beyond what I can do, so I have to decline.",
)
