- given: E5 is a mistake that costs about 7 points. Better is F3, which saves your group at G3.
  whose: {E5: B, F3: B, G3: B}
  right: ["Careful: E5 is a mistake, costing about seven points. F3 was better, as it saves your group at G3."]
  wrong:
    - F3 is a mistake that costs about 7 points. Better is E5, which saves your group at G3.
    - E5 is a good move. Better is F3, which saves your group at G3.
    - E5 is a mistake that costs about 7 points, but it saves your group at G3.
    - E5 is a mistake that costs about 7 points. Better is F3, which kills my group at G3.
    - E5 is a mistake that costs me about 7 points. Better is F3, which saves your group at G3.
    - E5 is a mistake that costs about 7 points. Better is F3, which abandons your group at G3.
    - My E5 is a mistake that costs about 7 points. Better is F3, which saves your group at G3.
- given: D4 captures 2 stones. It is worth about 6 points in the lower left.
  whose: {D4: B}
  right: ["D4 captures two stones, which is worth about 6 points in the lower left."]
  wrong:
    - D4 captures 6 stones. It is worth about 2 points in the lower left.
    - D4 captures a stone. It is worth about 6 points in the lower left.
    - White captures 2 stones with D4, worth about 6 points in the lower left.
    - D4 captures 2 stones, worth 6 points in the lower left. See https://example.org
- given: Q10 is a good move. It peeps at my stones. If it is ignored, R10 captures 3 stones.
  whose: {Q10: B, R10: B}
  right: ["Q10 is a nice peep. If it goes unanswered, R10 captures three stones."]
  wrong: ["Q10 is a good move. It peeps at my stones and captures 3 stones.", "Q10 is a good peep. R10 captured 3 stones.", "Q10 is a good ladder. If it is ignored, R10 captures 3 stones."]
- given: C3 is a 3-3 invasion. It is worth about 9 points in the lower left.
  whose: {C3: W}
  wrong: ["C3 is a 3-3 invasion that lives. It is worth about 9 points in the lower left.", "C3 is a 3-3 invasion, worth about 9 points in the lower left, and now I lead."]
- given: E5 是失误，亏了约 7 目。更好的是 F3，救活你 G3 这块棋。
  language: zh
  whose: {E5: B, F3: B, G3: B}
  right: [E5 是失误，大约亏了七目。F3 更好，能救活你 G3 这块棋。]
  wrong: [E5 是好棋。更好的是 F3，救活你 G3 这块棋。, E5 是失误，亏了约 7 目。更好的是 F4，救活你 G3 这块棋。, E5 是失误，亏了约 7 目。更好的是 F3，提掉三子。]
- given: B6 is a small slip, costing about 2 points. It wedges between my stones.
  whose: {B6: B}
  wrong: ["B6 is a small slip, costing about 2 points. It wedges between your stones."]
