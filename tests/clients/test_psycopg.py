"""psycopg 3 on PostgreSQL's port."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import psycopg
import pytest
from every_type import NAMES, ROWS, SELECT, comparable
from psycopg import errors
from recipes import run_recipe
from support.certificates import make_certificate
from support.governance import API
from support.server import Server, eventually


def connect(server, **options):
    return psycopg.connect(
        f"host=127.0.0.1 port={server.postgres_port} dbname=lakehouse user=admin",
        password=server.token,
        **{"autocommit": True} | options,
    )


@pytest.fixture
def connection(shared_server):
    with connect(shared_server) as opened:
        yield opened


def test_the_recipe(shared_server):
    assert run_recipe("psycopg", shared_server) == "[(Decimal('29.50'),)]\n"


@pytest.mark.parametrize("marker", ["%t", "%b"])
def test_every_type_is_written_and_read_back(connection, marker):
    table = f"copy_{marker[1]}"
    connection.execute(f"CREATE TABLE {table} AS {SELECT} WITH NO DATA")
    nested = {"some_arrays", "a_map", "a_row"}
    # Text without a type is read as what the column holds.
    markers = ["%s" if name in nested else marker for name in NAMES]
    rows = [
        [json.dumps(v) if name in nested and v is not None else v for name, v in zip(NAMES, row, strict=True)]
        for row in ROWS
    ]
    cursor = connection.cursor(binary=marker == "%b")
    cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(markers)})", rows)
    assert cursor.rowcount == len(ROWS)
    # psycopg reads the text of a real as a double.
    columns = ", ".join(NAMES).replace("a_real", "CAST(a_real AS double)")
    found = cursor.execute(f"SELECT {columns} FROM {table} ORDER BY id").fetchall()
    assert comparable(found) == comparable(ROWS)
    assert connection.execute(f'SELECT count(*) FROM "{table}$snapshots"').fetchone()[0] <= 2


def test_parameters_and_prepared_statements(connection):
    text = "SELECT id, amount FROM sales.orders WHERE amount > %s AND id <> %s ORDER BY id LIMIT %s"
    for _ in range(8):
        cursor = connection.execute(text, [Decimal("9.499"), "2", 5])
        assert cursor.fetchall() == [(1, Decimal("9.50"))]
    assert [(c.name, c.type_display) for c in cursor.description] == [
        ("id", "int8"),
        ("amount", "numeric(10,2)"),
    ]
    moment = datetime(2024, 1, 31, 12, tzinfo=UTC)
    text = "SELECT %s + %s, DATE '2024-01-31' = %s, contains(%s, 2), %s"
    row = connection.execute(text, [moment, timedelta(days=-1.5), "2024-01-31", [1, 2], date.min]).fetchone()
    assert row == (moment - timedelta(days=1.5), True, True, date.min)


def test_a_batch_that_fails_says_what_stands(connection):
    connection.execute("CREATE TABLE batch (n integer NOT NULL)")
    cursor = connection.cursor()
    cursor.executemany("INSERT INTO batch VALUES (%s)", [[1], [100_000]])
    for returning in (False, True):
        with pytest.raises(errors.NotNullViolation):
            cursor.executemany("INSERT INTO batch VALUES (%s)", [[2], [None], [3]], returning=returning)
    updates = "UPDATE batch SET n = %s WHERE n = %s", [[7, 1], [None, 7], [8, 100_000]]
    with pytest.raises(errors.FeatureNotSupported, match="commit_each_write"):
        cursor.executemany(*updates)
    assert connection.execute("SELECT min(n) FROM batch").fetchone() == (1,)
    connection.execute("SET commit_each_write = on")
    with pytest.raises(errors.TransactionResolutionUnknown, match=r"Not rolled back: 1 write.*23502"):
        cursor.executemany(*updates)
    assert connection.execute("SELECT n FROM batch ORDER BY n").fetchall() == [(7,), (100_000,)]


def test_the_transaction_that_the_driver_opens(shared_server):
    with connect(shared_server, autocommit=False) as connection:
        assert connection.execute("SELECT count(*) FROM sales.orders").fetchone() == (3,)
        with pytest.raises(errors.UndefinedTable), connection.transaction():
            connection.execute("SELECT * FROM nope")
        with pytest.raises(errors.FeatureNotSupported, match="autocommit"):
            connection.execute("DELETE FROM sales.orders")
        with pytest.raises(errors.InFailedSqlTransaction):
            connection.execute("SELECT 1")
        connection.rollback()
        assert connection.execute("SELECT count(*) FROM sales.orders").fetchone() == (3,)


def test_cancelling(shared_server, connection):
    endless = "SELECT sum(n % 7) FROM TABLE(sequence(1, 1000000000000000)) AS t(n)"
    with ThreadPoolExecutor() as pool:
        running = pool.submit(connection.execute, endless)
        eventually(lambda: shared_server.get(f"{API}/queries").json["items"][0]["state"] == "running")
        connection.cancel_safe()
        with pytest.raises(errors.QueryCanceled):
            running.result()
    assert connection.execute("SELECT 1").fetchone() == (1,)


def test_tls(tarn):
    certificate, key = make_certificate(tarn.folder, "server")
    with Server(tarn, {"tls": {"certificate": certificate, "key": key}}) as server:
        with connect(server, sslmode="verify-full", sslrootcert=certificate) as connection:
            assert connection.execute("SELECT current_user").fetchone() == ("admin",)
        with pytest.raises(psycopg.OperationalError, match="only connections over TLS"):
            connect(server, sslmode="disable")
