"""A proxy on loopback that delays and counts HTTP requests.

It parses nothing: without pipelining, what a client sends after a reply starts a round trip. Replies
pass through a pipe in the kernel, and are never copied into this process.
"""

import fcntl
import os
import select
import socket
import socketserver
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field

CHUNK = 1 << 20
METHODS = (b"GET ", b"HEAD ", b"PUT ", b"POST ", b"DELETE ")


@dataclass
class Traffic:
    connections: int = 0
    requests: Counter[str] = field(default_factory=Counter)
    """By method."""
    reply_bytes: int = 0


class SlowLink(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 1024

    def __init__(self, target_port: int) -> None:
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        self.endpoint = f"http://127.0.0.1:{self.server_address[1]}"
        self.delay_seconds = 0.0
        self._target_port = target_port
        self._traffic = Traffic()
        self._lock = threading.Lock()

    def take_traffic(self) -> Traffic:
        """That since the last call."""
        with self._lock:
            traffic, self._traffic = self._traffic, Traffic()
        return traffic

    def finish_request(self, request: object, client_address: object) -> None:
        assert isinstance(request, socket.socket)
        with self._lock:
            self._traffic.connections += 1
        with ExitStack() as stack, suppress(ConnectionError):
            target = stack.enter_context(socket.create_connection(("127.0.0.1", self._target_port)))
            for end in (request, target):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            pipe = os.pipe()
            for descriptor in pipe:
                stack.callback(os.close, descriptor)
            with suppress(PermissionError):
                fcntl.fcntl(pipe[0], fcntl.F_SETPIPE_SZ, CHUNK)
            self._relay(request, target, pipe)

    def _relay(self, client: socket.socket, target: socket.socket, pipe: tuple[int, int]) -> None:
        ends = select.poll()
        ends.register(client, select.POLLIN)
        ends.register(target, select.POLLIN)
        is_answered = True
        while True:
            if target.fileno() in dict(ends.poll()):
                if not self._pass_reply(target, client, pipe):
                    return
                is_answered = True
            elif data := client.recv(CHUNK):
                if is_answered:
                    self._start_round_trip(data)
                is_answered = False
                target.sendall(data)
            else:
                return

    def _start_round_trip(self, data: bytes) -> None:
        # A body that follows "100 Continue" is delayed too, but is no request.
        if data.startswith(METHODS):
            with self._lock:
                self._traffic.requests[data[: data.index(b" ")].decode()] += 1
        time.sleep(self.delay_seconds)

    def _pass_reply(self, target: socket.socket, client: socket.socket, pipe: tuple[int, int]) -> bool:
        """False at the end of the connection."""
        size = left = os.splice(target.fileno(), pipe[1], CHUNK)
        with self._lock:
            self._traffic.reply_bytes += size
        while left:
            left -= os.splice(pipe[0], client.fileno(), left)
        return size > 0


@contextmanager
def start(target_port: int) -> Iterator[SlowLink]:
    with SlowLink(target_port) as link:
        threading.Thread(target=link.serve_forever, daemon=True).start()
        try:
            yield link
        finally:
            link.shutdown()
