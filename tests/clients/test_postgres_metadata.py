"""What pgJDBC and psycopg read from pg_catalog."""

from pathlib import Path

import psycopg
from java import run_source
from psycopg.types import TypeInfo
from support.governance import Client


def test_pgjdbc_browses(shared_server):
    Client(shared_server).rows(
        "CREATE VIEW sales.eu_orders AS SELECT id FROM sales.orders WHERE region = 'EU'",
        """CREATE TABLE sales.euxorders (id BIGINT NOT NULL COMMENT 'The key', price DECIMAL(10,2), u UUID,
           days ARRAY<DATE>) COMMENT 'A table'""",
    )
    url = f"jdbc:postgresql://127.0.0.1:{shared_server.postgres_port}/lakehouse"
    source = Path(__file__).with_name("PostgresMetadata.java")
    assert run_source(source, ["postgresql"], url, env={"TARN_TOKEN": shared_server.token}) == "browsed\n"


def test_psycopg_looks_up_types_and_binds_arrays(shared_server):
    address = f"postgresql://admin@127.0.0.1:{shared_server.postgres_port}/lakehouse"
    with psycopg.connect(address, password=shared_server.token) as connection:
        found = TypeInfo.fetch(connection, "timestamptz")
        assert (found.oid, found.array_oid, found.regtype) == (1184, 1185, "timestamp with time zone")
        assert TypeInfo.fetch(connection, "hstore") is None
        query = "SELECT id FROM sales.orders WHERE id = ANY(%s) AND region = ANY(%s)"
        for cursor in (connection.cursor(), psycopg.ClientCursor(connection)):
            assert cursor.execute(query, [[1, 3], ["US", "it's"]]).fetchall() == [(3,)]
