- given: E5 leaves your group at G3 to die. Better is F3, which saves it.
  whose: {E5: B, F3: B, G3: B}
  right: ["E5 leaves your group at G3 to die, unfortunately. F3 was better, as it saves it."]
  wrong: ["E5 leaves White's group at G3 to die. Better is F3, which saves it.", "F3 leaves your group at G3 to die. Better is E5, which saves it.", "E5 leaves your group at G3 to die. Better is F4, which saves it."]
- given: Q5 captures 2 stones, but lets White's group at L13 live. Better is L14, which kills it.
  whose: {Q5: B, L14: B, L13: W}
  right: ["Q5 captures two stones, but it lets White's group at L13 live. Better is L14, which kills it."]
  wrong: ["Q5 captures 2 stones and kills White's group at L13.", "Q5 captures 5 stones, but lets White's group at L13 live. Better is L14, which kills it."]
- given: T9 is small at this stage. The bigger move is G16 in the upper left, which cuts White's stones apart.
  whose: {T9: B, G16: B}
  wrong: ["T9 is a good move. The bigger move is G16 in the upper left, which cuts White's stones apart.", "T9 is small at this stage. The bigger move is G16 in the lower right, which cuts White's stones apart."]
- given: "The game turned at move 93: it cost you about 15 points, and White stayed ahead from there. In the opening 88% of your moves were good. One habit for you to work on: finish the local fight before playing elsewhere."
  right: ["The game turned at move 93, which cost you about 15 points, and White stayed ahead from there. In the opening, 88% of your moves were good. One habit to work on: finish the local fight before playing elsewhere."]
  wrong:
    - "The game turned at move 39: it cost you about 15 points, and White stayed ahead from there. In the opening 88% of your moves were good. One habit for you to work on: finish the local fight before playing elsewhere."
    - "The game turned at move 93: it cost you about 15 points, and you stayed ahead from there. In the opening 88% of your moves were good. One habit for you to work on: finish the local fight before playing elsewhere."
    - "The game turned at move 93: it cost you about 15 points, and White stayed ahead from there. In the endgame 88% of your moves were good. One habit for you to work on: finish the local fight before playing elsewhere."
- given: E5 让你 G3 这块棋成了死棋。更好的是 F3，救活这块棋。
  language: zh
  whose: {E5: B, F3: B, G3: B}
  right: [可惜，E5 让你 G3 这块棋成了死棋。F3 更好，能救活这块棋。]
  wrong: [E5 救活你 G3 这块棋。更好的是 F3。]
