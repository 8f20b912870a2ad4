"""Work that no chat waits for: `runner` schedules reviews, `reviewing` does them, and `pushes` sends daily problems."""
