"""ADBC with autocommit off, as it is by default."""

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from adbc_driver_flightsql import dbapi
from recipes import run_recipe
from support.server import Server

HEADER = "adbc.flight.sql.rpc.call_header.transactions"


def connect(server, autocommit=False, **options):
    login = {"adbc.flight.sql.authorization_header": f"Bearer {server.token}"}
    return dbapi.connect(f"grpc://127.0.0.1:{server.flight_port}", login | options, autocommit=autocommit)


def refused():
    return pytest.raises(dbapi.Error, match=r"has changed nothing.*autocommit=True")


def test_the_recipe(shared_server):
    assert run_recipe("ADBC in a transaction", shared_server).split() == ["(3,)", "(Decimal('36.75'),)"]


def test_unless_they_are_offered_the_driver_warns_and_each_write_commits(shared_server):
    with pytest.warns(Warning, match="Cannot disable autocommit"):
        connection = connect(shared_server)
    with connection, connection.cursor() as cursor:
        cursor.execute("CREATE TABLE at_once AS SELECT 1 AS n")
        connection.commit()
        cursor.execute("INSERT INTO at_once VALUES (2)")
        connection.rollback()
    assert shared_server.sql("SELECT n FROM at_once ORDER BY n") == [[1], [2]]


def test_a_cursor_follows_its_connection_from_one_transaction_to_the_next(shared_server):
    shared_server.sql("CREATE TABLE followed AS SELECT 0 AS n")
    with connect(shared_server, **{HEADER: "true"}) as connection, connection.cursor() as cursor:
        for n, end in enumerate([connection.commit, connection.rollback, connection.commit]):
            # The cursor prepares this only once.
            assert cursor.execute("SELECT n FROM followed WHERE n >= ?", [0]).fetchall() == [(n,)]
            shared_server.sql("UPDATE followed SET n = n + 1")
            assert cursor.execute("SELECT n FROM followed WHERE n >= ?", [0]).fetchall() == [(n,)]
            end()


def test_every_write_is_refused_until_autocommit_is_on(shared_server):
    shared_server.sql("CREATE TABLE kept AS SELECT 1L AS n")
    insert = "INSERT INTO kept VALUES (?)"
    with connect(shared_server, **{HEADER: "true"}) as connection, connection.cursor() as cursor:
        for write in [
            lambda: cursor.execute("DELETE FROM kept"),
            lambda: cursor.executescript("DROP TABLE kept"),
            lambda: cursor.adbc_ingest("kept", pa.table({"n": [2]}), "create_append"),
            lambda: cursor.adbc_ingest("kept", pa.table({"n": range(10**6)}).to_reader(1000), "replace"),
            lambda: pd.DataFrame({"n": [2]}).to_sql("kept", connection, if_exists="append", index=False),
            lambda: pl.DataFrame({"n": [2]}).write_database("kept", connection, if_table_exists="append"),
            lambda: cursor.execute(insert, [2]),
            lambda: cursor.executemany(insert, [[2], [3]]),
        ]:
            with refused():
                write()
            connection.rollback()
        assert pd.read_sql("SELECT n FROM kept", connection)["n"].tolist() == [1]
        assert pl.read_database("SELECT n FROM kept", connection)["n"].to_list() == [1]
        connection.adbc_connection.set_autocommit(True)
        cursor.executemany(insert, [[2], [3]])
        cursor.adbc_ingest("kept", pa.table({"n": [4]}), "append")
        connection.adbc_connection.set_autocommit(False)
        with refused():
            cursor.execute(insert, [5])
    assert shared_server.sql("SELECT n FROM kept ORDER BY n") == [[1], [2], [3], [4]]


def test_a_server_can_offer_them_to_all(tarn):
    with Server(tarn, {"flightTransactions": True}) as server, connect(server) as reader:
        with refused(), reader.cursor() as cursor:
            cursor.execute("CREATE TABLE t (n INT)")
        with connect(server, autocommit=True) as writer:
            assert pl.DataFrame({"n": [1]}).write_database("t", writer) == 1
        assert pl.read_database("SELECT n FROM t", reader)["n"].to_list() == [1]
