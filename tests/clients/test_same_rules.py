"""The three protocols have the same credentials, queue, history and cancellation."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from protocols import PROTOCOLS, Flight, Postgres, Trino, connect
from support.governance import API, add_user
from support.program import ROOT, Tarn
from support.server import Server, eventually

MANY = 10**9
every_protocol = pytest.mark.parametrize("protocol", PROTOCOLS)


@pytest.fixture(scope="module")
def narrow(tmp_path_factory, program_env):
    """Runs one query at a time, queues one more, and soon gives up on a client."""
    limits = {"maxRunning": 1, "maxQueued": 1, "idleSeconds": 3, "threads": 1}
    with Server(Tarn(tmp_path_factory.mktemp("narrow"), program_env), {"queries": limits}) as server:
        yield server


def endless(protocol):
    """Gives no row for hours."""
    return f"SELECT max(a.id + b.id) FROM (SELECT id FROM {protocol.numbers(MANY)}) a, " + (
        f"(SELECT id FROM {protocol.numbers(100_000)}) b"
    )


def boundless(protocol):
    """Gives more rows than any buffer holds."""
    return f"SELECT id, repeat_text FROM {protocol.numbers(MANY)}, (SELECT '{'x' * 200}' AS repeat_text) AS r"


def reaches(server, state, sql):
    """The latest query, once that is `sql` in this state."""

    def latest():
        queries = server.get(f"{API}/queries?pageSize=1", status=200).json["items"]
        return queries and (queries[0]["state"], queries[0]["sql"]) == (state, sql) and queries[0]

    return eventually(latest)


def cancel(server, query):
    server.post(f"{API}/queries/{query['id']}/cancel", status=200)


@every_protocol
def test_a_wrong_or_revoked_token_is_refused(shared_server, protocol):
    name = f"user_of_{protocol.__name__.lower()}"
    add_user(shared_server, name)
    tokens = f"{API}/users/{name}/tokens"
    token = shared_server.post(tokens, {"name": "brief"}, status=201).json["token"]

    def refused(secret):
        with (
            pytest.raises(protocol.errors, match="wrong") as refusal,
            connect(protocol, shared_server, name, secret) as other,
        ):
            other.rows("SELECT 1")
        assert secret not in str(refusal.value)

    refused(token[:-1] + ("a" if token[-1] != "a" else "b"))
    with connect(protocol, shared_server, name, token) as connection:
        assert connection.rows("SELECT current_user") == [[name]]
        shared_server.delete(f"{tokens}/brief")
        with pytest.raises(protocol.errors, match="revoked"):
            connection.rows("SELECT 1")
    refused(token)
    assert token not in shared_server.log_text()


@every_protocol
def test_a_changed_password_stops_working_on_an_open_connection(shared_server, protocol):
    name = f"typist_of_{protocol.__name__.lower()}"
    add_user(shared_server, name)
    path = f"{API}/users/{name}/password"
    assert shared_server.put(path, {"password": "the first password"}).status < 300
    with connect(protocol, shared_server, name, "the first password") as connection:
        assert connection.rows("SELECT current_user") == [[name]]
        assert shared_server.put(path, {"password": "the second password"}).status < 300
        with pytest.raises(protocol.errors, match=r"wrong|changed"):
            connection.rows("SELECT 1")


@every_protocol
def test_queries_queue_and_are_then_refused(narrow, protocol):
    with (
        connect(protocol, narrow) as first,
        connect(protocol, narrow) as second,
        ThreadPoolExecutor() as pool,
    ):
        blocker = narrow.post(f"{API}/queries", {"sql": endless(Flight)}, status=201).json
        try:
            waiting = pool.submit(first.rows, "SELECT 7")
            reaches(narrow, "queued", "SELECT 7")
            with pytest.raises(protocol.errors, match="no room for more"):
                second.rows("SELECT 8")
        finally:
            cancel(narrow, blocker)
        assert waiting.result() == [[7]]
        assert reaches(narrow, "succeeded", "SELECT 7")["rowCount"] == 1
        assert second.rows("SELECT 8") == [[8]]


@every_protocol
def test_a_query_is_cancelled_through_the_history(narrow, protocol):
    with connect(protocol, narrow) as connection, ThreadPoolExecutor() as pool:
        running = pool.submit(connection.rows, endless(protocol))
        cancel(narrow, reaches(narrow, "running", endless(protocol)))
        with pytest.raises(protocol.errors, match="cancelled"):
            running.result()
        assert connection.rows("SELECT 1") == [[1]]


@every_protocol
@pytest.mark.parametrize("query", [endless, boundless])
def test_a_client_that_vanishes_has_its_query_cancelled(narrow, protocol, query):
    program = (
        f"import sys, protocols\nwith protocols.{protocol.__name__}("
        f"{getattr(narrow, protocol.port_name)}, 'admin', input()) as connection:\n"
        "    rows = connection.stream(sys.argv[1]); next(rows); input()"
    )
    command = [sys.executable, "-c", program, query(protocol)]
    with subprocess.Popen(command, cwd=ROOT / "tests/clients", stdin=subprocess.PIPE, text=True) as client:
        try:
            print(narrow.token, file=client.stdin, flush=True)
            reaches(narrow, "running", query(protocol))
        finally:
            client.kill()
    # Trino's protocol has no connection whose end would tell.
    cause = "fetched nothing" if protocol is Trino else "went away"
    assert cause in reaches(narrow, "cancelled", query(protocol))["error"]["message"]
    assert narrow.sql("SELECT 1") == [[1]]


@every_protocol
def test_a_client_that_stays_away_makes_room_and_is_told(narrow, protocol):
    with connect(protocol, narrow) as connection:
        rows = connection.stream(boundless(protocol))
        assert next(rows)[0] == 0
        assert narrow.sql("SELECT 1") == [[1]]
        # What was on its way still comes, and then an error rather than an end.
        with pytest.raises(protocol.errors, match="fetched nothing"):
            for count, _ in enumerate(rows):
                assert count < 10_000_000


@every_protocol
def test_an_error_after_the_first_rows_is_not_taken_for_the_end(shared_server, protocol):
    with connect(protocol, shared_server) as connection, pytest.raises(protocol.errors, match="by zero"):
        connection.rows(f"SELECT 1 / (id - 50000) FROM {protocol.numbers(60_000)}")


def test_a_parameter_that_is_added_to_a_number_is_a_number(shared_server):
    with connect(Flight, shared_server) as connection, connection.inner.cursor() as cursor:
        parameters = cursor.adbc_prepare("SELECT id + ?, ? + ? FROM sales.orders")
    assert [str(each) for each in parameters.types] == ["int64", "double", "double"]


def test_preparing_cannot_run_a_query_past_the_limits(shared_server):
    with (
        connect(Flight, shared_server) as connection,
        pytest.raises(Flight.errors, match="cannot be prepared"),
    ):
        connection.rows(f"SELECT * FROM sales.orders TIMESTAMP AS OF ({endless(Flight)})")


@pytest.mark.parametrize("protocol", [Trino, Postgres])
def test_a_transaction_reads_one_snapshot_and_refuses_a_write(shared_server, protocol):
    table = f"fixed_for_{protocol.__name__.lower()}"
    shared_server.sql(f"CREATE TABLE {table} AS SELECT 1 AS n")
    with connect(protocol, shared_server) as connection:
        connection.begin()
        assert connection.rows(f"SELECT n FROM {table}") == [[1]]
        shared_server.sql(f"UPDATE {table} SET n = 2")
        assert connection.rows(f"SELECT n FROM {table}") == [[1]]
        with pytest.raises(protocol.errors, match="turn autocommit on"):
            connection.execute(f"INSERT INTO {table} VALUES (3)")
        connection.inner.rollback()
        assert connection.rows(f"SELECT n FROM {table}") == [[2]]
