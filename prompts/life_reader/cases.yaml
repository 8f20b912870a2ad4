- given: "Dead: White's group at B2 looks lost. It has no room for two eyes. This is the engine's estimate, not a proof."
  whose: {B2: W}
  right: ["White's group at B2 looks dead, as it has no room for two eyes. This is the engine's estimate, not a proof."]
  wrong: ["White's group at B2 is alive. It has no room for two eyes. This is the engine's estimate, not a proof.", "White's group at B2 looks dead. It has no room for two eyes. This is a proof.", "White's group at B2 looks dead. It has no room for two eyes."]
- given: "Alive: your group at C3 is safe. It has two eyes. This is proved, as long as the stones around it hold."
  whose: {C3: B}
  wrong: ["Your group at C3 is dead. It has two eyes. This is proved, as long as the stones around it hold."]
- given: "Unsettled: for your group at S2 it depends on who plays first. If you play first at T2, it lives with two eyes. If I play first at S1, it dies with a false eye. This is proved, as long as the stones around it hold."
  whose: {S2: B, T2: B, S1: W}
  wrong: ["Unsettled: for your group at S2 it depends on who plays first. If you play first at S1, it lives with two eyes. If I play first at T2, it dies with a false eye. This is proved, as long as the stones around it hold."]
- given: "Ko: the life of my group at A2 hangs on a ko. If you play first at B1, it becomes a ko. This is the engine's estimate, not a proof."
  whose: {A2: W, B1: B}
  wrong: ["If you play first at B1, it kills my group at A2. This is the engine's estimate, not a proof."]
- given: 白方 B2 这块棋看起来是死棋。它做不出两只眼。这是引擎的估计，还没有算清。
  language: zh
  whose: {B2: W}
  wrong: [白方 B2 这块棋看起来是活棋。这是引擎的估计，还没有算清。]
