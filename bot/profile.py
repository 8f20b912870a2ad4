"""What is remembered of a person across chats."""

from dataclasses import dataclass, field

from agents.runtime.catalogue import Language
from board.rules import Rules
from engine.levels.auto import AutoLevel
from engine.levels.level import Level


@dataclass(frozen=True)
class Profile:
    id: str
    language: Language | None = None  # None follows the platform
    confirm: bool = False  # preview a tapped move before playing it
    size: int = 9
    rules: Rules = Rules.CHINESE
    level: Level | None = None  # None is `auto`
    auto: AutoLevel = field(default_factory=AutoLevel)
    commentary: bool = True
    teaching: bool = False  # offer to take back a blunder
    names: tuple[str, ...] = ()  # that the person has in game records
