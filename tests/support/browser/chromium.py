"""Locates and launches Chromium."""

import os
import shutil
import subprocess
import sys

# Loopback is a secure context. Under this hostname it is not, like a server on a LAN.
INSECURE_HOSTNAME = "wildfour.test"

_EXECUTABLE_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
_DISABLED_FEATURES = (
    # These render the browser's own interface, which took three quarters of a new context's CPU.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
    # Playwright disables these too, but a second `--disable-features` replaces its list.
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
)
_FLAGS = [
    f"--disable-features={','.join(_DISABLED_FEATURES)}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {INSECURE_HOSTNAME} 127.0.0.1",
]


def launch_chromium(playwright):
    """Use $WILDFOUR_CHROMIUM, else a browser on PATH, else Playwright's own."""
    executable_path = os.environ.get("WILDFOUR_CHROMIUM") or next(
        filter(None, map(shutil.which, _EXECUTABLE_NAMES)), None
    )
    if executable_path is None:
        install_command = [
            sys.executable,
            "-m",
            "playwright",
            "install",
            "--only-shell",
            "chromium",
        ]
        subprocess.run(install_command, check=True)
    return playwright.chromium.launch(executable_path=executable_path, args=_FLAGS)
