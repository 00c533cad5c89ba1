"""The history of all protocols, its filters, and its records from the schema before."""

import contextlib
import json
import sqlite3
import time
from urllib.parse import urlencode

from support.flight import FlightSql
from support.governance import add_user
from support.migrations import go_back_to_schema, run_in_metastore
from support.postgres_wire import connect
from support.query_api import QUERIES, address, look, run, submit
from support.server import ADMIN, Server, eventually
from test_queries_api import ENDLESS


def listed(server, token=ADMIN, page_size=2, **filters):
    """Through all pages, of which none but the last may be short."""
    queries, page_token = [], ""
    while page_token is not None:
        parameters = urlencode(filters | {"pageSize": page_size, "pageToken": page_token})
        page = server.get(f"{QUERIES}?{parameters}", token=token, status=200).json
        queries, page_token = queries + page["items"], page["nextPageToken"]
        assert page_token is None or len(page["items"]) == page_size
        assert page["items"] or not queries
    return queries


def texts(server, **options):
    return [query["sql"] for query in reversed(listed(server, **options))]


def over_trino(server, sql, **headers):
    reply = server.post("/v1/statement", sql, headers=headers, status=200).json
    while "nextUri" in reply:
        reply = server.get(reply["nextUri"].removeprefix(server.url), status=200).json


def test_each_protocol_names_itself_and_its_client(metastore, server):
    run(server, "CREATE TABLE t AS SELECT 1 AS n", client="")
    run(server, "SELECT 'api' FROM t", client="é" * 100)
    upload = server.post("/api/v1/uploads?name=n.csv", b"n\n1\n", status=201).json["id"]
    server.post(
        "/api/v1/loads", {"table": "t", "uploads": [upload], "client": "up", "waitSeconds": 60}, status=201
    )
    over_trino(server, "SELECT 'trino' FROM t", **{"X-Trino-Source": b"dbt\xff"})
    FlightSql(server).sign_in("admin", server.password).rows("SELECT 'flight' FROM t")
    with connect(server, application_name="psql") as wire:
        wire.sql("SELECT 'postgres' FROM t")
        wire.sql("SET application_name = 'report'; SELECT 'again' FROM t")
    for _ in range(2):
        queries = listed(server)[::-1]
        assert [(query["protocol"], query["client"]) for query in queries] == [
            *(("api", None), ("api", "é" * 64 + "…"), ("api", "up"), ("trino", "dbt\\xff")),
            *(("flight", None), ("postgres", "psql"), ("postgres", "report")),
        ]
        for query in queries[3:]:
            assert query["submitted"] <= query["started"] <= query["finished"]
            assert query["scanned"]["filesRead"] == 2
            assert server.get(address(query, "/plan"), status=200).json["plan"]["rows"] == 2
        assert texts(server, protocol="flight") == ["SELECT 'flight' FROM t"]
        assert len(texts(server, exceptClient="é" * 100)) == len(texts(server, exceptClient="psql")) == 6
        server.restart()


def test_a_query_starts_when_it_leaves_the_queue(tarn):
    with Server(tarn, config={"queries": {"maxRunning": 1}}) as server:
        first, second, third = (submit(server, sql) for sql in (ENDLESS, "SELECT 2", "SELECT 3"))
        eventually(lambda: look(server, first)["started"])
        assert look(server, second)["started"] is None
        assert texts(server, state="running") == [ENDLESS]
        assert texts(server, state="queued") == ["SELECT 2", "SELECT 3"]
        assert server.post(address(third, "/cancel"), status=200).json["started"] is None
        server.post(address(first, "/cancel"), status=200)
        assert look(server, second, 60)["started"] >= look(server, first)["finished"]
        assert texts(server, state="running") == texts(server, state="queued") == []
        assert texts(server, state="cancelled") == [ENDLESS, "SELECT 3"]


def test_filters(metastore, server):
    ana = add_user(server, "Ana")
    hers = ["SELECT 'Éa 100%'", "SELECT 'a_b!'", "SELECT nope", "SELECT '\\\\ \"q\"'"]
    for n, sql in enumerate(hers):
        submit(server, sql, ana.token, waitSeconds=60, client="console" if n % 2 else "cli")
        run(server, f"SELECT 'a{n}b'")
    over_trino(server, b"SELECT 'zero\0byte', '\xff'")
    for _ in range(2):
        assert texts(server, user="aNA") == texts(server, token=ana.token) == hers
        assert texts(server, user="an") == texts(server, user="admin", token=ana.token) == []
        assert texts(server, text="éA 1") == texts(server, text="%") == hers[:1]
        assert texts(server, text="A_B") == texts(server, text="!") == hers[1:2]
        assert texts(server, text='\\ "') == hers[3:]
        assert texts(server, text="zero byte") == texts(server, text="a0b", token=ana.token) == []
        assert len(texts(server, text="BYTE")) == len(texts(server, protocol="trino")) == 1
        assert texts(server, user="ana", exceptClient="console") == hers[::2]
        assert texts(server, user="ana", exceptClient="console", state="failed", text="select") == hers[2:3]
        assert len(texts(server, user="", state="", protocol="", text="", exceptClient="")) == 9
        server.restart()
    assert "4096 bytes" in server.get(f"{QUERIES}?text={'x' * 5000}", status=400).error["message"]


def test_filters_go_by_what_is_not_written_yet(server):
    run(server, "SELECT 'stored'")
    endless = submit(server, ENDLESS)
    with contextlib.closing(sqlite3.connect(server.tarn.data_dir / "metastore.db")) as database:
        states = "SELECT state FROM tarn_query_details ORDER BY query_id"
        eventually(lambda: database.execute(states).fetchall() == [("succeeded",), ("running",)])
        database.execute("BEGIN IMMEDIATE")
        server.post(address(endless, "/cancel"), status=200)
        fresh = [run(server, f"SELECT {n}") for n in range(3)]
        assert texts(server, state="running") == []
        assert texts(server, state="cancelled") == [ENDLESS]
        assert texts(server, state="succeeded") == ["SELECT 'stored'", *(each["sql"] for each in fresh)]
        assert server.get(address(fresh[0], "/plan"), status=200).json["plan"]["rows"] == 1


def test_a_lost_query_is_listed_as_failed(tarn):
    with Server(tarn, config={"queries": {"leaseSeconds": 1}}) as server:
        with Server(tarn, config={"queries": {"leaseSeconds": 1}}) as other:
            submit(other, ENDLESS)
            eventually(lambda: texts(server, state="running") == [ENDLESS])
            other.kill()
        eventually(lambda: texts(server, state="failed") == [ENDLESS])
        assert texts(server, state="running") == []


def test_records_of_the_schema_before(metastore, server):
    def old_record(n):
        submitted = int(time.time() - 1000 + n) * 1_000_000
        document = {"user": "ana" if n % 600 == 0 else "bo", "sql": f"SELECT {n}", "dialect": "spark"}
        document |= {"state": "succeeded", "submitted": submitted, "columns": [], "rowCount": 0}
        values = (
            f"'{submitted + n:014x}-{1:016x}', 'u', 1, {submitted}, 1000, 0, '{json.dumps(document)}', ''"
        )
        return f"INSERT INTO tarn_queries VALUES ({values});"

    server.stop()
    go_back_to_schema(server.tarn, 4)
    for first in (0, 350):
        run_in_metastore(server.tarn, f"BEGIN; {''.join(map(old_record, range(first, first + 350)))} COMMIT")
    server.start()
    # A server of the version before may still be writing.
    run_in_metastore(server.tarn, old_record(700))
    run(server, "SELECT 6000")

    assert texts(server, user="ana", page_size=1) == ["SELECT 0", "SELECT 600"]
    assert texts(server, text="t 600") == ["SELECT 600", "SELECT 6000"]
    assert texts(server, protocol="api") == ["SELECT 6000"]
    assert len(texts(server, state="succeeded", exceptClient="console", page_size=300)) == 702
    [old] = listed(server, text="SELECT 700")
    assert [old[field] for field in ("protocol", "client", "started", "scanned")] == [None] * 4
    assert server.get(address(old, "/plan"), status=200).json == {"plan": None}


def test_details_expire_with_their_queries(tarn):
    with Server(tarn, config={"queries": {"historyRetentionSeconds": 1}}) as server:
        query = run(server, "SELECT 1")
        eventually(lambda: server.get(address(query, "/plan")).status == 404)
    with contextlib.closing(sqlite3.connect(tarn.data_dir / "metastore.db")) as database:
        assert database.execute("SELECT * FROM tarn_query_details").fetchall() == []
