"""Transactions beside other sessions. tests/sql has what one session can tell alone."""

import time

import pytest
from support.governance import Client, access_policy, add_user, apply, item, masking_policy, row_filter_policy
from support.rest import Rest
from support.server import Server

ALL = "SELECT * FROM t ORDER BY id"


@pytest.fixture
def writer(server):
    client = Client(server)
    client.rows("CREATE TABLE t (id INT, card STRING)", "INSERT INTO t VALUES (1, 'a'), (2, 'b')")
    return client


def test_a_table_stays_as_it_was_first_read(server, writer):
    reader = Client(server)
    writer.rows(
        "ALTER TABLE t CREATE BRANCH side", "CREATE VIEW v AS SELECT * FROM t", "CREATE TABLE e (n INT)"
    )
    reads = [ALL, "SELECT count(*) FROM v", "SELECT count(*) FROM t.branch_side"]
    reads += ["SELECT count(*) FROM t.snapshots", "SELECT * FROM e"]
    reader.rows("BEGIN", "SAVEPOINT s")
    before = [reader.rows(read) for read in reads]
    assert before == [[[1, "a"], [2, "b"]], [[2]], [[2]], [[1]], []]

    writer.rows(
        "DELETE FROM t WHERE id = 1",
        "INSERT INTO t.branch_side VALUES (3, 'c')",
        "ALTER TABLE t ADD COLUMN n INT",
        "INSERT INTO e VALUES (1)",
    )
    reader.rows("ROLLBACK TO s")
    assert [reader.rows(read) for read in reads] == before
    writer.rows("ALTER TABLE t RENAME TO moved")
    assert reader.rows("SELECT * FROM moved ORDER BY id") == before[0]
    assert reader.rows("COMMIT", "SELECT * FROM moved") == [[2, "b", None]]


def test_a_state_that_is_gone_is_an_error_and_never_another_answer(server, writer):
    reader = Client(server)
    reader.rows("BEGIN", ALL)
    [[first]] = writer.rows("SELECT snapshot_id FROM t.snapshots")
    writer.rows("INSERT OVERWRITE t VALUES (3, 'c')")
    Rest(server).commit("t", {"action": "remove-snapshots", "snapshot-ids": [first]})
    error = reader.error(ALL)
    assert (error["code"], "expired" in error["message"]) == ("CONFLICT", True)

    assert reader.rows("ROLLBACK", "BEGIN", ALL) == [[3, "c"]]
    writer.rows("DROP TABLE t", "CREATE TABLE t AS SELECT 4 AS id")
    assert "replaced" in reader.error(ALL)["message"]


def test_policies_and_what_they_look_up_are_those_of_now(server, writer):
    ana = add_user(server, "ana")
    writer.rows("CREATE TABLE shown AS SELECT 1 AS id UNION ALL SELECT 2")
    apply(
        server,
        access_policy("read", allow=[item("select")]),
        row_filter_policy("listed", "t", "id IN (SELECT s.id FROM lakehouse.default.shown s)"),
    )
    assert ana.rows("BEGIN", "SELECT * FROM shown", ALL) == [[1, "a"], [2, "b"]]

    writer.rows("DELETE FROM shown WHERE id = 2", "ALTER TABLE t RENAME COLUMN card TO pan")
    apply(server, masking_policy("hide", "t", "pan", "null"))
    assert ana.rows(ALL) == [[1, None]]
    apply(server, access_policy("read", allow=[item("insert")]))
    assert ana.error(ALL)["code"] == "PERMISSION_DENIED"


def test_only_its_user_can_use_or_end_a_transaction(server, writer):
    ana = add_user(server, "ana")
    apply(server, access_policy("read", allow=[item("select")]))
    reader = Client(server)
    reader.rows("BEGIN", ALL)
    writer.rows("TRUNCATE TABLE t")

    ana.session = reader.session
    assert ana.error(ALL)["code"] == "CONFLICT"
    assert ana.rows("ROLLBACK", ALL) == []
    assert len(reader.rows(ALL)) == 2


def test_a_users_oldest_transaction_makes_room(server):
    first, second = Client(server), Client(server)
    first.rows("BEGIN")
    second.rows("BEGIN")
    for _ in range(255):
        server.post("/api/v1/queries", {"sql": "BEGIN", "waitSeconds": 60}, status=201)
    assert "no longer open" in first.error("SELECT 1")["message"]
    assert second.rows("SELECT 1") == [[1]]


def test_an_idle_transaction_ends_and_lets_no_write_through(tarn):
    with Server(tarn, {"queries": {"transactionIdleSeconds": 1}}) as server:
        client = Client(server)
        client.rows("CREATE TABLE t (id INT)", "BEGIN")
        time.sleep(1.1)
        assert "no longer open" in client.error("INSERT INTO t VALUES (1)")["message"]
        assert client.rows("ROLLBACK", ALL) == []
