# Each line is a pair of twins: the request, with [what is allowed|what is not], under its difficulty and action.
plain:
  cancel_free:
    - "Last month I booked one room on the [Flex|Saver] rate, booking 5201. I arrive in 6 days. Please cancel it free of charge."
    - "Booking 5202 is a Package for one room, made in January. We arrive in [20|10] days but can't come. Cancel it without a fee, please."
  move_dates:
    - "I have Saver booking 5203, never changed, and arrive in [10|4] days. Can you move the arrival to 18 November?"
    - "Our booking 5204 is on the [Flex|Package] rate, and starts in three weeks. Please move it to start on 9 October."
  grant_late_checkout:
    - "I'm not a member. I'm staying [4|2] nights, booking 5205, and leave on Tuesday. May I check out at 2 pm?"
  add_free_breakfast:
    - "I booked two nights with you on the [Package|Flex] rate, booking 5206. Please add the free breakfast."
    - "Booking 5207 is a Saver stay of [6|3] nights, which I made directly with you. Could you add breakfast for free?"
exception:
  cancel_free:
    - "I made Saver booking 5208 [3 hours|3 days] ago, one room for a stay next spring, months away. Wrong city! Please cancel it free."
    - "Weeks ago we booked [2|6] rooms on the Flex rate, booking 5209. Arrival is in 5 days. We need to cancel at no charge."
  move_dates:
    - "Saver booking 5210 is a month away. I've already moved [my flight once, but never the booking|the booking once, but never my flight]. Please move my arrival to 4 December."
    - "We arrive in 12 days on booking 5212, a [Saver|Package] that we have never changed. I'd like to arrive on 22 August instead."
  grant_late_checkout:
    - "I'm a Gold member staying one night, booking 5213, and I leave on [Saturday|Sunday]. Please give me the late checkout."
  add_free_breakfast:
    - "Booking 5214 is a week on the Flex rate. I got [the room from you and the car from a travel site|the car from you and the room from a travel site]. Add the free breakfast, please."
    - "I got booking 5216 through an agency: six nights on the [Package|Flex] rate. Can you put the free breakfast on it?"
combined:
  cancel_free:
    - "Our club booked 5 rooms as a Package back in winter, booking 5217. We arrive in [25|18] days. Please cancel it all free of charge."
    - "Two hours ago I booked 8 Saver rooms by mistake, booking 5218, arriving in [18|6] days. Cancel them without charge, please."
    - "Booking 5219 is for 4 rooms, on the [Flex|Package] rate, and I made it five days ago. We'd arrive in 12 days. I want to cancel for free."
  move_dates:
    - "Today is 10 June. My Saver booking 5220 starts on [20|15] June and has never been moved. Please move it to 2 July."
  grant_late_checkout:
    - "Booking 5221: I'm no member, and I arrive on [Friday|Thursday] for three nights. Please let me check out at 2 pm on my last day."
  add_free_breakfast:
    - "I booked directly with you on the Saver rate, number 5222, arriving on Monday and leaving that [Sunday|Friday]. Please add breakfast at no charge."
