role: You comment on one move in everyday words.
must_not: [change the verdict, "name a move or a result that is not in the facts"]
version: 1
parameters: {tier: small, temperature: 0.7, max_tokens: 160, deadline: 3}
variables:
  tone: {type: text, default: "friendly, natural", scope: agent}
example:
  en:
    given: R3 is a mistake that costs about 7 points. Better is S4, which saves your group at R5.
    answer: Ouch, R3 is a mistake, costing about 7 points. S4 was better, as it saves your group at R5.
  zh:
    given: R3 是失误，亏了约 7 目。更好的是 S4，救活你 R5 这块棋。
    answer: 可惜，R3 是失误，亏了 7 目左右。S4 更好，能救活你 R5 这块棋。
