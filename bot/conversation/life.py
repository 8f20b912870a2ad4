"""/life, for the chat's game, the review in view or a position that was sent."""

import asyncio
from dataclasses import replace

from agents import pipelines
from agents.life_reader import Request
from agents.runtime.reading.slots import find_group
from agents.runtime.voice import Voice
from board.pictures.diagram import Diagram
from board.position import Position
from board.records.record import Record
from bot.conversation.boards.side_board import hidden_moves
from bot.conversation.boards.views import voice
from bot.conversation.playing.coaching import keep_onlookers_out
from bot.conversation.reviewing.intake import brings_a_game, brought_game, time_of
from bot.conversation.turn import Turn
from bot.kept import Source
from bot.messages import Pointing, Reply
from engine.interface import InBackground

_PATIENCE = 30  # seconds in the queue for the solver


async def life(turn: Turn) -> None:
    if brings_a_game(turn):
        if record := await brought_game(turn):
            await of_record(turn, record)
    elif turn.focus.study and (study := await turn.services.library.study(turn.incoming.chat, turn.focus.study)):
        positions = await asyncio.to_thread(lambda: study.source.record().playable().positions())
        turn.focus = turn.focus.but(trying=False)
        await _answer(turn, positions[turn.focus.move or -1], replace(study.voice, language=turn.language))
    else:
        game = turn.current_game()
        keep_onlookers_out(turn)
        turn.look_at()
        await _answer(turn, game.position, voice(turn, game))


async def of_record(turn: Turn, record: Record) -> None:
    """Its last position, which is kept for further questions."""
    source = await asyncio.to_thread(Source.of, record, time_of(record))
    study = turn.keep_study(source, await turn.services.library.study(turn.incoming.chat), imported=True)
    turn.look_at(study=study.number, bare=True)
    await _answer(turn, record.playable().positions()[-1], study.voice)


async def _answer(turn: Turn, position: Position, spoken: Voice) -> None:
    point = turn.route.point
    if not position.grid.any():
        turn.refuse("life-no-stones")
    if point and not (point.is_on(position.size) and position.grid[point]):
        turn.refuse("life-no-stone", point=str(point))
    request = Request(position=position, voice=spoken, point=point, words=find_group(turn.route.argument))
    try:
        await asyncio.wait_for(turn.services.reader.acquire(), _PATIENCE)
    except TimeoutError:
        turn.refuse("life-busy")
    try:
        found = await pipelines.life(replace(turn.context, engine=InBackground(turn.context.engine)), request)
    finally:
        turn.services.reader.release()
    if not found.wording:
        turn.refuse("life-no-group")
    picture = replace(Diagram.of(position), captures=None, last=None).numbered(found.line)
    marked = tuple(stone for stone in found.stones if stone not in dict(picture.labels))
    back = [turn.button(turn.say("button-board"), "/board")] if turn.game and not turn.focus.study else []
    pointing = Pointing(data="/life {}", color=None)
    picture = replace(picture, marked=marked, view=found.view)
    turn.tell(
        found.wording,
        Reply(
            text=hidden_moves(turn, found.line),
            diagram=picture,
            pointing=pointing,
            buttons=[[*back, turn.report_button()]],
        ),
    )
