"""Starting the Streamlit server."""

from __future__ import annotations

import os
import socket
import sys
from pathlib import Path

from rolebridge.errors import InputError

PUBLIC, DATABASE = "ROLEBRIDGE_UI_PUBLIC", "ROLEBRIDGE_UI_DATABASE"
PUBLIC_UPLOAD_MB, UPLOAD_MB = 1, 200
LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1")
APP = Path(__file__).with_name("script") / "app.py"


def serve(
    *,
    host: str = "localhost",
    port: int = 8501,
    public: bool = False,
    database: Path | None = None,
    browser: bool = True,
) -> None:
    if not public and host not in LOCAL_HOSTS:
        raise InputError(
            "The full app reads this machine's files and has no log-in, so it serves localhost only. Add --public."
        )
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        raise InputError(f"Cannot serve on {host}, port {port}: {error.strerror}. Choose another --port.") from None
    os.environ[PUBLIC] = "1" if public else ""
    os.environ[DATABASE] = str(database.resolve()) if database else ""
    options = {
        "server.address": host,
        "server.port": port,
        "server.headless": public or not browser,
        "server.showEmailPrompt": False,
        "server.fileWatcherType": "none",
        "runner.postScriptGC": False,  # with the models loaded, a full collection would hold up the next click
        "server.maxUploadSize": PUBLIC_UPLOAD_MB if public else UPLOAD_MB,
        "browser.gatherUsageStats": False,
        "client.toolbarMode": "minimal",  # Streamlit's own menu is in English only
        "logger.hideWelcomeMessage": True,  # or Streamlit lays an offer to install its tools over the page
        "client.showErrorDetails": "none",
        "global.disableWidgetStateDuplicationWarning": True,  # the address sets each widget's value
        "client.showErrorLinks": False,
        "theme.light.primaryColor": "#0072b2",
        "theme.dark.primaryColor": "#3d95d1",
    }
    arguments = [f"--{name}={str(value).lower()}" for name, value in options.items()]
    if not public:  # or a web page could reach the app by pointing its own name at this machine
        arguments += [f"--server.allowedHosts={name}" for name in LOCAL_HOSTS]
    from streamlit import net_util
    from streamlit.web import cli

    # Streamlit would ask an outside service for this machine's address: for its greeting, and whenever
    # a foreign page connects. It has no option against the second.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    shown_host = f"[{host}]" if ":" in host else host
    print(f"The app is at http://{shown_host}:{port}. Press Ctrl+C to stop it.", flush=True)
    sys.argv = ["streamlit", "run", str(APP), *arguments]
    cli.main()
