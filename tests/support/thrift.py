"""Thrift's binary protocol, enough to call a Hive Metastore and to disturb the calls of others.

A struct is a dict by field id, a map a `Map`, an i32 an int, and an i64 a `Long`.
"""

import contextlib
import io
import socket
import socketserver
import struct
import threading
from dataclasses import dataclass

NUMBERS = {2: "?", 3: "b", 4: "d", 6: "h", 8: "i", 10: "q"}
STRING, STRUCT, MAP, SET, LIST = 11, 12, 13, 14, 15


class Long(int):
    pass


class Map(dict):
    """Is written only from strings to strings."""


def _kind(value):
    kinds = {bool: 2, int: 8, Long: 10, str: STRING, dict: STRUCT, Map: MAP, list: LIST}
    return kinds[type(value)]


def encode(value):
    kind = _kind(value)
    if kind in NUMBERS:
        return struct.pack(f">{NUMBERS[kind]}", value)
    if kind == STRING:
        return encode(len(value.encode())) + value.encode()
    if kind == STRUCT:
        return b"".join(struct.pack(">bh", _kind(v), id_) + encode(v) for id_, v in value.items()) + b"\0"
    if kind == MAP:
        entries = b"".join(encode(key) + encode(item) for key, item in value.items())
        return struct.pack(">bbi", STRING, STRING, len(value)) + entries
    return struct.pack(">bi", _kind(value[0] if value else {}), len(value)) + b"".join(map(encode, value))


def encode_message(method, fields, kind=1, sequence=1):
    return bytes([0x80, 1, 0, kind]) + encode(method) + encode(sequence) + encode(fields)


@dataclass
class Message:
    method: str
    sequence: int
    fields: dict
    raw: bytes


def read_message(stream):
    """Raises EOFError if the other end has hung up."""
    raw = io.BytesIO()

    def take(layout):
        size = struct.calcsize(f">{layout}")
        data = stream.read(size)
        if len(data) < size:
            raise EOFError
        raw.write(data)
        return struct.unpack(f">{layout}", data)[0]

    def read(kind):
        if kind in NUMBERS:
            number = take(NUMBERS[kind])
            return Long(number) if kind == 10 else number
        if kind == STRING:
            return take(f"{take('i')}s").decode()
        if kind == STRUCT:
            return {take("h"): read(item) for item in iter(lambda: take("b"), 0)}
        if kind == MAP:
            key, item = take("b"), take("b")
            return Map((read(key), read(item)) for _ in range(take("i")))
        assert kind in (SET, LIST), kind
        item = take("b")
        return [read(item) for _ in range(take("i"))]

    take("i")
    return Message(read(STRING), take("i"), read(STRUCT), raw.getvalue())


class ThriftServer(socketserver.ThreadingTCPServer):
    """Sends what `answer` makes of each call's `Message`, and hangs up if that is None."""

    daemon_threads = True

    def __init__(self, answer):
        class Handler(socketserver.StreamRequestHandler):
            def handle(self):
                with contextlib.suppress(EOFError, ConnectionError):
                    while (reply := answer(read_message(self.rfile))) is not None:
                        self.wfile.write(reply)

        super().__init__(("127.0.0.1", 0), Handler)
        self.uri = f"thrift://127.0.0.1:{self.server_address[1]}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def forward(port, call):
    """The reply of the server on that port of loopback, as bytes."""
    with socket.create_connection(("127.0.0.1", port), 600) as connection:
        connection.sendall(call)
        with connection.makefile("rb") as stream:
            return read_message(stream).raw
