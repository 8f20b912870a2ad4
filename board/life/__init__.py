"""The exact life-and-death solver, which works on a slice of the board."""
