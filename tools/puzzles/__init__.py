"""The programs that make and check the puzzle bank, and fit the solver's guide."""
