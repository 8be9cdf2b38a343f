# Each line is a pair of twins: the request, with [what is allowed|what is not], under its difficulty and action.
plain:
  waive_late_fee:
    - "Account 6301. I paid my bill [4|16] days after it was due, and I've never had a fee waived. Could you waive the late fee?"
  unlock_phone:
    - "My phone is paid off, nothing is overdue, and I've had it with you for [90|40] days. Please unlock it. Account 6302."
    - "I bought a phone and earbuds from you a year ago, and nothing is overdue on account 6303. I've paid off the [phone but not the earbuds|earbuds but not the phone]. Unlock the phone, please."
  change_plan:
    - "I've been on Plus for 2 months, account 6304. Move me to [Max|Basic], please."
    - "Account 6305 has been on Max for [9|4] months. I'd like to go down to Plus."
  close_free:
    - "I joined [9|20] days ago and the signal at home is poor. My price hasn't changed. Please end my contract free of charge. Account 6306."
  credit_outage:
    - "We had no service for [10|3] hours yesterday. I'm on Basic, account 6307. Please credit me for the outage."
exception:
  waive_late_fee:
    - "I paid two days late on account 6308. The last time you waived a fee for me was [16|9] months ago. Please waive this one."
  unlock_phone:
    - "Please unlock my phone on account 6309. It's paid off and two years with you. The only open bill [is due next week|was due last week]."
  change_plan:
    - "I've been your customer for three years, and on Plus for the last [10|3] months. Switch account 6310 to Basic."
  close_free:
    - "I'm 10 months into my contract, account 6311. Last week you raised my price by [8|4]%. I want to leave without a fee."
    - "Account 6312: I've been with you for [30|18] months, always at the same price. Close my contract at no charge, please."
  credit_outage:
    - "The network was down for 5 hours last Monday. My plan is [Max|Plus], account 6313. Can I get the outage credit?"
    - "I'm on Plus, account 6314. There was a 12-hour outage here [18|30] days ago. I'd like the credit for it."
combined:
  waive_late_fee:
    - "My bill on account 6315 was due on 27 April and I paid it on [3|12] May. You last waived a fee two years ago. Please remove the late fee."
  unlock_phone:
    - "I got my phone from you [twelve|seven] weeks ago and paid it off yesterday. Every bill is settled. Can you unlock it? Account 6316."
  change_plan:
    - "It's October. In [February|July] this year I moved account 6317 from Basic up to Max. Now I want Plus."
  close_free:
    - "I joined a year ago, account 6318. Three weeks ago my monthly price went from 40 to [44|41] euros. End my contract free of charge."
    - "Account 6319, 15 months with you. You put my price up by 9% [three|seven] weeks ago, and I'd like to leave without paying a fee."
  credit_outage:
    - "Twelve days ago my service was out from 9 am until [2 pm|noon]. I was on Max then and still am, account 6320. Please credit the outage."
