"""The evaluator: who leads, how sure that is, and where the game will be decided."""

from agents.runtime.context import Context
from agents.runtime.wording import Question, Told, told
from board.values import BLACK, WHITE
from engine.interface import visits_for
from engine.standing import Standing, standing


class Estimate(Told):
    standing: Standing


async def estimate(context: Context, question: Question) -> Estimate:
    position, voice = question.position, question.voice
    found = await standing(context.engine, position, visits_for(position, 32))
    leader = BLACK if found.score.lead(BLACK) > 0 else WHITE
    lead, subject = found.score.lead(leader), voice.you or leader
    points = lead if found.counted else round(lead)
    percent = 5 * round(20 * found.score.winrate(subject))
    bound = "over" if percent > 95 else "under" if percent < 5 else "about"
    verdict = voice.join(
        voice.say("standing-lead", side=voice.side(leader), points=points) if points else voice.say("standing-even"),
        voice.say("standing-chance", side=voice.side(subject), percent=min(95, max(5, percent)), bound=bound),
        voice.say("standing-confidence", confidence=found.confidence.value),
    )
    reasons = [
        voice.say(
            "standing-territory", side=voice.side(color), place=voice.place(area.place), points=round(area.points)
        )
        for color in (leader, leader.other)
        if (area := found.largest.of(color))
    ]
    if found.lost:
        reasons.append(voice.say("standing-lost", stones=voice.stones(found.lost), count=len(found.lost.stones)))
    if found.unsettled:
        reasons.append(voice.say("standing-unsettled", stones=voice.stones(found.unsettled)))
    if found.open_area:
        reasons.append(voice.say("standing-open", place=voice.place(found.open_area.place)))
    plain = f"{verdict}\n{voice.join(*reasons)}".strip()
    return Estimate(standing=found, wording=told("evaluator", voice, plain, position))
