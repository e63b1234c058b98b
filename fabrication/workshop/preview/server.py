"""Serves the page and the files that it built, and takes orders from that page alone."""

import json
import mimetypes
import os
import secrets
import threading
from collections.abc import Callable, Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from fabrication.problems import BadInput, Problem
from fabrication.workshop.preview.page import live_page
from fabrication.workshop.preview.session import View

LOOPBACK = "127.0.0.1"
_POLICY = (
    "default-src 'none'; img-src data: blob:; connect-src 'self'; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'; frame-ancestors 'none'"
)
_WAIT_SECONDS = 20  # for news, before a page is told that there is none
_LONGEST_ORDER = 10_000  # bytes

Orders = Callable[[str, Mapping[str, str]], bool]


class PreviewServer(ThreadingTCPServer):
    daemon_threads = True
    # So that a restart can have the same port. On Windows it already can, and this would let two share one.
    allow_reuse_address = os.name != "nt"

    def __init__(self, port: int) -> None:
        """Port 0 takes any that is free. Raises BadInput if the port cannot be had."""
        try:
            super().__init__((LOOPBACK, port), _Handler)
        except OSError as error:
            cause = f"Port {port} cannot be used: {error.strerror}."
            raise BadInput(Problem("--port", cause, "Choose another, or leave the option out.")) from None
        self.port, self.token = self.server_address[1], secrets.token_urlsafe()
        self.page, self.version, self.is_busy = b"", "", False
        self.files: dict[str, Path] = {}
        self.orders: Orders = lambda name, values: False
        self.news = threading.Condition()

    def show(self, view: View | None) -> None:
        """None says that the next view is being worked on."""
        with self.news:
            self.is_busy = view is None
            if view:
                self.version, shown = secrets.token_hex(8), view.good or view.rendering
                self.page = live_page(view, self.version, self.token).encode()
                files = {name: shown.folder / name for name in shown.files if shown.folder}
                self.files = {f"/{name}": path for name, path in {**view.built.files, **files}.items()}
            self.news.notify_all()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that hangs up is no error."""


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        server, address = self.server, urlsplit(self.path)
        path = unquote(address.path)
        if not self._is_for_us():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif path in ("/", "/index.html"):
            self._answer(server.page, "text/html; charset=utf-8")
        elif path == "/version":
            self._answer(server.version.encode(), "text/plain; charset=utf-8")
        elif path == "/state":
            query = parse_qs(address.query)
            known = query.get("version", [""])[0], query.get("busy") == ["1"]
            with server.news:
                server.news.wait_for(lambda: (server.version, server.is_busy) != known, _WAIT_SECONDS)
                state = {"version": server.version, "busy": server.is_busy}
            self._answer(json.dumps(state).encode(), "application/json")
        elif (file := server.files.get(path)) and file.is_file():
            kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
            self._answer(file.read_bytes(), kind, is_download=True)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        headers = self.headers
        is_from_our_page = headers.get("Origin") == f"http://{headers.get('Host')}"
        has_token = secrets.compare_digest(headers.get("X-Token", "").encode(), self.server.token.encode())
        if not (self._is_for_us() and is_from_our_page and has_token):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif (values := self._values()) is None:
            self.send_error(HTTPStatus.BAD_REQUEST)
        elif self.server.orders(self.path.removeprefix("/"), values):
            self._answer(b"", "text/plain")
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _is_for_us(self) -> bool:
        """A web site can point its own name at this address, but cannot change the name that it sends."""
        return self.headers.get("Host", LOOPBACK).partition(":")[0].lower() in (LOOPBACK, "localhost")

    def _values(self) -> dict[str, str] | None:
        try:
            length = int(self.headers.get("Content-Length", ""))
            values = json.loads(self.rfile.read(length)) if 0 < length <= _LONGEST_ORDER else None
        except (ValueError, RecursionError):
            return None
        is_sound = isinstance(values, dict) and all(isinstance(value, str) for value in values.values())
        return values if is_sound else None

    def _answer(self, body: bytes, kind: str, *, is_download: bool = False) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", _POLICY)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cache-Control", "no-store")
        if is_download:
            self.send_header("Content-Disposition", "attachment")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """The page asks for news all the time."""
