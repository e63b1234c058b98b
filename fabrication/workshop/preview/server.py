"""Serves one page from memory. It reads no file, so it can give none away."""

from collections.abc import Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

from fabrication.problems import BadInput, Problem
from fabrication.report.web import live_page
from fabrication.workshop.ledger import digest

LOOPBACK = "127.0.0.1"
_POLICY = (
    "default-src 'none'; img-src data:; connect-src 'self'; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'"
)


class PreviewServer(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, port: int) -> None:
        """Port 0 takes any that is free. Raises BadInput if the port cannot be had."""
        try:
            super().__init__((LOOPBACK, port), _Handler)
        except OSError as error:
            cause = f"Port {port} cannot be used: {error.strerror}."
            raise BadInput(Problem("--port", cause, "Choose another, or leave the option out.")) from None
        self.port = self.server_address[1]
        self._last_good: str | None = None
        self.answers: dict[str, bytes] = {}

    def show(self, page: str | None, problems: Sequence[Problem]) -> None:
        """Without a page, the problems are shown over the last one."""
        self._last_good, problems = page or self._last_good, () if page else problems
        version = digest(ascii((self._last_good, problems)).encode())
        shown = live_page(self._last_good, problems, version).encode()
        self.answers = {"/": shown, "/index.html": shown, "/version": version.encode()}

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that hangs up is no error."""


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        path = self.path.partition("?")[0]
        answer = self.server.answers.get(path)
        # A web site can point its own name at this address, but cannot change the name that it sends.
        if self.headers.get("Host", LOOPBACK).partition(":")[0].lower() not in (LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif answer is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self.send_response(HTTPStatus.OK)
            self.send_header(
                "Content-Type", f"text/{'plain' if path == '/version' else 'html'}; charset=utf-8"
            )
            self.send_header("Content-Length", str(len(answer)))
            self.send_header("Content-Security-Policy", _POLICY)
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(answer)

    def log_message(self, format: str, *args: Any) -> None:
        """The page asks for its version three times a second."""
