"""A client of PostgreSQL's protocol that can send any message, and shows all that it gets."""

import hashlib
import hmac
import secrets
import socket
import struct
from base64 import b64decode, b64encode
from dataclasses import dataclass

VERSION = 3 << 16
CANCEL, SSL, GSS = 80877102, 80877103, 80877104


def untyped(body):
    return struct.pack("!i", len(body) + 4) + body


def message(kind, body=b""):
    return kind.encode() + untyped(body)


def strings(*texts):
    return b"".join((text.encode() if isinstance(text, str) else text) + b"\0" for text in texts)


def listed(code, numbers):
    return struct.pack(f"!H{len(numbers)}{code}", len(numbers), *numbers)


def request(code, body=b""):
    return untyped(struct.pack("!i", code) + body)


def startup(version=VERSION, **parameters):
    return request(version, strings(*(part for pair in parameters.items() for part in pair), ""))


def query(text):
    return message("Q", strings(text))


def parse(text, name="", types=()):
    return message("P", strings(name, text) + listed("I", types))


def bind(*values, statement="", portal="", formats=(), results=()):
    values = [value.encode() if isinstance(value, str) else value for value in values]
    cells = b"".join(struct.pack("!i", -1) if v is None else struct.pack("!i", len(v)) + v for v in values)
    arguments = listed("H", formats) + struct.pack("!H", len(values)) + cells
    return message("B", strings(portal, statement) + arguments + listed("H", results))


def describe(kind, name=""):
    return message("D", kind.encode() + strings(name))


def execute(portal="", limit=0):
    return message("E", strings(portal) + struct.pack("!i", limit))


def close(kind, name=""):
    return message("C", kind.encode() + strings(name))


def run(text, *values, types=(), **options):
    """One statement of the extended protocol, without its Sync."""
    return parse(text, types=types) + bind(*values, **options) + describe("P") + execute()


SYNC, FLUSH = message("S"), message("H")


def _cells(body):
    cells, at = [], 2
    while at < len(body):
        [size] = struct.unpack_from("!i", body, at)
        cells.append(None if size < 0 else body[at + 4 : at + 4 + size])
        at += 4 + max(size, 0)
    return cells


@dataclass
class Answer:
    """Messages, each a type and a body."""

    messages: list

    def bodies(self, kind):
        return [body for found, body in self.messages if found == kind]

    @property
    def kinds(self):
        return "".join(kind for kind, _ in self.messages)

    @property
    def cells(self):
        return [_cells(body) for body in self.bodies("D")]

    @property
    def rows(self):
        assert "E" not in self.kinds, self.error
        return [[None if cell is None else cell.decode() for cell in row] for row in self.cells]

    @property
    def columns(self):
        """Each as its name, type, length, modifier and format."""
        [body], columns = self.bodies("T"), []
        rest = body[2:]
        while rest:
            name, rest = rest.split(b"\0", 1)
            columns.append((name.decode(), *struct.unpack_from("!Ihih", rest, 6)))
            rest = rest[18:]
        return columns

    @property
    def parameter_types(self):
        [body] = self.bodies("t")
        return list(struct.unpack(f"!{len(body) // 4}I", body[2:]))

    @property
    def tags(self):
        return [body[:-1].decode() for body in self.bodies("C")]

    @property
    def settings(self):
        return dict(body.decode().split("\0")[:2] for body in self.bodies("S"))

    @property
    def status(self):
        return self.bodies("Z")[-1].decode()

    @property
    def error(self):
        """The fields of the one error, by their letters."""
        [body] = self.bodies("E")
        return {field[0]: field[1:] for field in body.decode().split("\0") if field}

    @property
    def state(self):
        return self.error["C"]


class Wire:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.key = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, *messages):
        self.socket.sendall(b"".join(messages))

    def take(self, size):
        """Fewer bytes if the connection ends."""
        data = b""
        while len(data) < size and (part := self.socket.recv(size - len(data))):
            data += part
        return data

    def read(self, until="Z"):
        """Up to a message of one of these types, or the end of the connection."""
        messages = []
        while head := self.take(5):
            messages.append((chr(head[0]), self.take(struct.unpack("!i", head[1:])[0] - 4)))
            if messages[-1][0] in until:
                break
        return Answer(messages)

    def ask(self, *messages, until="Z"):
        self.send(*messages)
        return self.read(until)

    def sql(self, text):
        return self.ask(query(text))

    def sign_in(self, password, user="admin", database="lakehouse", **parameters):
        """Gives what the server said after the password."""
        asked = self.ask(startup(user=user, database=database, **parameters), until="R")
        if "R" not in asked.kinds:
            return asked
        if asked.bodies("R") == [struct.pack("!i", 3)]:
            self.send(message("p", strings(password)))
        else:
            self._prove(password)
        answer = self.read()
        self.key = b"".join(answer.bodies("K"))
        return answer

    def _prove(self, password):
        """SCRAM-SHA-256, which a real PostgreSQL asks for."""
        first = f"n=,r={secrets.token_hex()}"
        opening = strings("SCRAM-SHA-256") + struct.pack("!i", len(first) + 3) + f"n,,{first}".encode()
        challenge = self.ask(message("p", opening), until="R").bodies("R")[0][4:].decode()
        nonce, salt, rounds = (part[2:] for part in challenge.split(","))
        salted = hashlib.pbkdf2_hmac("sha256", password.encode(), b64decode(salt), int(rounds))
        key, last = hmac.digest(salted, b"Client Key", "sha256"), f"c=biws,r={nonce}"
        signature = hmac.digest(
            hashlib.sha256(key).digest(), f"{first},{challenge},{last}".encode(), "sha256"
        )
        proof = b64encode(bytes(a ^ b for a, b in zip(key, signature, strict=True)))
        self.send(message("p", f"{last},p=".encode() + proof))


def connect(server, password=None, **parameters):
    """Signed in to a `support.server.Server`, by default as its admin."""
    wire = Wire(server.postgres_port)
    welcome = wire.sign_in(password or server.token, **parameters)
    assert welcome.kinds.endswith("Z"), welcome.error
    return wire
