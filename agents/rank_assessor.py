"""The rank assessor: what games show of a player's rank, and how their play has changed."""

import asyncio
from collections.abc import Sequence
from datetime import date

from agents.runtime.agent import Input, Kifu, Output
from agents.runtime.context import Context
from agents.runtime.voice import Voice
from agents.runtime.wording import Told, Wording
from board.rank import Rank
from board.values import ByColor, Color
from engine.rank.belief import Belief, belief
from engine.rank.model import Evidence, evidence_in
from engine.review.faults import Habit
from engine.review.survey import Survey, scan
from engine.review.tally import Accuracy, Stage, Tally, main_habit, tally

RECENT = 10  # games in an estimate
FEWEST_COMPARED = 4


class Game(Input):
    record: Kifu
    against_bot: bool = False


class Assessed(Output):
    """From one visit a position, so that all games are measured alike."""

    evidence: ByColor[Evidence | None]  # None where there is too little to go on
    tallies: ByColor[Tally]


class Showing(Input):
    """One player's part of one game."""

    day: date
    evidence: Evidence | None
    tally: Tally


class History(Input):
    games: list[Showing]  # oldest first
    voice: Voice


class Estimate(Told):
    belief: Belief | None = None


class Progress(Told):
    days: list[date]
    singles: list[Rank]  # from each game alone
    pooled: list[Belief]  # as the estimate stood after it


async def assess(context: Context, game: Game) -> Assessed:
    def measure(survey: Survey) -> Assessed:
        evidence = evidence_in(survey.positions, survey.analyses, matched=not game.against_bot)
        return Assessed(evidence=evidence, tallies=ByColor(*(tally(survey, color) for color in Color)))

    return await asyncio.to_thread(measure, await scan(context.engine, game.record))


def present_belief(games: Sequence[Showing]) -> Belief | None:
    evidence = [game.evidence for game in games if game.evidence][-RECENT:]
    return belief(evidence) if evidence else None


async def estimate(_: Context, history: History) -> Estimate:
    voice, found = history.voice, present_belief(history.games)
    if not found:
        return Estimate(wording=_wording(voice, voice.say("rank-too-little", games=len(history.games))))
    count, lost = min(RECENT, sum(bool(game.evidence) for game in history.games)), _lost(history.games[-RECENT:])
    sentences = [voice.say("rank-estimate", games=count, **ranks_in_words(voice, found))]
    sentences += [voice.say("rank-narrows")] * (count < RECENT // 2)
    sentences.append(voice.say("habit", side="you", habit=main_habit(lost) or "none"))
    return Estimate(wording=_wording(voice, voice.join(*sentences)), belief=found)


async def compare(_: Context, history: History) -> Progress:
    """The latest games beside as many before them."""
    voice, games = history.voice, history.games
    rated = [game for game in games if game.evidence]
    pooled = await asyncio.to_thread(lambda: [present_belief(rated[: i + 1]) for i in range(len(rated))])
    half = min(RECENT, len(games) // 2)
    enough = len(games) >= FEWEST_COMPARED
    lines = _changes(voice, games[-2 * half : -half], games[-half:]) if enough else []
    return Progress(
        wording=_wording(
            voice, "\n".join(lines) or voice.say("progress-too-little", more=FEWEST_COMPARED - len(games))
        ),
        days=[game.day for game in rated],
        singles=[belief([game.evidence]).rank for game in games if game.evidence],
        pooled=list(filter(None, pooled)),
    )


def ranks_in_words(voice: Voice, found: Belief) -> dict[str, str]:
    return {name: voice.rank(rank) for name, rank in found._asdict().items()}


def _changes(voice: Voice, earlier: list[Showing], later: list[Showing]) -> list[str]:
    lines = [voice.say("progress-periods", games=len(later))]
    if (old := present_belief(earlier)) and (new := present_belief(later)):
        clear = new.rank > old.high or new.rank < old.low
        lines.append(voice.say("progress-rank", old=voice.rank(old.rank), new=voice.rank(new.rank), clear=str(clear)))
    lines += ["", voice.say("progress-accuracy")]
    for stage in Stage:
        before, now = (_accuracy(games, stage) for games in (earlier, later))
        if before.moves and now.moves:
            lines.append(voice.say("progress-stage", stage=stage, old=before.percent, new=now.percent))
    lines += ["", voice.say("progress-losses")]
    then, lately = _lost(earlier), _lost(later)
    for habit in sorted(Habit, key=lambda habit: -lately[habit]):
        lines.append(voice.say("progress-habit", habit=habit, old=round(then[habit]), new=round(lately[habit])))
    return lines


def _accuracy(games: list[Showing], stage: Stage) -> Accuracy:
    parts = [game.tally.accuracy.get(stage, Accuracy(0, 0)) for game in games]
    return Accuracy(sum(part.good for part in parts), sum(part.moves for part in parts))


def _lost(games: Sequence[Showing]) -> dict[Habit, float]:
    """Points in 100 moves."""
    moves = max(1, sum(game.tally.moves for game in games))
    return {habit: 100 * sum(game.tally.lost.get(habit, 0) for game in games) / moves for habit in Habit}


def _wording(voice: Voice, text: str) -> Wording:
    return Wording(agent="rank_assessor", plain=text, language=voice.language)
