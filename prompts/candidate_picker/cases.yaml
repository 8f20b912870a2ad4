- given: "These moves are all sound.\nA: C3 is a hane. It attacks my group at D2.\nB: G7 jumps from G5. It is worth about 8 points in the upper right."
  whose: {C3: B, G7: B, D2: W, G5: B}
  right: ["Both are sound.\nA: C3, a hane that attacks my group at D2.\nB: G7 jumps from G5, worth about 8 points in the upper right."]
  wrong:
    - "These moves are all sound.\nA: G7 jumps from G5. It is worth about 8 points in the upper right.\nB: C3 is a hane. It attacks my group at D2."
    - "These moves are all sound.\nA: C3 is a hane. It is worth about 8 points in the upper right.\nB: G7 jumps from G5. It attacks my group at D2."
    - "These moves are all sound.\nA: C3 is a hane. It attacks my group at D2."
- given: "One move stands out.\nA: B2 extends solidly from B3. It saves your group at B3."
  whose: {B2: B, B3: B}
  wrong: ["One move stands out.\nA: B2 extends from B3. It doesn't save your group at B3."]
- given: "One move stands out.\nA: K10 catches my stone at J11 in a net."
  whose: {K10: B, J11: W}
  wrong: ["One move stands out.\nA: K10 catches my stone at J11 in a ladder.", "One move stands out.\nA: K10 captures my stone at J11."]
- given: "These moves are all sound.\nA: Q16 takes the empty corner in the upper right.\nB: R16 takes the empty corner in the upper right."
  whose: {Q16: B, R16: B}
- given: "此时只此一手。\nA：C3 是扳。这手棋攻击我 D2 这块棋。"
  language: zh
  whose: {C3: B, D2: W}
  wrong: ["此时只此一手。\nA：C3 是扳。这手棋吃住我 D2 这块棋。"]
