"""A PostgreSQL server that tests start and stop, and the fixtures that provide databases."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest


def find_executable(name, package):
    debian_directories = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    search_path = os.pathsep.join(map(str, [*os.get_exec_path(), "/usr/sbin", *debian_directories]))
    executable = shutil.which(name, path=search_path)
    assert executable, f"These tests need {name}: install the package {package}."
    return executable


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class PostgresServer:
    """It listens only on a Unix socket in its own temporary directory."""

    def __enter__(self):
        self._directory = tempfile.mkdtemp(prefix="wildfour-pg-")
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL does not run as root.
        if self._user:
            shutil.chown(self._directory, self._user)
        self._run_tool("initdb", "--no-sync", "--no-locale", "-EUTF8", "-Atrust", "-Uwildfour")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._directory)

    def start(self):
        self._run_tool("pg_ctl", "start", "-l", "log", "-o", f"-h '' -k {self._directory}")

    def crash(self):
        self._run_tool("pg_ctl", "stop", "-m", "immediate")

    def create_database(self):
        """Create an empty database, and return its URL."""
        database_name = f"test_{secrets.token_hex(4)}"
        with psycopg.connect(self._build_url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {database_name}")
        return self._build_url(database_name)

    def _build_url(self, database_name):
        return f"postgresql://wildfour@/{database_name}?host={self._directory}&port=5432"

    def _run_tool(self, name, *arguments):
        command = [find_executable(name, "postgresql"), "-D", "data", *arguments]
        options = {"env": {"PATH": os.defpath}, "cwd": self._directory, "user": self._user}
        result = subprocess.run(command, capture_output=True, text=True, **options)
        assert result.returncode == 0, result.stderr


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer() as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def location(request, tmp_path):
    """A data directory that does not exist yet, or the URL of an empty PostgreSQL database."""
    if request.param == "sqlite":
        return tmp_path / "data"
    return request.getfixturevalue("postgres").create_database()
