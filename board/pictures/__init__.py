"""Shows a `Diagram` as a picture (`render`) or as text (`text`)."""
