"""Starting Streamlit so that it is private: no statistics, no look-ups, no tracebacks in the page."""

import errno
import ipaddress
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from kg import StoryKGError

FIRST_PORT: Final = 8501
MAX_UPLOAD_MB: Final = 200

_OPTIONS: Final = {
    # Headless also stops the prompt for an e-mail address, and Streamlit's writing in the home folder.
    "server.headless": True,
    "browser.gatherUsageStats": False,
    "logger.hideWelcomeMessage": True,
    "logger.level": "warning",
    "global.developmentMode": False,
    "server.baseUrlPath": "",
    "server.enableCORS": True,
    "server.enableXsrfProtection": True,
    "server.fileWatcherType": "none",
    "server.maxUploadSize": MAX_UPLOAD_MB,
    "client.showErrorDetails": "none",
    "client.showErrorLinks": "false",
    "client.toolbarMode": "viewer",
    # Its own export of a table would let a spreadsheet run a name as a formula.
    "client.disableDataExport": True,
    "runner.magicEnabled": False,
    # One run at a time for each tab, since a reasoner is not for two threads.
    "runner.fastReruns": False,
    "theme.light.primaryColor": "#3b5bdb",
    "theme.dark.primaryColor": "#5c7cfa",
    "theme.baseFontSize": 15,
    "theme.paddingTop": "1rem",
}


@dataclass
class Launch:
    """What the command line chose.

    Attributes:
        private: Only this machine can connect, so a page may name one of its folders.
    """

    lexicon: str | None = None
    model: str | None = None
    private: bool = True


LAUNCH: Final = Launch()


def is_private(host: str) -> bool:
    """Whether only this machine can reach the address."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def free_port(host: str, port: int | None) -> int:
    """The port, or without one the first that is free.

    Raises:
        StoryKGError: If it is taken, or the address is not this machine's.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in [port] if port else range(FIRST_PORT, FIRST_PORT + 100):
        try:
            with socket.socket(family) as probe:
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind((host, candidate))
                return candidate
        except (OSError, TypeError) as error:
            if not isinstance(error, OSError) or error.errno != errno.EADDRINUSE:
                raise StoryKGError(f"cannot listen on {host}, port {candidate}: {error.args[-1]}") from None
    raise StoryKGError(f"port {port or FIRST_PORT} is in use; choose another with --port")


def streamlit_options(host: str, port: int) -> dict[str, object]:
    """Streamlit's settings. They override any config.toml."""
    # Naming the hosts keeps out a web page whose own name has been pointed at this machine.
    hosts = {"server.allowedHosts": [host, "localhost"]} if is_private(host) else {}
    return {**_OPTIONS, **hosts, "server.address": host or "0.0.0.0", "server.port": port}


def serve(
    host: str, port: int, announce: Callable[[str], None], *, lexicon: str | None, model: str | None
) -> None:
    """Serve until interrupted. `announce` is given the page's address once it can be opened."""
    from streamlit import net_util
    from streamlit.web import bootstrap

    LAUNCH.lexicon, LAUNCH.model, LAUNCH.private = lexicon, model, is_private(host)
    # On a request from an unknown origin Streamlit would ask the internet for this machine's address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    options = streamlit_options(host, port)
    bootstrap.load_config_options(options)
    reachable = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    threading.Thread(target=_announce_when_up, args=(reachable, port, announce), daemon=True).start()
    bootstrap.run(str(Path(__file__).with_name("app.py")), False, [], options)


def _announce_when_up(host: str, port: int, announce: Callable[[str], None]) -> None:
    while True:
        with suppress(OSError), socket.create_connection((host, port), timeout=1):
            break
        time.sleep(0.1)
    announce(f"http://{f'[{host}]' if ':' in host else host}:{port}")
