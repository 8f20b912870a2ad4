"""The Go Text Protocol, version 2: `server` frames it, `commands` answers it, `clock` spends the time."""
