## The browser page and the Mini App. The page fills in the facts itself, so no text here may choose by one.

web-title = Shoutan
web-name = Player
web-open-board = Open board
web-no-script = The board needs JavaScript.

## The top bar and the new game

web-new-game = New game
web-puzzle = Puzzle
web-review = Review a file
web-settings = Settings
web-theme = Switch between light and dark
web-size = Board
web-color = Your stones
web-level = Shoutan’s level
web-level-auto = Match my results
web-level-max = Full strength
web-kyu = { $number } kyu
web-dan = { $number } dan
web-handicap = Handicap stones for Black
web-handicap-none = None
web-start = Start
web-cancel = Cancel

## The board

web-black = Black
web-white = White
web-board = Go board, { $size } by { $size }. Arrow keys choose a point, and Enter plays it.
web-stone-black = black stone
web-stone-white = white stone
web-stone-none = empty
web-stone-dead = dead
web-stone-marked = marked
web-played = { $name } { $point }
web-captures = { $number } captured
web-move = Move { $number }
web-opening = Start
web-pass = Pass
web-confirm = Play { $point }
web-dispute = Tap a group to dispute
web-zoom = Zoom
web-latest = Back to the latest board
web-show = Show this board
web-actions = Actions

## Reviews

web-graph = The lead, move by move
web-lead-black = B+{ $points }
web-lead-white = W+{ $points }
web-odds = Black wins { $percent }%
web-first = First move
web-previous = Previous move
web-next = Next move
web-last = Last move
web-explain = Explain
web-line-step = Line, { $number } of { $size }
web-mark-good = Move { $number }: good move
web-mark-inaccuracy = Move { $number }: inaccuracy
web-mark-mistake = Move { $number }: mistake
web-mark-blunder = Move { $number }: blunder
web-trend = Your rank over time, now { $name }
web-drop = Drop a game to review it
web-drop-kinds = SGF, GIB, NGF or UGI

## The chat

web-chat = Chat
web-message = Ask, or type a move
web-send = Send
web-commands = Commands
web-save = Save { $name }

## Trouble

web-starting = Shoutan is starting…
web-reconnecting = Reconnecting… Nothing is lost.
web-too-fast = That is a lot at once. Sending in a moment…
web-too-large = That is too large. A game file can be up to 2 MB.
web-unreadable = That file could not be opened.
web-bad-message = That message could not be sent.
web-unsigned = Telegram has not vouched for this page, or it has been open too long. Close it, and open the board from the chat again.
web-private = This bot is private. Its owner can let you in.
web-no-guests = This board is not open to guests. Open it from the bot’s chat in Telegram, or ask whoever runs it to set SHOUTAN_GUESTS.
web-no-cookie = The board needs a cookie to know which games are yours. Allow cookies here, and reload.
web-wrong-host = Shoutan does not answer at this address. Whoever runs it can set SHOUTAN_PUBLIC_URL.
