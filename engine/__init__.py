"""Judges positions and chooses moves. It knows no words and no users."""
