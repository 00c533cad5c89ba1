"""psqlODBC, through unixODBC and pyodbc."""

import os
from contextlib import closing
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from uuid import UUID

import pyodbc
import pytest
from every_type import NAMES
from recipes import run_recipe
from support.governance import Client, access_policy, add_user, apply, item

DRIVER = Path(os.environ["TARN_CLIENTS_ENV"]) / "lib/psqlodbcw.so"
pyodbc.pooling = False


@pytest.fixture(scope="module")
def server(shared_server):
    Client(shared_server).rows(
        "CREATE VIEW sales.eu_orders AS SELECT id FROM sales.orders WHERE region = 'EU'",
        "CREATE TABLE sales.euxorders (id BIGINT NOT NULL)",
    )
    return shared_server


def connect(server, user="admin", token=None, autocommit=True, **settings):
    address = {"Server": "127.0.0.1", "Port": server.postgres_port, "Database": "lakehouse"}
    login = {"Uid": user, "Pwd": token or server.token}
    return closing(pyodbc.connect(Driver=str(DRIVER), autocommit=autocommit, **address, **login, **settings))


@pytest.fixture
def cursor(server):
    with connect(server) as connection:
        yield connection.cursor()


def values(rows):
    return [list(row) for row in rows]


def test_the_recipe(server, tmp_path):
    (tmp_path / "odbcinst.ini").write_text(f"[PostgreSQL Unicode]\nDriver = {DRIVER}\n")
    assert "20.00" in run_recipe("ODBC", server, env={"ODBCSYSINI": str(tmp_path)})


def test_a_wrong_token_is_refused(server):
    with pytest.raises(pyodbc.Error, match="FATAL"):
        connect(server, token="wrong")


def test_tables(cursor):
    assert [row[:4] for row in values(cursor.tables(schema="sales"))] == [
        ["lakehouse", "sales", "eu_orders", "VIEW"],
        ["lakehouse", "sales", "euxorders", "TABLE"],
        ["lakehouse", "sales", "orders", "TABLE"],
    ]
    assert [row.table_name for row in cursor.tables(schema="%", table="eu_orders")] == [
        "eu_orders",
        "euxorders",
    ]
    assert [row.table_name for row in cursor.tables(schema="%", table=r"eu\_orders")] == ["eu_orders"]
    assert [row.table_name for row in cursor.tables(schema="%", tableType="VIEW")] == ["eu_orders"]
    assert [row.table_schem for row in cursor.tables(catalog="", schema="%", table="")] == [
        "default",
        "sales",
    ]


def test_columns(cursor):
    columns = cursor.columns(schema="sales", table="orders").fetchall()
    assert [(c.column_name, c.type_name, c.data_type, c.ordinal_position) for c in columns] == [
        ("id", "int8", pyodbc.SQL_BIGINT, 1),
        ("region", "text", pyodbc.SQL_WLONGVARCHAR, 2),
        ("amount", "numeric", pyodbc.SQL_NUMERIC, 3),
    ]
    assert (columns[2].column_size, columns[2].decimal_digits, columns[2].nullable) == (10, 2, 1)
    assert [c.nullable for c in cursor.columns(schema="sales", table="euxorders")] == [0]
    assert [c.column_name for c in cursor.columns(table="every_type")] == NAMES


def test_there_are_no_keys_indexes_or_procedures(cursor):
    assert cursor.primaryKeys("orders", schema="sales").fetchall() == []
    assert cursor.foreignKeys(table="orders", schema="sales").fetchall() == []
    assert cursor.foreignKeys(foreignTable="orders", foreignSchema="sales").fetchall() == []
    assert cursor.statistics("orders", schema="sales").fetchall() == []
    assert cursor.procedures().fetchall() == []


@pytest.mark.parametrize("on_server", [1, 0])
def test_parameters(server, on_server):
    types = (
        "n bigint, s text, d numeric(6,3), f float8, b bool, y bytea, day date, t time, at timestamp, u uuid"
    )
    row = [2**40, "it's \\ é世", Decimal("1.005"), 0.1, True, b"\0\\'\xff", date(2024, 2, 29), time(1, 2, 3)]
    row += [datetime(2024, 1, 31, 12, 0, 0, 123456), UUID(int=7)]
    table = f"bound_{on_server}"
    with connect(server, UseServerSidePrepare=on_server, BoolsAsChar=0) as connection:
        cursor = connection.cursor()
        cursor.execute(f"CREATE TABLE {table} ({types})")
        insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})"
        assert cursor.execute(insert, row).rowcount == 1
        cursor.execute(insert, [None] * len(row))
        same = " AND ".join(f"{column.split()[0]} = ?" for column in types.split(", "))
        found = values(cursor.execute(f"SELECT * FROM {table} WHERE {same}", row))
        assert found == [[*row[:-1], str(row[-1]).upper()]]
        cursor.execute(f"DROP TABLE {table}")
        cheap = "SELECT id FROM sales.orders WHERE amount < ? ORDER BY id LIMIT ?"
        assert values(cursor.execute(cheap, Decimal("9.501"), 5)) == [[1], [3]]


def test_a_transaction_reads_and_survives_an_error(server):
    with connect(server, autocommit=False) as connection:
        cursor = connection.cursor()
        with pytest.raises(pyodbc.Error, match="autocommit"):
            cursor.execute("DELETE FROM sales.orders")
        assert cursor.execute("SELECT count(*) FROM sales.orders WHERE id > ?", 0).fetchval() == 3
        connection.commit()


def test_a_user_browses_only_what_is_allowed(server):
    token = add_user(server, "ana").token
    apply(server, access_policy("some", "orders", ["id", "amount"], "sales", allow=[item("select")]))
    with connect(server, "ana", token) as connection:
        cursor = connection.cursor()
        assert [row.table_name for row in cursor.tables(schema="%")] == ["orders"]
        assert [c.column_name for c in cursor.columns(schema="sales", table="%")] == ["id", "amount"]
