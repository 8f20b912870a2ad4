- given: "The corner in the upper right: 3-3 invasion. On this board the best branch is R16, shown from move 3. The book also has Q17."
  whose: {R16: B, Q17: B}
  right: ["This is the 3-3 invasion in the upper right corner. R16 is the best branch here, shown from move 3; Q17 is in the book too."]
  wrong: ["The corner in the upper right: 3-3 invasion. On this board the best branch is Q17, shown from move 3. The book also has R16."]
- given: "The corner in the lower left: low approach. It left the book at move 5 of the diagram, B2."
  wrong: ["The corner in the lower left: low approach. It left the book at move 6 of the diagram, B2."]
- given: On this board the best branch is F3, shown from move 3. C6 is in the book too, but about 3 points worse here.
  wrong: ["On this board the best branch is F3, shown from move 3. C6 is about 3 points better here."]
- given: "The corner in the lower right: small knight's enclosure. The book's line ends here."
- given: 就这盘棋而言，最合适的分支是 R16，图中从第 3 手开始。书里还有 Q17。
  language: zh
  wrong: [就这盘棋而言，最合适的分支是 Q17，图中从第 3 手开始。书里还有 R16。]
