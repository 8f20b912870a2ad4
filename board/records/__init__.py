"""Game records: the `Record` type, `read` for the files of servers and editors, and `write` for SGF."""
