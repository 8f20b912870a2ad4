"""/rank and /progress."""

from dataclasses import replace

from agents import rank_assessor
from agents.rank_assessor import History, Showing, present_belief
from agents.runtime.voice import Voice
from board.pictures.charts import Trend
from bot.conversation.boards.views import level_name
from bot.conversation.turn import Turn
from bot.messages import Reply
from engine.rank.belief import Belief

_CHARTED = 60  # games


async def rank(turn: Turn) -> None:
    history = History(games=await _games(turn), voice=Voice(turn.language))
    if turn.route.argument == "progress":
        found = await turn.context.run(rank_assessor.compare, history)
        assert found.wording
        chart = Trend(tuple(found.days), tuple(found.singles), tuple(found.pooled)) if len(found.days) > 1 else None
        return turn.show(Reply(text=found.wording.plain, chart=chart))
    estimate = await turn.context.run(rank_assessor.estimate, history)
    assert estimate.wording
    more = [[turn.button(turn.say("button-progress"), "/progress", lasting=True)]] if len(history.games) > 1 else []
    return turn.tell(estimate.wording, Reply(text="".join(_steered(turn, estimate.belief)), buttons=more))


async def known_rank(turn: Turn) -> Belief | None:
    return present_belief(await _games(turn))


async def steer_auto_level(turn: Turn) -> list[str]:
    """Returns the news."""
    return _steered(turn, await known_rank(turn))


def _steered(turn: Turn, found: Belief | None) -> list[str]:
    auto = turn.profile.auto.within(found.low, found.high) if found else turn.profile.auto
    if auto.level == turn.profile.auto.level:
        return []
    turn.profile = replace(turn.profile, auto=auto)
    return [turn.say("rank-auto", level=level_name(turn, auto.level))]


async def _games(turn: Turn) -> list[Showing]:
    return [one.showing for one in await turn.services.library.assessments(turn.profile.id, _CHARTED)]
