"""Remarks on notable moves. They are worked out after the board has gone, and added to its caption."""

from contextlib import suppress
from dataclasses import replace

from agents import commentator, pipelines
from bot.conversation.boards.views import voice
from bot.conversation.turn import Afterword, Show, Turn
from bot.game import Game
from engine.errors import EngineError
from engine.interface import InBackground

_MOVES_BETWEEN = 6  # three turns
_MOVES_PER_WORDING = 12  # which holds a game of 200 moves to 34 calls, even if every answer is rejected once


def comment_later(turn: Turn, game: Game) -> None:
    """Call this when the last reply shows the bot's answer to the player's move."""
    reply, number, key = turn.replies[-1], len(game.moves), (turn.incoming.chat, game.number)
    remarks, teaching = turn.services.remarks, turn.profile.teaching

    def is_due() -> bool:
        return turn.profile.commentary and abs(number - remarks.get(key, (-_MOVES_BETWEEN, 0))[0]) >= _MOVES_BETWEEN

    async def write(show: Show) -> None:
        context = replace(turn.context, engine=InBackground(turn.context.engine))
        question = commentator.Turn(position=game.position, voice=voice(turn, game), only_blunders=not is_due())
        if turn.services.remarking.locked() and not teaching:  # the engine is behind, so it would come too late
            return
        async with turn.services.remarking:
            remark = await pipelines.after_move(context, question)
        offer = teaching and remark.blunder
        if not remark.wording or not (offer or is_due()):
            return
        worded = remarks.get(key, (0, 0))[1]
        by_model = worded * _MOVES_PER_WORDING < number
        remarks[key] = number, worded + by_model
        text = await turn.worded(remark.wording) if by_model else remark.wording.plain
        last_row = [turn.button(turn.say("button-take-back"), "/undo")] if offer else []
        text = turn.language.sentences([text, turn.say("teaching-offer") if offer else ""])
        buttons = [*reply.buttons, [*last_row, turn.report_button()]]
        await show(reply.model_copy(update={"text": f"{reply.text}\n\n{text}", "buttons": buttons}))

    async def if_the_engine_can(show: Show) -> None:
        with suppress(EngineError):  # nobody asked, so nobody needs to be told
            await write(show)

    if not turn.incoming.in_group and (teaching or is_due()):
        turn.afterword = Afterword(if_the_engine_can)
