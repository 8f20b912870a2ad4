"""How often one person or one address may ask."""

import time

from cachetools import LRUCache


class Allowance:
    """A bucket of tokens for each name."""

    def __init__(self, burst: float, a_second: float) -> None:
        self._burst, self._rate = burst, a_second
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(50_000)  # tokens, and when they were counted

    def spend(self, name: str, cost: float = 1) -> bool:
        now = time.monotonic()
        tokens, then = self._buckets.get(name, (self._burst, now))
        tokens = min(self._burst, tokens + (now - then) * self._rate)
        allowed = tokens >= cost
        self._buckets[name] = tokens - cost * allowed, now
        return allowed
