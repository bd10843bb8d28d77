import io
import tarfile
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from rolebridge import ResourceError
from rolebridge.resources.downloads import Download, compiled, content_digest, fetch, members


def archive(files):
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w:gz") as tar:
        for name, data in files.items():
            info = tarfile.TarInfo(f"top-123/{name}")
            info.size = len(data)
            tar.addfile(info, io.BytesIO(data))
    return out.getvalue()


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.delenv("ROLEBRIDGE_MIRROR")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("ROLEBRIDGE_CACHE", str(tmp_path / "cache"))
    whole = archive({"frames/a.xml": b"A", "README": b"not used"})
    bodies = {"/whole": whole, "/cut": whole[:40], "/altered": archive({"frames/a.xml": b"B"})}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path not in bodies:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Length", str(len(whole if self.path == "/cut" else bodies[self.path])))
            self.end_headers()
            self.wfile.write(bodies[self.path])

    (tmp_path / "mirrored.tar.gz").write_bytes(archive({"frames/a.xml": b"A"}))
    digest = content_digest(tmp_path / "mirrored.tar.gz", ("frames/*",))
    with HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, daemon=True).start()
        yield Download("x", "Frames", "", "x.tar.gz", f"http://127.0.0.1:{httpd.server_port}", digest, ("frames/*",))
        httpd.shutdown()


def test_an_archive_is_checked_by_the_members_used_and_then_cached(server):
    assert members(replace(server, url=f"{server.url}/whole")) == {"frames/a.xml": b"A"}
    assert fetch(replace(server, url=f"{server.url}/missing")).exists()


@pytest.mark.parametrize("path", ["cut", "altered", "missing"])
def test_a_failed_download_leaves_nothing_and_names_the_remedy(server, path):
    with pytest.raises(ResourceError, match="ROLEBRIDGE_MIRROR"):
        fetch(replace(server, url=f"{server.url}/{path}"))
    assert list(server.path.parent.iterdir()) == []


def test_a_damaged_compiled_copy_is_built_again(server):
    assert compiled("c", lambda: [1]) == compiled("c", lambda: [2]) == [1]
    (server.path.parent / "c.json.gz").write_bytes(b"junk")
    assert compiled("c", lambda: [3]) == [3]
