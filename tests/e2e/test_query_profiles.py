"""What a query read and skipped, its plan, its progress, and who may learn of them."""

import pytest
from support.governance import access_policy, add_user, apply, item, masking_policy, row_filter_policy
from support.query_api import QUERIES, address, look, run, submit
from support.server import ADMIN, Server, eventually
from test_queries_api import ENDLESS

TABLE = "lakehouse.default.t"


@pytest.fixture
def sizes(server):
    """Makes the table t, with ids 0 to 999, in four files. Gives their sizes, by partition."""
    server.sql("CREATE TABLE t (id BIGINT, part INT, secret STRING) PARTITIONED BY (part)")
    server.sql("INSERT INTO t SELECT id, id DIV 250, repeat('x', int(id)) FROM range(1000)")
    files = server.sql(f"SELECT file_size_in_bytes FROM {TABLE}.files ORDER BY partition.part")
    assert len(files) == 4
    return [size for (size,) in files]


def counts(read, skipped=()):
    return {
        "filesRead": len(read),
        "filesSkipped": len(skipped),
        "bytesRead": sum(read),
        "bytesSkipped": sum(skipped),
    }


def plan_of(server, query, token=ADMIN):
    return server.get(address(query, "/plan"), token=token, status=200).json["plan"]


def steps(plan):
    yield plan
    for child in plan["children"]:
        yield from steps(child)


def outline(plan):
    return [(step["name"], step["detail"], step["rows"]) for step in steps(plan) if step["name"] != "Project"]


def test_files_read_and_skipped(server, sizes):
    def scanned(sql):
        return run(server, sql)["scanned"]

    assert scanned("SELECT sum(id) FROM t") == counts(sizes)
    assert scanned("SELECT * FROM t WHERE part = 0") == counts(sizes[:1], sizes[1:])
    assert scanned("SELECT * FROM t WHERE id > 600") == counts(sizes[2:], sizes[:2])
    assert scanned("SELECT * FROM t WHERE id = 5000") == counts([], sizes)
    both = "SELECT id FROM t WHERE part = 0 UNION ALL SELECT -id FROM t WHERE part = 1"
    assert scanned(both) == counts(sizes[:2], sizes[1:] + sizes[:1] + sizes[2:])
    by_keys = "SELECT t.* FROM t JOIN (SELECT max(id) AS id FROM range(10)) USING (id)"
    assert scanned(by_keys) == counts(sizes[:1], sizes[1:])
    for sql in [
        "SELECT 1",
        "SHOW TABLES",
        f"SELECT * FROM {TABLE}.files",
        "SELECT * FROM information_schema.tables",
    ]:
        assert scanned(sql) is None
    # One scan finds the row, and another copies the rest of its file.
    assert scanned("UPDATE t SET secret = '' WHERE id = 7") == counts(sizes[:1] * 2, sizes[1:])


def test_delete_files_are_skipped_with_their_data_files(server, sizes):
    server.sql("ALTER TABLE t SET TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')")
    server.sql("DELETE FROM t WHERE id = 7")
    [[deletes]] = server.sql(f"SELECT file_size_in_bytes FROM {TABLE}.delete_files")
    assert run(server, "SELECT id FROM t")["scanned"] == counts(sizes)
    assert run(server, "SELECT id FROM t WHERE part = 0")["scanned"] == counts(sizes[:1], sizes[1:])
    expected = counts(sizes[1:], [sizes[0] + deletes])
    assert run(server, "SELECT id FROM t WHERE part > 0")["scanned"] == expected


@pytest.mark.parametrize("file_format", ["parquet", "csv"])
def test_plain_files_count_too(server, file_format):
    server.sql(f"CREATE TABLE h (id INT, part INT) USING {file_format} PARTITIONED BY (part)")
    server.sql("INSERT INTO h VALUES (1, 0), (22, 1), (333, 2)")
    files = sorted(server.tarn.data_dir.rglob(f"part=*/*.{file_format}"))
    sizes = [file.stat().st_size for file in files]
    assert run(server, "SELECT * FROM h")["scanned"] == counts(sizes) and len(sizes) == 3
    assert run(server, "SELECT * FROM h WHERE part = 0")["scanned"] == counts(sizes[:1], sizes[1:])


def test_the_plan_of_a_read(server, sizes):
    sql = "SELECT part, count(*) FROM t WHERE id >= 400 GROUP BY part ORDER BY 2, 1 LIMIT 2"
    plan = plan_of(server, run(server, sql))
    assert outline(plan) == [("Sort and limit", None, 2), ("Aggregate", None, 3), ("Scan", TABLE, 600)]
    assert all(step["seconds"] >= 0 for step in steps(plan))
    assert sum(step["seconds"] for step in steps(plan)) > 0

    sql = (
        "SELECT a.id FROM t AS a LEFT JOIN range(3) AS b ON a.id = b.id WHERE b.id IS NULL UNION ALL SELECT 1"
    )
    found = outline(plan_of(server, run(server, sql)))
    assert found[0] == ("Union", None, 998)
    assert {("Hash join", "left", 1000), ("Scan", TABLE, 1000), ("Generate", None, 3)} <= set(found)


def test_every_step_has_a_plain_name_and_the_top_has_the_results_rows(server, sizes):
    for sql in [
        "SELECT 1",
        "SELECT * FROM t WHERE false",
        "SELECT * FROM VALUES (1), (2)",
        "SELECT explode(array(id, 1)) FROM t LIMIT 7",
        "SELECT rank() OVER (PARTITION BY part ORDER BY id), rand(1) FROM t",
        "SELECT DISTINCT part FROM t EXCEPT SELECT 1",
        "SELECT id FROM t AS a WHERE id > (SELECT avg(id) FROM t AS b WHERE b.part <= a.part)",
        "SELECT * FROM t AS a, t AS b WHERE a.id < b.id - 995 AND a.id NOT IN (SELECT part FROM t)",
        "WITH w AS (SELECT part, max(id) AS m FROM t GROUP BY part) SELECT * FROM w AS a, w AS b",
        "SELECT * FROM t TABLESAMPLE (10 ROWS) ORDER BY secret",
    ]:
        query = run(server, sql)
        plan = plan_of(server, query)
        assert plan["rows"] == query["rowCount"], (sql, plan)
        for step in steps(plan):
            assert step["name"] != "Step" and step["name"].replace(" ", "").isalpha(), sql
            assert step["detail"] in (None, TABLE, "inner", "left", "right", "semi", "anti", "exists"), sql


def test_the_plan_of_a_write(server, sizes):
    plan = plan_of(server, run(server, "CREATE TABLE u AS SELECT id FROM t WHERE part = 1"))
    assert outline(plan) == [("Write", "CREATE TABLE", 250), ("Scan", TABLE, 250)]
    plan = plan_of(server, run(server, "UPDATE t SET secret = '' WHERE id = 7"))
    assert outline(plan) == [("Write", "UPDATE", 1), ("Scan", TABLE, 1), ("Scan", TABLE, 249)]
    assert plan_of(server, run(server, "DROP TABLE u")) is None


def test_a_plan_that_did_not_finish_has_no_counts(server, sizes):
    assert plan_of(server, submit(server, "SELECT nope", waitSeconds=60)) is None
    failed = submit(server, "SELECT sum(id DIV (id - 900)) FROM t", waitSeconds=60)
    assert outline(plan_of(server, failed)) == [("Aggregate", None, None), ("Scan", TABLE, None)]
    assert failed["scanned"]["filesRead"] > 0

    endless = submit(server, ENDLESS)
    eventually(lambda: look(server, endless)["started"])
    assert plan_of(server, endless) is None
    assert server.post(address(endless, "/cancel"), status=200).json["scanned"] is None


def test_a_plan_has_a_bound(server):
    wide = " UNION ALL ".join(f"SELECT id + {n} FROM range({n + 1})" for n in range(400))
    names = [step["name"] for step in steps(plan_of(server, run(server, wide)))]
    assert "More steps" in names and len(names) < 620


def test_both_are_stored_with_the_history(metastore, server, sizes):
    query = run(server, "SELECT count(secret) FROM t WHERE part = 1")
    plan = plan_of(server, query)
    server.restart()
    assert look(server, query) == query and query["scanned"]["filesSkipped"] == 3
    assert plan_of(server, query) == plan and outline(plan)[-1] == ("Scan", TABLE, 250)


def is_shown(server, query, token):
    """Whether every route tells the user of the counts and the plan, or else none does."""
    [listed] = [each for each in server.get(QUERIES, token=token).json["items"] if each["id"] == query["id"]]
    cancelled = server.post(address(query, "/cancel"), token=token, status=200).json
    told = [each["scanned"] for each in (look(server, query, token=token), listed, cancelled)]
    [shown] = {each is not None for each in [*told, plan_of(server, query, token)]}
    return shown


def test_restricted_users_learn_nothing_from_them(server, sizes):
    users = {name: add_user(server, name) for name in ("free", "filtered", "masked", "narrowed", "blind")}
    stranger = add_user(server, "stranger")
    server.sql("CREATE VIEW v AS SELECT id FROM t")
    apply(
        server,
        access_policy("all", allow=[item("all", users=["free", "filtered", "masked"])]),
        access_policy("some", columns=["id"], allow=[item("select", users=["narrowed"])]),
        access_policy("delete", allow=[item("delete", users=["blind"])]),
        row_filter_policy("filter", "t", "secret = 'xxxxxxx'", users=["filtered"]),
        masking_policy("mask", "t", "secret", "hash", users=["masked"]),
    )
    cases = [(name, "SELECT id FROM t WHERE id < 300") for name in ("free", "filtered", "masked", "narrowed")]
    cases += [("filtered", "SELECT * FROM v"), ("filtered", "UPDATE t SET id = 7 WHERE id < 300")]
    cases += [
        ("filtered", "CREATE TABLE u AS SELECT id FROM t"),
        ("filtered", "SELECT 1 DIV (id - 7) FROM t"),
    ]
    cases += [("blind", "DELETE FROM t WHERE rand() > 2")]
    queries = [(name, submit(server, sql, users[name].token, waitSeconds=60)) for name, sql in cases]
    for _ in ("in memory, or stored", "stored"):
        for name, query in queries:
            assert (query["scanned"] is not None) == (name == "free")
            assert is_shown(server, query, users[name].token) == (name == "free"), query
            assert is_shown(server, query, ADMIN)
            assert "xxx" not in str(plan_of(server, query))
            server.get(address(query, "/plan"), token=stranger.token, status=404)
        server.restart()
    token = users["filtered"].token
    assert is_shown(server, run(server, "SELECT * FROM u", token), token)


def test_a_former_admin_loses_them(server, sizes):
    ana = add_user(server, "ana")
    apply(server, {"kind": "User", "name": "ana", "admin": True})
    query = run(server, "SELECT id FROM t", ana.token)
    assert is_shown(server, query, ana.token)
    apply(server, {"kind": "User", "name": "ana"})
    assert not is_shown(server, query, ana.token)


def test_progress_and_counts_move_while_a_table_is_scanned(tarn):
    with Server(tarn, config={"queries": {"threads": 1}}) as server:
        server.sql("CREATE TABLE t PARTITIONED BY (part) AS SELECT id, id % 200 AS part FROM range(20000)")
        ana = add_user(server, "ana")
        apply(
            server, access_policy("all", allow=[item("select")]), row_filter_policy("filter", "t", "id > 0")
        )
        slow = (
            "SELECT max(sha2(repeat(string(id), 30000), 256)) FROM t TIMESTAMP AS OF now() + INTERVAL 0 DAYS"
        )
        query = submit(server, slow, ana.token)
        seen = []

        def has_moved():
            seen.append(look(server, query, 0.05))
            assert look(server, query, token=ana.token)["scanned"] is None
            assert seen[-1]["finished"] is None
            return len({each["progress"] for each in seen}) > 3

        eventually(has_moved)
        server.post(address(query, "/cancel"), status=200)
        shares = [each["progress"] for each in seen]
        assert shares == sorted(shares) and shares[-1] < 1
        assert 0 < seen[-1]["scanned"]["filesRead"] < 200
