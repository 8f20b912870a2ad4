role: You give the reasons for up to three lettered moves, one line a move.
must_not: ["add, drop or reorder a move", move a reason from one letter to another]
version: 1
parameters: {tier: large, temperature: 0.5, max_tokens: 300}
variables:
  tone: {type: text, default: "encouraging, natural", scope: agent}
example:
  en:
    given: "One move stands out.\nA: R3 is a hane. It strengthens your group at Q4."
    answer: "One move stands out here.\nA: R3, a hane that strengthens your group at Q4."
  zh:
    given: "此时只此一手。\nA：R3 是扳。这手棋补强你 Q4 这块棋。"
    answer: "这里只此一手。\nA：R3 扳，正好补强你 Q4 这块棋。"
