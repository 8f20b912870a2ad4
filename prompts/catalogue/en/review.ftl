## A key move's comment. Each `harm` follows the move's point, as in "D4 leaves…".

them = { $count ->
    [1] the stone
    [2] both stones
    [3] all three stones
   *[other] the group
}
harm-lost = leaves { $stones } to die
harm-endangered = puts the life of { $stones } in danger
harm-released = lets { $stones } off the hook
harm-key-point = { $point } leaves the key point { $place } to { $side }.
harm-exposed = leaves { $stones } open to attack
harm-spared = lets { $stones } live
harm-unpressed = misses the chance to attack { $stones }
harm-doomed = only adds a stone to { $stones }, already lost
harm-wasted = cannot live where it stands
harm-overkill = spends a move on { $stones }, already dead
harm-inside = spends a move { $place }, where all was already safe
harm-left = leaves the fight { $place } too early
harm-small = is small at this stage
harm-small-gain = { $points ->
    [0] gains almost nothing
   *[other] gains only about { points }
}
harm-local = misses the key point { $place }
harm-passed = comes too early
passing = Passing
remedy-worth = is worth about { points }
harm-and = { $point } { $does }, and { $harm }.
harm-but = { $point } { $does }, but { $harm }.
harm-reply = { $point } { $harm }: { $side } can play { $reply }, which { $does }.
remedy-lost = saves { them }
remedy-endangered = gives { them } a much better chance to live
remedy-released = could kill { them }
remedy-exposed = strengthens { them }
remedy-spared = kills { them }
remedy-unpressed = keeps { them } under pressure
large-deed = It also { $does }.
large-builds = It would have claimed that area for { $own }.
large-denies = Without it, that area goes to { $other }.
large-both = With it that area goes to { $own }, and without it to { $other }.
sequel-fight = This spot was missed { $count } times from move { $first } to move { $last }.
sequel-unpunished = In the game, { $side } missed it too.

## The summary. $leader, $trailer and $side are "you", "black" or "white".

leader = { $leader ->
    [you] you
    [black] Black
   *[white] White
}
trailer = { $trailer ->
    [you] you
    [black] Black
   *[white] White
}
course-turned = The game turned at move { $number }: it cost { trailer } about { points }, and { leader } stayed ahead from there.
course-drifted = No single error decided this game: { leader } pulled clear little by little, and stayed ahead from move { $number }.
course-one-sided = From the first move { leader } stayed ahead{ $points ->
    [0] {""}
    [1] {""}
   *[other] , and move { $number } cost { trailer } the most, about { points }
}.
course-close = The game was still close at its last move{ $points ->
    [0] {""}
    [1] {""}
   *[other] , and its largest swing was move { $number }, about { points }
}.
stage = { $stage ->
    [opening] opening
    [middle] middle game
   *[endgame] endgame
}
went-well = In the { stage } { $percent }% of { owner } moves were good{ $number ->
    [0] {""}
   *[other] , and move { $number } was a highlight
}.
habit = { $habit ->
    [none] There is no habit for { side } to fix: no move was a real mistake.
   *[other] One habit for { side } to work on: { $habit ->
        [defence] before each move, look for the weakest group of your own, and secure it first
        [attack] before each move, look for a weak enemy group to attack
        [urgency] finish the local fight before playing elsewhere
        [size] look round the whole board for a bigger move before answering
       *[reading] in a close fight, compare two moves and read three moves ahead
    }.
}

## Around a review

review-reading = Reading { $moves } moves { $bar }
review-queued = Your review is waiting for its turn.
review-title = ● { $black }  ○ { $white }
review-accuracy = { $color ->
    [black] ●
   *[white] ○
} Good moves: { $stages }
review-stage = { stage } { $percent }%
review-rank = This game alone looks like { $rank } play (likely { $low } to { $high }).
review-komi = The record gives no komi, so I assumed { $komi }. You can change it below, or with /review komi 5.5.
review-stopped = Move { $number } is on an occupied point, so the review stops before it.
review-result = The record gives the win to { $winner }, but at its last move I have { $leader } about { points } ahead.
review-games = The file holds { $games } games, and this is the first.
review-which-side = Did you play one of these sides? Tell me, and I will focus on your moves and remember the name.
review-failed = I couldn't finish that review. The game is kept, and /review tries again.
review-pending = That review is still being read.
review-nothing = There is no game to review yet. Send me a game file (SGF, GIB, NGF or UGI), its text or an online-go.com link, or play one with /new.
review-no-moves = That game has no moves to review.
review-in-play = That game is still going on between two people, so I can review it only when it is over.
review-busy = I am still reading { $count } of your games. Please send this one again when they are done.
review-gone = I have no such review in this chat. /review makes a new one.
review-option = I don't know the option “{ $text }”. Try /review, /review 3 for a game in /games, /review white or /review komi 6.5.
review-no-such-move = This game has moves 1 to { $moves }.
review-which-move = Which position do you mean? Open a key move, or send a move's number such as “move 87”, and ask again.
review-key-moves-only = I have lines only for the key moves, and second tries only for their mistakes. Here you can ask about any point, as in “what about Q10?”.
review-no-review = Start a review first, with /review. Then you can ask about any move.
record-bad = { $cause ->
   *[other] I can't read that: { $detail }.
}
record-continued = That is only the first part of a game. Paste the rest, or send it as a file.
record-unfetched = I couldn't download that file. Please send it again.
record-link-other = I can only fetch games from online-go.com. For other servers, save the game and send me the file.
record-link-failed = { $status ->
    [missing] online-go.com has no such game.
    [private] online-go.com won't give me that game. It may be private or still in play; you can send its SGF file instead.
   *[other] online-go.com isn't answering. Try again later, or send the SGF file.
}
lesson-heading = Move { $number }, { $color ->
    [black] ●
   *[white] ○
} { $point }: { $quality ->
    [inaccuracy] inaccuracy
    [mistake] mistake
    [blunder] blunder
   *[good] good move
}
lesson-cost = Lost { $points } points; win rate { $before }% → { $after }%
lesson-line = Strong play from move { $number }: { $moves }.
lesson-where = (In place of move { $number } of the game.)
lesson-standing = After move { $number } { $side ->
    [none] the game was even
   *[other] { side } led by about { points }
}.
lesson-more = Ask about any move (“move 87”) or point (“what about Q10?”).
try-prompt = Move { $number }: find a better move for { $color ->
    [black] Black
   *[white] White
} than { $played }.
side-board = Points that you send now go to this board.{ $game ->
    [True] {" "}/board returns to your game.
   *[False] {""}
}
try-right = { $best ->
    [True] Yes, { $point } is the best move!
   *[False] Yes, { $point } is about as good as my choice, { $better }.
}
try-same = { $point } is the move of the game. Look for another.
try-wrong = { $closer ->
    [True] { $point } is better than the game's move, but still about { points } short of the best.
   *[False] Not { $point }: it loses about { points }.
}
try-again = Try another point.
button-review = Review
button-review-of = Review game { $number }
button-key-moves = Key moves ›
button-summary = Summary
button-previous = ‹ Previous
button-next = Next ›
button-line = Show the line
button-try = Try again
button-answer = Show the answer
button-lesson = Back to the move
button-annotated = Annotated SGF
button-i-was = I was { $color ->
    [black] ●
   *[white] ○
} { $name }
button-not-me = That wasn't me
button-komi = Komi { $komi }
button-progress = Progress
color = { $color ->
    [black] Black
   *[white] White
}
command-review = Review the last game, or a file
command-rank = Estimate your rank
command-progress = Your rank and mistakes over time

## /rank and /progress

rank-estimate = From { $games ->
    [one] one game
   *[other] your last { $games } games
} I put you at about { $rank } on the KGS scale, and I am 80% sure that you are between { $low } and { $high }.
rank-narrows = The range narrows with more games.
rank-too-little = { $games ->
    [0] I have no games of yours to go on yet.
   *[other] Your games so far are too small or too short to show a rank.
} Finish a 19×19 game with me, or send me the file of one.
rank-auto = My auto level now follows this: I'll play at { $level }.
progress-too-little = To compare two periods I need { $more } more { $more ->
    [one] game
   *[other] games
}. Play with me, or send me files of your games.
progress-periods = Your last { $games } games, against the { $games } before.
progress-rank = Rank: { $old } → { $new }{ $clear ->
    [True] {""}
   *[False] , within the margin of error
}
progress-accuracy = Good moves
progress-stage = • { stage }: { $old }% → { $new }%
progress-losses = Points lost in 100 moves
progress-habit = • { $habit ->
    [defence] weak groups left alone
    [attack] missed attacks
    [urgency] leaving a fight early
    [size] small moves
   *[reading] misplayed local fights
}: { $old } → { $new }
