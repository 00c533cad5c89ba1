"""One gRPC call over bare HTTP/2, which can send any bytes as its messages."""

import re
import socket
from dataclasses import dataclass
from urllib.parse import unquote

PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
DATA, HEADERS, RESET, SETTINGS, GO_AWAY = 0, 1, 3, 4, 7
END_STREAM, END_HEADERS = 1, 4


def frame(kind, flags=0, body=b"", stream=1):
    return len(body).to_bytes(3) + bytes([kind, flags]) + stream.to_bytes(4) + body


def framed(message):
    """With gRPC's prefix."""
    return b"\0" + len(message).to_bytes(4) + message


@dataclass
class Outcome:
    """`status` is gRPC's, or None if the call was cut off."""

    status: int | None
    message: str
    data: bytes


def _trailer(block, name):
    """On a new connection, gRPC's server writes these as plain literals."""
    found = re.search(name + rb"([\x00-\x7e]|\x7f[\x00-\x7f])", block)
    return found and unquote(block[found.end() :][: sum(found[1])].decode())


def call(server, method, body):
    """Sends `body`, of less than 16 KiB, as the admin, and ends the stream."""
    headers = {
        ":method": "POST",
        ":scheme": "http",
        ":path": f"/arrow.flight.protocol.FlightService/{method}",
        ":authority": "127.0.0.1",
        "content-type": "application/grpc",
        "te": "trailers",
        "authorization": f"Bearer {server.token}",
    }
    block = "".join(f"\0{chr(len(name))}{name}{chr(len(value))}{value}" for name, value in headers.items())
    with socket.create_connection(("127.0.0.1", server.flight_port), timeout=60) as connection:
        connection.sendall(
            PREFACE
            + frame(SETTINGS, stream=0)
            + frame(HEADERS, END_HEADERS, block.encode("ascii"))
            + frame(DATA, END_STREAM, body)
        )
        data = b""
        with connection.makefile("rb") as frames:
            while (head := frames.read(9)) and head[3] not in (RESET, GO_AWAY):
                payload = frames.read(int.from_bytes(head[:3]))
                if head[3] == DATA:
                    data += payload
                elif head[3] == HEADERS and head[4] & END_STREAM:
                    status = int(_trailer(payload, b"grpc-status"))
                    return Outcome(status, _trailer(payload, b"grpc-message") or "", data)
    return Outcome(None, "", data)
