"""Flight SQL's calls, one by one, on PyArrow's plain Flight client."""

import pyarrow as pa
from pyarrow import flight

PACKAGE = "type.googleapis.com/arrow.flight.protocol.sql."


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def encode(*fields):
    """A Protobuf message of these fields, numbered from 1. None is left out."""
    message = b""
    for number, value in enumerate(fields, 1):
        if isinstance(value, int):
            message += varint(number << 3) + varint(value)
        elif value is not None:
            value = value.encode() if isinstance(value, str) else value
            message += varint(number << 3 | 2) + varint(len(value)) + value
    return message


def decode(message):
    """The fields of a Protobuf message by their numbers."""
    rest = iter(message)

    def read_varint(first):
        return first if first < 128 else first & 127 | read_varint(next(rest)) << 7

    fields = {}
    for first in rest:
        key, value = read_varint(first), read_varint(next(rest))
        fields[key >> 3] = bytes(next(rest) for _ in range(value)) if key & 7 == 2 else value
    return fields


def command(name, *fields):
    return encode(PACKAGE + name, encode(*fields))


def descriptor(name, *fields):
    return flight.FlightDescriptor.for_command(command(name, *fields))


class FlightSql:
    """A connection, by default with the admin's token. Further options go to `flight.connect`."""

    def __init__(self, server, token=None, scheme="grpc", **options):
        self.client = flight.connect(f"{scheme}://127.0.0.1:{server.flight_port}", **options)
        self.headers = [(b"authorization", f"Bearer {token or server.token}".encode())]

    @property
    def options(self):
        return flight.FlightCallOptions(headers=self.headers, timeout=120)

    def sign_in(self, user, password):
        self.headers = [self.client.authenticate_basic_token(user, password)]
        return self

    def info(self, name, *fields):
        return self.client.get_flight_info(descriptor(name, *fields), self.options)

    def execute(self, sql):
        return self.info("CommandStatementQuery", sql)

    def fetch(self, info):
        return self.client.do_get(info.endpoints[0].ticket, self.options)

    def rows(self, sql):
        return [list(row.values()) for row in self.fetch(self.execute(sql)).read_all().to_pylist()]

    def act(self, name, body=b""):
        return [result.body.to_pybytes() for result in self.client.do_action((name, body), self.options)]

    def prepare(self, sql, transaction=None):
        """Gives the handle."""
        request = command("ActionCreatePreparedStatementRequest", sql, transaction)
        [result] = self.act("CreatePreparedStatement", request)
        return decode(decode(result)[2])[1]

    def put(self, schema, name, *fields):
        """Gives the writer of the rows, and the reader of the reply."""
        return self.client.do_put(descriptor(name, *fields), schema, self.options)

    def update(self, sql):
        """Gives the number of rows that it changed."""
        writer, reader = self.put(pa.schema([]), "CommandStatementUpdate", sql)
        with writer:
            writer.done_writing()
            reply = reader.read()
        return decode(reply.to_pybytes()).get(1, 0)

    def append(self, table, schema):
        """Starts a bulk ingest into a table that exists."""
        return self.put(schema, "CommandStatementIngest", encode(2, 2), table)
