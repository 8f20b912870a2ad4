"""A review's facts in plain sentences."""

from dataclasses import dataclass, replace

from agents.runtime.voice import Voice
from board.places import distance, nearest
from board.shapes.shape import Name
from board.values import ByColor, Color, Point
from engine.move_facts import Named
from engine.review.faults import Fault, Habit, Kind
from engine.review.key_moves import KeyMove, Turning
from engine.review.tally import Tally, main_habit

_TEMPTING = {Name.CAPTURE, Name.KO, Name.ATARI, Name.DOUBLE_ATARI, Name.CONNECTION, Name.CUT, Name.ESCAPE}
_NAMES_STONES = {Name.ATARI, Name.ESCAPE}
_BAD_SHAPE = {Name.SELF_ATARI, Name.EMPTY_TRIANGLE}
# The names that say how a better move does its work.
_MEANS = {
    Habit.DEFENCE: {Name.CONNECTION, Name.CAPTURE, Name.KO, Name.JUMP, Name.EXTENSION},
    Habit.ATTACK: {Name.CUT, Name.DOUBLE_ATARI, Name.WEDGE, Name.PEEP, Name.PINCER, Name.KO},
}
_SPEAKS_FOR_ITSELF = {Name.CAPTURE, Name.LADDER, Name.NET}
_FEW_MOVES = 6  # too few to judge a phase by


@dataclass(frozen=True)
class Facts:
    """About a mistake. A move is None if it is a pass."""

    color: Color
    fault: Fault
    played: Named | None
    better: Named | None
    reply: Named | None

    @property
    def moves(self) -> dict[Point, Color]:
        """The opponent's reply may be on the better move's point; that point is then nobody's."""
        moves = {move.at: self.color for move in (self.played, self.better) if move}
        if self.reply and not moves.pop(self.reply.at, None):
            moves[self.reply.at] = self.color.other
        return moves


def comment(voice: Voice, facts: Facts) -> str:
    """What the move did to which stones, and what was better."""
    played, better, reply = facts.played, facts.better, facts.reply
    if played and better and reply and reply.at == better.at and facts.fault.kind is Kind.LOCAL:
        side = voice.say("side", side=voice.side(facts.color.other))
        harm = voice.say("harm-key-point", point=str(played.at), side=side, place=voice.place(better.place))
        return voice.join(harm, _remedy(voice, facts))
    return voice.join(_harm(voice, facts), _remedy(voice, facts), _why_it_is_large(voice, facts))


def _harm(voice: Voice, facts: Facts) -> str:
    kind, group, played, reply = facts.fault.kind, facts.fault.group, facts.played, facts.reply
    brief = replace(voice, plain=False)
    place = voice.place((facts.better if kind is Kind.LEFT and facts.better else played).place) if played else ""
    described = played if kind not in (Kind.DOOMED, Kind.OVERKILL) else None
    named = group and described and described.shape.name in _NAMES_STONES and described.shape.stones == group.stones
    stones = "" if not group else voice.say("them", count=len(group.stones)) if named else voice.stones(group)
    harm = voice.say(f"harm-{kind}", stones=stones, place=place)
    if kind is Kind.SMALL and (gained := facts.fault.elsewhere.gained) is not None:
        harm = voice.say("harm-small-gain", points=round(gained))
    subject = str(played.at) if played else voice.say("passing")
    if played and played.shape.name in _BAD_SHAPE and kind is not Kind.DOOMED:
        return voice.say("harm-and", point=subject, does=brief.does(facts.color, played, good=False), harm=harm)
    if described and described.shape.name in _TEMPTING:
        return voice.say("harm-but", point=subject, does=brief.does(facts.color, described), harm=harm)
    focus = nearest(group.stones, [reply.at]) if group and reply else facts.better and facts.better.at
    threat = brief.sharp(facts.color.other, reply, None) if reply and focus and distance(reply.at, focus) <= 2 else ""
    if reply and threat and (kind.habit is Habit.DEFENCE or kind in (Kind.LEFT, Kind.LOCAL)):
        side = voice.say("side", side=voice.side(facts.color.other))
        return voice.say("harm-reply", point=subject, harm=harm, side=side, reply=str(reply.at), does=threat)
    return voice.say("move-is", point=subject, does=harm)


def _remedy(voice: Voice, facts: Facts) -> str:
    kind, group, better = facts.fault.kind, facts.fault.group, facts.better
    if not better:
        return voice.say("cost-pass-better")
    name, does, point = better.shape.name, voice.does(facts.color, better), str(better.at)
    if group and kind.habit in _MEANS:
        if name in _SPEAKS_FOR_ITSELF and better.shape.stones & group.stones:
            return voice.say("cost-better", better=point, does=does)
        deed = voice.say(f"remedy-{kind}", count=len(group.stones))
        if name in _MEANS[kind.habit]:
            deed = voice.say("does-both", one=replace(voice, plain=False, turn=0).does(facts.color, better), other=deed)
        return voice.say("cost-better", better=point, does=deed)
    place = voice.place(better.place)
    if name is Name.OPEN and not facts.fault.elsewhere.worth:
        return voice.say("cost-better-place", better=point, place=place)
    if facts.fault.elsewhere.worth:
        worth = voice.say("remedy-worth", points=round(facts.fault.elsewhere.worth))
        does = voice.say("does-both", one=replace(voice, plain=False, turn=0).does(facts.color, better), other=worth)
    far = kind is not Kind.LEFT and not (facts.played and distance(facts.played.at, better.at) <= 4)
    return voice.say(
        "cost-bigger" if far and place not in does else "cost-better", better=point, does=does, place=place
    )


def _why_it_is_large(voice: Voice, facts: Facts) -> str:
    """Of a better move far away: the stones that it bears on, or else whose area it decides."""
    found, color = facts.fault.elsewhere, facts.color
    if found.effect and facts.better and not found.effect.group.stones <= facts.better.shape.stones:
        return voice.say("large-deed", does=voice.deed(found.effect))
    own, other = (voice.say("side", side=voice.side(one)) for one in (color, color.other))
    return voice.say(f"large-{found.stake}", own=own, other=other) if found.stake else ""


def sequel(voice: Voice, color: Color, key: KeyMove) -> str:
    if len(key.missed) > 1:
        numbers = [index + 1 for index in (key.index, *key.missed)]
        return voice.say("sequel-fight", count=len(numbers), first=min(numbers), last=max(numbers))
    if key.missed == (key.index + 1,):
        return voice.say("sequel-unpunished", side=voice.say("side", side=voice.side(color.other)))
    return ""


def summary(
    voice: Voice, turning: Turning, loss: float, tallies: ByColor[Tally], praised: tuple[int, Color] | None
) -> str:
    """Where the game turned, what went well, and one habit. With no `you`, the advice is for the side that lost."""
    student = voice.you or turning.leader.other
    sides = {"leader": voice.side(turning.leader), "trailer": voice.side(turning.leader.other)}
    course = voice.say(f"course-{turning.course}", number=turning.index + 1, points=round(loss), **sides)
    own, side = tallies.of(student), voice.side(student)
    stages = {stage: one for stage, one in own.accuracy.items() if one.moves >= _FEW_MOVES} or own.accuracy
    best = max(stages, key=lambda stage: stages[stage].percent, default=None)
    number = praised[0] if praised and praised[1] is student else 0
    praise = voice.say("went-well", side=side, stage=best, percent=stages[best].percent, number=number) if best else ""
    return voice.join(course, praise, voice.say("habit", side=side, habit=main_habit(own.lost) or "none"))
