"""What the handlers share in showing a board and taking a move on it."""
