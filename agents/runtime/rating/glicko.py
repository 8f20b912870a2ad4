"""Glickman's Glicko-2, with each result as a rating period of its own."""

import math
from typing import NamedTuple

_SCALE, _TAU = 173.7178, 0.5
_WIDEST, _NARROWEST = 350.0, 60.0  # the floor lets a rating follow a player who improves


class Rating(NamedTuple):
    value: float
    deviation: float = _WIDEST
    volatility: float = 0.06

    def after(self, *results: "tuple[Rating, float]") -> "Rating":
        """Each result is an opponent and a score from 0 to 1."""
        spread, information, surprise = (self.deviation / _SCALE) ** 2, 0.0, 0.0
        for other, score in results:
            weight = 1 / math.sqrt(1 + 3 * (other.deviation / _SCALE / math.pi) ** 2)
            expected = 1 / (1 + math.exp(-weight * (self.value - other.value) / _SCALE))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (score - expected)
        volatility = self._volatility(spread + 1 / information, surprise / information)
        variance = 1 / (1 / (spread + volatility**2) + information)
        deviation = min(_WIDEST, max(_NARROWEST, _SCALE * math.sqrt(variance)))
        return Rating(self.value + _SCALE * variance * surprise, deviation, volatility)

    def _volatility(self, variance: float, change: float) -> float:
        """The root of Glickman's equation, by bisection."""
        old = 2 * math.log(self.volatility)
        low, high = old - 4, old + 4
        for _ in range(40):
            middle = (low + high) / 2
            total = variance + math.exp(middle)
            slope = math.exp(middle) * (change**2 - total) / (2 * total**2) - (middle - old) / _TAU**2
            low, high = (middle, high) if slope > 0 else (low, middle)
        return math.exp(low / 2)
