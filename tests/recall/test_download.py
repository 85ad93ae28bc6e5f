"""What a download asks of the hub, and what it takes from it."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support import made_up, wait_until


@pytest.fixture
def hub():
    """It answers everything with the same few bytes, and keeps the requests."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append((self.path, self.headers.get("Authorization")))
            self.send_response(200)
            self.send_header("Content-Length", "2")
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(b"{}")

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()


def test_it_names_a_commit_and_no_account_and_keeps_no_wrong_file(mempane, hub, tmp_path):
    address, requests = hub
    models = tmp_path / "models"
    mempane.stop()
    mempane.env |= {"HF_ENDPOINT": address, "HF_TOKEN": made_up.marker(), "MEMPANE_MODELS": str(models)}
    owner = mempane.owner()
    owner.call("model.install", model="english")
    wait_until(lambda: owner.call("model.status")["state"] == "failed")

    assert owner.call("model.status")["error"]["key"] == "checksum_wrong"
    [(path, account)] = set(requests)
    assert re.fullmatch(r"/intfloat/e5-small-v2/resolve/[0-9a-f]{40}/config\.json", path)
    assert account is None
    assert [file for file in models.rglob("*") if file.is_file()] == []
