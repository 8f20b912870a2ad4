"""What the processes of one bot share besides their data. On SQLite a process is `alone`; `cluster` is PostgreSQL's."""
