"""Puts facts about moves into plain sentences. These are what a player gets when there is no language model."""

from dataclasses import dataclass, replace

from agents.runtime.catalogue import Language, say
from board.places import Place, distance, nearest
from board.rank import Rank
from board.shapes.shape import Name
from board.values import PASS, Color, Vertex
from engine.groups import Group
from engine.move_facts import Cost, Deed, Effect, Named, Purpose, Quality

KNOWS_THE_TERMS = Rank.parse("12k")
_OWN_STONES = {
    Name.SELF_ATARI,
    Name.SACRIFICE,
    Name.ESCAPE,
    Name.CONNECTION,
}  # other names speak of the opponent's stones, or of none
_DECISIVE = {Name.CAPTURE, Name.LADDER, Name.NET, Name.ESCAPE}  # the name already says what becomes of the stones
_KINDER = {Name.SELF_ATARI: Name.SACRIFICE, Name.EMPTY_TRIANGLE: Name.STRETCH}  # for a move that is good all the same
_SHARP = {Name.CAPTURE, Name.LADDER, Name.NET, Name.CUT, Name.DOUBLE_ATARI, Name.ATARI, Name.PINCER, Name.INVASION}


@dataclass(frozen=True)
class Voice:
    """Who is being spoken to. `you` is their colour in a game against the bot; without it the colours are named."""

    language: Language = Language.EN
    you: Color | None = None
    plain: bool = True  # explain each term
    turn: int = 0  # varies the phrasing
    against_me: bool = True  # otherwise the opponent is named by colour

    def say(self, key: str, /, **facts: str | float) -> str:
        return say(self.language, key, style="plain" if self.plain else "club", turn=self.turn % 2, **facts)

    def varied(self) -> "Voice":
        return replace(self, turn=self.turn + 1)

    def join(self, *sentences: str) -> str:
        return self.language.sentences(sentences)

    def side(self, color: Color) -> str:
        if color is self.you:
            return "you"
        return "me" if self.you and self.against_me else color.name.lower()

    def rank(self, rank: Rank) -> str:
        dan = rank.steps > 0
        return self.say("level", kind="dan" if dan else "kyu", number=rank.steps if dan else 1 - rank.steps)

    def place(self, place: Place) -> str:
        return self.say("place", place=place.value)

    def stones(self, group: Group) -> str:
        return self.say("stones", side=self.side(group.color), count=len(group.stones), at=str(group.anchor))

    def does(self, color: Color, move: Named, *, good: bool = True) -> str:
        """What the move is, as the rest of a sentence that starts with its point."""
        name, stones = _KINDER.get(move.shape.name, move.shape.name) if good else move.shape.name, move.shape.stones
        whose = color if name in _OWN_STONES else color.other
        anchor = nearest(stones or [move.at], [move.at])
        return self.say(
            f"does-{name}",
            stones=self.stones(Group(whose, stones, anchor)),
            owner=self.say("owner", side=self.side(whose)),
            count=len(stones),
            at=str(anchor),
            place=self.place(move.place),
        )

    def deed(self, effect: Effect) -> str:
        return self.say(f"deed-{effect.deed}", stones=self.stones(effect.group))

    def story(self, purpose: Purpose, *, named: bool = True, good: bool = True, figures: bool = True) -> str:
        """What the move is and achieves. Unless `named`, its point has been said already, and it is "it"."""
        move, does = purpose.move, self.does(purpose.color, purpose.move, good=good)
        deed = self.deed(purpose.effect) if purpose.effect and _adds_to(purpose.effect, move) else ""
        if deed and purpose.effect and self.stones(group := purpose.effect.group) in does:
            deed = self.say(f"deed-{purpose.effect.deed}", stones=self.say("them", count=len(group.stones)))
        if deed and not set(does) & set(",:，") and not (named and purpose.elsewhere):
            does, deed, good = self.say("does-both", one=does, other=deed), "", False
        key = (
            "move-it"
            if not named
            else "move-elsewhere"
            if purpose.elsewhere and move.shape.name is not Name.OPEN
            else "move-is"
        )
        first = self.say(key, point=str(move.at), does=does)
        if deed:
            return self.join(first, self.say("move-it", does=deed))
        if not (good and purpose.gain) or move.shape.name is Name.CORNER:
            return first
        place = self.place(purpose.gain.place)
        return self.join(
            first,
            self.say(
                "move-gain" if figures else "move-ground",
                points=round(purpose.gain.points),
                place=self.say("there") if place in does else place,
            ),
        )

    def initiative(self, purpose: Purpose) -> str:
        sente = self.say("move-sente", answer=str(purpose.answer)) if purpose.answer else ""
        if purpose.follow_up and (does := self.sharp(purpose.color, purpose.follow_up, purpose.threat)):
            return self.join(sente, self.say("move-threat", next=str(purpose.follow_up.at), does=does))
        quiet = purpose.gote and purpose.move.shape.name not in (*_SHARP, Name.CORNER)
        return sente or (self.say("move-gote") if quiet else "")

    def verdict(self, color: Color, at: Vertex, cost: Cost) -> str:
        if at is PASS:
            fine = cost.quality in (Quality.BEST, Quality.GOOD)
            return self.say("cost-pass-fine" if fine else "cost-pass", side=self.side(color), points=round(cost.loss))
        return self.say(f"cost-{cost.quality}", point=str(at), points=round(cost.loss))

    def punishment(self, color: Color, cost: Cost) -> str:
        does = self.sharp(color.other, cost.reply, None) if cost.reply else ""
        return self.say("cost-reply", reply=str(cost.reply.at), does=does) if cost.reply and does else ""

    def better(self, color: Color, at: Vertex, cost: Cost) -> str:
        if cost.quality in (Quality.BEST, Quality.GOOD):
            return ""
        if not cost.better:
            return self.say("cost-pass-better")
        telling = cost.missed and _adds_to(cost.missed, cost.better)
        does, place = (
            self.deed(cost.missed) if cost.missed and telling else self.does(color, cost.better),
            self.place(cost.better.place),
        )
        far = (at is PASS or distance(at, cost.better.at) > 5) and place not in does
        nameless = cost.better.shape.name is Name.OPEN and not telling
        return self.say(
            "cost-better-place" if nameless else "cost-bigger" if far else "cost-better",
            better=str(cost.better.at),
            does=does,
            place=place,
        )

    def sharp(self, color: Color, move: Named, effect: Effect | None) -> str:
        """What a move would do, if that is worth a warning."""
        if effect and effect.deed in (Deed.KILLS, Deed.SAVES) and _adds_to(effect, move):
            return self.deed(effect)
        return replace(self, plain=False).does(color, move) if move.shape.name in _SHARP else ""


def _adds_to(effect: Effect, move: Named) -> bool:
    """Not if the move's name has said as much of the same stones."""
    if len(effect.group.stones - move.shape.stones) > (move.shape.name in _DECISIVE):
        return True
    return effect.deed in (Deed.KILLS, Deed.SAVES) and move.shape.name not in _DECISIVE
