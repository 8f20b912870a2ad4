"""A player's standing at puzzles."""
