"""/start, /help, and commands that do not exist."""

from agents.runtime.reading.terms import term_in
from bot.conversation.boards.views import rules_button
from bot.conversation.talking import primer
from bot.conversation.turn import Turn
from bot.messages import Reply

_STRENGTHS = {"new": "25k", "casual": "18k", "club": "8k", "strong": "1d"}


async def start(turn: Turn) -> None:
    if turn.incoming.in_group:
        return await show_help(turn)
    buttons = [[turn.button(turn.say(f"button-i-am-{name}"), f"/begin {level}")] for name, level in _STRENGTHS.items()]
    if turn.game and turn.is_playing:
        buttons.insert(0, [turn.button(turn.say("button-resume-of", number=turn.game.number), "/board")])
    return turn.show(Reply(text=turn.say("welcome"), buttons=buttons))


async def show_help(turn: Turn) -> None:
    if not turn.route.by_rule and (term := term_in(turn.incoming.text)):
        return await primer.rules(turn) if term == "term-rules" else turn.refuse(term)
    parts = [turn.say("help-group")] * turn.incoming.in_group + [turn.say("help")]
    return turn.show(Reply(text="\n\n".join(parts), buttons=[[rules_button(turn)]]))


async def unknown_command(turn: Turn) -> None:
    turn.refuse("unknown-command", command=turn.route.argument[:32])
