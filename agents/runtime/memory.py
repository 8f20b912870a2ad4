"""What the companion remembers of one person in one chat: recent turns, a rolling summary, and lasting facts."""

import re

from pydantic import BaseModel

from agents.runtime.check.claims import sentences
from agents.runtime.reading.vectors import similarity, vector

RECENT_TURNS = 4
_MOST_FACTS, _RECALLED, _FACT_LENGTH = 100, 3, 200
_ABOUT_ONESELF = re.compile(
    r"\b(i'?m|i am) (an? |from |called |\d)|\bi (live|work|study|like|love|hate|prefer|have|started|learn\w*|grew"
    r"|teach|usually|play (at|in|on|every))\b"
    r"|\bi'?ve (been|got)\b|\bmy (?!group|stone|move|corner|turn|territory|last)\w+( \w+)?('s| is| are| was"
    r"| taught| plays?)\b|\bcall me\b"
    r"|我(叫|是|住|在.+(工作|上学|上班)|喜欢|讨厌|今年|学了|学棋|养了|有|家)|我的?(女儿|儿子|爷爷|奶奶|爸|妈|老师"
    r"|老婆|老公|猫|狗)",
    re.IGNORECASE,
)


class Memory(BaseModel):
    turns: list[tuple[str, str]] = []  # what they said, and the answer
    summary: str = ""  # of the turns before those
    facts: list[str] = []  # in the person's own words, so none is invented

    def recall(self, text: str) -> list[str]:
        """The facts nearest to the text."""
        asked = vector(text)
        scored = sorted(((similarity(asked, vector(fact)), fact) for fact in self.facts), reverse=True)
        return [fact for score, fact in scored[:_RECALLED] if score > 0.15]

    def after(self, said: str, answer: str) -> "Memory":
        told = [
            one.strip()[:_FACT_LENGTH]
            for one in sentences(said)
            if _ABOUT_ONESELF.search(one) and not re.search("[?？吗]", one)
        ]
        facts = [fact for fact in self.facts if fact not in told] + told
        return Memory(turns=[*self.turns, (said, answer)], summary=self.summary, facts=facts[-_MOST_FACTS:])
