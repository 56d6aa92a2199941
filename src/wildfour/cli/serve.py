"""`wildfour serve`: validate the options, start the server, and print its addresses."""

import errno
import math
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from typing import Annotated

import typer

from wildfour.cli.reporting import exit_with_error, report_input_errors
from wildfour.cli.storage_options import (
    DatabaseOption,
    DataOption,
    create_connector,
    create_env_option,
    get_database_directory,
)

DEFAULT_PORT = 8044

PortOption = Annotated[
    int, create_env_option("port", "0 picks a free one.", min=0, max=65535, metavar="N")
]
ShareOption = Annotated[bool, create_env_option("share", "Let the local network join.")]
BrowserOption = Annotated[
    bool, typer.Option(envvar="WILDFOUR_BROWSER", help="Open the game in your browser.")
]
PublicUrlOption = Annotated[
    str | None,
    create_env_option("public-url", "The address of your proxy or tunnel.", metavar="URL"),
]
TrustedProxyOption = Annotated[
    list[str] | None,
    create_env_option("trusted-proxy", "Believe this proxy about where guests are.", metavar="IP"),
]
HostOption = Annotated[
    str | None, create_env_option("host", "Listen on this address alone.", metavar="IP")
]
MetricsOption = Annotated[
    str | None,
    create_env_option("metrics", "Serve Prometheus metrics, apart.", metavar="[IP:]PORT"),
]
MaxPlayersOption = Annotated[
    int, create_env_option("max-players", "Open no new table past this many.", min=1, metavar="N")
]
KeepAbandonedOption = Annotated[
    int,
    create_env_option(
        "keep-abandoned", "For unfinished tables. 0 is for ever.", min=0, metavar="DAYS"
    ),
]
KeepFinishedOption = Annotated[
    int,
    create_env_option("keep-finished", "For finished games. 0 is for ever.", min=0, metavar="DAYS"),
]


def serve(
    context: typer.Context,
    port: PortOption = DEFAULT_PORT,
    data: DataOption = None,
    share: ShareOption = False,
    browser: BrowserOption = True,
    public_url: PublicUrlOption = None,
    trusted_proxy: TrustedProxyOption = None,
    host: HostOption = None,
    database: DatabaseOption = None,
    metrics: MetricsOption = None,
    max_players: MaxPlayersOption = 10_000,
    keep_abandoned: KeepAbandonedOption = 0,
    keep_finished: KeepFinishedOption = 0,
) -> None:
    """Host games in the browser, for you and your friends."""
    if share and host:
        exit_with_error("Choose --share or --host, not both.")
    with report_input_errors():
        from prometheus_client import start_http_server

        from wildfour.server import runner
        from wildfour.server.app import Application
        from wildfour.server.limits import Limits
        from wildfour.server.origins import (
            OriginPolicy,
            list_network_addresses,
            normalize_public_url,
            parse_trusted_proxies,
        )
        from wildfour.storage.sqlite import lock_directory
        from wildfour.storage.table_store import TableStore
        from wildfour.table.dependencies import Dependencies

        public_url = normalize_public_url(public_url) if public_url else None
        trusted_proxies = parse_trusted_proxies(trusted_proxy or ())
        host = (
            _parse_ip_address(host)
            if host
            else runner.WILDCARD_HOST
            if share
            else runner.LOOPBACK_HOST
        )
        connector, directory = create_connector(data, database), get_database_directory(data)
        if not database:
            context.with_resource(lock_directory(directory))
        with _report_bind_errors(port, "--port"):
            listener = runner.create_listener(port, host)
        port = listener.getsockname()[1]
        address = ip_address(host)
        bound_hosts = [] if address.is_loopback else [host]
        network_urls = [
            _format_url(ip, port)
            for ip in (list_network_addresses() if host == runner.WILDCARD_HOST else bound_hosts)
        ]
        limits = Limits(
            abandoned_retention_days=keep_abandoned or math.inf,
            finished_retention_days=keep_finished or math.inf,
        ).with_connection_limit(max_players, runner.raise_open_file_limit())
        origins = OriginPolicy(next(iter(network_urls), None), public_url, trusted_proxies)
        application = Application(TableStore(connector), origins, Dependencies(), limits)
        if metrics:
            metrics_host, metrics_port = _parse_metrics_endpoint(metrics)
            with _report_bind_errors(metrics_port, "--metrics"):
                start_http_server(metrics_port, metrics_host, application.metrics.registry)
    runner.install_exit_handlers()
    local_url = _format_url(runner.LOOPBACK_HOST if host == runner.WILDCARD_HOST else host, port)
    typer.echo(f"Wildfour is at {local_url}")
    _print_invitation([*filter(None, [public_url]), *network_urls], share)
    if public_url and not trusted_proxies:
        typer.echo("All guests count as one address until you name your proxy: --trusted-proxy.")
    if limits.soft_connection_limit < max_players and (public_url or database):
        typer.echo(
            f"The limit on open files leaves room for {limits.soft_connection_limit:,} players."
        )
    storage_location = "PostgreSQL" if database else directory
    typer.echo(f"Games are kept in {storage_location}. Press Ctrl+C to stop.")
    if browser:
        _open_browser(local_url)
    runner.start_warmup(application, typer.echo)
    runner.run_server(application, listener)


@contextmanager
def _report_bind_errors(port: int, flag: str) -> Iterator[None]:
    """Report a failure to bind `port` in the block, naming the `flag` that sets it."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            exit_with_error("Cannot listen there: that is not one of this machine's addresses.")
        reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        exit_with_error(f"Cannot listen on port {port}: {reason}. Pick another with {flag}.")


def _parse_ip_address(text: str) -> str:
    text = text.strip().strip("[]").lower()
    try:
        return "127.0.0.1" if text == "localhost" else str(ip_address(text))
    except ValueError:
        exit_with_error(f"{text!r} is not an IP address, such as 127.0.0.1.")


def _parse_metrics_endpoint(text: str) -> tuple[str, int]:
    host, _, port = text.strip().rpartition(":")
    if not (port.isdecimal() and len(port) <= 5 and 0 < int(port) <= 65535):
        exit_with_error(f"--metrics takes a port, as in 9044 or 10.0.0.5:9044, not {text!r}.")
    return _parse_ip_address(host or "localhost"), int(port)


def _format_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _print_invitation(urls: list[str], is_shared: bool) -> None:
    import segno

    if not urls:
        advice = "No network was found" if is_shared else "Add --share to let your network join"
        typer.echo(f"Only this machine can reach it. {advice}.")
        return
    typer.echo(f"Others can join at {' or '.join(urls)}")
    if not is_shared and not sys.stdout.isatty():
        return  # A QR code is useless in a service's log.
    has_block_characters = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(urls[0]).terminal(compact=has_block_characters, border=2)


def _open_browser(url: str) -> None:
    import webbrowser

    # With no desktop, Python would start a text browser in this terminal.
    has_desktop = any(name in os.environ for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    if sys.platform in ("darwin", "win32") or has_desktop:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
