"""Starting and stopping `wildfour serve` as a process."""

import os
import signal
import subprocess
import sys

import pytest
from support.databases import execute_sql, open_database
from support.remote import TIMEOUT_SECONDS, create_table, http_request
from support.serving import invoke_cli, serve_with_cli

pytestmark = pytest.mark.slow

# Like Numba's callbacks from LLVM, this compiler discards a KeyboardInterrupt.
SERVE_WITH_ENDLESS_COMPILATION = """
import contextlib, time
from wildfour.cli import main
from wildfour.table import warmup

def compile_forever():
    while True:
        with contextlib.suppress(BaseException):
            print("compiling", flush=True)
            time.sleep(1000)

warmup.warm_up_rules = compile_forever
main()
"""


@pytest.mark.parametrize(
    ("signal_number", "exit_code"), [(signal.SIGINT, 130), (signal.SIGTERM, 0)]
)
def test_signal_stops_the_server_during_compilation(tmp_path, signal_number, exit_code):
    command = [sys.executable, "-c", SERVE_WITH_ENDLESS_COMPILATION, "serve", "--port=0"]
    env = os.environ | {"WILDFOUR_DATA": str(tmp_path), "WILDFOUR_BROWSER": "no"}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as server:
        try:
            assert b"compiling\n" in server.stdout
            server.send_signal(signal_number)
            assert server.wait(TIMEOUT_SECONDS) == exit_code
        finally:
            server.kill()


def test_sigterm_stops_the_server_under_a_postgres_lock_and_stores_no_rejected_request(postgres):
    database_url = postgres.create_database()
    with (
        serve_with_cli("--database", database_url, stderr=subprocess.PIPE) as server,
        open_database(database_url) as lock_holder,
    ):
        host = create_table(server.url)
        lock_holder.execute("BEGIN; LOCK TABLE entries")
        host.send("add_bot")
        assert host.receive_until("ack", "error")["code"] == "unavailable"

        server.send_signal(signal.SIGTERM)
        log = server.communicate(timeout=TIMEOUT_SECONDS)[1]
        lock_holder.execute("ROLLBACK")
        lock_holder.execute("BEGIN; LOCK TABLE entries; COMMIT")  # Waits for the blocked insert.

    assert server.returncode == 0 and b"Traceback" not in log
    assert execute_sql(database_url, "SELECT count(*) FROM entries") == [(1,)]


def test_second_server_on_a_directory_is_rejected_until_the_first_exits(tmp_path):
    flags = "--data", str(tmp_path / "data")
    with serve_with_cli(*flags) as first_server:
        table_id = http_request("POST", f"{first_server.url}/api/tables").json()["table"]
        second_result = invoke_cli("serve", "--port=0", *flags)
        backup_result = invoke_cli("backup", tmp_path / "backup", *flags)
    assert (
        second_result.exit_code == 1
        and f"Another server is using {flags[1]}." in second_result.output
    )
    assert backup_result.exit_code == 0 and "Tables: 1." in backup_result.output

    with serve_with_cli(*flags) as third_server:
        assert http_request("GET", f"{third_server.url}/t/{table_id}").status_code == 200


def test_serve_listens_on_loopback_and_exits_cleanly_on_sigint(tmp_path):
    flags = "--data", tmp_path / "new", "--public-url", "uno.example"
    with serve_with_cli(*flags, stderr=subprocess.PIPE) as server:
        host = create_table(server.url)
        server.send_signal(signal.SIGINT)
        stdout, stderr = server.communicate(timeout=TIMEOUT_SECONDS)
    assert server.url.startswith("http://127.0.0.1:") and b"Traceback" not in stderr
    assert b"Others can join at https://uno.example" in stdout
    assert host.welcome["link"].startswith("https://uno.example/t/")
    assert [path.name for path in (tmp_path / "new").glob("tables*")] == ["tables.sqlite"]
