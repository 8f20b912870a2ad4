"""Turns a GTP clock into visits for the `max` level."""

from board.position import Position
from engine.levels.player import MAX_VISITS

_MARGIN = 0.9  # of the time, since the speed varies from move to move
_MOST_VISITS = 20_000  # bounds the tree's memory
_FIRST_SPEED = 30.0  # visits a second, until a move has been timed


class Clock:
    def __init__(self) -> None:
        self._speed = _FIRST_SPEED
        self._main = self._period = 0.0
        self._limited = False

    def set(self, main: float, period: float, stones: int) -> None:
        """Canadian overtime, as GTP has it. A period with no stones means no limit."""
        self._limited = bool(stones or (main and not period))
        self._main, self._period = main, period / stones if stones else 0.0

    def left(self, seconds: float, stones: int) -> None:
        self._main, self._period = (0.0, seconds / stones) if stones else (seconds, self._period)

    def visits(self, position: Position) -> int:
        if not self._limited:
            return MAX_VISITS
        moves_to_come = max(15, (position.size**2 - position.number) / 2)
        seconds = self._main / moves_to_come + self._period
        return max(1, min(_MOST_VISITS, int(_MARGIN * seconds * self._speed)))

    def spent(self, visits: int, seconds: float) -> None:
        """Cached positions make some moves much quicker, so a gain in speed is believed slowly, and a loss at once."""
        self._main = max(0.0, self._main - seconds)
        speed = visits / max(seconds, 1e-3)
        self._speed = min(speed, 600.0) if self._speed == _FIRST_SPEED else min(speed, 1.1 * self._speed)
