"""A chat's games: listing them, taking one away as SGF, and taking an unfinished one up again."""

from board.records.write import write_sgf
from bot.conversation.boards.views import level_name, result_text, terms
from bot.conversation.playing import counting
from bot.conversation.playing.new_game import clear_the_board
from bot.conversation.playing.play import carry_on
from bot.conversation.turn import Turn
from bot.game import Game, Phase
from bot.messages import File, Reply

_PAGE = 6


async def games(turn: Turn) -> None:
    found = await turn.services.library.games(turn.incoming.chat, _PAGE, _number(turn))
    if not found:
        turn.refuse("no-games")
    buttons = []
    for game in found:
        row = [turn.button(turn.say("button-sgf-of", number=game.number), f"/sgf {game.number}", lasting=True)]
        if game.phase in (Phase.PLAYING, Phase.COUNTING):
            row.append(
                turn.button(turn.say("button-resume-of", number=game.number), f"/resume {game.number}", lasting=True)
            )
        elif game.moves:
            row.append(
                turn.button(turn.say("button-review-of", number=game.number), f"/review {game.number}", lasting=True)
            )
        buttons.append(row)
    if found[-1].number > 1:
        buttons.append([turn.button(turn.say("button-older"), f"/games {found[-1].number}", lasting=True)])
    turn.show(Reply(text="\n".join(_summary(turn, game) for game in found), buttons=buttons))


async def sgf(turn: Turn) -> None:
    game = await _named_game(turn)
    file = File(name=f"shoutan-{game.started:%Y-%m-%d}-{game.number}.sgf", text=write_sgf(game.record).decode())
    turn.replies.append(Reply(text=_summary(turn, game), file=file))


async def resume(turn: Turn) -> None:
    """With a number, take that game up again. Without, play on after a count."""
    game = await _named_game(turn)
    if not turn.route.argument and game.phase is Phase.COUNTING:
        return await counting.play_on(turn)
    news = []
    if game.number != turn.current_game().number:
        if not game.color_of(turn.profile.id):
            turn.refuse("not-a-player")
        news = clear_the_board(turn)
        turn.save(game.changed())
    return await carry_on(turn, *news, terms(turn, game))


def _number(turn: Turn) -> int | None:
    text = turn.route.argument.removeprefix("#")
    if text and not (text.isdecimal() and len(text) < 9):
        turn.refuse("no-such-game", number=text[:30])
    return int(text) if text else None


async def _named_game(turn: Turn) -> Game:
    number = _number(turn)
    return turn.current_game() if number is None else await numbered_game(turn, number)


async def numbered_game(turn: Turn, number: int) -> Game:
    found = await turn.services.library.games(turn.incoming.chat, 1, number + 1)
    return found[0] if found and found[0].number == number else turn.refuse("no-such-game", number=str(number))


def _summary(turn: Turn, game: Game) -> str:
    black, white = (seat.name if seat else level_name(turn, game.level) if game.level else "?" for seat in game.seats)
    state = result_text(turn, game, game.result) if game.result else turn.say("unfinished", moves=len(game.moves))
    facts = {"date": f"{game.started:%Y-%m-%d}", "black": black, "white": white, "state": state}
    return turn.say("game-summary", number=game.number, size=game.size, **facts)
