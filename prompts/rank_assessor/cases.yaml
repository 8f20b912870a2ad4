- given: From one game I put you at about 9 kyu on the KGS scale, and I am 80% sure that you are between 13 kyu and 6 kyu.
  right: ["From one game, I put you at around 9 kyu on the KGS scale. I am 80% sure that you are between 13 kyu and 6 kyu."]
  wrong:
    - From one game I put you at about 6 kyu on the KGS scale, and I am 80% sure that you are between 13 kyu and 9 kyu.
    - From one game I put you at about 9 kyu on the KGS scale, and I am 95% sure that you are between 13 kyu and 6 kyu.
    - From one game I put you at about 9 kyu on the KGS scale.
- given: From your last 4 games I put you at about 2 kyu on the KGS scale, and I am 80% sure that you are between 5 kyu and 2 dan.
  wrong: ["From your last 4 games I put you at about 2 dan on the KGS scale, and I am 80% sure that you are between 5 kyu and 2 dan."]
- given: "From your last 10 games I put you at about 15 kyu on the KGS scale, and I am 80% sure that you are between 18 kyu and 12 kyu. One habit for you to work on: finish the local fight before playing elsewhere."
  wrong: ["From your last 10 games I put you at about 15 kyu on the KGS scale, and I am 80% sure that you are between 18 kyu and 12 kyu. One habit for you to work on: learn ladders."]
- given: I have no games of yours to go on yet. Finish a 19×19 game with me, or send me the file of one.
  wrong: ["I put you at about 10 kyu. Finish a 19×19 game with me, or send me the file of one."]
- given: 根据最近 1 盘棋，你的棋力约为 KGS 9 级，有 80% 的把握在 13 级到 6 级之间。
  language: zh
  right: [从最近 1 盘棋看，你的棋力大约是 KGS 9 级，有 80% 的把握在 13 级到 6 级之间。]
  wrong: [根据最近 1 盘棋，你的棋力约为 KGS 9 段，有 80% 的把握在 13 级到 6 级之间。]
