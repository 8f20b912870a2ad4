"""Opponents from 25 kyu to 5 dan that play like people of that rank, and `max`."""
