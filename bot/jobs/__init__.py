"""Work that no chat waits for: `runner` schedules it, and `reviewing` does it."""
