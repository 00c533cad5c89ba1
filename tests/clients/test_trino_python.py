"""Trino's Python client, and its dialect for SQLAlchemy."""

import json
import random
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import UUID
from zoneinfo import ZoneInfo

import pytest
import sqlalchemy as sa
import trino
from dateutil.relativedelta import relativedelta
from recipes import run_recipe
from support.server import eventually
from trino.exceptions import TrinoQueryError
from trino.transaction import IsolationLevel


def connect(server, **options):
    credential = [("token", server.token)]
    return trino.dbapi.connect("127.0.0.1", server.port, "admin", extra_credential=credential, **options)


def rows(connection, *statements):
    for statement in statements:
        found = connection.cursor().execute(statement).fetchall()
    return found


def failure(connection, statement):
    with pytest.raises(TrinoQueryError) as raised:
        rows(connection, statement)
    return raised.value


@pytest.fixture
def connection(shared_server):
    return connect(shared_server, timezone="UTC")


def test_a_column_has_capitals_only_where_the_statement_spells_them(connection):
    rows(connection, """CREATE TABLE capitals AS SELECT 1 AS Id, 2 AS "It's" """)

    def names(statement, *values):
        cursor = connection.cursor()
        cursor.execute(statement, values or None).fetchall()
        return [column.name for column in cursor.description]

    assert names("SELECT * FROM capitals -- Id") == ["id", "it's"]
    spelt = """SELECT ID, "It's", 3 AS Three FROM capitals"""
    assert names(spelt) == names(f"{spelt} WHERE id = ?", 1) == ["ID", "It's", "Three"]
    rows(connection, f"PREPARE spelt FROM {spelt}")
    assert names("EXECUTE spelt") == ["ID", "It's", "Three"]
    assert names("DESCRIBE capitals")[0] == "Column"


def test_the_recipes(shared_server):
    assert run_recipe("Trino's Python client", shared_server) == "[[2, Decimal('29.50')]]\n"
    assert run_recipe("SQLAlchemy", shared_server) == "[(3, 'US', Decimal('7.25'))]\n"


@pytest.mark.parametrize("legacy", [False, True], ids=["execute immediate", "prepare"])
def test_parameters_come_back_as_they_went(shared_server, legacy):
    values = [
        *(None, True, -(2**63), 1.0, float("-inf"), Decimal("-0.010"), "it's ? é😀,=%+\n", b"\0\xff"),
        *(date(2024, 2, 29), time(1, 2, 3, 4), datetime(2024, 1, 31, 12, 0, 0, 1), UUID(int=7)),
        datetime(2024, 1, 31, 12, 0, 0, 1, ZoneInfo("Asia/Tokyo")),
        datetime(1969, 12, 31, 23, 59, 59, 999999, UTC),
        *([1, None], {"a": [1.5]}, (1, "x")),
    ]
    cursor = connect(shared_server, legacy_prepared_statements=legacy).cursor()
    assert cursor.execute("SELECT " + ", ".join("?" * len(values)), values).fetchall() == [values]


def test_types_that_no_table_has(connection):
    cursor = connection.cursor().execute(
        "SELECT TINYINT '-128', SMALLINT '7', CAST('a' AS char(3)), CAST('a' AS varchar(5)),"
        " JSON '{\"a\": 1}', NULL, INTERVAL '-1-2' YEAR TO MONTH, INTERVAL '-1 02:03:04.005' DAY TO SECOND,"
        " MAP(ARRAY[DATE '2024-01-31'], ARRAY[MAP(ARRAY[X'ff'], ARRAY[MAP(ARRAY[1e0], ARRAY[true])])])"
    )
    interval = -timedelta(days=1, hours=2, minutes=3, seconds=4, milliseconds=5)
    maps = {date(2024, 1, 31): {b"\xff": {1.0: True}}}
    assert cursor.fetchall() == [
        [-128, 7, "a  ", "a", '{"a":1}', None, relativedelta(months=-14), interval, maps]
    ]
    assert [(column.type_code, column.internal_size) for column in cursor.description[2:6]] == [
        ("char(3)", 3),
        ("varchar(5)", 5),
        ("json", None),
        ("unknown", None),
    ]


def test_writes_tell_their_kind_and_count(connection):
    cursor = connection.cursor()
    for statement, kind, count in (
        ("CREATE TABLE counted (id bigint)", "CREATE TABLE", -1),
        ("INSERT INTO counted VALUES 1, 2, 3", "INSERT", 3),
        ("EXECUTE IMMEDIATE 'UPDATE counted SET id = 0 WHERE id > ?' USING 1", "UPDATE", 2),
        ("DELETE FROM counted WHERE id = 9", "DELETE", 0),
        ("SHOW COLUMNS FROM counted", None, -1),
        ("DROP TABLE counted", "DROP TABLE", -1),
    ):
        cursor.execute(statement)
        assert (cursor.update_type, cursor.rowcount) == (kind, count)


def test_the_client_keeps_the_session(shared_server):
    connection = connect(shared_server, timezone="Europe/Paris")
    where = "SELECT current_schema, current_timezone()"
    assert rows(connection, "USE sales", "SET TIME ZONE '+05:30'", where) == [["sales", "+05:30"]]
    assert rows(connection, "SET TIME ZONE LOCAL", where) == [["sales", "Europe/Paris"]]

    rows(connection, "CREATE TEMPORARY VIEW eu AS SELECT id FROM orders WHERE region = 'EU'")
    rows(connection, "PREPARE \"Is It\" FROM SELECT count(*), 'a+b, c=%' FROM eu WHERE id > ?")
    assert rows(connection, 'EXECUTE "is it" USING 1') == [[1, "a+b, c=%"]]
    # With none left, the client would go on sending the last one.
    rows(connection, "PREPARE other FROM SELECT 1")
    rows(connection, 'DEALLOCATE PREPARE "IS IT"', "DROP VIEW eu")
    assert failure(connection, 'EXECUTE "is it" USING 1').error_name == "NOT_FOUND"
    assert failure(connection, "SELECT * FROM eu").error_name == "TABLE_NOT_FOUND"

    shown = "SHOW SESSION LIKE 'max_recursion_depth'"
    assert rows(connection, "SET SESSION max_recursion_depth = 20", shown)[0][1] == "20"
    assert rows(connection, "RESET SESSION max_recursion_depth", shown)[0][1] == "10"


def test_dynamic_overwrite_lasts_until_the_next_statement(connection):
    assert rows(
        connection,
        "CREATE TABLE parts WITH (partitioning = ARRAY['p']) AS SELECT 1 p, 1 n UNION SELECT 2, 2",
        "SET SESSION spark.sql.sources.partitionOverwriteMode = 'dynamic'",
        "INSERT OVERWRITE parts VALUES (2, 0)",
        "SELECT * FROM parts ORDER BY p",
    ) == [[1, 1], [2, 0]]


def test_a_long_statement_is_prepared_unless_the_client_could_not_keep_it(connection):
    numbers = ", ".join(map(str, range(15_000)))
    assert rows(connection, f"PREPARE long FROM SELECT cardinality(ARRAY[{numbers}])", "EXECUTE long") == [
        [15_000]
    ]
    noise = random.Random(1).randbytes(100_000).hex()
    assert "EXECUTE IMMEDIATE" in failure(connection, f"PREPARE noise FROM SELECT '{noise}'").message


def test_a_session_has_its_time_limit_up_to_the_servers(shared_server):
    assert rows(connect(shared_server, session_properties={"query_max_run_time": "5d"}), "SELECT 1") == [[1]]
    hurried = connect(shared_server, session_properties={"query_max_run_time": "1s"})
    endless = "SELECT max(sequential_number % 7) FROM TABLE(sequence(1, 10000000000000))"
    assert failure(hurried, endless).error_name == "EXCEEDED_TIME_LIMIT"


def test_closing_a_cursor_cancels_its_query(shared_server, connection):
    with connection.cursor() as cursor:
        assert cursor.execute("SELECT * FROM TABLE(sequence(1, 10000000000000))").fetchone() == [1]
    eventually(lambda: shared_server.get(f"/api/v1/queries/{cursor.query_id}").json["state"] == "cancelled")


def test_a_transaction_reads_one_snapshot_and_refuses_to_write(shared_server, connection):
    rows(connection, "CREATE TABLE moving AS SELECT 1 AS id")
    fixed = connect(shared_server, isolation_level=IsolationLevel.REPEATABLE_READ)
    count = "SELECT count(*) FROM moving"
    assert rows(fixed, count) == [[1]]
    rows(connection, "INSERT INTO moving VALUES 2")

    assert failure(fixed, "INSERT INTO moving VALUES 3").error_name == "NOT_SUPPORTED"
    assert rows(fixed, count) == [[1]]
    fixed.commit()
    assert rows(fixed, count) == [[2]]
    fixed.rollback()


def test_sqlalchemy_creates_reflects_and_binds(shared_server):
    query = {"extra_credential": json.dumps([["token", shared_server.token]])}
    url = sa.URL.create("trino", "admin", None, "127.0.0.1", shared_server.port, "lakehouse/sales", query)
    engine = sa.create_engine(url)
    made = sa.Table(
        "people",
        sa.MetaData(),
        sa.Column("id", sa.BigInteger, nullable=False),
        sa.Column("name", sa.String, comment="In full"),
        sa.Column("born", sa.Date),
        sa.Column("owes", sa.Numeric(5, 2)),
    )
    made.create(engine, checkfirst=True)
    with engine.begin() as session:
        session.execute(sa.text("COMMENT ON TABLE people IS 'Some people'"))
        session.execute(sa.text("ALTER TABLE people SET PROPERTIES partitioning = ARRAY['id']"))
    people = sa.Table("people", sa.MetaData(), autoload_with=engine)
    with engine.begin() as session:
        session.execute(people.insert(), [{"id": 1, "name": "O'Hara"}, {"id": 2, "name": "Bo"}])
        changed = session.execute(people.update().where(people.c.id == 1).values(born=date(2000, 1, 2)))
        assert changed.rowcount == 1
        first = sa.select(people).where(people.c.name.like("O'%")).order_by(people.c.id).limit(5).offset(0)
        assert session.execute(first).all() == [(1, "O'Hara", date(2000, 1, 2), None)]
        session.execute(sa.text("CREATE VIEW names AS SELECT name FROM people"))

    assert people.comment == "Some people"
    assert [(c.name, str(c.type), c.nullable) for c in people.columns] == [
        ("id", "BIGINT", False),
        ("name", "VARCHAR", True),
        ("born", "DATE", True),
        ("owes", "DECIMAL(5, 2)", True),
    ]
    inspector = sa.inspect(engine)
    assert {"default", "sales"} <= set(inspector.get_schema_names())
    assert sorted(inspector.get_table_names()) == ["orders", "people"]
    assert inspector.get_view_names() == ["names"]
    assert "people" in inspector.get_view_definition("names")
    assert inspector.get_indexes("people") == []
    assert not any(
        isinstance(c["type"], sa.types.NullType) for c in inspector.get_columns("every_type", "default")
    )
