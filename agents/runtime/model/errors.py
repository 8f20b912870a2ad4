"""Why there are no words from the model."""


class ModelError(Exception):
    """No answer can be had in time: the server is down, slow or refusing, or a budget is spent."""


class RefusedRequestError(ModelError):
    """The server is up, but will not take this request."""


class BadAnswerError(ModelError):
    """It answered, but not in the form that was asked for. Asking again may help."""


class PromptError(ValueError):
    """A manifest or template is faulty. The message names the file."""
