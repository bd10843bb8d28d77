"""Starting the Streamlit server."""

from __future__ import annotations

import os
import socket
import sys
from pathlib import Path

from rolebridge.errors import InputError

PUBLIC, DATABASE = "ROLEBRIDGE_UI_PUBLIC", "ROLEBRIDGE_UI_DATABASE"
PUBLIC_UPLOAD_MB, UPLOAD_MB = 1, 200
APP = Path(__file__).with_name("app.py")


def serve(
    *,
    host: str = "localhost",
    port: int = 8501,
    public: bool = False,
    database: Path | None = None,
    browser: bool = True,
) -> None:
    if not public and host not in ("localhost", "127.0.0.1", "::1"):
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
        "server.maxUploadSize": PUBLIC_UPLOAD_MB if public else UPLOAD_MB,
        "browser.gatherUsageStats": False,
        "client.toolbarMode": "viewer",
        "client.showErrorDetails": "none",
        "theme.light.primaryColor": "#0072b2",
        "theme.dark.primaryColor": "#3d95d1",
    }
    from streamlit.web import cli

    sys.argv = ["streamlit", "run", str(APP), *(f"--{name}={str(value).lower()}" for name, value in options.items())]
    cli.main()
