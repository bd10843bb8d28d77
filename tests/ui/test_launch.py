"""With stubs in place of the server and of the network."""

import socket
from unittest import mock

import pytest
from streamlit import config, net_util
from streamlit.web import bootstrap, server
from streamlit.web.server.starlette import starlette_websocket

from rolebridge.ui import launch


@pytest.fixture
def start(monkeypatch):
    """Runs Streamlit's command up to the server's start, and returns the look-ups that it could make."""
    look_ups = mock.Mock(return_value=None)
    for name in ("get_internal_ip", "get_external_ip"):
        monkeypatch.setattr(net_util, name, look_ups)
    for name in (launch.PUBLIC, launch.DATABASE):
        monkeypatch.setenv(name, "")
    monkeypatch.setattr(socket, "create_server", mock.Mock())
    monkeypatch.setattr(bootstrap, "run", lambda *_: bootstrap._print_url(False))
    monkeypatch.setattr("sys.argv", [])

    def run(**options):
        with pytest.raises(SystemExit, match="0"):
            launch.serve(browser=False, **options)
        return look_ups

    yield run
    config.get_config_options(force_reparse=True)


def test_the_public_app_never_looks_up_its_address(start):
    look_ups = start(public=True, host="0.0.0.0")
    assert not server.server_util.is_url_from_allowed_origins("https://elsewhere.example")
    assert look_ups.call_count == 0


def test_the_local_app_answers_to_its_own_names_only(start):
    start()
    answers = {
        host: starlette_websocket.is_host_allowed(host)
        for host in ("localhost:8501", "127.0.0.1:8501", "[::1]:8501", "elsewhere.example:8501")
    }
    assert list(answers.values()) == [True, True, True, False]


def test_no_module_of_ours_lies_where_streamlit_would_let_it_hide_a_library():
    assert {path.stem for path in launch.APP.parent.glob("*.py")} == {"__init__", "app"}
