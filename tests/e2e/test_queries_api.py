"""Queries through /api/v1: their results, their ends, their sessions and their history."""

import json
import sqlite3
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pyarrow
import pytest
from support.minio_server import Minio
from support.server import Server, eventually

QUERIES = "/api/v1/queries"
ENDLESS = "SELECT max(id % 7) AS n FROM range(10000000000000)"
ALL_TYPES = """SELECT NULL AS nothing, true AS b, 1Y AS i8, 2S AS i16, 3 AS i32, 9223372036854775807 AS i64,
    CAST(1.5 AS DECIMAL(38, 10)) AS d, CAST(0.1 AS FLOAT) AS f, 1e300 AS big, CAST('NaN' AS DOUBLE) AS nan,
    CAST('-Infinity' AS DOUBLE) AS low, 'é"\\n😀' AS `a "b"`, X'00ff' AS bytes, DATE'2024-01-31' AS day,
    TIMESTAMP'2024-01-31 12:00:00+01:00' AS instant, TIMESTAMP_NTZ'2024-01-31 12:00:00.5' AS wall,
    INTERVAL 14 MONTHS AS months, INTERVAL 36 HOURS AS hours, array(1, NULL) AS list,
    map(1, array('x')) AS m, named_struct('a', 1, 'b', named_struct('c', DATE'2000-01-01')) AS s"""


def configured(tarn, **queries):
    return Server(tarn, config={"queries": queries})


def submit(server, sql, token=None, **fields):
    return server.post(QUERIES, {"sql": sql, **fields}, token=token or server.token, status=201).json


def run(server, sql, **fields):
    query = submit(server, sql, waitSeconds=60, **fields)
    assert query["state"] == "succeeded", query
    return query


def failure(server, sql, **fields):
    query = submit(server, sql, waitSeconds=60, **fields)
    assert query["state"] == "failed", query
    return query


def look(server, query, wait=0):
    return server.get(f"{QUERIES}/{query['id']}?waitSeconds={wait}", status=200).json


def start(server, sql=ENDLESS):
    query = submit(server, sql)
    eventually(lambda: look(server, query)["state"] == "running")
    return query


def cancel(server, query):
    server.post(f"{QUERIES}/{query['id']}/cancel", status=200)
    return look(server, query, 60)


def fetch(server, query, parameters="", status=200, **options):
    return server.get(f"{QUERIES}/{query['id']}/results?{parameters}", status=status, **options)


def pages(server, query, size):
    token = ""
    while token is not None:
        page = fetch(server, query, f"pageSize={size}&pageToken={token}").json
        yield page["rows"]
        token = page["nextPageToken"]


def history(server, size=100, **options):
    token = ""
    while token is not None:
        page = server.get(f"{QUERIES}?pageSize={size}&pageToken={token}", status=200, **options).json
        yield from page["items"]
        token = page["nextPageToken"]


def result_files(server):
    return [path for path in (server.tarn.data_dir / "results").rglob("*") if path.is_file()]


def add_user(server, name, admin):
    """Gives the user's token."""
    server.tarn.run("apply", "-f", "-", input=json.dumps({"kind": "User", "name": name, "admin": admin}))
    return server.post(f"/api/v1/users/{name}/tokens", {}, status=201).json["token"]


def psql(url, statement):
    return subprocess.run(
        ["psql", "-XqAtc", statement, url], check=True, capture_output=True, text=True
    ).stdout


def test_a_query_says_what_came_of_it(server):
    created = run(server, "CREATE TABLE t (id INT)")
    assert (created["columns"], created["rowCount"], created["affectedRows"]) == ([], 0, None)
    assert fetch(server, created).json == {"columns": [], "rows": [], "nextPageToken": None}
    assert run(server, "INSERT INTO t VALUES (1), (2)")["affectedRows"] == 2
    assert fetch(server, run(server, "INSERT INTO t VALUES (3)", dialect="trino")).json["rows"] == [[1]]

    query = run(server, "SELECT id FROM t WHERE id > 1", dialect="trino")
    assert look(server, query) == query
    assert query.pop("submitted") <= query.pop("started") <= query.pop("finished")
    assert query.pop("scanned")["filesRead"] == 2
    assert query == {
        "id": query["id"],
        "user": "admin",
        "sql": "SELECT id FROM t WHERE id > 1",
        "dialect": "trino",
        "protocol": "api",
        "client": None,
        "state": "succeeded",
        "progress": 1,
        "columns": [{"name": "id", "type": "integer"}],
        "rowCount": 2,
        "affectedRows": None,
        "error": None,
        "session": {"catalog": "lakehouse", "database": "default", "timeZone": "UTC", "state": ""},
    }
    error = failure(server, "SELECT 'é' FROM missing")["error"]
    assert (error["code"], error["offset"]) == ("TABLE_NOT_FOUND", 17)


def test_values_are_those_of_the_command_line(server):
    printed = server.tarn.run("sql", "--format", "json", "-e", ALL_TYPES).stdout
    query = run(server, ALL_TYPES)

    assert fetch(server, query).text == printed.removesuffix("}\n") + ',"nextPageToken":null}'
    assert query["columns"] == json.loads(printed)["columns"]
    [row] = pyarrow.ipc.open_stream(fetch(server, query, "format=arrow").body).read_all().to_pylist()
    assert (row["i64"], row['a "b"'], row["bytes"], row["m"]) == (
        2**63 - 1,
        'é"\n😀',
        b"\0\xff",
        [(1, ["x"])],
    )


def test_pages_give_each_row_once_and_can_be_fetched_again(server):
    query = run(
        server, "SELECT id, array(string(id), NULL), map(id, struct(id)) FROM range(9000) ORDER BY id"
    )
    expected = [[i, [str(i), None], {str(i): {"id": i}}] for i in range(9000)]

    for size in (777, 2048, 4500, 9000, 1_000_000):
        assert list(pages(server, query, size)) == [expected[i : i + size] for i in range(0, 9000, size)]
    ids, token = [], ""
    while token is not None:
        reply = fetch(server, query, f"format=arrow&pageSize=2500&pageToken={token}")
        table = pyarrow.ipc.open_stream(reply.body).read_all()
        ids += [int(pair[0]) for pair in table.column(1).to_pylist()]
        token = reply.headers["X-Next-Page-Token"]
    assert ids == list(range(9000))
    assert list(pages(server, run(server, "SELECT * FROM range(0)"), 10)) == [[]]
    assert {stat.S_IMODE(path.stat().st_mode) for path in result_files(server)} == {0o600}


def test_wide_rows_make_shorter_pages(server):
    query = run(server, "SELECT id, repeat(string(id % 10), 100000) FROM range(200) ORDER BY id")
    found = list(pages(server, query, 1000))
    assert len(found) == 3
    assert [row for page in found for row in page] == [[i, str(i % 10) * 100000] for i in range(200)]


def test_a_query_that_fails_midway_gives_no_rows(server):
    query = failure(server, "SELECT id, 1 / (id - 2000000) FROM range(3000000)")
    assert (query["error"]["code"], query["rowCount"]) == ("DIVISION_BY_ZERO", None)
    assert fetch(server, query, status=409).error["code"] == "CONFLICT"
    assert result_files(server) == []


def test_results_keep_to_their_room(tarn):
    with configured(tarn, maxResultBytes="1MB") as server:
        first, second = (run(server, "SELECT * FROM range(50000)") for _ in range(2))
        fetch(server, first)
        third = run(server, "SELECT * FROM range(50000)")
        assert fetch(server, second, status=404).error["code"] == "RESOURCE_NOT_FOUND"
        assert fetch(server, first).json["rows"] == fetch(server, third).json["rows"]

        assert failure(server, "SELECT * FROM range(200000)")["error"]["code"] == "LIMIT_EXCEEDED"
        assert run(server, "SELECT * FROM range(110000)")["rowCount"] == 110000


def test_a_damaged_result_is_not_served(server):
    query = run(server, "SELECT 'precious'")
    [path] = result_files(server)
    path.write_bytes(path.read_bytes().replace(b"precious", b"spurious"))
    assert "does not have its result" in fetch(server, query, status=404).error["message"]


def test_results_and_history_expire(tarn):
    with configured(tarn, resultRetentionSeconds=1) as server:
        query = run(server, "SELECT 1")
        eventually(lambda: not result_files(server))
        assert "expires" in fetch(server, query, status=404).error["message"]
        assert look(server, query) == query
    with configured(tarn, historyRetentionSeconds=1) as server:
        eventually(lambda: not list(history(server)))


def test_a_write_whose_result_cannot_be_kept_has_succeeded(server):
    run(server, "CREATE TABLE t (id INT)")
    [folder] = (server.tarn.data_dir / "results").iterdir()
    folder.rmdir()

    assert run(server, "INSERT INTO t VALUES (1)", dialect="trino")["affectedRows"] == 1
    assert failure(server, "SELECT * FROM t")["error"]["code"] == "STORAGE_FAILURE"
    assert server.tarn.rows("SELECT * FROM t") == [[1]]


def test_the_queue_and_cancelling(tarn):
    with configured(tarn, maxRunning=1, maxQueued=2, threads=1) as server:
        running = start(server, f"CREATE TABLE t AS {ENDLESS}")
        dropped, kept = submit(server, "CREATE TABLE u (id INT)"), submit(server, "SELECT 1")
        assert server.post(QUERIES, {"sql": "SELECT 2"}, status=429).error["code"] == "TOO_MANY_REQUESTS"
        assert look(server, kept, 0.1)["state"] == "queued"
        assert "still running" in fetch(server, running, status=409).error["message"]

        for query in (cancel(server, dropped), cancel(server, running)):
            assert (query["state"], query["error"]["code"]) == ("cancelled", "CANCELLED")
        assert look(server, kept, 60)["state"] == "succeeded"
        assert cancel(server, kept)["state"] == "succeeded"
        assert server.sql("SHOW TABLES") == []


def test_long_queries_in_every_place_starve_no_short_one(tarn):
    with configured(tarn, maxRunning=2, maxQueued=1, threads=1) as server:
        long = [start(server), start(server)]
        assert server.sql("SELECT 1") == [[1]]
        assert [look(server, query)["state"] for query in long] == ["running"] * 2

        # There is one extra place, and it takes no room from the queue.
        extra = start(server)
        waiting = submit(server, "SELECT 2", add_user(server, "ana", admin=True))
        assert server.post(QUERIES, {"sql": "SELECT 3"}, status=429).error["code"] == "TOO_MANY_REQUESTS"
        assert look(server, waiting, 1.5)["state"] == "queued"
        cancel(server, extra)
        assert look(server, waiting, 60)["state"] == "succeeded"


def test_one_user_takes_only_one_extra_place(tarn):
    with configured(tarn, maxRunning=4, threads=1) as server:
        ana = add_user(server, "ana", admin=True)
        for _ in range(5):
            start(server)
        sixth = submit(server, ENDLESS)
        assert run(server, "SELECT 1", token=ana)["rowCount"] == 1
        assert look(server, sixth)["state"] == "queued"


def test_a_free_place_goes_to_the_user_with_the_fewest_running(tarn):
    with configured(tarn, maxRunning=2, threads=1) as server:
        ana = add_user(server, "ana", admin=True)
        first, *_ = [start(server) for _ in range(3)]
        earlier, later = submit(server, ENDLESS), submit(server, "SELECT 1", ana)
        cancel(server, first)
        assert look(server, later, 60)["state"] == "succeeded"
        eventually(lambda: look(server, earlier)["state"] == "running")


def test_inserts_at_once_take_turns_and_each_lands_once(server):
    run(server, "CREATE TABLE t (id INT) TBLPROPERTIES ('commit.retry.num-retries' = '0')")
    with ThreadPoolExecutor(32) as pool:
        list(pool.map(lambda n: run(server, f"INSERT INTO t VALUES ({n})"), range(120)))

    # Another process has only what storage holds.
    expected = [[n] for n in range(120)]
    assert server.sql("SELECT id FROM t ORDER BY id") == expected
    assert server.tarn.rows("SELECT id FROM t ORDER BY id") == expected
    assert len(list(server.tarn.table_folder("t").glob("metadata/*.metadata.json"))) == 121


def test_time_limits(tarn):
    with configured(
        tarn, maxRunning=1, threads=1, defaultTimeLimitSeconds=1, maxTimeLimitSeconds=100
    ) as server:
        assert failure(server, ENDLESS)["error"]["code"] == "TIME_LIMIT"
        patient = submit(server, ENDLESS, timeLimitSeconds=100)
        assert failure(server, "SELECT 'waits in the queue'")["error"]["code"] == "TIME_LIMIT"
        assert look(server, patient)["state"] == "running"
        refused = server.post(QUERIES, {"sql": "SELECT 1", "timeLimitSeconds": 101}, status=400)
        assert "100 seconds" in refused.error["message"]


def test_a_write_that_is_committing_is_not_reported_as_stopped(server):
    run(server, "CREATE TABLE t AS SELECT 1 AS id")
    before = server.tarn.metadata_file("t")
    with closing(sqlite3.connect(server.tarn.data_dir / "metastore.db", timeout=60)) as metastore:
        metastore.execute("BEGIN IMMEDIATE")
        query = submit(server, "INSERT INTO t VALUES (2)")
        eventually(lambda: server.tarn.metadata_file("t") != before)
        assert look(server, query, 1)["state"] == "running"
        assert server.post(f"{QUERIES}/{query['id']}/cancel", status=200).json["state"] == "running"

    ended = look(server, query, 60)
    assert (ended["state"], ended["affectedRows"]) == ("succeeded", 1)
    assert server.sql("SELECT * FROM t ORDER BY id") == [[1], [2]]


def test_progress_shows_while_a_query_runs(tarn):
    with configured(tarn, threads=1) as server:
        run(server, "CREATE TABLE t AS SELECT * FROM range(2000000)")
        query = start(server, "SELECT max(md5(repeat(string(id), 500))) FROM t")
        assert eventually(lambda: look(server, query)["progress"]) < 1


def test_many_queries_at_once(server):
    run(server, "CREATE TABLE t (id BIGINT) TBLPROPERTIES ('commit.retry.num-retries' = '100')")

    def work(n):
        run(server, f"INSERT INTO t SELECT {n} FROM range({n})")
        return server.sql(f"SELECT count(*), sum(id) FROM t WHERE id = {n}")

    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(work, range(1, 25))) == [[[n, n * n]] for n in range(1, 25)]


def test_a_result_that_nobody_fetches_holds_no_worker(tarn):
    with configured(tarn, maxRunning=1, maxQueued=0, memoryLimit="64MB") as server:
        # Each is more than the engine buffers for a reader.
        for _ in range(2):
            assert run(server, "SELECT * FROM range(10000000)")["rowCount"] == 10_000_000


def test_deep_and_long_statements(server):
    assert server.sql("SELECT " + "abs(" * 240 + "1" + ")" * 240) == [[1]]
    assert failure(server, "SELECT " + "(" * 100_000)["error"]["code"] == "LIMIT_EXCEEDED"
    assert str(server.sql("SELECT " + "array(" * 60 + "1" + ")" * 60)) == "[" * 62 + "1" + "]" * 62
    assert failure(server, "SELECT " + "array(" * 70 + "1" + ")" * 70)["error"]["code"] == "LIMIT_EXCEEDED"
    query = run(server, f"SELECT length('{'é' * 100_000}') AS n")
    assert fetch(server, query).json["rows"] == [[100_000]]
    assert query["sql"] == f"SELECT length('{'é' * 32760}…"


def test_the_client_carries_the_session(server):
    session = None
    for statement in (
        "CREATE DATABASE d",
        "USE d",
        "CREATE TABLE t PARTITIONED BY (id) AS SELECT * FROM range(2)",
        "SET TIME ZONE 'Asia/Tokyo'",
        "SET spark.sql.sources.partitionOverwriteMode = dynamic",
        f"CREATE TEMPORARY VIEW Types AS {ALL_TYPES}",
        "CREATE TEMPORARY VIEW v (n) AS SELECT id FROM t",
        "INSERT OVERWRITE t VALUES (5)",
        "USE default",
    ):
        session = run(server, statement, session=session)["session"]
    server.restart()

    query = run(server, "SELECT sum(n), current_timezone(), current_database() FROM v", session=session)
    assert fetch(server, query).json["rows"] == [[6, "Asia/Tokyo", "default"]]
    through_view = run(server, "SELECT * FROM types", session=session)
    assert fetch(server, through_view).json == fetch(server, run(server, ALL_TYPES, session=session)).json
    assert failure(server, "USE missing", session=session)["session"] == session
    assert failure(server, "SELECT * FROM v")["error"]["code"] == "TABLE_NOT_FOUND"
    completed = server.post(
        "/api/v1/complete", {"sql": "SELECT FROM types", "prefix": "noth", "session": session}
    )
    assert completed.json == {"names": ["nothing"]}
    too_large = f"CREATE TEMPORARY VIEW w AS SELECT '{'x' * 2**20}' AS x"
    assert failure(server, too_large, session=session)["error"]["code"] == "LIMIT_EXCEEDED"


def test_a_changed_session_is_checked(server):
    state = json.loads(run(server, "CREATE TEMPORARY VIEW v AS SELECT NULL AS x")["session"]["state"])
    [view] = state["views"]

    def changed(**fields):
        return json.dumps(state | {"views": [view | fields]})

    def typed(**fields):
        return changed(columns=[{"name": "x", **fields}])

    for malformed in (
        "{",
        "[]",
        "[" * 200_000 + "]" * 200_000,
        json.dumps(state | {"user": "other"}),
        json.dumps(state | {"views": [view, view]}),
        changed(dialect="other"),
        changed(name=["a", "b", "c"]),
        changed(columns=[], queryColumns=[]),
        typed(type="other"),
        typed(type="decimal", precision=39, scale=0),
        typed(type="decimal", precision=5, scale=2**64 - 1),
        typed(type="map", fields=[{"name": "key", "type": "int"}]),
        typed(type="struct", fields=[]),
        typed(type="array", fields="DEEP").replace(
            '"DEEP"', '[{"name":"e","type":"array","fields":' * 10_000 + "[]" + "}]" * 10_000
        ),
    ):
        reply = server.post(QUERIES, {"sql": "SELECT * FROM v", "session": {"state": malformed}}, status=400)
        assert "state is malformed" in reply.error["message"]
    for wrong, code in (
        (changed(text="CREATE TABLE t (id INT)"), "INVALID_ARGUMENT"),
        (changed(text="SELECT * FROM v"), "INVALID_ARGUMENT"),
        (changed(text="SELECT 1 AS x"), "TYPE_MISMATCH"),
    ):
        assert failure(server, "SELECT * FROM v", session={"state": wrong})["error"]["code"] == code
    never_null = {"state": typed(type="int", nullable=False)}
    assert fetch(server, run(server, "SELECT x IS NULL FROM v", session=never_null)).json["rows"] == [[True]]


def test_bad_requests(server):
    for fields in (
        {"sql": None},
        {"sql": 1},
        {"sql": "SELECT 1\0"},
        {"other": 1},
        {"dialect": "other"},
        {"waitSeconds": -1},
        {"waitSeconds": 61},
        {"waitSeconds": "1"},
        {"timeLimitSeconds": 0},
        {"session": []},
        {"session": {"user": "other"}},
        {"session": {"timeZone": "Nowhere/Else"}},
        {"session": {"catalog": "a\0b"}},
    ):
        assert (
            server.post(QUERIES, {"sql": "SELECT 1"} | fields, status=400).error["code"] == "INVALID_ARGUMENT"
        )
    assert list(history(server)) == []
    query = run(server, "SELECT * FROM range(3)")
    for parameters in ("pageSize=0", "pageToken=x", "pageToken=3", "pageToken=-1", "format=csv"):
        fetch(server, query, parameters, status=400)
    for path in (f"/{query['id']}?waitSeconds=nan", "?pageToken=x", "?pageSize=1001"):
        server.get(QUERIES + path, status=400)
    for unknown in ("x", "0" * 14 + query["id"][14:]):
        assert server.get(f"{QUERIES}/{unknown}", status=404).error["code"] == "QUERY_NOT_FOUND"
    server.get(QUERIES, token=None, status=401)


def test_who_sees_a_query(server):
    ana, bo = add_user(server, "ana", admin=True), add_user(server, "bo", admin=False)
    query = run(server, "SELECT current_user()", token=ana)
    run(server, "SELECT 1")
    assert fetch(server, query, token=ana).json["rows"] == [["ana"]]

    assert look(server, query) == query | {"session": None}
    assert fetch(server, query, status=403).error["code"] == "PERMISSION_DENIED"
    assert cancel(server, submit(server, ENDLESS, token=ana))["state"] == "cancelled"

    for method, end in (("GET", ""), ("GET", "/results"), ("POST", "/cancel")):
        reply = server.request(method, f"{QUERIES}/{query['id']}{end}", token=bo, status=404)
        assert reply.error["code"] == "QUERY_NOT_FOUND"
    assert list(history(server, token=bo)) == []
    assert fetch(server, run(server, "SELECT current_user()", token=bo), token=bo).json["rows"] == [["bo"]]

    demoted = add_user(server, "ana", admin=False)
    assert [item["user"] for item in history(server, token=demoted)] == ["ana", "ana"]
    fetch(server, query, token=demoted, status=403)
    server.tarn.run("delete", "user", "ana")
    fetch(server, query, token=add_user(server, "ana", admin=True), status=403)


def test_history_survives_a_restart(metastore, server):
    queries = [run(server, f"SELECT {n}") for n in range(5)]
    queries += [failure(server, "SELECT 'é"), run(server, "CREATE TABLE t AS SELECT 1 AS id")]
    expected = [query | {"session": None} for query in reversed(queries)]
    assert list(history(server, size=3)) == expected
    interrupted = start(server, f"INSERT INTO t {ENDLESS}")
    server.restart()

    stopped, *rest = history(server, size=2)
    assert rest == expected
    assert [look(server, query) for query in queries] == queries
    assert (stopped["id"], stopped["error"]["code"]) == (interrupted["id"], "SERVER_UNAVAILABLE")
    assert "does not have its result" in fetch(server, queries[0], status=404).error["message"]
    assert "SELECT" not in server.log_text()


def test_two_servers(metastore, tarn):
    with configured(tarn, leaseSeconds=2, threads=1) as first, Server(tarn) as second:
        query = run(first, "CREATE TEMPORARY VIEW v AS SELECT 1")
        assert look(second, query, 60) == query
        query = run(first, "SELECT 1")
        look(second, query, 60)
        assert "only by the server that ran" in fetch(second, query, status=404).error["message"]

        query = start(first)
        assert look(second, query, 3)["state"] == "running", "The lease is renewed."
        assert cancel(second, query)["state"] == "cancelled"

        query = start(first)
        eventually(lambda: look(second, query)["state"] == "running")
        first.kill()
        lost = look(second, query, 60)
        assert (lost["state"], lost["error"]["code"]) == ("failed", "COMMIT_UNKNOWN")
        assert "may or may not have committed" in lost["error"]["message"]
        first.start()
        assert next(history(first)) == lost
        assert result_files(first) == []


def test_history_waits_for_the_metastore(tarn, postgres, postgres_url):
    tarn.env["TARN_METASTORE"] = postgres_url
    database, outside = postgres_url.rpartition("/")[2], f"{postgres}/postgres"
    with configured(tarn, threads=1) as server:
        query = submit(server, ENDLESS, timeLimitSeconds=3)
        psql(outside, f"ALTER DATABASE {database} ALLOW_CONNECTIONS false")
        psql(outside, f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{database}'")
        eventually(lambda: "cannot store query history" in server.log_text())
        eventually(lambda: "TIME_LIMIT" in server.log_text())
        server.post(QUERIES, {"sql": "SELECT 1"}, status=503)

        psql(outside, f"ALTER DATABASE {database} ALLOW_CONNECTIONS true")
        eventually(lambda: "history is stored again" in server.log_text())
        server.kill()
        server.start()
        assert look(server, query)["error"]["code"] == "TIME_LIMIT"


@pytest.fixture
def own_minio(tmp_path_factory):
    minio = Minio(tmp_path_factory.mktemp("minio"))
    minio.start()
    yield minio
    minio.kill()


def test_the_bucket_goes_and_comes_back(server, own_minio):
    bucket = own_minio.new_bucket()
    server.tarn.add_catalog("c", bucket.url, bucket.storage)
    server.tarn.sql("CREATE DATABASE c.d", "CREATE TABLE c.d.t AS SELECT 1 AS id")
    own_minio.kill()
    assert failure(server, "INSERT INTO c.d.t VALUES (2)")["error"]["code"] == "STORAGE_FAILURE"

    own_minio.start()
    run(server, "INSERT INTO c.d.t VALUES (3)")
    assert server.sql("SELECT * FROM c.d.t ORDER BY id") == [[1], [3]]
