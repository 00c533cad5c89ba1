"""Web servers on loopback that answer as a test says, to inject faults."""

import contextlib
import http.server
import threading


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def answer(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(f"{self.command} {self.path}")
        reply = self.server.answer(self)
        if reply is None:
            self.close_connection = True
            return
        status, headers, body = reply
        self.send_response(status)
        length = {} if self.command == "HEAD" else {"Content-Length": len(body)}
        for name, value in (headers | length).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_HEAD = do_POST = do_PUT = do_DELETE = answer

    def log_message(self, *_):
        pass


class Web(http.server.ThreadingHTTPServer):
    request_queue_size = 128


@contextlib.contextmanager
def serving(answer):
    """`answer` gives a status, headers and a body, or None to hang up."""
    web = Web(("127.0.0.1", 0), Handler)
    web.answer, web.seen, web.url = answer, [], f"http://127.0.0.1:{web.server_port}"
    threading.Thread(target=web.serve_forever, args=[0.02]).start()
    try:
        yield web
    finally:
        web.shutdown()
        web.server_close()


def forward(server, request, path=None):
    """What a Tarn server answers to the request."""
    headers = dict(request.headers)
    reply = server.request(
        request.command, path or request.path, request.body or None, token=None, headers=headers
    )
    kept = {name: value for name, value in reply.headers.items() if name != "Content-Length"}
    return reply.status, kept, reply.body
