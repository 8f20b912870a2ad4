"""Data only: the words that players see."""
