"""Running nginx with the configuration in deploy/."""

import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

from support.services import find_executable, find_free_port
from support.serving import wait_until_healthy

NGINX_CONFIG_PATH = Path(__file__).parents[2] / "deploy/nginx.conf"


@contextmanager
def run_nginx(directory, port, upstream_urls):
    """Run the shipped configuration, changed only in its ports and paths. Yield a TLS context."""
    key_path, certificate_path = directory / "privkey.pem", directory / "fullchain.pem"
    _create_certificate(key_path, certificate_path)
    site_config = NGINX_CONFIG_PATH.read_text()
    for original, replacement in {
        "127.0.0.1:8044 ": f"{upstream_urls[0].removeprefix('http://')} ",
        "127.0.0.1:8045 ": f"{upstream_urls[1].removeprefix('http://')} ",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{find_free_port()}",
        "/etc/letsencrypt/live/uno.example.org": str(directory),
        "/var/log/nginx": str(directory),
    }.items():
        assert original in site_config
        site_config = site_config.replace(original, replacement)
    modules = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temp_paths = "".join(f"{module}_temp_path {directory / module};" for module in modules)
    (directory / "nginx.conf").write_text(
        f"daemon off; worker_processes 2; pid {directory}/pid; events {{}}\n"
        f"http {{ access_log off; {temp_paths}\n{site_config}}}"
    )
    command = [find_executable("nginx", "nginx"), "-e", "stderr", "-c", directory / "nginx.conf"]
    tls_context = ssl.create_default_context(cafile=certificate_path)
    # With TLS 1.3, websockets' threaded client fails about one handshake in 400.
    tls_context.maximum_version = ssl.TLSVersion.TLSv1_2
    with subprocess.Popen(command) as process:
        try:
            url = f"https://127.0.0.1:{port}"
            wait_until_healthy(url, lambda: process.poll() is None, verify=tls_context)
            yield tls_context
        finally:
            process.terminate()


def _create_certificate(key_path, certificate_path):
    arguments = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    command = [find_executable("openssl", "openssl"), *arguments.split()]
    command += ["-addext", "subjectAltName=IP:127.0.0.1"]
    command += ["-keyout", key_path, "-out", certificate_path]
    subprocess.run(command, check=True, capture_output=True)
