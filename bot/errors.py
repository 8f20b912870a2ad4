"""The error that stops the program with one line."""


class SetupError(Exception):
    """Something that the operator must put right. The message says what, and holds no secret."""


class FetchError(Exception):
    """A file or a linked game did not arrive."""

    def __init__(self, status: str = "unreachable") -> None:
        super().__init__(status)
        self.status = status  # or `missing`, or `private`
