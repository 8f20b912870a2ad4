"""The facts of a review: `survey` prices each move, `faults` says what went wrong, and `key_moves` picks lessons."""
