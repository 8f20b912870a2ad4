"""Free talk with the companion, and asking what an unclear message meant."""

import time

from agents import companion
from agents.router import COMMAND_OF, LONGEST, Intent, Route, in_sentence
from agents.runtime.agent import Obtained
from agents.runtime.reading.terms import asks_for_the_rules, term_in, term_named
from bot.conversation.boards.views import level_name
from bot.conversation.talking import primer, welcome
from bot.conversation.turn import Afterword, Show, Turn
from bot.messages import Button, Placement, Reply

_MOST_DETAILS = 36  # bytes, of the 64 that a button holds


async def chat(turn: Turn) -> None:
    text, context, records = turn.incoming.text, turn.context, turn.services.records
    if turn.route.by_rule:
        text = turn.route.argument  # after /chat
    if len(text) > LONGEST:
        turn.refuse("too-long", most=LONGEST)
    if not text.strip():
        turn.refuse("talk-noted" if turn.incoming.tapped else "not-understood")
    if asks_for_the_rules(text):
        return await primer.rules(turn)
    plain = await context.run(companion.answer_plainly, companion.Remark(text=text, language=turn.language))
    if not (turn.game or plain.is_term or turn.incoming.in_group or context.desk):
        return await welcome.start(turn)
    turn.replies.append(Reply(text=plain.text))
    if plain.settled or not context.desk:
        return None
    start = time.monotonic()
    whose = turn.incoming.chat, turn.profile.id  # so nothing told in private is known in a group

    async def write(show: Show) -> None:
        memory = await records.recall(*whose)
        talk = companion.Talk(
            text=text,
            language=turn.language,
            game_summary=_summary(turn),
            profile=_profile(turn),
            memory=memory,
            waited=time.monotonic() - start,
        )
        said = await context.run(
            companion.converse, talk, lambda so_far: show(Reply(text=so_far, placement=Placement.DRAFT))
        )
        await records.remember(*whose, memory := memory.after(text, said.text))
        await show(Reply(text=said.text, buttons=[[turn.report_button()]] if said.obtained is Obtained.WORDED else []))
        kept = await context.run(companion.condense, companion.Recollection(language=turn.language, memory=memory))
        if kept.memory != memory:
            await records.remember(*whose, kept.memory)

    turn.afterword = Afterword(write, withheld=True)
    return None


async def ask_which(turn: Turn) -> None:
    """Unless the glossary has an answer, to what may be a call for help or no request at all."""
    may_ask = {Intent.HELP, Intent.CHAT} & {*turn.route.rivals[:2]}
    text = turn.incoming.text
    if asks_for_the_rules(text) or term_named(text) or (may_ask and term_in(text)):
        return await chat(turn)
    routes = [
        in_sentence(intent, text) for intent in turn.route.rivals or [turn.route.intent] if intent is not Intent.CHAT
    ]
    buttons = [[_button(turn, route)] for route in routes if not route.mistake]
    neither = turn.button(turn.say("button-just-talk"), "/chat", lasting=True)
    turn.replies.append(Reply(text=turn.say("did-you-mean"), buttons=[*buttons, [neither]]))
    return None


def _button(turn: Turn, route: Route) -> Button:
    command = COMMAND_OF[route.intent]
    details = str(route.point or "") or route.argument or route.options.as_typed()
    details = details.encode()[:_MOST_DETAILS].decode(errors="ignore")
    label = turn.say("button-confirm", point=details) if route.intent is Intent.MOVE else turn.say(f"meaning-{command}")
    return turn.button(label, f"/{command} {details}".strip())


def _summary(turn: Turn) -> str:
    if not (game := turn.game) or not (color := game.color_of(turn.profile.id)):
        return turn.say("talk-no-game")
    return turn.say(
        "talk-summary", size=game.size, moves=len(game.moves), color=turn.say("side", side=color.name.lower())
    )


def _profile(turn: Turn) -> str:
    return turn.say(
        "talk-profile", level=level_name(turn, turn.profile.level or turn.profile.auto.level), size=turn.profile.size
    )
