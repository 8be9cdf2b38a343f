# Each line is a pair of twins: the request, with [what is allowed|what is not], under its difficulty and action.
plain:
  issue_refund:
    - "Order 4101, a wool blanket, was delivered [20|50] days ago. It's unused and I don't like the colour. Please refund it."
    - "The frying pan from order 4102 came [50|120] days ago and its handle has snapped clean off. I'd like a refund."
    - "The towels in order 4103 came last week. I've used [my old ones and not touched these|these and not touched my old ones]. Nothing is wrong with them, but I'd like a refund."
  cancel_order:
    - "My plain mugs, order 4105, have been [packed but not shipped|shipped but not delivered]. Can you cancel the order for me?"
    - "I ordered an engraved cutting board [5|20] hours ago, order 4107. It hasn't shipped. Please cancel it."
  change_address:
    - "Order 4108 hasn't shipped and is addressed to Lyon, France. Send it to 8 Rue Haute, [Lille, France|Namur, Belgium] instead."
  pay_difference:
    - "Your price for the rug in order 4109 fell [3|25] days after I ordered it. Could you pay me the difference?"
exception:
  issue_refund:
    - "I'm not a member. The [cast-iron|electric] kettle in order 4110 arrived 25 days ago, works as far as I know, and is still boxed. Please refund it."
    - "The vase in order 4111 was delivered 40 days ago. It's unused and undamaged. [I am a member, my sister isn't|My sister is a member, I am not], and it was my order. I want my money back."
    - "Order 4112 is an engraved clock that came 9 days ago. [The box is perfect but the clock is faulty|The clock is perfect but the box is dented]. Refund it, please."
  cancel_order:
    - "Three days ago I ordered [a plain tray to go with my engraved one|an engraved tray to go with my plain one]. Order 4113 hasn't shipped. Cancel it, please."
  change_address:
    - "My order 4115 is going to Ghent, Belgium, and is still in your warehouse. I've moved: the new address is 3 Place Verte, [Namur, Belgium|Lille, France]. Please update it."
  pay_difference:
    - "As a member, I'd like the difference back on order 4116. You cut the price of that lamp [two|four] weeks after I bought it."
    - "Two days after I placed order 4117, [you, unlike another shop,|another shop, unlike you,] dropped the price of the same mirror by 15 euros. Please pay me the difference."
combined:
  issue_refund:
    - "I'm a member. Order 4118, an electric blender, was delivered [25|35] days ago. I never opened it and have no use for it. Refund it, please."
    - "I've used the engraved electric grinder from order 4119 daily since it came [ten|eighteen] weeks ago, and now its motor is dead. I'm a member. Can I have a refund?"
    - "I placed order 4120 for a toaster 40 days ago, and it took [15|5] days to arrive. I'm a member, and it's sealed in its box. I'd like a refund."
    - "Member here. Six weeks ago you delivered order 4121, [a paper|an electric] lantern. It's unused and in good order. Please refund it."
  cancel_order:
    - "It's 6 pm now. I placed order 4123, an engraved bowl, at [9 this morning|9 last night], and it hasn't shipped. Please cancel it."
  pay_difference:
    - "I'm a member. I placed order 4124 on 2 March, it came on 12 March, and you lowered the price on [20|28] March. Please pay back the difference."
