"""The bank of proved problems, and the opponent in them."""
