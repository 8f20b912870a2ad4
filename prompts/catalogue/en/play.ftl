## $who is "me" (the bot), "you" (the player in a private chat) or "other" (someone in a group, called $name).

## Welcome and help

welcome =
    Hello! I'm Shoutan, your Go partner. Let's start on a small 9×9 board.
    How much have you played? I'll adjust my level as we go.
button-i-am-new = I'm new to Go
button-i-am-casual = I know the rules
button-i-am-club = I play often (about 8 kyu)
button-i-am-strong = I'm a dan player
help =
    Send a point such as D4 to play there. Columns skip the letter I.

    /new starts a game. Add any of: a size from 5 to 19, black or white, a level (25k to 5d, max or auto), handicap 4, komi 6.5, chinese or japanese. For example: /new 13 white 10k
    /hint suggests moves, /score says who is ahead, /why explains the last move, and /joseki shows the corner pattern.
    /review goes through your last game. You can also send a game file, its text or an online-go.com link.
    /rank estimates your rank, and /progress shows it over time.
    /life says whether a group lives, /puzzle sets a problem, and /daily 08:30 sends one every day.
    /rules teaches the game in six pictures.
    /pass passes. Two passes in a row end the game.
    /undo takes back your last move.
    /resign gives up the game.
    /board shows the board again.
    /sgf sends the game as a file.
    /games lists your games. /export gives you all your data, and /forget erases it.
    /settings sets the usual size, level, rules, commentary and language.

    Plain words work too: “let's play 9x9”, “who is winning?”, “what is a ko?”
help-group = In a group, /new opens a game that anyone may join, and I referee. Give a level, as in /new 9 10k, to play me instead. Move with the buttons, with /play D4, or by replying to my board with D4. Each topic has its own game.
not-understood = I can read text and game files, but not pictures or sound. Send a point such as D4 to play there, or see /help.
unknown-command = I don't know /{ $command }. /help lists what I can do.
apology = Sorry, something went wrong on my side. Your game is as it was.
stale = That board is out of date, so nothing changed. /board shows the current one.

## The rules, for someone who has never played. Each page goes with its diagram in `primer.py`.

primer-page = { $number }/{ $pages }. { $text }
primer-stones = Go is a contest to wall off more of the board. Black and White take turns to put one stone on an empty crossing, and stones never move. A point is named by its column and row: this black stone is on C3, and the white one on E5.
primer-liberties = The empty points next to a stone, along the lines, are its liberties. This stone has four: A, B, C and D. Stones of one colour that touch along a line form a chain, and share their liberties.
primer-capture = Fill a chain's last liberty, and you capture it. These two white stones have only A left, which is called atari. If Black plays A, both come off the board. White, moving first, could run out at A.
primer-ko = Black can capture one stone at A. If White took straight back, the same capture could go on for ever. This is a ko, and the rule is that White must first play somewhere else.
primer-eyes = You may not play where your stone would have no liberty, unless it captures. So Black can play neither A nor B, and these white stones can never be captured. A and B are eyes: a group with two eyes is alive.
primer-counting = When no move gains anything, pass. After two passes each side counts its stones and the empty points that they wall off: here Black has 26 and White 23. White also gets a few points, called komi, for moving second. I do the counting for you.
button-rules = Learn the rules
button-first-game = Play a first game

## The command menu

command-new = Start a game
command-play = Play a move, such as /play D4
command-pass = Pass
command-undo = Take back your last move
command-resign = Give up the game
command-board = Show the board
command-sgf = Get the game as a file
command-games = List your games
command-settings = Size, level, rules and language
command-rules = Learn the rules of Go
command-help = How to play

## Starting a game

level = { $kind ->
    [kyu] { $number } kyu
    [dan] { $number } dan
   *[max] full strength
}
named = { $name } ({ $color ->
    [black] Black
   *[white] White
})
against-bot = { $who ->
    [you] You are { $color ->
        [black] Black
       *[white] White
    }, and I play at { $level }.
   *[other] { $name } plays against me at { $level }.
}
against-person = { $name } plays { $other }.
challenge = { $name } is looking for an opponent.
waiting = Who will take { $color ->
    [black] Black
   *[white] White
}?
terms = { $size }×{ $size }, { $rules ->
    [japanese] Japanese
   *[chinese] Chinese
} rules, { $stones ->
    [0] {""}
   *[other] { $stones } handicap stones,{" "}
}komi { $komi }.
tip = To play, choose a point, or send one such as C3.
tip-novice = Take turns to put a stone on a crossing, and try to wall off more of the board than I do. Stones that are surrounded are captured.
tip-group = Move with the buttons, or reply to my board with a point such as C3.
set-aside = Game { $number } is kept in /games.
board-busy = A game is going on here. Its players can replace it, and so can anyone after an hour with no move.
no-free-seat = This game has no free seat.
already-seated = You are already in this game. Someone else has to join.
option-unknown = I don't know the option “{ $text }”. Try something like /new 13 white 10k handicap 2 komi 0.5 japanese.
option-twice = “{ $text }” contradicts an earlier option. Give each one once.
option-size = I can't play on “{ $text }”. Board sizes run from 5 to 19.
option-level = I have no level “{ $text }”. My levels are 25k to 1k, 1d to 5d, max and auto.
option-komi = Komi can't be { $text }. Use whole or half points, up to 150.
option-handicap = { $most ->
    [1] { $size }×{ $size } is too small for handicap stones. Try handicap 1, or another komi.
   *[other] On { $size }×{ $size } the handicap goes up to { $most }.
}
button-join = Join the game
button-bot = Play the bot instead

## Moves

to-move = { $who ->
    [you] Your move.
   *[other] { $name } to move.
}
plays = { $who ->
    [me] I play
   *[other] { $name } plays
} { $point }.
captures = { $who ->
    [me] I play { $point } and capture
    [you] Your { $point } captures
   *[other] { $name } plays { $point } and captures
} { $count ->
    [one] a stone
   *[other] { $count } stones
}.
passes = { $who ->
    [me] I pass.
    [you] You pass.
   *[other] { $name } passes.
}
bearings-color = You are { color }.
bearings-last = The last move was { $point }, marked with a ring.
bearings-captures = Black has captured { $black } and White { $white }.
preview = Play at { $point }?
engine-down = I can't think of my move just now. The game is saved; /board makes me try again.
refused-occupied = There is already a stone on { $point }.
refused-ko = That is a ko: you can't take back at { $point } at once. Play somewhere else first.
refused-superko = { $point } would repeat an earlier position, which the ko rule forbids. Play somewhere else first.
refused-suicide = { $point } would be suicide: your stones would have no liberties, and it captures nothing.
refused-off-board = { $point } is off the board. Columns run from A to { $column }, and rows from 1 to { $size }.
refused-not-your-turn = It is not your turn. { $who ->
    [me] I still owe a move; /board makes me try again.
   *[other] { $name } is to move.
}
no-column-i = Go boards have no column I, as it looks like 1. Did you mean H{ $text } or J{ $text }?
not-a-point = I need a point: a column letter and a row number, such as D4.
no-game = There is no game yet. /new starts one.
not-a-player = Only this game's players can do that.
phase-waiting = The game starts when a second player joins.
phase-playing = The game is still going on. It is counted after two passes in a row.
phase-counting = We are counting. /accept agrees to the result, /resume plays on, and sending a stone's point disputes its group.
phase-over = That game is over. /new starts another.
column-full = Column { $column } is full.
column-empty = There is no stone in column { $column }.
button-place = Place a stone
button-undo = Undo
button-pass = Pass
button-resign = Resign
button-back = « Columns
button-confirm = Play { $point }
button-cancel = Cancel
button-retry = Try again

## Taking back and resigning

undone = { $count ->
    [one] One move is
   *[other] Two moves are
} taken back.
nothing-to-undo = You have no move to take back.
undo-question = { $name } asks to take back a move. { $other }, do you agree?
resign-question = { $who ->
    [you] Do
   *[other] { $name }, do
} you really want to resign?
not-your-question = That is for the other player to decide.
no-question = All right. There is nothing to confirm just now.
game-goes-on = The game goes on.
bot-resigns = I resign. Well played!
button-undo-yes = Allow it
button-undo-no = Refuse
button-resign-yes = Yes, resign
button-resign-no = No, play on

## Counting

counting = Time to count.
sum = { $color ->
    [black] Black
   *[white] White
}: { $sum }
sum-area = { $points } in stones and territory
sum-territory = { $points } territory
sum-prisoners = { $points } { $points ->
    [one] prisoner
   *[other] prisoners
}
sum-komi = { $points } komi
sum-compensation = { $points } for the handicap
count-help = { $dead ->
    [0] No stone is marked dead.
    [one] One stone is marked dead.
   *[other] { $dead } stones are marked dead.
} If that is wrong, choose a stone or send its point to change its group, or play on.
unsealed = { $count ->
    [one] The area around { $points } is still open, so it counts for nobody. Play on to close it.
   *[other] The areas around { $points } are still open, so they count for nobody. Play on to close them.
}
dead-unavailable = I couldn't work out which stones are dead, so this count treats as dead only those that you mark.
marked-dead = The group at { $point } is now marked dead.
marked-alive = The group at { $point } is now marked alive.
referee-differs = I read it as { $status }; playing on would settle it.
bot-disagrees = I can't agree: the groups that you changed decide the game. Play on to settle them, or mark them as they were.
no-stone-there = There is no stone on { $point }. To make more moves, send /resume first.
agreed = { $name } accepts this count.
result-points = { $who ->
    [me] I win
    [you] You win
   *[other] { $name } wins
} by { $margin } { $margin ->
    [one] point
   *[other] points
}.
result-resignation = { $who ->
    [me] I win
    [you] You win
   *[other] { $name } wins
} by resignation.
result-draw = It is a draw.
result-void = The game ends with no result: the same position kept coming back.
position-repeats = This position has stood before. If it comes round again, the game ends with no result.
auto-moved = Next time I'll play at { $level }.
button-accept = Accept the result
button-dispute = Dispute a group
button-resume = Play on
button-again = Play again
button-sgf = Get the SGF

## Past games

game-summary = { $number }. { $date }, { $size }×{ $size }, ● { $black } ○ { $white }. { $state }
unfinished = Unfinished after { $moves } { $moves ->
    [one] move
   *[other] moves
}.
no-games = There are no games to list. /new starts one.
no-such-game = There is no game “{ $number }” here. /games lists them.
button-sgf-of = SGF of game { $number }
button-resume-of = Continue game { $number }
button-older = Older games

## Settings

settings = Your settings. Choose one to change it, or type it, as in /settings 19 12k japanese. Size, level and rules apply to new games.
settings-saved = Saved.
level-shifted = All right, from now on I play at { $level }.
level-weakest = This is my gentlest level. A head start helps: /new 9 handicap 4 gives you four stones. /hint and /undo are always allowed.
level-strongest = That is as far as my ranks go. For my full strength, try /new max, or give me a handicap with /new white handicap 2.
setting-size = Board: { $size }×{ $size }
setting-level = Level: { $auto ->
    [True] auto (now { $level })
   *[False] { $level }
}
setting-rules = Rules: { $rules ->
    [japanese] Japanese
   *[chinese] Chinese
}
setting-confirm = Confirm tapped moves: { $state }
setting-language = Language: { $language ->
    [en] English
    [zh] 简体中文
   *[auto] automatic
}
setting-unknown = I have no setting “{ $text }”. /settings shows them all.

## The terminal

terminal-name = Player
terminal-captures = Captures: Black (X) { $black }, White (O) { $white }
terminal-no-file = I can't find the file { $name }.
terminal-saved = Saved as { $path }
terminal-hint = Type a button's number to press it. Ctrl-C leaves; the game is kept.

## Your data

command-export = Get your games and data
command-forget = Erase your games and data
private-only = Please send that to me in a private chat.
export-games = Your games in this chat: { $count }.
export-data = Your settings, games, reviews, results and recent messages, as I store them.
forget-question = This erases your games, reviews, rank, puzzle record, settings and all that I remember of you, for good. Games in groups stay, without your name. /export gives you a copy first.
forget-done = I have erased it all. /start begins afresh.
forget-kept = Nothing was erased.
button-forget-yes = Erase everything
button-forget-no = Keep it
