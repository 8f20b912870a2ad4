"""Reads a group with two judges, the solver and the engine."""
