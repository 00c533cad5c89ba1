"""Damaged messages among the rows that a client puts over Flight SQL."""

import itertools

import pyarrow as pa
import pytest
from support.flight import FlightSql, command, decode, encode, varint
from support.program import Tarn
from support.raw_grpc import call, framed
from support.server import Server

INVALID_ARGUMENT = 3
LETTERS = pa.array(["a", "b", "c", "d"])
GARBAGE = b"\xff" * 9
NOTE = encode(None, None, "app_metadata")
_tables = itertools.count()


@pytest.fixture(scope="module")
def server(tmp_path_factory, program_env):
    with Server(Tarn(tmp_path_factory.mktemp("damage"), program_env)) as running:
        yield running


def body_field(data):
    return varint(1000 << 3 | 2) + varint(len(data)) + data


class Target:
    """An empty table, and a command that puts rows into it."""

    def __init__(self, server, way):
        self.server, self.client, self.table = server, FlightSql(server), f"t{next(_tables)}"
        self.client.update(f"CREATE TABLE {self.table} (s STRING)")
        if way == "ingest":
            self.command = command("CommandStatementIngest", encode(2, 2), self.table)
        else:
            self.handle = self.client.prepare(f"INSERT INTO {self.table} VALUES (?)")
            self.command = command(f"CommandPreparedStatement{way}", self.handle)

    def messages(self, values=LETTERS):
        """The schema, any dictionary, and a batch for each two values."""
        table, sink = pa.table({"s": values}), pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, table.schema) as writer:
            writer.write_table(table, max_chunksize=2)
        schema, *rest = pa.ipc.MessageReader.open_stream(sink.getvalue())
        return [encode(encode(2, self.command), schema.metadata.to_pybytes())] + [
            encode(None, each.metadata.to_pybytes()) + body_field(each.body.to_pybytes()) for each in rest
        ]

    def put(self, *messages, then=b""):
        return call(self.server, "DoPut", b"".join(map(framed, messages)) + then)

    def refuses(self, *messages, saying="", then=b""):
        outcome = self.put(*messages, then=then)
        assert outcome.status == INVALID_ARGUMENT and saying in outcome.message, outcome

    def stored(self):
        return "".join(s for [s] in self.client.rows(f"SELECT s FROM {self.table} ORDER BY s"))


@pytest.fixture(params=["ingest", "Update"])
def target(request, server):
    return Target(server, request.param)


def test_whole_messages_are_stored(target):
    schema, first, second = target.messages()
    unknown_field = encode(*[None] * 8, "of a later version")
    assert target.put(schema, NOTE, first, NOTE, second + unknown_field, NOTE).status == 0
    assert target.put(*target.messages(LETTERS.dictionary_encode())).status == 0
    assert target.stored() == "aabbccdd"


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (GARBAGE, "is cut short, or is not Protobuf"),
        (body_field(b"rows") + GARBAGE, "is cut short, or is not Protobuf"),
        (b"", "is empty"),
        (body_field(b"rows"), "has data, but no header"),
        (NOTE + body_field(b"rows"), "has data, but no header"),
    ],
)
def test_a_bad_message_is_not_taken_for_the_end(target, bad, words):
    good = target.messages()
    for place in (1, 2, 3):
        target.refuses(*good[:place], bad, *good[place:], saying=f"Message {place + 1} of the call {words}")
    only_command = encode(encode(2, target.command))
    target.refuses(only_command, bad, *good, saying=f"Message 2 of the call {words}")
    assert target.put(bad, *good).status not in (0, None)
    assert target.stored() == ""
    assert target.put(*good).status == 0
    assert target.stored() == "abcd"


def test_a_message_that_is_cut_anywhere_stores_nothing(target):
    schema, first, second = target.messages()
    for size in range(len(second)):
        target.refuses(schema, first, second[:size])
    for size in range(len(schema)):
        assert target.put(schema[:size], first, second).status not in (0, None)
    assert target.stored() == ""


def test_a_message_out_of_place_stores_nothing(target):
    schema, dictionary, first, second = target.messages(LETTERS.dictionary_encode())
    for bad in (NOTE, b"", GARBAGE):
        target.refuses(schema, dictionary, bad, first, second, saying="Message 3 of the call")
        target.refuses(schema, dictionary, first, dictionary, bad, second, saying="Message 5 of the call")
    for bad in (schema, encode(encode(2, target.command)), encode(None, b""), encode(None, GARBAGE)):
        target.refuses(schema, dictionary, first, bad, second, saying="not valid Arrow data")
    target.refuses(schema, dictionary, first, then=b"\7" + framed(second)[1:])
    assert target.stored() == ""


def test_damaged_parameters_are_not_bound(server):
    target = Target(server, "Query")
    schema, first, second = target.messages()
    assert target.put(schema, first, second).status == 0
    target.refuses(schema, first, GARBAGE, saying="not Protobuf")
    with pytest.raises(pa.ArrowInvalid, match="no values for them"):
        target.client.info("CommandPreparedStatementQuery", target.handle)
    assert target.stored() == ""


def test_the_count_leaves_out_what_grpc_never_hands_over(target):
    """The limit that docs/flight-sql.md states: a stream that is ended in good order within a message."""
    schema, first, second = target.messages()
    outcome = target.put(schema, first, then=framed(second)[:-1])
    assert decode(decode(outcome.data[5:])[1]) == {1: 2}
    assert target.stored() == "ab"
