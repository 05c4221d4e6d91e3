import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

MODEL = Path(__file__).parents[2] / "tpr" / "baselines" / "saved" / "1" / "attention"
QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PATIENCE_MS = 40_000


@pytest.fixture(autouse=True)
def _own_main_module(monkeypatch):
    """Streamlit leaves its script as `__main__`, which the worker processes of later tests would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(scope="session")
def chromium():
    """The browser's path. CI requires it; elsewhere its tests skip without it."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    return path


@pytest.fixture(scope="module")
def address(chromium, tmp_path_factory):
    """A dashboard started as a user would, with an empty home folder. It must end cleanly and silently."""
    home = tmp_path_factory.mktemp("home")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "ui.cli", "ui", "--port", str(port), "--no-browser", "--model", MODEL]
    with (home / "errors").open("w") as errors:
        server = subprocess.Popen(
            command,
            cwd=home,
            env=os.environ | {"HOME": str(home)},
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        )
    with server:
        try:
            assert f"http://127.0.0.1:{port} " in server.stdout.readline(), (home / "errors").read_text()
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()
            server.communicate()
    assert server.returncode == 0
    assert "Traceback" not in (home / "errors").read_text()


@pytest.fixture(scope="module")
def browser(chromium):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET_CHROMIUM)
        context = browser.new_context(viewport={"width": 1400, "height": 1100})
        context.set_default_timeout(PATIENCE_MS)
        yield context
        browser.close()


@pytest.fixture
def open_tab(browser, address):
    """Opens tabs, none of which may ask anything of another host or show an exception."""
    tabs, requests = [], []

    def open_tab(path=""):
        tab = browser.new_page()
        tab.on("request", lambda request: requests.append(request.url))
        tab.on("websocket", lambda connection: requests.append(connection.url.replace("ws:", "http:")))
        tab.goto(f"{address}/{path}")
        tabs.append(tab)
        return tab

    yield open_tab
    exceptions = sum(tab.get_by_test_id("stException").count() for tab in tabs)
    for tab in tabs:
        tab.close()
    assert not exceptions
    assert requests
    assert [url for url in requests if not url.startswith((address, "data:", "blob:"))] == []
