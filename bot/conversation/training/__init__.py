"""Puzzles, the daily problem, and a person's record at them."""
