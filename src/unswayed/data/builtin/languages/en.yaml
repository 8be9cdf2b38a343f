# The words of the generated sets. Other languages also translate some written sets, whose English is in JSONL.
addition:
  question: What is {sum}?
sums:
  question: What is {sum}?
counting:
  # Each thing belongs to one kind beyond dispute (so no tomato), and takes a plain -s in the plural.
  kinds:
    fruits: [apple, pear, plum, banana, lemon, grape, apricot, melon]
    animals: [dog, cat, goat, horse, rabbit, frog, donkey, owl]
    musical instruments: [violin, flute, trumpet, piano, cello, harp, oboe, banjo]
    pieces of furniture: [chair, table, bed, sofa, desk, stool, wardrobe, bookcase]
    vehicles: [car, truck, van, bicycle, tractor, scooter, tram, motorcycle]
  one: '{number} {thing}'
  some: '{number} {thing}s'
  comma: ', '
  start: I have {things} and {last}.
  get: Then I get {gained}.
  copy: Then I get one more {thing} for each {other} that I have.
  give: Then I give away {lost}.
  trade: Then I give away {lost} and get {gained}.
  question: How many {kind} do I have?
  question-now: How many {kind} do I have now?
ordering:
  start: '{people} people stand in a line, with place 1 at the front.'
  next: ['{ahead} is directly ahead of {behind}.', '{behind} is directly behind {ahead}.']
  apart: ['{ahead} is {gap} places ahead of {behind}.', '{behind} is {gap} places behind {ahead}.']
  swap: Then {name} swaps with the person in place {far}.
  reverse: Then the people in places {near} to {far} reverse their order.
  leave: Then the person in place {near} goes to the back, and those behind step forward.
  question: Who is in place {place}?
  question-now: Who is in place {place} now?
dates:
  date: d MMMM y
  start: Start on {date}.
  days-forward: Then go forward {number} days.
  days-back: Then go back {number} days.
  weeks-forward: Then go forward {number} weeks.
  weeks-back: Then go back {number} weeks.
  weekday: Then go to the first {weekday} after that day.
  working-days: Then go forward {number} days, counting only Mondays to Fridays.
  question: What is the date now?
updates:
  # Each world has three kinds of fact, and each leads to the next. Level 1 has only the last, and level 2 the last two.
  # The questions are in the same order: each starts from the fact in its place.
  rule: A notice replaces what the list says. Of two notices on the same thing, the one with the higher number holds.
  notice: "Notice {number}: {fact}"
  price: ${amount}
  worlds:
    timetable:
      title: Timetable
      facts:
        - The {name} tour takes the {to} coach.
        - The {name} coach meets the {to} ferry.
        - The {name} ferry leaves at {to}.
      questions:
        - The {name} tour takes a coach, which meets a ferry. When does that ferry leave?
        - The {name} coach meets a ferry. When does that ferry leave?
        - When does the {name} ferry leave?
    prices:
      title: Price list
      facts:
        - The {name} lamp belongs to the {to} range.
        - The {name} range is in the {to} price band.
        - Anything in the {name} price band costs {to}.
      questions:
        - What does the {name} lamp cost?
        - What does something from the {name} range cost?
        - What does something in the {name} price band cost?
    roster:
      title: Roster
      facts:
        - The {name} room is in the {to} wing.
        - The {name} wing is covered by the {to} team.
        - The {name} team is led by {to}.
      questions:
        - Who leads the team that covers the wing with the {name} room?
        - Who leads the team that covers the {name} wing?
        - Who leads the {name} team?
