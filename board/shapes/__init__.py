"""What players call a move. `naming` is the way in; `fights`, `contact` and `open_play` hold the patterns."""
