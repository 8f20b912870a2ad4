"""Each channel translates between its platform and `bot.messages`, and does nothing else."""
