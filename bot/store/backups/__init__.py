"""Copies of the whole database: backups, restores, and the move to PostgreSQL."""
