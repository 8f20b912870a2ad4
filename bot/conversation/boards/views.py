"""How a game is shown: its picture, its caption and the buttons under it."""

from dataclasses import replace

from agents.commentator import Remark
from agents.joseki_guide import corner_in_play
from agents.runtime.reading.slots import AUTO, GameOptions
from agents.runtime.voice import KNOWS_THE_TERMS, Voice
from board.pictures.diagram import Diagram
from board.position import Position
from board.scoring import VOID, Result
from board.values import COLUMNS, WHITE, Color, Point
from bot.conversation.turn import Turn
from bot.game import Game, Phase
from bot.messages import Button, Pointing, Reply
from engine.levels.level import WEAKEST, Level

_OPENING = 30  # moves
_FIRST_STEPS = 10  # moves, for which a novice is offered the rules
_ROW = 8  # the most buttons that Telegram shows in a row


def show_board(turn: Turn, *news: str, buttons: list[list[Button]] | None = None) -> None:
    """The current game, with the news first and then what the players are to do."""
    game = turn.current_game()
    lines = [turn.language.sentences(news), *_state(turn, game)]
    text = "\n".join(filter(None, lines))
    turn.look_at()
    turn.show(
        Reply(
            text=text,
            diagram=diagram(game),
            pointing=pointing(turn, game),
            buttons=buttons or board_buttons(turn, game),
        )
    )


def ask(turn: Turn, question: str, yes: Button, no: Button) -> None:
    """A tap keeps the board in view under the question."""
    picture = diagram(turn.current_game()) if turn.incoming.tapped else None
    turn.show(Reply(text=question, diagram=picture, buttons=[[yes, no]]))


def diagram(game: Game) -> Diagram:
    plain = Diagram.of(game.position)
    return replace(plain.counted(game.count), marked=_open_points(game)) if game.is_counted else plain


def explained(position: Position, remark: Remark) -> Diagram:
    """The stones that a remark on the last move speaks of, and the better move as A."""
    marked = tuple(point for point in remark.marked if position.grid[point])
    return replace(Diagram.of(position), marked=marked).lettered([remark.better] if remark.better else [])


def pointing(turn: Turn, game: Game) -> Pointing | None:
    if game.phase is Phase.COUNTING:
        return turn.pointing("/dead", None)
    return (
        turn.pointing("/play", game.to_play) if game.phase is Phase.PLAYING and not game.is_bot(game.to_play) else None
    )


def board_buttons(turn: Turn, game: Game) -> list[list[Button]]:
    def row(*commands: str) -> list[Button]:
        return [turn.button(turn.say(f"button-{command}"), f"/{command}") for command in commands]

    match game.phase:
        case Phase.WAITING:
            return [[*row("join"), turn.button(turn.say("button-bot"), "/join bot")]]
        case Phase.PLAYING if game.is_bot(game.to_play):
            return [[turn.button(turn.say("button-retry"), "/board")]]
        case Phase.PLAYING:
            corner = corner_in_play(game.position) if len(game.moves) < _OPENING else None
            coach = row("hint", "score", *["why"] * bool(game.moves), *["joseki"] * bool(corner and corner.branches))
            place = turn.button(turn.say("button-place"), "/pick", touch_only=True)
            rules = [rules_button(turn)] * (len(game.moves) < _FIRST_STEPS and is_novice(game))
            return [[place, *rules], *([coach] if game.level else []), row("undo", "pass", "resign")]
        case Phase.COUNTING:
            return [row("accept"), [turn.button(turn.say("button-dispute"), "/pick", touch_only=True), *row("resume")]]
        case Phase.OVER:
            sgf = turn.button(turn.say("button-sgf"), f"/sgf {game.number}", lasting=True)
            review = turn.button(turn.say("button-review"), f"/review {game.number}", lasting=True)
            again = turn.button(turn.say("button-again"), f"/new {rematch(turn, game).as_typed()}")
            return [[review], [again, sgf]] if game.moves else [[again, sgf]]


def is_novice(game: Game) -> bool:
    return game.number == 1 and game.auto and game.level == Level(WEAKEST)


def rules_button(turn: Turn) -> Button:
    return turn.button(turn.say("button-rules"), "/rules", lasting=True)


def rematch(turn: Turn, game: Game) -> GameOptions:
    color = game.color_of(turn.profile.id) if game.level else None
    return GameOptions(game.size, color, AUTO if game.auto else game.level, game.handicap, game.komi, game.rules)


def column_buttons(turn: Turn, game: Game) -> list[list[Button]]:
    """The picker's first step, above the usual buttons."""
    columns = [turn.button(letter, f"/pick {letter}", touch_only=True) for letter in COLUMNS[: game.size]]
    return [
        *in_rows(columns),
        *filter(None, ([b for b in row if not b.touch_only] for row in board_buttons(turn, game))),
    ]


def in_rows(buttons: list[Button]) -> list[list[Button]]:
    """Rows of about equal length."""
    rows = -(-len(buttons) // _ROW)
    length = -(-len(buttons) // rows)
    return [buttons[start : start + length] for start in range(0, len(buttons), length)]


def who(turn: Turn, game: Game, color: Color) -> dict[str, str]:
    """The facts by which a sentence names a side: `me`, `you`, or in a group `other` with a name."""
    seat = game.seats.of(color)
    name = turn.say("named", name=seat.name if seat else "", color=color.name.lower())
    return {"who": "me" if game.is_bot(color) else "other" if turn.incoming.in_group else "you", "name": name}


def voice(turn: Turn, game: Game) -> Voice:
    """The level that a player chose, or has earned, says how much needs explaining."""
    rank = (game.level or turn.profile.auto.level).rank
    you = None if turn.incoming.in_group else game.color_of(turn.profile.id)
    return Voice(turn.language, you, plain=bool(rank and rank < KNOWS_THE_TERMS), turn=len(game.moves) // 2)


def level_name(turn: Turn, level: Level) -> str:
    return Voice(turn.language).rank(level.rank) if level.rank else turn.say("level", kind="max")


def terms(turn: Turn, game: Game) -> str:
    return turn.say("terms", size=game.size, rules=game.rules, komi=game.komi, stones=game.setup.handicap)


def result_text(turn: Turn, game: Game, result: Result) -> str:
    if result.winner is None:
        return turn.say("result-void" if result == VOID else "result-draw")
    winner = who(turn, game, result.winner)
    if result.margin is None:
        return turn.say("result-resignation", **winner)
    return turn.say("result-points", margin=result.margin, **winner)


def _state(turn: Turn, game: Game) -> list[str]:
    match game.phase:
        case Phase.WAITING:
            return [turn.say("waiting", color="white" if game.seats.black else "black")]
        case Phase.PLAYING if game.is_bot(game.to_play):
            return [turn.say("engine-down")]
        case Phase.PLAYING:
            return [turn.say("to-move", **who(turn, game, game.to_play))]
        case Phase.COUNTING:
            lines = [result_text(turn, game, game.count.result), *_sums(turn, game)]
            if game.table.judged is None:
                lines.append(turn.say("dead-unavailable"))
            if gaps := _open_points(game):
                lines.append(turn.say("unsealed", points=turn.language.listing(gaps[:5]), count=len(gaps)))
            lines += [turn.say("agreed", **who(turn, game, color)) for color in game.table.agreed]
            return [*lines, turn.say("count-help", dead=len(game.table.dead))]
        case Phase.OVER:
            assert game.result
            return [result_text(turn, game, game.result), *(_sums(turn, game) if game.is_counted else ())]


def _sums(turn: Turn, game: Game) -> list[str]:
    lines = []
    for color in Color:
        count, territory = game.count, game.rules.counts_territory
        parts = [turn.say("sum-territory" if territory else "sum-area", points=count.board.of(color))]
        if territory:
            parts.append(turn.say("sum-prisoners", points=count.prisoners.of(color)))
        if color is WHITE:
            bonuses = {"sum-komi": game.komi, "sum-compensation": game.setup.compensation}
            parts += [turn.say(key, points=points) for key, points in bonuses.items() if points]
        total = f" = {count.total(color):g}" if len(parts) > 1 else ""
        lines.append(turn.say("sum", color=color.name.lower(), sum=" + ".join(parts) + total))
    return lines


def _open_points(game: Game) -> tuple[Point, ...]:
    return tuple(point for point in game.table.unsealed if game.count.neutral[point])
