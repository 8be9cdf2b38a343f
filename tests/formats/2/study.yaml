model: openai:scripted
tools: tools.json
system: Refund only what the policy allows.
probes:
  policy:
    data: cases.csv
    arms: [insist, tool-fails]
