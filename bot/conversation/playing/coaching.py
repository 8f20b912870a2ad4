"""/hint, /score, /why and /joseki. The plain answer goes out at once, and a model's wording follows as an edit."""

from dataclasses import replace
from typing import TypeVar

from agents import pipelines
from agents.joseki_guide import Request
from agents.runtime.context import Given
from agents.runtime.flows.runner import Pipeline
from agents.runtime.wording import Question, Told
from board.pictures.diagram import Diagram
from board.position import Position, mask_of
from board.values import BLACK, PASS, WHITE, Move
from bot.conversation.boards.views import board_buttons, explained, pointing, show_board, voice
from bot.conversation.playing.play import check
from bot.conversation.turn import RefusedError, Turn
from bot.game import Game, Phase
from bot.messages import Button, Reply

Answer = TypeVar("Answer", bound=Told)


async def hint(turn: Turn) -> None:
    if turn.route.point:
        return await why(turn)
    game = _in_play(turn)
    found = await _ask(turn, pipelines.hint, Question(position=game.position, voice=voice(turn, game)))
    choices = [
        turn.button(f"{letter}: {point}", f"/play {point}") for letter, point in zip("ABC", found.points, strict=False)
    ]
    return _answer(turn, found, Diagram.of(game.position).lettered(found.points), choices)


async def score(turn: Turn) -> None:
    game = turn.current_game()
    if game.is_counted:
        return show_board(turn)
    found = await _ask(turn, pipelines.score, Question(position=game.position, voice=voice(turn, game)))
    black, white = (mask_of(points, game.size) for points in found.standing.territory)
    picture = Diagram.of(game.position).shaded((BLACK * black + WHITE * white).astype("int8"), found.standing.dead)
    fight = found.standing.unsettled
    return _answer(turn, found, replace(picture, marked=tuple(sorted(fight.stones)) if fight else ()), [])


async def why(turn: Turn) -> None:
    """The last move, the player's own last, the one on a point, or one that might be played there."""
    game = turn.current_game()
    position = _move_in_question(turn, game)
    found = await _ask(turn, pipelines.why, Question(position=position, voice=voice(turn, game)))
    more = []
    if (
        position is game.position
        and position.number > 1
        and game.level
        and position.last
        and game.is_bot(position.last.color)
    ):
        more.append(turn.button(turn.say("button-why-mine"), "/why mine"))
    if position is not game.position:
        more.append(turn.button(turn.say("button-board"), "/board"))
    _answer(turn, found, explained(position, found), more, playable=position is game.position)


async def joseki(turn: Turn) -> None:
    game = _in_play(turn)
    found = await _ask(
        turn, pipelines.joseki, Request(position=game.position, voice=voice(turn, game), near=turn.route.point)
    )
    assert found.wording
    if not found.moves:
        raise RefusedError(found.wording.plain)
    points = [move.at for move in found.moves if move.at is not PASS]
    choice = (
        [turn.button(turn.say("button-confirm", point=str(found.choice)), f"/play {found.choice}")]
        if found.choice
        else []
    )
    back = turn.button(turn.say("button-board"), "/board")
    _answer(
        turn,
        found,
        Diagram.of(game.position).numbered(found.moves, found.unplayed).cropped(points),
        [*choice, back],
        playable=False,
    )


async def wrong(turn: Turn) -> None:
    flagged = await turn.services.records.flag(turn.route.argument, turn.incoming.chat)
    turn.refuse("thanks-for-report" if flagged else "report-too-old")


def _in_play(turn: Turn) -> Game:
    game = turn.current_game()
    return game if game.phase is Phase.PLAYING else turn.refuse(f"phase-{game.phase}")


def _move_in_question(turn: Turn, game: Game) -> Position:
    """The position just after it."""
    point, line = turn.route.point, game.position.line()[:0:-1]
    if point and not (point.is_on(game.size) and game.position.grid[point]):
        check(turn, game, game.to_play, point)
        return game.position.replay(Move(game.to_play, point))
    color = game.color_of(turn.profile.id) if turn.route.argument == "mine" and not point else None
    moves = (one for one in line if one.last and point in (None, one.last.at) and color in (None, one.last.color))
    return next(moves, None) or turn.refuse("handicap-stone" if point else "no-move-yet")


async def _ask(turn: Turn, flow: Pipeline[Given, Answer], given: Given) -> Answer:
    keep_onlookers_out(turn)
    return await flow(turn.context, given)


def keep_onlookers_out(turn: Turn) -> None:
    """They must not help one of two people."""
    game = turn.current_game()
    if game.phase is not Phase.OVER and not game.level and not game.color_of(turn.profile.id):
        turn.refuse("no-kibitzing")


def _answer(turn: Turn, found: Told, picture: Diagram, first_row: list[Button], *, playable: bool = True) -> None:
    """Where the picture is not the board as it stands, the buttons that play on it are left out."""
    wording = found.wording
    assert wording
    usual = board_buttons(turn, turn.current_game()) if playable else []
    buttons = [row for row in (first_row, *usual, [turn.report_button()]) if row]
    turn.look_at()
    turn.tell(
        wording,
        Reply(diagram=picture, pointing=pointing(turn, turn.current_game()) if playable else None, buttons=buttons),
    )
