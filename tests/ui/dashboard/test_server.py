import socket

import pytest
from streamlit import config, net_util
from streamlit.web import bootstrap

from kg import StoryKGError
from ui.cli import main
from ui.dashboard import server


@pytest.fixture
def start(monkeypatch):
    """Runs `storykg ui` up to the point where it would listen, and gives Streamlit's settings."""
    monkeypatch.setattr(bootstrap, "run", lambda *_: None)
    monkeypatch.setattr(server, "_announce_when_up", lambda *_: None)
    monkeypatch.setattr(server, "LAUNCH", server.Launch())
    monkeypatch.setattr(net_util, "get_external_ip", lambda: pytest.fail("looked up the public address"))
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: pytest.fail("looked up the address"))

    def start(*arguments):
        with pytest.raises(SystemExit, match="0"):
            main(["ui", *arguments])
        return config.get_option

    yield start
    bootstrap.load_config_options({})


def test_it_is_private_by_default_whatever_a_config_file_says(start, tmp_path, monkeypatch):
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit" / "config.toml").write_text('[server]\naddress = "0.0.0.0"\nheadless = false\n')
    monkeypatch.chdir(tmp_path)
    option = start()
    assert option("server.address") == "127.0.0.1"
    assert option("server.headless")
    assert not option("browser.gatherUsageStats")
    assert option("client.showErrorDetails") == "none"


def test_an_unknown_origin_is_refused_without_a_look_up(start):
    from streamlit.web.server.server_util import is_url_from_allowed_origins

    start()
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")


def test_a_public_host_is_warned_of_and_hides_this_machines_folders(start, monkeypatch, capsys):
    monkeypatch.setattr("ui.cli.dashboard.free_port", lambda host, port: 8501)
    assert start("--host", "0.0.0.0")("server.address") == "0.0.0.0"
    assert "no login" in capsys.readouterr().err
    assert not server.LAUNCH.private


def test_a_taken_port_is_refused_if_named_and_else_passed_over(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(StoryKGError, match=f"port {port} is in use"):
            server.free_port("127.0.0.1", port)
        monkeypatch.setattr(server, "FIRST_PORT", port)
        assert server.free_port("127.0.0.1", None) > port
