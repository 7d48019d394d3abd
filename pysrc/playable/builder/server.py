"""A small web server, strong enough for a classroom and blind to everything outside the site."""

import errno
import gzip
import hashlib
import re
import socket
import sys
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from playable.errors import BadInput

# Set here, because some systems tell Python that a script is plain text.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}
COMPRESSIBLE = {".html", ".js", ".mjs", ".css", ".txt", ".json", ".svg", ".wasm"}
HASHED = re.compile(r"-[0-9A-Z]{8}\.\w+$")


class Body(NamedTuple):
    plain: bytes
    gzipped: bytes | None
    tag: str


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 256  # a whole class connects at the same moment
    allow_reuse_address = sys.platform != "win32"  # there it would share a busy port silently

    def __init__(self, folder: Path, host: str, port: int, handler: Any = None) -> None:
        self.folder = folder.resolve()
        self.bodies: dict[Path, tuple[int, Body]] = {}
        self.lock = threading.Lock()
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            super().__init__((host, port), handler or Handler)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise BadInput(f"Port {port} is busy. Try --port {port + 1}.") from None
            advice = "Use --host 0.0.0.0 for a room, and a --port above 1023."
            raise BadInput(f"Cannot serve on {host}:{port}: {error.strerror}. {advice}") from None

    def find(self, address: str) -> Path | None:
        name = unquote(re.split("[?#]", address)[0])
        name = (f"{name}index.html" if name.endswith("/") else name).lstrip("/")
        if not re.fullmatch(r"\w[\w.-]{0,99}(/\w[\w.-]{0,99}){0,4}", name, re.ASCII):
            return None
        path = (self.folder / name).resolve()
        return path if path.is_relative_to(self.folder) and path.is_file() else None

    def body(self, path: Path) -> Body:
        """Each file is read and compressed once, however many ask for it."""
        with self.lock:
            changed = path.stat().st_mtime_ns
            if path not in self.bodies or self.bodies[path][0] != changed:
                plain = path.read_bytes()
                gzipped = gzip.compress(plain, 6, mtime=0) if path.suffix in COMPRESSIBLE else None
                tag = f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"'
                self.bodies[path] = changed, Body(plain, gzipped, tag)
            return self.bodies[path][1]

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError | TimeoutError):  # a closed laptop
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: SiteServer

    def do_GET(self) -> None:
        self.wfile.write(self.send_head())

    def do_HEAD(self) -> None:
        self.send_head()

    def send_head(self) -> bytes:
        if not (path := self.server.find(self.path)):
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        body = self.server.body(path)
        unchanged = self.headers.get("If-None-Match") == body.tag
        accepted = re.search(
            r"gzip(?!; ?q=0(?![.\d]*[1-9]))", self.headers["Accept-Encoding"] or ""
        )
        content = (accepted and body.gzipped) or body.plain
        self.send_response(HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK)
        forever = HASHED.search(path.name)
        self.send_header("Cache-Control", "max-age=31536000, immutable" if forever else "no-cache")
        self.send_header("Content-Type", TYPES.get(path.suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(content)))
        self.send_header("ETag", body.tag)
        self.send_header("Vary", "Accept-Encoding")
        self.send_header("X-Content-Type-Options", "nosniff")
        if content is body.gzipped:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        return b"" if unchanged else content

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the address and the QR code on the teacher's screen."""


def reachable_address(host: str, port: int) -> str:
    """The address to type on another device."""
    if host in ("0.0.0.0", "::", ""):
        try:
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
                probe.connect(("192.0.2.1", 9))  # sends nothing: it only picks the outward route
                host = probe.getsockname()[0]
        except OSError:
            host = socket.gethostname()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
