"""Reads what people type: intents, points, options, Go terms and time zones."""
