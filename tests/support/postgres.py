"""A real PostgreSQL on loopback, thrown away afterwards. For tests and benchmarks."""

import itertools
import os
import secrets
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.process import free_port

_USER = "shoutan"


def programs():
    """The folder of the server's programs, or None. Debian keeps them off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = shutil.which("initdb") or (debian and debian[-1])
    return Path(found).resolve().parent if found else None


class Postgres:
    def __init__(self, folder, settings):
        if not (found := programs()):
            raise FileNotFoundError("PostgreSQL is not installed: there is no initdb.")
        self._programs, self._folder, self._process, self._numbers = found, folder, None, itertools.count(1)
        self.log, self.password = folder / "log.txt", secrets.token_hex(12)
        self._options = {"cwd": folder, "env": os.environ | {"PGPASSWORD": self.password, "LC_ALL": "C"}}
        self.port = free_port()
        self._address = ("-h", "127.0.0.1", "-p", str(self.port), "-U", _USER)
        self._settings = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": ""} | settings
        (folder / "password").write_text(self.password)
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # it refuses to run as root
            self._options |= {"user": "nobody", "extra_groups": []}
            for path in (folder, folder / "password"):
                shutil.chown(path, "nobody")
        self._run("initdb", "-D", "data", "-U", _USER, "--pwfile=password", "--auth=scram-sha-256", "-E", "UTF8", "-N")

    def fresh(self, encoding="UTF8"):
        """The URL of a new, empty database."""
        name = f"shoutan{next(self._numbers)}"
        self._run("createdb", *self._address, "-T", "template0", "-E", encoding, name)
        return f"postgresql://{_USER}:{self.password}@127.0.0.1:{self.port}/{name}"

    def start(self):
        """Blocks until it takes connections. The port and the data stay the same across restarts."""
        settings = [f"--{name}={value}" for name, value in self._settings.items()]
        with self.log.open("ab") as log:
            command = [self._programs / "postgres", "-D", "data", *settings]
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._options)
        ready, deadline = [self._programs / "pg_isready", "-q", "-d", "postgres", *self._address], time.monotonic() + 60
        while subprocess.run(ready, **self._options).returncode:
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"PostgreSQL did not start:\n{self.log.read_text()}")
            time.sleep(0.05)

    def stop(self, *, crash=False):
        """Drops every connection. After a `crash`, the next start recovers from the write-ahead log."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait()
            self._process = None

    def _run(self, program, *arguments):
        done = subprocess.run([self._programs / program, *arguments], capture_output=True, text=True, **self._options)
        if done.returncode:
            raise RuntimeError(f"{program} failed:\n{done.stderr}")


@contextmanager
def postgres_server(**settings):
    """Yields a running `Postgres`. Settings are the server's own, such as `fsync="off"`."""
    with tempfile.TemporaryDirectory(prefix="shoutan-postgres-") as folder:
        server = Postgres(Path(folder), settings)
        try:
            server.start()
            yield server
        finally:
            server.stop(crash=True)
