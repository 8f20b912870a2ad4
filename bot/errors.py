"""The error that stops the program with one line."""


class SetupError(Exception):
    """Something that the operator must put right. The message says what, and holds no secret."""
