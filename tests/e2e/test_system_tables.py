"""system.jdbc, system.metadata and system.runtime. Their columns are in tests/sql/trino/system.sql."""

import socket

import pytest
from support.governance import API, Client, access_policy, add_user, apply, item
from support.outside import add_rest_catalog
from support.server import Server, eventually

ENDLESS = "SELECT max(md5(CAST(id AS STRING))) FROM range(1000000000000)"
COLUMNS = "SELECT table_name, column_name FROM system.jdbc.columns WHERE table_schem = 'default'"


def start(user, statement):
    return user.server.post(f"{API}/queries", {"sql": statement}, token=user.token, status=201).json["id"]


def test_a_user_finds_only_what_they_may_see(tarn, server):
    tarn.add_catalog("other", tarn.folder / "other")
    ana, eve = add_user(server, "ana"), add_user(server, "eve", catalogs=())
    Client(server).rows(
        "CREATE DATABASE hidden",
        "CREATE TABLE hidden.t (id INT)",
        "CREATE TABLE unseen (id INT) COMMENT 'Unseen'",
        "CREATE TABLE t (id INT, wage INT) COMMENT 'Staff'",
        "CREATE VIEW tv COMMENT 'With wage' AS SELECT * FROM t",
    )
    apply(
        server,
        access_policy("read", "t*", allow=[item("select", "insert")]),
        access_policy("wages", "t*", ["wage"], deny=[item("select")]),
    )
    own = "<> 'information_schema'"
    assert ana.rows("SELECT * FROM system.jdbc.catalogs") == [["lakehouse"]]
    assert ana.rows("SELECT * FROM system.metadata.catalogs") == [["lakehouse"]]
    assert ana.rows(f"SELECT * FROM system.jdbc.schemas WHERE table_schem {own}") == [
        ["default", "lakehouse"]
    ]
    assert ana.rows(f"SELECT table_name FROM system.jdbc.tables WHERE table_schem {own}") == [["t"], ["tv"]]
    assert ana.rows(COLUMNS) == [["t", "id"], ["tv", "id"]]
    comments = f"SELECT table_name, comment FROM system.metadata.table_comments WHERE schema_name {own}"
    assert ana.rows(comments) == [["t", "Staff"], ["tv", None]]
    assert ana.rows(
        "SELECT grantee, table_name, privilege_type FROM information_schema.table_privileges"
    ) == [
        ["ana", "t", "SELECT"],
        ["ana", "t", "INSERT"],
        ["ana", "tv", "SELECT"],
    ]
    for table in ("jdbc.catalogs", "jdbc.schemas", "jdbc.tables", "jdbc.columns", "metadata.table_comments"):
        assert eve.rows(f"SELECT * FROM system.{table}") == []


def test_a_filter_on_names_spares_other_tables(tarn):
    tarn.sql("CREATE DATABASE d", "CREATE TABLE d.a_b (id INT)", "CREATE TABLE stuck (id INT)")
    # A link, which fails whatever reads it.
    file = tarn.metadata_file("stuck")
    file.unlink()
    file.symlink_to(file)
    assert tarn.error("SELECT * FROM information_schema.columns")["code"] == "PERMISSION_DENIED"
    for condition in [
        "table_name = 'a_b'",
        r"table_name LIKE 'a\_b'",
        "table_schema IN ('d', 'e')",
        "(table_schema = 'd' AND table_name = 'a_b') OR (table_schema = 'default' AND table_name = 'x')",
    ]:
        assert tarn.rows(f"SELECT column_name FROM information_schema.columns WHERE {condition}") == [["id"]]
    assert tarn.rows(COLUMNS.replace("= 'default'", "IN ('default', 'd')")) == [["a_b", "id"]]
    jdbc = (
        "SELECT column_name FROM system.jdbc.columns WHERE table_cat = 'lakehouse' AND table_name LIKE 'a%'"
    )
    assert tarn.rows(jdbc) == [["id"]]


def test_a_damaged_table_fails_only_a_question_about_itself(tarn):
    tarn.sql("CREATE TABLE good (id INT)", "CREATE TABLE bad (id INT)")
    tarn.metadata_file("bad").write_text("{")
    columns = f"{COLUMNS} AND table_cat = 'lakehouse'"
    assert tarn.rows(columns) == [["good", "id"]]
    assert tarn.error(f"{columns} AND table_name = 'bad'")["code"] == "CORRUPT_FILE"


def test_a_catalog_that_is_down_fails_only_a_question_about_itself(tarn, closed_endpoint):
    tarn.sql("CREATE TABLE t (id INT)")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        add_rest_catalog(tarn, f"http://127.0.0.1:{silent.getsockname()[1]}", "silent", timeoutSeconds=1)
        add_rest_catalog(tarn, closed_endpoint, "closed")
        with Server(tarn) as server:
            admin = Client(server)
            assert len(admin.rows("SELECT * FROM system.jdbc.catalogs")) == 4
            assert admin.rows(f"{COLUMNS} AND table_cat <> 'silent'") == [["t", "id"]]
            left_out = [line["catalog"] for line in server.log() if "left out" in line["message"]]
            assert left_out == ["closed"]
            assert admin.error(f"{COLUMNS} AND table_cat = 'closed'")["code"] == "CATALOG_UNAVAILABLE"
            silent.setblocking(False)
            with pytest.raises(BlockingIOError):
                silent.accept()


def test_users_see_and_kill_their_own_queries_and_admins_all(server):
    admin, ana, bo = Client(server), add_user(server, "ana"), add_user(server, "bo")
    first, second = start(ana, ENDLESS), start(ana, ENDLESS)
    states = f"SELECT user, state, error_code FROM system.runtime.queries WHERE query = '{ENDLESS}'"
    eventually(lambda: ana.rows(states) == [["ana", "RUNNING", None]] * 2)
    assert admin.rows(states) == ana.rows(states)
    assert bo.rows("SELECT user, state FROM system.runtime.queries") == [["bo", "RUNNING"]]

    kill = "CALL system.runtime.kill_query(query_id => '{}', message => 'Too slow')"
    assert bo.error(kill.format(first), "trino")["code"] == "QUERY_NOT_FOUND"
    ana.rows(kill.format(first), dialect="trino")
    admin.rows(f"CALL system.runtime.kill_query('{second}')")
    eventually(lambda: ana.rows(states) == [["ana", "FAILED", "CANCELLED"]] * 2)

    finished = ana.run("SELECT 1")["id"]
    assert "is not running: its state is succeeded" in ana.error(kill.format(finished))["message"]
    assert ana.error(kill.format("nonsense"))["code"] == "QUERY_NOT_FOUND"
    assert "needs the argument query_id" in ana.error("CALL system.runtime.kill_query()")["message"]


def test_the_history_is_read_beyond_a_page(server):
    for number in range(300):
        server.post(f"{API}/queries", {"sql": f"USE absent_{number}", "waitSeconds": 60}, status=201)
    counts = "SELECT count(*), count(DISTINCT query) FROM system.runtime.queries WHERE state = 'FAILED'"
    assert server.sql(counts) == [[300, 300]]


def test_the_runtime_needs_a_server(tarn):
    for statement in ("SELECT * FROM system.runtime.queries", "CALL system.runtime.kill_query('x')"):
        assert "Connect with --server" in tarn.error(statement)["message"]
