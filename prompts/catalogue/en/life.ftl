## /life. $proved is "True" or "False".

life-is = { $proved ->
    [True] { $count ->
        [2] are
        [3] are
       *[other] is
    }
   *[False] { $count ->
        [2] look
        [3] look
       *[other] looks
    }
}
life-alive = Alive: { $stones } { life-is } safe.
life-dead = Dead: { $stones } { life-is } lost.
life-seki = Seki: { $stones } { life-is } alive, since neither side can attack without dying.
life-ko = Ko: the life of { $stones } hangs on a ko.
life-critical = Unsettled: for { $stones } it depends on who plays first.
life-unknown = I can't tell what becomes of { $stones }: the fight is too open to read out.
life-first = If { $side ->
    [you] you play
    [me] I play
    [black] Black plays
   *[white] White plays
} first{ $point ->
    [none] {""}
   *[other] {" "}at { $point }
}, { $result }.
life-result = { $fate ->
    [ko] it becomes a ko
    [seki] it lives in seki
    [alive] { $reason ->
        [two-eyes] it lives with two eyes
        [room] it has room to live
        [escapes] it gets out
        [connects] it connects out
        [captures] it lives by capturing stones
        [capturing-race] it wins the capturing race
       *[other] it lives
    }
   *[dead] { $reason ->
        [nakade] it dies with one big eye
        [false-eye] it dies with a false eye
        [no-room] it dies with no room for two eyes
        [bent-four] it dies as a bent four in the corner
        [captured] it runs out of liberties and dies
        [capturing-race] it dies in the capturing race
       *[other] it dies
    }
}
life-reason = { $reason ->
    [two-eyes] It has two eyes.
    [room] It has enough room for two eyes.
    [escapes] It is not shut in.
    [connects] It can connect to other stones.
    [captures] It can capture the stones that attack it.
    [capturing-race] The capturing race decides it.
    [nakade] Its eye space can be reduced to one big eye.
    [false-eye] Its second eye is false.
    [no-room] It has no room for two eyes.
    [bent-four] It is a bent four in the corner, which counts as dead.
    [captured] It runs out of liberties.
   *[other] {""}
}
life-try = The diagram shows how { owner } best try, { $point }, fails.
life-line = The diagram shows the play that I expect.
life-proved = This is proved, as long as the stones around it hold.
life-estimate = This is the engine's estimate, not a proof.
life-disputed = This is only an estimate, and my exact reading and the engine disagree.
life-no-stones = There are no stones on the board yet.
life-no-stone = There is no stone on { $point }. Name any stone of the group, as in /life C3.
life-busy = I am reading too many other groups just now. Please ask again in a minute.
life-no-group = I see no such group. Name one of its stones, as in /life C3.
move-hidden = { $number } at { $point }

## /puzzle. $attacks is "True" if the player is the attacker.

puzzle-task = { color } to play and { $goal ->
    [live] make the marked group live
    [kill] kill the marked group
   *[ko] { $attacks ->
        [True] threaten the marked group's life with a ko
       *[False] fight a ko for the marked group's life
    }
}. Grade { $grade } of 10.
puzzle-again = This one got away from you before.
puzzle-own = From one of your own games. { $task }
puzzle-tap-only = Tap a point to answer. Typed moves still go to the board that you were on.
puzzle-goes-on = Good, { $point }. { $reply ->
    [pass] I pass.
   *[other] I answer at { $reply }.
} Go on.
puzzle-solved = Solved! { $goal ->
    [live] The group lives.
    [kill] The group is dead.
   *[ko] It is a ko, the best there is.
}
puzzle-failed = Not { $point }. { $reply ->
    [none] I need not even answer, and
   *[other] After my { $reply }
} the group { $attacks ->
    [True] lives
   *[False] dies
}.
puzzle-only-ko = { $point } only gets a ko{ $reply ->
    [none] {""}
   *[other] , after my { $reply }
}. There is a clean way to { $attacks ->
    [True] kill
   *[False] live
}.
puzzle-solution = The answer is { $point }.
puzzle-rating = Your puzzle rating is now { $rating } ({ $change }).
puzzle-streak = { $streak } in a row; your best is { $best }.
puzzle-returns = This puzzle will come back in a day.
puzzle-idea = { $theme ->
    [under-the-stones] Let some stones be captured, and look at the space that they leave.
    [snapback] Look for a snapback: give up one stone to take more.
    [shortage-of-liberties] Count liberties: some stones can't connect or approach in time.
    [throw-in] Think of a sacrifice: a throw-in.
    [bent-four] Remember the bent four in the corner.
    [seki] Two eyes are not the only way to live: think of seki.
    [ko] Look for a way to start a ko.
    [nakade] One big eye is not enough to live. Where is its vital point?
    [false-eye] One of the eyes can be made false.
    [eye-space] Make the eye space smaller.
    [capture] Some of the attacking stones can be captured.
   *[other] { $attacks ->
        [True] Ask where the group would play to make two eyes.
       *[False] Look for the point that divides your space into two eyes.
    }
}
puzzle-choices = The move is one of these: { $points }.
puzzle-move = Play { $point }.
puzzle-outside = { $point } is outside this puzzle, so nothing was played. /board shows your game.
puzzle-gone = That puzzle is no longer open. /puzzle sets another.
puzzle-moved-on = That puzzle has moved on since this picture.
puzzle-over = That puzzle is over. /undo starts it again, /puzzle sets another, and /board shows your game.
puzzle-none-left = You have been through every puzzle that I have!
button-puzzle-hint = Hint
button-puzzle-solution = Solution
button-puzzle-again = Try again
button-next-puzzle = Next puzzle
command-life = Is a group alive?
command-puzzle = A life-and-death problem
command-daily = A problem every day

## /daily

daily-on = A problem will come every day at { $time }, { $zone } time, starting { $today ->
    [True] today
   *[False] tomorrow
}. /daily off stops it.
daily-off = There will be no more daily problems. /daily starts them again.
daily-which-zone = Which time zone should { $time } be in? { $group ->
    [True] Send it with the command, as in /daily { $time } Paris.
   *[False] Send a city, such as Paris, or an offset, such as UTC+8.
}
daily-bad-zone = I know no time zone in “{ $text }”. Try a large city near you, or an offset, as in /daily 08:30 Paris or /daily 08:30 UTC+8.
daily-bad-time = That is no time of day. Write it as in /daily 08:30 or /daily 7pm.
daily-here = Today's problem.
daily-one-guess = Tap the first move: you have one guess, and nobody else sees it.
daily-solvers = Solved by { $count }: { $names }
daily-right = Right! That is the move.
daily-wrong = Not that one. There is a new problem tomorrow.
daily-guessed = You have had your guess for today.
daily-past = That problem's day is over.
button-one-now = A puzzle now
button-daily-off = Stop
