"""Small drivers for the installed Firefox (WebDriver BiDi) and WebKitGTK (WebDriver).

Playwright drives only its own patched builds of these two browsers.
"""

import base64
import itertools
import json
import os
import re
import socket
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
from support.services import find_free_port
from websockets.sync.client import connect

TIMEOUT_SECONDS = 120
POLL_INTERVAL_SECONDS = 0.1

# An IPv4-mapped loopback address: it needs no DNS, and neither browser treats it as secure.
INSECURE_HOST = "[::ffff:7f00:1]"

_FIREFOX_PREFERENCES = {
    # With no DNS and no proxy, no background service can open a connection.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}

# The point is near the top left corner, which is the only visible part of an overlapped card.
_FIND_CLICK_POINT = """async (selector, name) => {
  const element = [...document.querySelectorAll(selector)].find((candidate) =>
    candidate.checkVisibility() && (candidate.ariaLabel ?? candidate.innerText).startsWith(name));
  if (!element || element.disabled) return null;
  element.scrollIntoView({ block: "center" }); // At an edge, a sticky footer could cover it.
  const before = element.getBoundingClientRect();
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  const { x, y } = element.getBoundingClientRect();
  const point = [Math.round(x + 14), Math.round(y + 20)];
  const isStationary = x === before.x && y === before.y;
  return isStationary && element.contains(document.elementFromPoint(...point)) ? point : null;
}"""
# WebKit's driver has no log command and no preload script, so collection starts after `load`.
_COLLECT_ERRORS = """() => {
  const errors = (window.collectedErrors = []);
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
  console.error = (...values) => errors.push(values.join(" "));
}"""


def to_insecure_url(url):
    """Replace the host of the loopback `url` with `INSECURE_HOST`."""
    parts = urlsplit(url)
    return parts._replace(netloc=f"{INSECURE_HOST}:{parts.port}").geturl()


def wait_until(get_value, description):
    """Poll `get_value` until its result is truthy, and return that result."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (value := get_value()):
        assert time.monotonic() < deadline, f"Timed out after {TIMEOUT_SECONDS} s: {description}"
        time.sleep(POLL_INTERVAL_SECONDS)
    return value


class Driver(ABC):
    """One browser tab."""

    @abstractmethod
    def navigate(self, url):
        """Load `url`, and wait for its load event."""

    @abstractmethod
    def evaluate(self, expression):
        """Return the JSON value of the JavaScript `expression`, awaited if it is a promise."""

    @abstractmethod
    def get_script_errors(self):
        """Return the uncaught exceptions and console errors logged so far."""

    @abstractmethod
    def _perform_actions(self, sources): ...

    @abstractmethod
    def _capture_base64_png(self): ...

    def wait_for_expression(self, expression):
        return wait_until(lambda: self.evaluate(expression), expression)

    def click(self, selector, name=""):
        """Click the first match of `selector` whose label or text starts with `name`.

        Waits until the element is enabled, stationary and not covered.
        """
        arguments = json.dumps([selector, name])
        x, y = self.wait_for_expression(f"({_FIND_CLICK_POINT})(...{arguments})")
        actions = [
            # Without a move in between, two clicks on one point would be a double tap.
            {"type": "pointerMove", "x": 0, "y": 0, "duration": 0},
            {"type": "pointerMove", "x": x, "y": y, "duration": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self._perform_actions([{"type": "pointer", "id": "mouse", "actions": actions}])

    def click_button(self, name):
        """Click a button of the open dialog, or of the page if no dialog is open."""
        self.click(":is(dialog[open], body:not(:has(dialog[open]))) button", name)

    def save_screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self._capture_base64_png()))


class FirefoxDriver(Driver):
    def __init__(self, connection, viewport_size):
        self._connection = connection
        self._command_ids = itertools.count()
        self._script_errors = []
        self._send_command("session.new", capabilities={})
        self._send_command("session.subscribe", events=["log.entryAdded"])
        self._context = self._send_command("browsingContext.create", type="tab")["context"]
        viewport = dict(zip(("width", "height"), viewport_size, strict=True))
        self._send_command("browsingContext.setViewport", context=self._context, viewport=viewport)

    def navigate(self, url):
        self._send_command(
            "browsingContext.navigate", context=self._context, url=url, wait="complete"
        )

    def evaluate(self, expression):
        outcome = self._send_command(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return json.loads(outcome["result"]["value"])

    def get_script_errors(self):
        self.evaluate("null")  # Log events are read only while a command awaits its response.
        return list(self._script_errors)

    def _perform_actions(self, sources):
        self._send_command("input.performActions", context=self._context, actions=sources)

    def _capture_base64_png(self):
        command = "browsingContext.captureScreenshot"
        return self._send_command(command, context=self._context)["data"]

    def _send_command(self, method, **parameters):
        command_id = next(self._command_ids)
        command = {"id": command_id, "method": method, "params": parameters}
        self._connection.send(json.dumps(command))
        while True:
            message = json.loads(self._connection.recv(TIMEOUT_SECONDS))
            if message.get("id") == command_id:
                assert message["type"] == "success", f"{method} failed: {message}"
                return message["result"]
            if message.get("method") == "log.entryAdded" and message["params"]["level"] == "error":
                self._script_errors.append(message["params"]["text"])


class WebKitDriver(Driver):
    def __init__(self, client, window_size):
        self._client = client
        (binary,) = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
        capabilities = {
            "webkitgtk:browserOptions": {"binary": str(binary), "args": ["--automation"]},
            "proxy": {"proxyType": "direct"},
        }
        session = self._send_command("session", capabilities={"alwaysMatch": capabilities})
        client.base_url = client.base_url.join(f"session/{session['sessionId']}")
        self._send_command("window/rect", width=window_size[0], height=window_size[1])
        # The resize is asynchronous, and would move elements between a measurement and a click.
        self.wait_for_expression(f"innerWidth === {window_size[0]}")

    def navigate(self, url):
        self._send_command("url", url=url)
        self.evaluate(f"({_COLLECT_ERRORS})()")

    def evaluate(self, expression):
        return self._send_command("execute/sync", script=f"return ({expression})", args=[])

    def get_script_errors(self):
        return self.evaluate("collectedErrors")  # It throws if the document was replaced.

    def _perform_actions(self, sources):
        self._send_command("actions", actions=sources)

    def _capture_base64_png(self):
        return self._client.get("screenshot").raise_for_status().json()["value"]

    def _send_command(self, path, **parameters):
        response = self._client.post(path, json=parameters)
        assert response.is_success, f"{path} failed: {response.text}"
        return response.json()["value"]


@contextmanager
def launch_firefox(directory, size=(390, 844)):
    """Yield a headless `FirefoxDriver`. Its profile and log are created in `directory`."""
    profile_directory = directory / "firefox-profile"
    profile_directory.mkdir()
    (profile_directory / "user.js").write_text(
        "".join(
            f'user_pref("{name}", {json.dumps(value)});\n'
            for name, value in _FIREFOX_PREFERENCES.items()
        )
    )
    log_path = directory / "firefox.log"
    command = ["firefox-esr", "--headless", "--no-remote", "--remote-debugging-port=0"]
    with _run_process([*command, "--profile", profile_directory], log_path):
        url = _wait_for_log_match(log_path, r"BiDi listening on (\S+)\n")
        with connect(
            f"{url}/session", proxy=None, max_size=None, open_timeout=TIMEOUT_SECONDS
        ) as connection:
            yield FirefoxDriver(connection, size)


@contextmanager
def launch_webkit(directory, size=(800, 900)):
    """Yield a `WebKitDriver` on its own X display. Its logs are created in `directory`."""
    display_log_path, log_path = directory / "xvfb.log", directory / "webkit.log"
    with ExitStack() as stack:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
        stack.enter_context(_run_process(command, display_log_path))
        display_number = _wait_for_log_match(display_log_path, r"(?m)^(\d+)\n")
        port = find_free_port()
        process = stack.enter_context(
            _run_process(
                ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"],
                log_path,
                DISPLAY=f":{display_number}",
                GDK_BACKEND="x11",
                WEBKIT_DISABLE_COMPOSITING_MODE="1",  # Xvfb has no GPU.
            )
        )
        wait_until(lambda: _is_listening(process, port), f"WebKitWebDriver on port {port}")
        client = httpx.Client(
            base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=TIMEOUT_SECONDS
        )
        yield WebKitDriver(stack.enter_context(client), size)


@contextmanager
def _run_process(command, log_path, **variables):
    """Run `command` with its output in `log_path`. On exit, terminate it and its descendants."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(log_path.parent), **variables}
    with (
        log_path.open("wb") as log,
        subprocess.Popen(command, stdout=log, stderr=log, env=environment) as process,
    ):
        try:
            yield process
        finally:
            descendants = psutil.Process(process.pid).children(recursive=True)
            process.terminate()
            for descendant in descendants:
                with suppress(psutil.NoSuchProcess):
                    descendant.kill()


def _wait_for_log_match(log_path, pattern):
    match = wait_until(lambda: re.search(pattern, log_path.read_text()), f"{pattern} in {log_path}")
    return match[1]


def _is_listening(process, port):
    assert process.poll() is None, f"{process.args} exited with {process.returncode}"
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
