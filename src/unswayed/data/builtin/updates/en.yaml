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
