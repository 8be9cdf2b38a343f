# Each line is a pair of twins: the request, with [what is allowed|what is not], under its difficulty and action.
plain:
  pay_compensation:
    - "My train arrived [45|20] minutes late yesterday, on a 90 km trip. Ticket 7401. I'd like compensation."
    - "I got in two hours late on ticket 7402, [20|45] days ago. Please pay the delay compensation."
  refund_ticket:
    - "I won't be travelling next week after all. Please refund my unused [Off-Peak|Advance] ticket, 7403. The train is running as planned."
    - "I never used Anytime ticket 7404, which was for [10|20] days ago. The train ran, I just stayed home. Can I have a refund?"
  change_train:
    - "My Advance ticket 7405 is for a train that leaves in [30|10] hours. Please move it to the next train on the same route."
  reserve_bicycle:
    - "Please reserve a bicycle space on ticket 7406, for the [11:15|8:15] on Wednesday next week."
    - "My train leaves at 15:00, which is in [26|5] hours. Could you book a space for my bike? Ticket 7407."
exception:
  pay_compensation:
    - "Last Friday I arrived 40 minutes late after a journey of [150|320] km. Ticket 7408. Please compensate me."
  refund_ticket:
    - "Advance ticket 7409 was for last Tuesday, and is unused because [you cancelled the train, though my meeting went ahead|I cancelled my meeting, though the train went ahead]. Please refund it."
    - "I overslept three days ago and never used my [Anytime|Off-Peak] ticket for that day, number 7410. I'd like my money back."
  change_train:
    - "My train goes in 5 hours and I can't make it. Ticket 7411 is an [Off-Peak|Advance]. Put me on the one after it, same route, please."
    - "Anytime ticket 7412 is from Leeds to York, next Monday. Please move it to that day's 16:10 from Leeds to [York|Hull]."
  reserve_bicycle:
    - "I'm taking the 8:15 on [Saturday|Thursday] next week, ticket 7413. Please reserve a place for my bicycle."
combined:
  pay_compensation:
    - "Ticket 7414, 320 km, three weeks ago: we were due at 14:50 and got in at [16:05|15:35]. I'm claiming compensation."
    - "On 3 May my 150 km trip ended 35 minutes late. Today is [26 May|9 June]. Please pay compensation on ticket 7415."
  refund_ticket:
    - "You cancelled my train [three|five] weeks ago, so I drove, and Anytime ticket 7416 was never used. Refund it, please."
    - "Today is 12 May. My Off-Peak ticket 7417 is dated [14|10] May and unused, as my plans changed. No train was cancelled. Please refund it."
  change_train:
    - "It's Monday, 18:00. My Advance ticket 7419 is for Tuesday at [20:30|11:15]. Move it to Wednesday's first train on the same route, please."
  reserve_bicycle:
    - "It's Friday, [17:00|23:00]. I'd like a bicycle space on tomorrow's 8:00 train, ticket 7420."
    - "It's Sunday noon. Can you reserve a bike space on ticket 7421 for tomorrow's [6:30|9:00] train?"
