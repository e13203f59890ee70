"""A server on this computer that stands in for the Hugging Face hub. Every model on it is the same few small files."""

import hashlib
import json
import os
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

FILES = {
    "config.json": b"{}",
    "vocab.json": b"[]" * 5000,
    "merges.txt": b"a b\n" * 60_000,  # may finish after the weights
    "model.safetensors": bytes(range(256)) * 1000,
}
_COMMIT = "0123456789" * 4
_PIECE = 32_000


class StandInHub(ThreadingHTTPServer):
    daemon_threads = False  # so that closing waits for them

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = dict(FILES)
        self.reachable = True
        self.connections = 0
        self._thread = threading.Thread(target=self.serve_forever, args=(0.01,))

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self.shutdown()
        self.server_close()
        self._thread.join()

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}"

    def environment(self, home: Path) -> dict[str, str]:
        """For a process that knows no other hub, has no token, and keeps its downloads in `home`."""
        ours = ("HF_", "HUGGING", "MATCHDESK_")
        kept = {n: value for n, value in os.environ.items() if not n.startswith(ours) and "proxy" not in n.lower()}
        hub = {"HF_ENDPOINT": self.address, "HF_HOME": str(home), "HF_HUB_DISABLE_PROGRESS_BARS": "1"}
        return kept | hub | {"NO_PROXY": "127.0.0.1"}

    def verify_request(self, request: Any, client_address: Any) -> bool:
        self.connections += 1
        return self.reachable


class _Handler(BaseHTTPRequestHandler):
    server: StandInHub
    timeout = 5

    def do_GET(self) -> None:
        body = self.do_HEAD()
        for start in range(0, len(body), _PIECE):
            time.sleep(0.01 if start else 0)  # so that a kill can fall in the middle of a file
            self.wfile.write(body[start : start + _PIECE])

    def do_HEAD(self) -> bytes:
        body = self._body()
        self.send_response_only(200 if body else 404)
        for name, value in {"Content-Length": len(body), "ETag": _digest(body), "X-Repo-Commit": _COMMIT}.items():
            self.send_header(name, str(value))
        self.end_headers()
        return body

    def handle(self) -> None:
        with suppress(ConnectionError):  # the client was killed
            super().handle()

    def _body(self) -> bytes:
        files = self.server.files
        if "/resolve/" in self.path:
            return files.get(self.path.rpartition("/")[2], b"")
        if "/tree/" in self.path:
            tree = [{"type": "file", "path": name, "size": len(b), "oid": _digest(b)} for name, b in files.items()]
            return json.dumps(tree).encode()
        return json.dumps({"id": "model", "sha": _COMMIT}).encode() if self.path.startswith("/api/models/") else b""


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
