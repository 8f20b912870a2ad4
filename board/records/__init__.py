"""Game records: the `Record` type, `read` for SGF, GIB and NGF, and `write` for SGF."""
