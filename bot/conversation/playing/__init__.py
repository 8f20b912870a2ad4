"""A chat's game, from its start to its count, and the coaching along the way."""
