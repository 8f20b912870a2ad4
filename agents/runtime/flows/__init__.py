"""Flows: pipelines of actions, written in YAML. `schema` reads and checks them, and `runner` runs them."""
