"""The game of Go itself: rules, scoring, records and pictures."""
