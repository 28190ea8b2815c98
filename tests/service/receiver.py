"""A webhook's receiving end, on loopback."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.path, dict(self.headers), body))
        self.server.answer(self)

    def log_message(self, *_):
        pass


def status(code, retry_after=None):
    def answer(handler):
        handler.send_response(code)
        handler.send_header("Location", "/elsewhere")
        if retry_after is not None:
            handler.send_header("Retry-After", retry_after)
        handler.end_headers()

    return answer


@contextmanager
def receiving(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.requests, server.answer = [], status(204)
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}/hook?from=lesbar"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
