"""The three protocols give the same values, under the same policies."""

import struct

import pytest
from every_type import NAMES, ROWS, SELECT, comparable
from protocols import PROTOCOLS, Flight, Postgres, Trino, connect
from support.governance import Client, access_policy, add_user, apply, item, masking_policy, row_filter_policy
from support.governed_orders import assert_discreet, create_orders

pytestmark = pytest.mark.parametrize("protocol", PROTOCOLS)


def as_real(number):
    return struct.unpack("f", struct.pack("f", number))[0]


# Where a client has its own Python form for a type. Text has only the digits that tell reals apart.
FORMS = {
    Trino: {"a_real": as_real, "a_row": lambda row: {"n": row.n, "s": row.s}},
    Flight: {"a_map": dict},
    Postgres: {"a_real": as_real},
}


def test_every_type_reads_the_same(shared_server, protocol):
    with connect(protocol, shared_server) as connection:
        rows = connection.rows(SELECT)
    for name, found, expected in zip(NAMES, zip(*rows, strict=True), zip(*ROWS, strict=True), strict=True):
        form = FORMS[protocol].get(name, lambda value: value)
        assert comparable([None if value is None else form(value) for value in found]) == comparable(
            expected
        ), name


@pytest.fixture(scope="module")
def ana(shared_server):
    create_orders(Client(shared_server))
    Client(shared_server).rows("CREATE TABLE unseen AS SELECT 1 AS n")
    user = add_user(shared_server, "ana")
    apply(
        shared_server,
        access_policy("read", "t", allow=[item("select")]),
        access_policy("deny_column", "t", ["ssn"], deny=[item("select")]),
        row_filter_policy("eu_only", "t", "region = 'EU'"),
        masking_policy("hide_card", "t", "card", "show-last-4"),
    )
    return user


def test_a_masked_and_filtered_user_sees_the_same(shared_server, ana, protocol):
    with connect(protocol, shared_server, "ana", ana.token) as connection:
        seen = [[1, "EU", "xxxx-0001", 10], [2, "EU", "xxxx-0002", 20]]
        assert (
            connection.rows("SELECT * FROM t ORDER BY id") == ana.rows("SELECT * FROM t ORDER BY id") == seen
        )
        assert connection.rows("SELECT count(*) FROM t WHERE card LIKE '4111%' OR id > 2") == [[0]]
        assert connection.rows(
            "SELECT table_name, column_name FROM information_schema.columns "
            "WHERE table_schema <> 'information_schema' ORDER BY ordinal_position"
        ) == [["t", name] for name in ("id", "region", "card", "n")]

        for statement, message in [
            ("SELECT * FROM unseen", "does not exist"),
            ("DELETE FROM t", "may not"),
            ("SELECT CAST(card AS int) FROM t", "xxxx-000"),
        ]:
            with pytest.raises(protocol.errors, match=message) as refusal:
                connection.execute(statement)
            assert_discreet(str(refusal.value))
        with pytest.raises(protocol.errors, match="ssn"):
            connection.rows("SELECT ssn FROM t")
    assert shared_server.sql("SELECT count(*) FROM t") == [[4]]
