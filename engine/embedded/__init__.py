"""KataGo's network, run in this process."""
