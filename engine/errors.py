"""The engine's one error, in a module that is quick to import."""


class EngineError(Exception):
    """The engine cannot start or cannot answer. The message is one line, meant for the operator."""
