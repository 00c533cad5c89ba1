"""The Python ADBC driver over Flight SQL, and pandas and Polars through it."""

import warnings
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import UUID

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from adbc_driver_flightsql import dbapi
from every_type import SELECT, comparable
from recipes import run_recipe
from support.governance import Client, access_policy, add_user, apply, item, masking_policy

OPTION = "adbc.flight.sql.session.option."


def connect(server, token=None, **options):
    credentials = {"adbc.flight.sql.authorization_header": f"Bearer {token or server.token}"}
    options.setdefault("db_kwargs", credentials)
    return dbapi.connect(f"grpc://127.0.0.1:{server.flight_port}", autocommit=True, **options)


@pytest.fixture
def connection(shared_server):
    with connect(shared_server) as opened:
        yield opened


@pytest.fixture
def cursor(connection):
    with connection.cursor() as opened:
        yield opened


def rows(cursor, sql, *values):
    return cursor.execute(sql, values).fetchall()


def commits(cursor, table):
    return rows(cursor, f"SELECT count(*) FROM lakehouse.default.{table}.snapshots")[0][0]


@pytest.mark.parametrize(
    ("heading", "output"), [("ADBC", "[(1,), (2,)]"), ("pandas", "29.50"), ("Polars", "29.50")]
)
def test_recipe(shared_server, heading, output):
    assert output in run_recipe(heading, shared_server)


def test_queries_and_updates(cursor):
    cursor.execute("CREATE TABLE changed (id INT, name STRING)")
    assert cursor.execute("INSERT INTO changed VALUES (1, 'a'), (2, 'b')").rowcount == 2
    assert cursor.execute("UPDATE changed SET name = ? WHERE id = ?", ("it's", 2)).rowcount == 1
    assert rows(cursor, "SELECT * FROM changed ORDER BY id LIMIT ?", 5) == [(1, "a"), (2, "it's")]
    assert rows(cursor, "SELECT * FROM changed WHERE id = ?", 2**32 + 1) == []
    assert [column[0] for column in cursor.description] == ["id", "name"]
    assert [row[:2] for row in rows(cursor, "DESCRIBE changed")] == [("id", "int"), ("name", "string")]
    assert cursor.adbc_execute_schema("SELECT id FROM changed").types == [pa.int32()]
    assert commits(cursor, "changed") == 2


@pytest.mark.parametrize("dialect", ["spark", "trino"])
def test_a_parameter_of_any_type_comes_back_as_it_went(connection, cursor, dialect):
    connection.adbc_connection.set_options(**{OPTION + "dialect": dialect})
    values = [None, True, -(2**63), float("nan"), -0.0, Decimal("-1.005"), "é'\\?", b"\0\xff", UUID(int=7)]
    values += [date(1, 1, 1), time(23, 59, 59, 999999), timedelta(days=-1, microseconds=1)]
    values += [datetime(2024, 3, 31, 2, 30, 0, 1), datetime(1969, 1, 1, tzinfo=UTC)]
    values += [[1, None], [], [[], None, ["a"]], {"n": 1, "s": None}]
    [got] = rows(cursor, "SELECT " + ", ".join("?" * len(values)), *values)
    assert comparable(got) == comparable(values)
    maps = pa.record_batch([pa.array([[("k", 1), ("", None)]], pa.map_(pa.string(), pa.int8()))], ["m"])
    assert cursor.execute("SELECT ?", maps).fetchall() == [([("k", 1), ("", None)],)]


def test_parameters_where_the_type_matters(cursor):
    assert rows(cursor, "SELECT date_add(?, ?)", date(2024, 2, 28), 2) == [(date(2024, 3, 1),)]
    with pytest.raises(dbapi.Error, match="OVERFLOW"):
        rows(cursor, "SELECT date_add(?, ?)", date(2024, 2, 28), 2**32 + 2)
    assert rows(cursor, "SELECT ? * 1000000, ? + ?", 10_000, 1, 2) == [(10**10, 3)]
    assert rows(cursor, "SELECT explode(?)", [1, 2]) == [(1,), (2,)]
    assert rows(cursor, "SELECT * FROM range(?)", 1) == [(0,)]
    assert cursor.execute("SELECT ? + 1", pa.record_batch({"n": pa.nulls(1, pa.int8())})).fetchall() == [
        (None,)
    ]


def test_types_that_no_table_has(connection, cursor):
    sql = "SELECT NULL, array(NULL), array(INTERVAL '-1-2' YEAR TO MONTH, NULL), INTERVAL '1' SECOND"
    assert rows(cursor, sql) == [(None, [None], [pa.MonthDayNano([-14, 0, 0]), None], timedelta(seconds=1))]
    assert rows(cursor, "SELECT named_struct('a', 1, 'a', 2)") == [({"a": 1, "a_1": 2},)]
    connection.adbc_connection.set_options(**{OPTION + "dialect": "trino"})
    assert rows(cursor, "SELECT ROW(1, 'x'), JSON '[1]'") == [({"field0": 1, "field1": "x"}, "[1]")]


def test_a_batch_of_inserts_is_one_commit_or_none(cursor):
    cursor.execute("CREATE TABLE batched (id INT NOT NULL, name STRING)")
    cursor.executemany("INSERT INTO batched VALUES (?, ?)", [(i, f"n{i}" if i else None) for i in range(300)])
    assert cursor.rowcount == 300
    with pytest.raises(dbapi.Error, match="OVERFLOW"):
        cursor.executemany("INSERT INTO batched VALUES (?, ?)", [(1, "a"), (2**40, "b")])
    assert rows(cursor, "SELECT count(*), count(name), sum(id) FROM batched") == [(300, 299, 44850)]
    assert commits(cursor, "batched") == 1


def test_any_other_batch_says_how_far_it_came(cursor):
    cursor.execute("CREATE TABLE stepwise AS SELECT id, 0 AS n FROM range(3)")
    with pytest.raises(dbapi.Error, match="Row 2 of the parameters failed, and those before it stay"):
        cursor.executemany("UPDATE stepwise SET n = 6 div ? WHERE id = ?", [(2, 0), (0, 1), (1, 2)])
    assert rows(cursor, "SELECT n FROM stepwise ORDER BY id") == [(3,), (0,), (0,)]


def test_wrong_parameters_are_refused(cursor):
    with pytest.raises(dbapi.Error, match="no values for them"):
        cursor.execute("SELECT ? + 1")
    with pytest.raises(dbapi.Error, match=r"takes 1 value for \?, not 2"):
        cursor.execute("SELECT ? + 2", (1, 2))
    with pytest.raises(dbapi.Error, match="one row of parameters, not 2"):
        cursor.execute("SELECT ? + 3", pa.record_batch({"n": [1, 2]}))


def test_the_modes_of_ingest(cursor):
    def ingest(table, mode, *ids):
        batches = pa.table({"id": list(ids)}).to_reader(max_chunksize=1)
        assert cursor.adbc_ingest(table, batches, mode) == len(ids)
        return [row[0] for row in rows(cursor, f"SELECT id FROM `{table}` ORDER BY id")]

    with pytest.raises(dbapi.Error, match="TABLE_NOT_FOUND"):
        ingest("modes", "append", 1)
    assert ingest("modes", "create", 1, 2) == [1, 2]
    with pytest.raises(dbapi.Error, match="ALREADY_EXISTS"):
        ingest("modes", "create", 9)
    assert ingest("modes", "append", 3, 4) == [1, 2, 3, 4]
    assert ingest("modes", "create_append", 5) == [1, 2, 3, 4, 5]
    assert ingest("modes", "replace", 6, 7) == [6, 7]
    assert commits(cursor, "modes") == 4
    assert ingest("select", "create_append", 8) == [8]
    with pytest.raises(dbapi.Error, match="no temporary tables"):
        cursor.adbc_ingest("passing", pa.table({"id": [1]}), temporary=True)


def test_ingest_matches_columns_by_name_and_refuses_what_does_not_fit(cursor):
    cursor.execute("CREATE TABLE sales.named (id INT NOT NULL, name STRING, note STRING)")

    def append(**columns):
        cursor.adbc_ingest("named", pa.table(columns), "append", db_schema_name="sales")

    append(NAME=["a"], id=[1])
    for columns, message in [
        ({"id": [2], "other": [1]}, "other"),
        ({"id": [2, None]}, "NULL_IN_REQUIRED_COLUMN"),
        ({"id": [2, 2**40]}, "OVERFLOW"),
        ({"id": [2], "note": pa.array([1], pa.timestamp("ns"))}, "note has a value that .* cannot hold"),
        ({"id": [2], "note": pa.array([1], pa.decimal256(50))}, "note has the Arrow type decimal256"),
        (
            {"id": [2], "note": pa.array([[[(1, 1), (1, 2)]]], pa.list_(pa.map_(pa.int8(), pa.int8())))},
            "key twice",
        ),
    ]:
        with pytest.raises(dbapi.Error, match=message):
            append(**columns)
    assert rows(cursor, "SELECT * FROM sales.named") == [(1, "a", None)]


def test_every_type_survives_an_ingest(cursor):
    table = cursor.execute(SELECT).fetch_arrow_table()
    cursor.adbc_ingest("copied", table.slice(0, 1))
    cursor.adbc_ingest("copied", table.slice(1), "append")
    copied = cursor.execute("SELECT * FROM copied ORDER BY id").fetch_arrow_table()
    assert copied.schema == table.schema
    assert comparable(copied.to_pylist()) == comparable(table.to_pylist())


def test_ingest_takes_the_other_forms_of_arrow(cursor):
    table = pa.table(
        {
            "unsigned": pa.array([2**64 - 1, None], pa.uint64()),
            "category": pa.array(["a", None]).dictionary_encode(),
            "views": pa.array([["long enough to lie outside"], None], pa.large_list(pa.string_view())),
            "pairs": pa.array([[1, 2], None], pa.list_(pa.uint8(), 2)),
            "nanos": pa.array([datetime(2024, 1, 1, tzinfo=UTC), None], pa.timestamp("ns", "Asia/Tokyo")),
            "day": pa.array([date(2024, 2, 29), None], pa.date64()),
        }
    )
    cursor.adbc_ingest("forms", table)
    stored = cursor.execute("SELECT * FROM forms ORDER BY day NULLS LAST").fetch_arrow_table()
    assert stored.to_pylist() == table.to_pylist()


def test_an_ingest_whose_source_fails_stores_nothing(shared_server):
    first = pa.record_batch({"id": [1]})

    def batches():
        yield first
        raise OSError("The source is broken.")

    with (
        connect(shared_server) as connection,
        connection.cursor() as cursor,
        pytest.raises(dbapi.Error, match="source is broken"),
    ):
        cursor.adbc_ingest("halfway", pa.RecordBatchReader.from_batches(first.schema, batches()))
    assert Client(shared_server).rows("SHOW TABLES LIKE 'halfway'") == []


def objects(connection, **filters):
    """The columns of each table, by its full name."""
    return {
        f"{catalog['catalog_name']}.{schema['db_schema_name']}.{table['table_name']}": [
            column["column_name"] for column in table["table_columns"]
        ]
        for catalog in connection.adbc_get_objects(**filters).read_all().to_pylist()
        for schema in catalog["catalog_db_schemas"]
        for table in schema["db_schema_tables"]
    }


def test_browsing(connection, cursor):
    cursor.execute("CREATE DATABASE Browsed")
    cursor.execute("CREATE TABLE Browsed.A_b (Id INT NOT NULL COMMENT 'Key', s STRUCT<`a b`: DATE>)")
    cursor.execute("CREATE VIEW Browsed.axb AS SELECT 1 AS one")
    table, view = {"lakehouse.Browsed.A_b": ["Id", "s"]}, {"lakehouse.Browsed.axb": ["one"]}
    assert objects(connection, db_schema_filter="Browsed") == table | view
    assert objects(connection, table_name_filter="A\\_b") == table
    assert objects(connection, db_schema_filter="Brow%", table_types_filter=["VIEW"]) == view

    schema = connection.adbc_get_table_schema("A_b", db_schema_filter="browsed")
    assert schema == pa.schema([pa.field("Id", pa.int32(), False), ("s", pa.struct({"a b": pa.date32()}))])
    assert schema[0].metadata[b"ARROW:FLIGHT:SQL:REMARKS"] == b"Key"
    assert connection.adbc_get_table_schema("every_type") == cursor.execute(SELECT).fetch_arrow_table().schema
    assert connection.adbc_get_table_types() == ["TABLE", "VIEW"]
    assert connection.adbc_get_info()["vendor_name"] == "Tarn"


def test_ingest_and_browsing_are_under_the_policies(shared_server, cursor):
    for table in ("guarded", "unseen"):
        cursor.execute(f"CREATE TABLE {table} AS SELECT 1L AS id, '4111222233334444' AS card")
    token = add_user(shared_server, "ana").token
    apply(
        shared_server,
        access_policy("reads", "guarded", allow=[item("select", users=["ana"])]),
        masking_policy("cards", "guarded", "card", "show-last-4", users=["ana"]),
    )
    more = pa.table({"id": [2], "card": ["5555666677778888"]})
    with connect(shared_server, token) as connection, connection.cursor() as ana:
        assert list(objects(connection, db_schema_filter="default")) == ["lakehouse.default.guarded"]
        for table, mode in [("guarded", "append"), ("guarded", "replace"), ("hers", "create")]:
            with pytest.raises(dbapi.Error, match="PERMISSION_DENIED"):
                ana.adbc_ingest(table, more, mode)
        cursor.adbc_ingest("guarded", more, "replace")
        [(card,)] = rows(ana, "SELECT card FROM guarded")
        assert card.endswith("8888") and "5555" not in card


def test_each_connection_has_its_own_session(shared_server, connection, cursor):
    connection.adbc_current_db_schema = "sales"
    connection.adbc_connection.set_options(
        **{OPTION + "dialect": "trino", OPTION + "time_zone": "Asia/Tokyo"}
    )
    assert rows(cursor, "SELECT count(*) / 2, current_timezone() FROM orders") == [(1, "Asia/Tokyo")]
    assert rows(cursor, "CREATE TABLE counted AS SELECT 1 AS n") == [(1,)]
    with connect(shared_server) as second, second.cursor() as other:
        assert rows(other, "SELECT 3 / 2, current_database()") == [(1.5, "default")]
        other.execute("USE sales")
        other.execute("CREATE TEMPORARY VIEW mine AS SELECT * FROM counted")
        assert rows(other, "SELECT * FROM mine") == [(1,)]
        assert (second.adbc_current_catalog, second.adbc_current_db_schema) == ("lakehouse", "sales")
    for name, message in [("catalog", "invalid value"), ("dialect", "invalid value"), ("x", "invalid name")]:
        with pytest.raises(dbapi.Error, match=message):
            connection.adbc_connection.set_options(**{OPTION + name: "nothing"})
    assert rows(cursor, "SELECT count(*) FROM orders") == [(3,)]


def test_passwords(shared_server):
    for password in (shared_server.password, shared_server.token):
        credentials = {"username": "admin", "password": password}
        with connect(shared_server, db_kwargs=credentials) as connection, connection.cursor() as cursor:
            assert rows(cursor, "SELECT current_user()") == [("admin",)]
    with pytest.raises(dbapi.Error, match="password is wrong"):
        connect(shared_server, db_kwargs={"username": "admin", "password": "not it"})


def test_a_result_beyond_the_drivers_message_limit(cursor):
    table = cursor.execute("SELECT id, repeat('x', 20000) AS s FROM range(2000)").fetch_arrow_table()
    assert table["id"].to_pylist() == list(range(2000))
    assert table.nbytes > 40_000_000


def test_frames_go_there_and_back(connection):
    columns = {"id": [1, 2], "name": ["a", None], "at": [datetime(2024, 1, 31, 12), None]}
    with warnings.catch_warnings(action="error"):
        frame = pd.DataFrame(columns)
        for mode in ("fail", "replace", "append"):
            frame.to_sql("framed", connection, if_exists=mode, index=False)
    read = pl.read_database("SELECT DISTINCT * FROM framed ORDER BY id", connection)
    assert read.to_dict(as_series=False) == columns
    labelled = read.with_columns(pl.col("name").cast(pl.Categorical))
    assert labelled.write_database("framed", connection, if_table_exists="append") == 2
    assert pd.read_sql_table("framed", connection)["name"].value_counts().to_dict() == {"a": 3}
