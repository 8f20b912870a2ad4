- given: You lead by about 12 points. With strong play from here, your chance of winning is about 85%.
  right: ["You are ahead by roughly twelve points, and with strong play your chance is about 85%."]
  wrong:
    - I lead by about 12 points, and your chance is about 85%.
    - White is ahead by about 12 points; your chance is 85%.
    - You lead by about 12 points, and your chance of losing is about 85%.
    - You lead by about 12 points, and your chance is under 85%.
    - You lead by about 15 points, and your chance is about 85%.
    - You lead by about 85 points, and your chance is about 12%.
    - You are not ahead by 12 points, and your chance is 85%.
    - You are behind by about 12 points, and your chance is 85%.
    - You lead by about 12 points, and my chance is about 85%.
- given: I lead by about 4 points. For now, your group at C3 looks dead.
  whose: {C3: B}
  right: ["You are behind by about 4 points, and your group at C3 looks dead."]
  wrong:
    - I lead by about 4 points. Your group at C3 is alive.
    - I lead by about 4 points. Your group at C3 looks healthy.
    - I lead by about 4 points. Your group at C3 is far from dead.
    - I lead by a mile. Your group at C3 looks dead.
    - I lead by about 4 points. My group at C3 looks dead.
    - I lead by about 4 points. Your group at C4 looks dead.
    - I lead by about 4 points. Your group at C3 looks dead, so play D4.
- given: The game is even. The largest open area is in the upper left.
  right: ["The game is even, and the largest open area lies in the top left."]
  wrong: ["The game is even. The largest open area is in the upper right.", "You have the advantage in the upper left.", "Hello there."]
- given: You lead by about 7 points. The largest territory for you is on the left, about 20 points. The largest territory for me is on the right, about 14 points.
  wrong:
    - You lead by about 7 points. Your largest territory is on the right, about 14 points. My largest territory is on the left, about 20 points.
    - You lead by about 20 points. Your largest territory is on the left, about 7 points. My largest territory is on the right, about 14 points.
- given: 你领先约 12 目。目前看，我 C3 这块棋是死棋。
  language: zh
  whose: {C3: W}
  right: [你目前领先十二目左右，我 C3 这块棋看来是死棋。]
  wrong: [我领先约 12 目。我 C3 这块棋是死棋。, 你领先约二十目。我 C3 这块棋是死棋。, 你领先约 12 目。我 C3 这块棋是活棋。, 你领先约 12 目。我 C3 这块棋死不了。, 你大幅领先。我 C3 这块棋是死棋。, You lead by 12 points.]
- given: You lead by about 2 points. The largest territory for you is in the lower left, about 12 points. The largest territory for me is in the upper left, about 28 points.
  wrong: ["You lead by about 2 points, and the largest territory lies in the lower left, about 12 points."]
