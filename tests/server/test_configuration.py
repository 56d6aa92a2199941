"""The flags and environment variables of `wildfour serve`, and the files in deploy/."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.databases import execute_sql
from support.remote import TIMEOUT_SECONDS, create_table, http_request
from support.services import find_free_port
from support.serving import invoke_cli, serve_with_cli

from wildfour.server.runner import create_listener
from wildfour.storage.paths import DATABASE_FILE_NAME

PROJECT_ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_environment_configures_server_and_sigterm_exits_cleanly(tmp_path):
    metrics_port = find_free_port()
    settings = {"DATA": tmp_path, "METRICS": metrics_port, "MAX_PLAYERS": 1, "PORT": 1}
    settings |= {"PUBLIC_URL": "uno.example", "TRUSTED_PROXY": "127.0.0.1, ::1"}
    env = os.environ | {f"WILDFOUR_{name}": str(value) for name, value in settings.items()}
    with serve_with_cli(env=env, stderr=subprocess.PIPE) as server:  # --port overrides PORT.
        host = create_table(server.url, bots=["easy"], start=True)
        error = http_request("POST", f"{server.url}/api/tables").json()
        assert error["message"].startswith("This server is full")
        assert http_request("GET", f"{server.url}/metrics").status_code == 404
        metrics = http_request("GET", f"http://127.0.0.1:{metrics_port}/metrics").text
        server.send_signal(signal.SIGTERM)
        log = b"".join(server.communicate(timeout=TIMEOUT_SECONDS)).decode()
    assert server.returncode == 0
    assert [path.name for path in tmp_path.glob("tables*")] == [DATABASE_FILE_NAME]
    assert host.welcome["link"].startswith("https://uno.example/t/")
    for metric in ("connections", "tables", "full", 'refusals_total{code="unavailable"}'):
        assert f"\nwildfour_{metric} 1.0\n" in metrics
    assert "The server is full" in log and "Traceback" not in log
    assert host.token not in log + metrics and host.link[-16:] not in log + metrics


@pytest.mark.parametrize(
    ("flags", "expected_reason"),
    [
        ("--trusted-proxy proxy.example", "not an IP address or network"),
        ("--trusted-proxy *", "not an IP address or network"),
        ("--host nowhere", "not an IP address"),
        ("--host 127.0.0.1 --share", "not both"),
        ("--metrics yes", "takes a port"),
        ("--database tables.db", "takes a postgresql://"),
        ("--database postgresql://me:hunter2%zz@/db", "malformed"),
        ("--database postgresql://me:hunter2@/db?host={directory}", "Cannot use PostgreSQL"),
        ("--database postgresql:///db --data {directory}", "not both"),
    ],
)
def test_invalid_flag_prints_one_line_error(flags, expected_reason, tmp_path):
    flags = flags.format(directory=tmp_path).split()
    data_flags = [] if "--database" in flags else ["--data", tmp_path]
    result = invoke_cli("serve", "--port=0", *flags, *data_flags)
    assert result.exit_code == 1 and expected_reason in result.output
    assert result.output.count("\n") == 1 and "hunter2" not in result.output


def test_serve_reports_port_in_use_and_invalid_database_file(tmp_path):
    def invoke_serve(port):
        return invoke_cli("serve", "--port", port, "--data", tmp_path)

    (tmp_path / DATABASE_FILE_NAME).write_text("A shopping list. " * 20)
    with create_listener(0) as listener:
        address, port = listener.getsockname()
        assert address == "127.0.0.1" and "it is in use" in invoke_serve(port).output
    assert "is not a database" in invoke_serve(0).output


@pytest.mark.parametrize(
    "database_url",
    [
        "postgresql://me:first@second@/db?host={directory}",
        "postgresql://me:first/second@/db?host={directory}",
        "postgresql://me:1/second@/db?host={directory}",
        "postgresql://me:first@/second@/db?host={directory}",
        "postgresql://me:first%ffsecond@/db?host={directory}",
        "postgresql://me:second/db?host={directory}",
        "postgresql://127.0.0.1?password=first@second/db?host={directory}",
        "postgresql:///db?host={directory}&password=first&second",
    ],
)
def test_unescaped_password_is_rejected_and_not_printed(database_url, tmp_path):
    flags = "--database", database_url.format(directory=tmp_path)
    output = invoke_cli("backup", tmp_path / "backup", *flags).output
    assert "percent-encode the password" in output
    assert "first" not in output and "second" not in output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("original", "replacement"),
    [("wildfour@", "wildfour:a%40b%2Fc?d@"), ("port=5432", "port=5432&password=a@b")],
)
def test_unambiguous_password_is_accepted(postgres, original, replacement):
    database_url = postgres.create_database().replace(original, replacement)
    assert execute_sql(database_url, "SELECT 1") == [(1,)]


def test_missing_postgres_extra_prints_one_line_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert invoke_cli("serve", "--port=0", "--database", "postgresql:///db").output == (
        "wildfour: --database needs the postgres extra. In Wildfour's folder: "
        'pip install ".[postgres]"\n'
    )


def test_docs_list_every_flag_and_systemd_unit_uses_only_valid_flags():
    def extract_flags(text):
        return {word for word in text.split() if word.startswith("--")}

    page = (PROJECT_ROOT / "docs/operating.md").read_text()
    flags = extract_flags(invoke_cli("serve", "--help").output)
    assert {flag for flag in flags if flag not in page} <= {"--help", "--browser"}
    unit = (PROJECT_ROOT / "deploy/wildfour@.service").read_text()
    [command] = [line for line in unit.splitlines() if line.startswith("ExecStart")]
    assert extract_flags(command) <= flags


def test_deploy_instructions_install_a_supported_python():
    def parse_version(prefix_pattern, file_name):
        text = (PROJECT_ROOT / file_name).read_text()
        return tuple(map(int, re.search(prefix_pattern + r"(\d+)\.(\d+)", text).groups()))

    installed_version = parse_version("--prefix /opt/wildfour .* python=", "docs/operating.md")
    assert installed_version >= parse_version('requires-python = ">=', "pyproject.toml")
