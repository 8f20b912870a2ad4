"""Playing a move, and everything that follows from it without anyone asking: the bot's answer and the count."""

from agents import referee, sparring_partner
from agents.runtime.agent import Obtained
from board.scoring import VOID, Result
from board.values import PASS, Color, Move, Vertex
from bot.conversation.boards.legality import check_move
from bot.conversation.boards.views import column_buttons, show_board, who
from bot.conversation.playing.commentary import comment_later
from bot.conversation.playing.finish import finish
from bot.conversation.turn import Turn
from bot.game import Game, Phase, Table
from engine.levels.player import RESIGN


async def move(turn: Turn) -> None:
    game, color = turn.seated(Phase.PLAYING)
    news = _play(turn, game, Move(color, turn.route.point or PASS))
    await carry_on(turn, *news, picking=turn.incoming.tapped and turn.route.point is not None)
    if (now := turn.current_game()).phase is Phase.PLAYING and len(now.moves) == len(game.moves) + 2:
        comment_later(turn, now)


async def board(turn: Turn) -> None:
    """A question in words ("am I Black?", "where did you play?") gets the facts in words too."""
    await carry_on(turn, *() if turn.route.by_rule else _bearings(turn, turn.current_game()))


async def carry_on(turn: Turn, *said: str, picking: bool = False) -> None:
    """Make any move that the bot owes, start the count if the game is played out, and show the board."""
    game, news = turn.current_game(), list(said)
    if game.phase is Phase.PLAYING and game.level and game.is_bot(game.to_play) and not game.is_played_out:
        challenge = sparring_partner.Challenge(position=game.position, level=game.level)
        choice = (await turn.context.run(sparring_partner.answer, challenge, turn.services.player)).choice
        if choice is RESIGN:
            news += [turn.say("bot-resigns"), *finish(turn, game, Result(game.to_play.other, None))]
        elif choice:
            news += _play(turn, game, Move(game.to_play, choice))
    game = turn.current_game()
    if game.phase is Phase.PLAYING and game.is_played_out:
        verdict = await turn.context.run(referee.settle, referee.Ending(position=game.position))
        judged = verdict.dead if verdict.obtained is Obtained.COMPUTED else None
        table = Table(game.table.resumed_at, judged=judged, dead=verdict.dead, unsealed=verdict.unsealed)
        game = turn.save(game.changed(phase=Phase.COUNTING, table=table))
        news.append(turn.say("counting"))
    picking &= game.phase is Phase.PLAYING and not game.is_bot(game.to_play)
    show_board(turn, *news, buttons=column_buttons(turn, game) if picking else None)


def check(turn: Turn, game: Game, color: Color, at: Vertex) -> referee.Ruling:
    return check_move(turn, game.position, at, color, **who(turn, game, game.to_play))


def _play(turn: Turn, game: Game, move: Move) -> list[str]:
    captured, mover = check(turn, game, *move).captured, who(turn, game, move.color)
    game = turn.save(game.after(move.at))
    if move.at is PASS:
        return [turn.say("passes", **mover)]
    if mover["who"] == "you" and not captured:
        return []
    news = turn.say("captures" if captured else "plays", point=str(move.at), count=captured, **mover)
    return [news, *_repetition(turn, game)]


def _repetition(turn: Turn, game: Game) -> list[str]:
    """Where no superko rule forbids a cycle, one round of it earns a warning, and a second voids the game."""
    match game.position.repetitions():
        case 0:
            return []
        case 1:
            return [turn.say("position-repeats")]
        case _:
            return finish(turn, game, VOID)


def _bearings(turn: Turn, game: Game) -> list[str]:
    color, last, captures = game.color_of(turn.profile.id), game.position.last, game.position.captures
    news = [turn.say("bearings-color", color=color.name.lower())] if color and not turn.incoming.in_group else []
    news += [turn.say("bearings-last", point=str(last.at))] if last and last.at is not PASS else []
    return news + [turn.say("bearings-captures", **captures._asdict())] * bool(game.moves)
