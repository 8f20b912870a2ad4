"""The fact check: `claims` reads what a text asserts, and `compare` holds that against the facts."""
