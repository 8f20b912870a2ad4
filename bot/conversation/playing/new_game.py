"""Starting a game, against the bot or, in a group, against whoever joins."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from agents.runtime.reading.slots import AUTO, GameOptions
from board.rules import Setup, max_handicap
from board.values import BLACK, ByColor, Color
from bot.conversation.boards.views import is_novice, level_name, rematch, terms, who
from bot.conversation.playing.finish import finish
from bot.conversation.playing.play import carry_on
from bot.conversation.turn import Turn
from bot.game import Game, Phase, Seat
from engine.levels.auto import AutoLevel
from engine.levels.level import Level

_ABANDONED = timedelta(hours=1)  # after this long with no move, anyone in a group may have the board


async def new_game(turn: Turn) -> None:
    """In plain words it is a rematch: on the same terms, or with other colours or handicap if it names only those."""
    options = turn.route.options
    if turn.game and not turn.route.by_rule and not (options.size or options.level):
        last = rematch(turn, turn.game)
        kept = replace(options, size=last.size, level=last.level, rules=options.rules or last.rules)
        options = kept if options.as_typed() else last
    await _start(turn, options)


async def begin(turn: Turn) -> None:
    """The welcome's buttons: say how strong you are, and get a 9x9 game."""
    level = turn.route.options.level
    if isinstance(level, Level) and level.rank:
        turn.profile = replace(turn.profile, auto=AutoLevel(level))
    await _start(turn, GameOptions(size=9, level=AUTO))


async def join(turn: Turn) -> None:
    game = turn.current_game()
    if game.phase is not Phase.WAITING:
        turn.refuse("no-free-seat")
    own = game.color_of(turn.profile.id)
    if turn.route.argument == "bot":
        game = _against_bot(turn, game, None) if own else turn.refuse("not-your-question")
    elif own:
        turn.refuse("already-seated")
    else:
        free = next(color for color in Color if not game.seats.of(color))
        game = replace(game, seats=game.seats.replacing(free, _seat(turn)))
    game = turn.save(game.changed(phase=Phase.PLAYING))
    await carry_on(turn, *_introduction(turn, game))


def clear_the_board(turn: Turn) -> list[str]:
    """Make way for another game. Nothing is lost: an unfinished game stays in /games. Returns the news."""
    game = turn.game
    if not game or game.phase in (Phase.WAITING, Phase.OVER):
        return []
    if not game.color_of(turn.profile.id) and datetime.now(UTC) - game.touched < _ABANDONED:
        turn.refuse("board-busy")
    if game.phase is Phase.COUNTING and game.level and game.table.judged == game.table.dead and not game.table.unsealed:
        return finish(turn, game, game.count.result)  # walking away from a clear count accepts it
    return [turn.say("set-aside", number=game.number)] if game.moves else []


async def _start(turn: Turn, options: GameOptions) -> None:
    size, rules, handicap = (
        options.size or turn.profile.size,
        options.rules or turn.profile.rules,
        options.handicap or 0,
    )
    if handicap > max_handicap(size):
        turn.refuse("option-handicap", size=size, most=max_handicap(size))
    news = clear_the_board(turn)
    latest = await turn.services.library.games(turn.incoming.chat, 1)
    seats = ByColor[Seat | None](None, None).replacing(options.color or BLACK, _seat(turn))
    komi = Setup.standard(size, rules, handicap, options.komi).komi
    game = Game(latest[0].number + 1 if latest else 1, size, rules, handicap, komi, seats)
    if turn.incoming.in_group and not options.level:
        game = replace(game, phase=Phase.WAITING)
    else:
        game = _against_bot(turn, game, options)
    await carry_on(turn, *news, *_introduction(turn, turn.save(game)))


def _against_bot(turn: Turn, game: Game, options: GameOptions | None) -> Game:
    level = (options and options.level) or turn.profile.level
    return (
        replace(game, level=level)
        if isinstance(level, Level)
        else replace(game, level=turn.profile.auto.level, auto=True)
    )


def _seat(turn: Turn) -> Seat:
    return Seat(turn.profile.id, turn.incoming.sender.name)


def _introduction(turn: Turn, game: Game) -> list[str]:
    people = [color for color in Color if game.seats.of(color)]
    first = who(turn, game, people[0])
    if game.level:
        opening = turn.say("against-bot", color=people[0].name.lower(), level=level_name(turn, game.level), **first)
    elif len(people) == 2:
        opening = turn.say("against-person", name=first["name"], other=who(turn, game, people[1])["name"])
    else:
        opening = turn.say("challenge", **first)
    tip = [turn.say("tip-group" if turn.incoming.in_group else "tip")] if game.number == 1 or not game.level else []
    if is_novice(game):  # to whom rules and komi mean nothing yet
        return [opening, turn.say("tip-novice"), *tip]
    return [opening, terms(turn, game), *(tip if game.phase is Phase.PLAYING else ())]
