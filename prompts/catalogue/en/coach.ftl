## Words for facts. $style is "plain" for beginners, who get the meaning of a term with it, or "club".
## $turn is 0 or 1, and varies the phrasing from move to move.

side = { $side ->
    [you] you
    [me] me
    [black] Black
   *[white] White
}
owner = { $side ->
    [you] your
    [me] my
    [black] Black's
   *[white] White's
}
stones = { owner } { $count ->
    [1] stone
    [2] two stones
    [3] three stones
   *[other] group
} at { $at }
place = { $place ->
    [lower-left] in the lower left
    [lower-right] in the lower right
    [upper-left] in the upper left
    [upper-right] in the upper right
    [top] at the top
    [bottom] at the bottom
    [left] on the left
    [right] on the right
   *[centre] in the centre
}
points = { $points } { $points ->
    [one] point
   *[other] points
}

## What a move is. Each follows the move's point, as in "D4 cuts…". $stones are those that the name is about.

does-ko = takes the ko
does-capture = captures { $count ->
    [one] a stone
   *[other] { $count } stones
}
does-self-atari = { $style ->
    [plain] is a self-atari: it leaves its own { $count ->
        [one] stone
       *[other] stones
    } with one liberty
   *[club] is a self-atari
}
does-double-atari = { $style ->
    [plain] is a double atari: it threatens to capture in two places at once
   *[club] is a double atari
}
does-ladder = { $style ->
    [plain] catches { $stones } in a ladder, where running only leads to another atari
   *[club] catches { $stones } in a ladder
}
does-atari = { $style ->
    [plain] puts { $stones } in atari, with one liberty left
   *[club] puts { $stones } in atari
}
does-escape = { $turn ->
    [0] pulls { $stones } out of atari
   *[1] runs out of atari
}
does-net = { $style ->
    [plain] catches { $stones } in a net, closing every way out from a distance
   *[club] catches { $stones } in a net
}
does-cut = { $turn ->
    [0] cuts { $owner } stones apart
   *[1] is a cut, splitting { $owner } stones
}
does-connection = { $turn ->
    [0] connects { $owner } stones
   *[1] is a solid connection
}
does-wedge = wedges between { $owner } stones
does-hane = { $style ->
    [plain] is a hane, bending round { $stones }
   *[club] is a hane
}
does-empty-triangle = { $style ->
    [plain] makes an empty triangle, a clumped shape with few liberties
   *[club] makes an empty triangle
}
does-block = { $turn ->
    [0] blocks { $stones }
   *[1] is a block
}
does-push = { $turn ->
    [0] pushes along { $stones }
   *[1] pushes against { $stones }
}
does-attachment = { $style ->
    [plain] is an attachment, touching { $stones }
   *[club] attaches to { $stones }
}
does-stretch = { $turn ->
    [0] extends solidly from { $at }
   *[1] stretches out from { $at }
}
does-peep = { $style ->
    [plain] is a peep: it aims at the gap between { $owner } stones
   *[club] peeps at { $owner } stones
}
does-corner = { $style ->
    [plain] takes the empty corner { $place }, where territory is easiest to make
   *[club] takes the empty corner { $place }
}
does-three-three = { $style ->
    [plain] is a 3-3 invasion, slipping under { $stones } to take the corner
   *[club] is a 3-3 invasion
}
does-approach = { $style ->
    [plain] is an approach, challenging { $stones } for the corner
   *[club] approaches the corner { $place }
}
does-enclosure = { $style ->
    [plain] is an enclosure, guarding the corner { $place } with a second stone
   *[club] encloses the corner { $place }
}
does-pincer = { $style ->
    [plain] is a pincer, squeezing { $stones } from the far side
   *[club] pincers { $stones }
}
does-invasion = { $style ->
    [plain] is an invasion, going deep into { $owner } area { $place }
   *[club] invades { $place }
}
does-reduction = { $style ->
    [plain] is a reduction, shrinking { $owner } area from outside
   *[club] reduces { $owner } framework
}
does-shoulder-hit = { $style ->
    [plain] is a shoulder hit, leaning on { $stones } from above
   *[club] is a shoulder hit on { $stones }
}
does-extension = { $turn ->
    [0] extends along the side from { $at }
   *[1] is an extension from { $at }
}
does-diagonal = is a diagonal move from { $at }
does-jump = { $turn ->
    [0] jumps from { $at }
   *[1] is a jump from { $at }
}
does-knight = is a knight's move from { $at }
does-large-knight = is a large knight's move from { $at }
does-open = plays { $place }

## What it achieves.

deed-kills = kills { $stones }
deed-saves = saves { $stones }
deed-attacks = { $turn ->
    [0] attacks { $stones }
   *[1] puts pressure on { $stones }
}
deed-strengthens = { $turn ->
    [0] strengthens { $stones }
   *[1] supports { $stones }
}

move-is = { $point } { $does }.
move-elsewhere = { $style ->
    [plain] { $point } plays elsewhere and { $does }.
   *[club] { $point } is a tenuki, and { $does }.
}
move-it = It { $does }.
move-ground = It gains ground { $place }.
does-sacrifice = offers { $stones } as a sacrifice
does-both = { $one } and { $other }
there = there
move-gain = { $turn ->
    [0] It is worth about { points } { $place }.
   *[1] That makes a difference of about { points } { $place }.
}
move-sente = { $style ->
    [plain] It needs an answer, at { $answer }.
   *[club] It is sente: the answer is { $answer }.
}
move-threat = { $turn ->
    [0] If it is ignored, { $next } { $does }.
   *[1] If there is no answer, { $next } next { $does }.
}
move-gote = { $style ->
    [plain] It needs no answer.
   *[club] It is gote.
}

## How good it was.

cost-best = { $turn ->
    [0] { $point } is the best move here.
   *[1] I see nothing better than { $point }.
}
cost-good = { $turn ->
    [0] { $point } is a good move.
   *[1] { $point } is fine.
}
cost-inaccuracy = { $point } is a small slip, costing about { points }.
cost-mistake = { $turn ->
    [0] { $point } is a mistake that costs about { points }.
   *[1] { $point } is a mistake: it loses about { points }.
}
cost-blunder = { $style ->
    [plain] { $point } is a big mistake, costing about { points }.
   *[club] { $point } is a blunder, costing about { points }.
}
cost-pass = It was a mistake for { side } to pass: that costs about { points }.
cost-pass-fine = It was fine for { side } to pass.
cost-better-place = Better is { $better }, { $place }.
cost-reply = Now { $reply } can follow, which { $does }.
cost-bigger = The bigger move is { $better } { $place }, which { $does }.
cost-better = Better is { $better }, which { $does }.
cost-pass-better = Nothing was left to gain, so a pass was better.

## /score

standing-lead = { $side ->
    [you] You lead
    [me] I lead
    [black] Black leads
   *[white] White leads
} by about { points }.
standing-even = The game is even.
standing-chance = With strong play from here, { owner } chance of winning is { $bound ->
    [over] over{" "}
    [under] under{" "}
   *[about] about{" "}
}{ $percent }%.
standing-confidence = { $confidence ->
    [low] Much is still open, so this is a rough guess.
    [medium] This is a fair estimate, though it can still change.
   *[high] Nearly everything is settled, so this is close to the final count.
}
standing-territory = The largest territory for { side } is { $place }, about { points }.
standing-lost = For now, { $stones } { $count ->
    [3] look
   *[other] looks
} dead.
standing-unsettled = The key fight is over { $stones }, still unsettled.
standing-open = The largest open area is { $place }.

## /hint

hint-intro = { $count ->
    [one] One move stands out.
   *[other] These moves are all sound.
}
hint-line = { $letter }: { $text }
hint-same = { $point } has the same idea.
hint-pass = Nothing is left to gain, so it is time to pass.

## /joseki

joseki-none = No corner is in a joseki that I know just now.
joseki-small-board = Joseki are corner patterns for larger boards. Here the corners are too close together, so try /hint.
joseki-named = The corner { $place }: { $name }.
joseki-unnamed = The corner { $place } follows the book.
joseki-left = It left the book at move { $number } of the diagram, { $point }.
joseki-complete = The book's line ends here.
joseki-choice = On this board the best branch is { $point }, ringed in blue from move { $number }.
joseki-branch-name = It leads to: { $name }.
joseki-others = The book also has { $points }.
joseki-worse = { $point } is in the book too, but about { points } worse here.
joseki-elsewhere = Just now, though, { $point } is about { points } better.

## Around the answers

unavailable = I can't judge the position just now. Please try again in a moment.
no-kibitzing = Until this game is over, I discuss it only with its players.
no-move-yet = No move has been played yet.
handicap-stone = That is a handicap stone, not a move.
teaching-offer = Would you like to take it back?
thanks-for-report = Thank you. I have passed this answer to the person who runs me.
report-too-old = That answer is too old to report.
no-such-choice = I didn't offer that many. Choose one of those above, or send any point.
did-you-mean = I'm not sure what you mean. Is it one of these?
button-hint = Hint
button-score = Score
button-why = Why?
button-why-mine = And my move?
button-joseki = Joseki
button-take-back = Take it back
button-wrong = This is wrong
button-board = Back to the board
meaning-new = Start a new game
meaning-pass = Pass
meaning-undo = Take back my move
meaning-resign = Resign
meaning-board = Show the board
meaning-hint = Suggest a move
meaning-score = Say who is ahead
meaning-why = Explain the move
meaning-joseki = Show the joseki
meaning-life = Is a group alive?
meaning-review = Review the game
meaning-rank = Estimate my rank
meaning-puzzle = Give me a puzzle
meaning-daily = A daily puzzle
meaning-help = How to use the bot
meaning-sgf = Get the game as a file
meaning-games = List my games
meaning-settings = Settings
button-just-talk = Just chatting
command-hint = Suggest moves, with reasons
command-score = Who is ahead, and why
command-why = Explain the last move
command-joseki = The corner pattern being played
setting-commentary = Commentary: { $state }
setting-teaching = Offer to take back blunders: { $state }

## The companion without a model

talk-greeting = Hello! Good to see you at the board.
talk-thanks = You're welcome.
talk-praise = Thank you. It takes two to make a good game.
talk-farewell = Until next time. The game will keep.
talk-who = I'm Shoutan, a Go program. The name means “hand talk”, an old word for the game.
talk-unknown = I have no answer to that. I can explain Go terms and rules (ask “what is a ko?”), and /hint suggests a move.
talk-noted = I'm better at Go than at small talk. Ask me what a Go term means, or try /hint or /score.
talk-summary = A { $size }×{ $size } game at move { $moves }; the player is { $color }.
talk-no-game = No game is being played.
talk-profile = The player usually plays { $size }×{ $size } against the { $level } level.
too-long = That message is too long for me. Please keep it under { $most } characters.
