"""The database: `tables` is its shape, `database` opens it, `store` reads and writes it."""
