"""What needs no game: the welcome, the rules, settings and free talk."""
