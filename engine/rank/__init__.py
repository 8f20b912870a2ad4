"""Estimates ranks: `signs` measures each move, `model` weighs a game's moves, and `belief` pools games."""
