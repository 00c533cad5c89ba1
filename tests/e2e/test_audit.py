"""What is recorded, and the tables of system.audit. Outages and limits are in audit_test.cc too."""

import base64
import json
import sqlite3
import subprocess
import time
from contextlib import closing
from urllib.parse import quote, urlencode

import pytest
from support.governance import (
    API,
    Client,
    access_policy,
    add_user,
    apply,
    item,
    masking_policy,
    remove,
    row_filter_policy,
)
from support.rest import Rest
from support.server import Server, eventually

PASSWORD = "correct horse"
TABLES = ["data_access", "losses", "resource_changes", "sign_ins"]
DAY_MICROS = 86_400 * 10**6


def events(reader, table, columns, where="true"):
    """One row for each event, oldest first. `reader` is a `Client` or the local program."""
    query = f"SELECT {columns}, event_count FROM system.audit.{table} WHERE {where} ORDER BY event_time"
    return [row[:-1] for row in reader.rows(query) for _ in range(row[-1])]


def everything(server):
    return json.dumps([server.sql(f"SELECT * FROM system.audit.{table}") for table in TABLES])


def sign_in(server, user, password, status):
    return server.post(f"{API}/sign-in", {"user": user, "password": password}, token=None, status=status)


def oauth(server, user, secret, status):
    form = urlencode({"grant_type": "client_credentials", "client_id": user, "client_secret": secret})
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    server.post("/iceberg/v1/oauth/tokens", form, token=None, headers=headers, status=status)


def basic(server, user, password, status):
    header = "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()
    server.get(f"{API}/me", token=None, headers={"Authorization": header}, status=status)


def psql(url, statement):
    subprocess.run(["psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-c", statement, url], check=True)


def in_metastore(tarn, statement):
    if url := tarn.env.get("TARN_METASTORE"):
        psql(url, statement)
        return
    with closing(sqlite3.connect(tarn.data_dir / "metastore.db", timeout=60)) as db:
        db.executescript(statement)


def add_sign_ins(tarn, count, time_sql):
    """Stores sign-ins from the peers 0, 1 and so on. `time_sql` may use the peer's number, n."""
    in_metastore(
        tarn,
        f"""WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count - 1})
            INSERT INTO tarn_audit_sign_ins
            SELECT {time_sql}, n, 1, 'old', CAST(n AS TEXT), 'password', 1, '' FROM numbers""",
    )


def test_sign_ins_by_every_route(metastore, server):
    apply(server, {"kind": "User", "name": "Ana", "password": PASSWORD})
    token = server.post(f"{API}/users/ana/tokens", {}, status=201).json["token"]
    for route in (sign_in, oauth, basic):
        route(server, "ana", PASSWORD, 200)
        route(server, "ana", "wrong horse", 401)
    oauth(server, "ana", token, 200)
    server.get(f"{API}/me", token=token, status=200)
    server.get(f"{API}/me", token=token[:-1], status=401)
    basic(server, "admin", token, 401)
    sign_in(server, PASSWORD, "ana", 401)
    change = {"password": "another horse", "currentPassword": "wrong horse"}
    server.put(f"{API}/users/ana/password", change, token=token, status=403)
    apply(server, {"kind": "User", "name": "Ana", "password": PASSWORD, "disabled": True})
    sign_in(server, "ana", PASSWORD, 401)

    found = events(Client(server), "sign_ins", "user_name, method, succeeded, reason", "peer = '127.0.0.1'")
    assert sorted(found[:6], key=str) == [
        *[["Ana", "password", False, "wrong password"]] * 3,
        *[["Ana", "password", True, None]] * 3,
    ]
    assert found[6:] == [
        ["Ana", "token", True, None],
        [None, "token", False, "unknown token"],
        ["Ana", "token", False, "token given with another user's name"],
        [None, "password", False, "unknown user"],
        ["Ana", "current-password", False, "wrong password"],
        ["Ana", "password", False, "disabled user"],
    ]
    assert "horse" not in everything(server) and token[5:-1] not in everything(server)


def test_guesses_that_are_slowed_down_are_recorded_too(server):
    for _ in range(10):
        sign_in(server, "admin", "wrong horse", 401)
    sign_in(server, "admin", "wrong horse", 429)
    reasons = events(Client(server), "sign_ins", "reason", "user_name = 'admin'")
    assert reasons == [["wrong password"]] * 10 + [["too many attempts"]]


def test_resource_changes(metastore, server):
    ana = add_user(server, "ana", catalogs=())
    storage = {"accessKey": "me", "secretKey": "first-horse"}
    catalog = {"kind": "Catalog", "name": "lake", "warehouse": "s3://one/w", "storage": storage}
    apply(server, catalog)
    apply(server, catalog)
    changed = catalog | {"warehouse": "s3://two/w", "storage": storage | {"secretKey": "second-horse"}}
    server.post(f"{API}/apply", {"text": json.dumps(changed), "dryRun": True}, status=200)
    difference = apply(server, changed).json["changes"][0]["difference"]
    server.delete(f"{API}/resources/catalogs/lake", token=ana.token, status=403)
    server.tarn.run("delete", "catalog", "lake")
    server.delete(f"{API}/resources/Catalog/lakehouse", status=409)

    admin = Client(server)
    columns = "user_name, source, name, action, succeeded, split(reason, ':')[0]"
    assert events(admin, "resource_changes", columns, "kind = 'Catalog'") == [
        ["admin", "server", "lake", "create", True, None],
        ["admin", "server", "lake", "update", True, None],
        ["ana", "server", "lake", "delete", False, "PERMISSION_DENIED"],
        ["admin", "command-line", "lake", "delete", True, None],
        ["admin", "server", "lakehouse", "delete", False, "IN_USE"],
    ]
    assert events(admin, "resource_changes", "difference", "action = 'update'") == [[difference]]
    assert "s3://one/w" in difference and "s3://two/w" in difference
    assert "horse" not in everything(server)


def test_a_file_that_is_refused_leaves_one_attempt_and_no_change(metastore, tarn):
    text = "kind: Group\nname: g\n---\nkind: User\nname: u\npassword: horse"
    tarn.run("apply", "-f", "-", input=text, check=False)
    [[action, succeeded, reason]] = events(tarn, "resource_changes", "action, succeeded, reason")
    assert (action, succeeded) == ("apply", False)
    assert reason.startswith("INVALID_ARGUMENT: ") and "horse" not in reason


def test_a_change_is_made_with_its_event_or_not_at_all(metastore, server):
    apply(server, {"kind": "Group", "name": "kept"})
    server.kill()
    server.start()
    assert events(Client(server), "resource_changes", "name", "kind = 'Group'") == [["kept"]]

    in_metastore(server.tarn, "ALTER TABLE tarn_audit_resource_changes RENAME TO elsewhere")
    apply(server, {"kind": "Group", "name": "new"}, status=503)
    server.delete(f"{API}/resources/Group/kept", status=503)
    server.post(f"{API}/users/admin/tokens", {"name": "new"}, status=503)
    in_metastore(server.tarn, "ALTER TABLE elsewhere RENAME TO tarn_audit_resource_changes")
    assert [group["name"] for group in server.get(f"{API}/resources/Group").json["items"]] == ["kept"]
    assert "new" not in server.get(f"{API}/users/admin/tokens").text
    assert len(events(Client(server), "resource_changes", "action", "NOT succeeded")) == 3


def test_changes_to_credentials(metastore, server):
    apply(server, {"kind": "User", "name": "ana"})
    token = server.tarn.run("token", "create", "--user", "ANA", "--name", "ci").stdout.strip()
    server.put(f"{API}/users/ana/password", {"password": PASSWORD}, status=204)
    server.post(f"{API}/users/admin/tokens", {}, token=token, status=403)
    server.delete(f"{API}/users/ana/tokens/{token}", token=token, status=404)
    server.put(f"{API}/users/a-horse/password", {"password": PASSWORD}, status=404)
    server.delete(f"{API}/users/ana/tokens/ci", token=token, status=204)

    columns = "user_name, name, action, reason, difference"
    assert events(Client(server), "resource_changes", columns, "action LIKE '%-%'")[2:] == [
        ["admin", "ana", "create-token", None, "+ token: ci\n"],
        ["admin", "ana", "set-password", None, None],
        ["ana", "admin", "create-token", "PERMISSION_DENIED", None],
        ["ana", "ana", "revoke-token", "RESOURCE_NOT_FOUND", None],
        ["admin", None, "set-password", "RESOURCE_NOT_FOUND", None],
        ["ana", "ana", "revoke-token", None, "- token: ci\n"],
    ]
    for secret in ("horse", token, server.token, server.password):
        assert secret not in everything(server)


def test_data_decisions(metastore, server):
    admin, ana = Client(server), add_user(server, "ana")
    admin.rows(*(f"CREATE TABLE {name} AS SELECT 1 AS id, 'x' AS card" for name in ("t", "open", "hidden")))
    apply(
        server,
        access_policy("read-t", "t", allow=[item("select")], deny=[item("delete")]),
        access_policy("read-open", "open", allow=[item("select")]),
        masking_policy("mask", "t", "card", "hash"),
        row_filter_policy("filter", "t", "id > 0"),
    )
    query = ana.run("SELECT * FROM t")["id"]
    for statement in ("INSERT INTO t VALUES (2, 'y')", "DELETE FROM t", "SELECT * FROM hidden"):
        ana.error(statement)
    Rest(server).get("/namespaces/default/tables/t", token=ana.token, status=403)
    for _ in range(20):
        Rest(server).get("/namespaces/default/tables/open", token=ana.token, status=200)

    columns = "protocol, action, table_name, allowed, policy, restrictions"
    where = "user_name = 'ana' AND catalog_name = 'lakehouse' AND database_name = 'default'"
    assert events(admin, "data_access", columns, where) == [
        ["sql", "select", "t", True, "read-t", "filter,mask"],
        ["sql", "insert", "t", False, None, None],
        ["sql", "delete", "t", False, "read-t", None],
        ["sql", "see", "hidden", False, None, None],
        ["iceberg-rest", "select", "t", False, "filter", "filter,mask"],
        *[["iceberg-rest", "select", "open", True, "read-open", None]] * 20,
    ]
    assert events(admin, "data_access", "table_name", f"query_id = '{query}'") == [["t"]]
    assert events(admin, "data_access", "reason", "action = 'insert' AND NOT allowed") == [
        ["no policy allows it"]
    ]
    assert ["data_access"] in events(admin, "data_access", "table_name", "catalog_name = 'system'")


def test_commands_and_servers_store_their_events_as_they_end(metastore, tarn):
    tarn.sql("CREATE TABLE t (id INT)")
    tarn.sql("SELECT * FROM t")
    with Server(tarn) as server:
        server.sql("SELECT * FROM t")
    found = events(tarn, "data_access", "user_name, source", "table_name = 't' AND action = 'select'")
    assert found == [["admin", "command-line"], ["admin", "server"]]


def test_a_server_stores_its_events_unasked(metastore, server):
    sign_in(server, "admin", server.password, 200)
    assert eventually(lambda: events(server.tarn, "sign_ins", "user_name")) == [["admin"]]


def test_a_command_says_when_its_events_are_lost(metastore, tarn):
    tarn.sql("CREATE TABLE t AS SELECT 7 AS id")
    in_metastore(tarn, "DROP TABLE tarn_audit_data_access")
    done = tarn.run("sql", "--format", "csv", "-e", "SELECT * FROM t")
    assert done.stdout.split() == ["id", "7"]
    assert json.loads(done.stderr).items() >= {"message": "Audit events were lost", "count": 1}.items()


def test_events_wait_for_the_metastore(metastore, server):
    in_metastore(server.tarn, "ALTER TABLE tarn_audit_sign_ins RENAME TO elsewhere")
    sign_in(server, "admin", server.password, 200)
    eventually(lambda: "The audit cannot be written" in server.log_text())
    sign_in(server, "admin", "wrong horse", 401)
    assert Client(server).error("SELECT * FROM system.audit.losses")["code"] == "METASTORE_FAILURE"

    in_metastore(server.tarn, "ALTER TABLE elsewhere RENAME TO tarn_audit_sign_ins")
    assert events(Client(server), "sign_ins", "succeeded") == [[True], [False]]
    assert server.sql("SELECT * FROM system.audit.losses") == []


def test_a_long_name_is_cut_to_what_can_be_stored(metastore, server):
    server.delete(f"{API}/resources/Group/x{quote('é' * 1100)}", status=404)
    assert events(Client(server), "resource_changes", "name", "kind = 'Group'") == [
        ["x" + "é" * 999 + "?..."]
    ]
    assert "The audit cannot be written" not in server.log_text()


def test_only_a_server_removes_old_events(metastore, tarn):
    tarn.sql("CREATE TABLE t (id INT)")
    ages = "CASE WHEN n < 4500 THEN 200 WHEN n < 4503 THEN 91 ELSE 89 END"
    add_sign_ins(tarn, 4505, f"{time.time_ns() // 1000} - ({ages}) * {DAY_MICROS}")
    count = "SELECT count(*) FROM system.audit.sign_ins"
    assert [tarn.rows("SELECT * FROM t", count) for _ in range(2)] == [[[4505]]] * 2

    with Server(tarn, config={"audit": {"retentionSeconds": 100 * 86_400}}) as server:
        eventually(lambda: server.sql(count) == [[5]])
    assert tarn.rows(count) == [[5]]
    with Server(tarn) as server:
        eventually(lambda: server.sql(count) == [[2]])


def test_many_events_are_read_whole_or_by_their_time(metastore, tarn):
    """Thousands share each of the first ten seconds of 2020, so pages end among equal times."""
    tarn.sql("SELECT 1")
    add_sign_ins(tarn, 30_000, "(1577836800 + CAST(n / 3000 AS BIGINT)) * 1000000")

    def second(number):
        return f"TIMESTAMP '2020-01-01 00:00:0{number}'"

    next_second = f"SELECT min(event_time) FROM system.audit.sign_ins WHERE event_time > {second(4)}"
    cases = {
        "true": range(30_000),
        f"event_time >= {second(3)}": range(9000, 30_000),
        f"event_time > {second(3)} AND event_time <= {second(7)}": range(12_000, 24_000),
        f"event_time < {second(1)}": range(3000),
        f"event_time = {second(2)}": range(6000, 9000),
        f"NOT event_time < {second(9)}": range(27_000, 30_000),
        f"event_time > {second(8)} OR peer = '5'": [5, *range(27_000, 30_000)],
        f"event_time > {second(9)}": [],
        f"event_time IN ({next_second})": range(15_000, 18_000),
    }
    select = "SELECT count(*), coalesce(sum(CAST(peer AS INT)), 0) FROM system.audit.sign_ins WHERE "
    answers = tarn.sql(*(select + where for where in cases))
    assert [answer["rows"] for answer in answers] == [[[len(n), sum(n)]] for n in cases.values()]
    assert not list(tarn.data_dir.rglob("*.parquet"))


def test_admins_find_the_tables_in_both_dialects(server):
    admin = Client(server)
    for dialect in ("spark", "trino"):
        assert admin.rows("SHOW CATALOGS", dialect=dialect) == [["lakehouse"], ["system"]]
        assert ["audit"] in admin.rows("SHOW SCHEMAS IN system", dialect=dialect)
        listed = admin.rows("SHOW TABLES IN system.audit", dialect=dialect)
        assert [row[dialect == "spark"] for row in listed] == TABLES
        described = [row[0] for row in admin.rows("DESCRIBE system.audit.losses", dialect=dialect)]
        assert described == ["event_time", "last_event_time", "table_name", "event_count"]
        columns = "SELECT column_name FROM system.information_schema.columns WHERE table_name = 'losses'"
        assert admin.rows(columns, dialect=dialect) == [[name] for name in described]
        assert admin.rows("SELECT count(*) FROM SYSTEM.Audit.Resource_Changes", dialect=dialect) == [[2]]
    assert admin.rows("USE system.audit", "SELECT count(*) FROM resource_changes") == [[2]]
    assert admin.rows("USE lakehouse", "USE CATALOG system", "SELECT * FROM losses") == []
    assert "Did you mean sign_ins?" in admin.error("SELECT * FROM system.audit.signins")["message"]
    assert admin.error("SELECT * FROM system.audit.losses VERSION AS OF 1")["code"] == "INVALID_ARGUMENT"


def test_for_others_the_audit_is_missing(server):
    admin, ana = Client(server), add_user(server, "ana")
    everywhere = access_policy("all", catalog="*", database="*", allow=[item("all")])
    apply(server, everywhere)
    admin.rows("CREATE VIEW logins AS SELECT * FROM system.audit.sign_ins", "SELECT * FROM logins")
    assert ana.rows("SHOW CATALOGS") == [["lakehouse"]]
    assert ana.rows("SHOW DATABASES IN system") == [["jdbc"], ["metadata"], ["runtime"]]
    assert ana.rows("SELECT * FROM system.information_schema.columns WHERE table_schema = 'audit'") == []
    statements = ["SELECT * FROM system.{}.sign_ins", "DESCRIBE system.{}.sign_ins", "USE system.{}"]
    for statement in [*statements, "SHOW TABLES IN system.{}", "SELECT * FROM system.{}.signins"]:
        missing = json.dumps(ana.error(statement.format("xxxxx")))
        assert json.dumps(ana.error(statement.format("audit"))) == missing.replace("xxxxx", "audit")
    assert "can only be read" in ana.error("DROP TABLE system.audit.losses")["message"]
    assert ana.error("SELECT * FROM logins")["code"] == "DATABASE_NOT_FOUND"

    # A filter looks values up with no rights needed, but not in the audit.
    remove(server, "AccessPolicy", "all")
    admin.rows("CREATE TABLE t AS SELECT 'ana' AS name")
    apply(server, row_filter_policy("f", "t", "name IN (SELECT user_name FROM logins)"), status=400)


def test_the_tables_cannot_be_changed(tarn):
    table = "system.audit.resource_changes"
    tarn.run("token", "create")
    statements = [
        f"INSERT INTO {table} SELECT * FROM {table}",
        f"DELETE FROM {table}",
        f"UPDATE {table} SET name = 'x'",
        f"TRUNCATE TABLE {table}",
        f"DROP TABLE {table}",
        f"DROP TABLE {table} PURGE",
        f"ALTER TABLE {table} DROP COLUMN name",
        f"ALTER TABLE {table} RENAME TO system.audit.other",
        f"CREATE OR REPLACE TABLE {table} (id INT)",
        "CREATE VIEW system.audit.v AS SELECT 1 AS id",
        "CREATE DATABASE system.more",
        "DROP DATABASE system.audit CASCADE",
    ]
    for statement, answer in zip(statements, tarn.sql(*statements, check=False), strict=True):
        assert "can only be read" in answer["error"]["message"], statement
    assert tarn.rows(f"CREATE TABLE kept AS SELECT * FROM {table}", "SELECT action FROM kept") == [
        ["create-token"]
    ]


@pytest.mark.parametrize("name", ["system", "System"])
def test_no_catalog_may_be_called_system(tarn, name):
    text = json.dumps({"kind": "Catalog", "name": name, "warehouse": str(tarn.folder / "w")})
    assert "is reserved" in tarn.run("apply", "-f", "-", input=text, check=False).stderr


def test_a_database_may_be_called_system(tarn):
    tarn.sql("CREATE DATABASE system", "CREATE TABLE system.audit AS SELECT 1 AS id")
    [[first]] = tarn.rows("SELECT snapshot_id FROM system.audit.snapshots")
    tarn.sql(
        "INSERT INTO system.audit VALUES (2)", f"CALL system.rollback_to_snapshot('system.audit', {first})"
    )
    assert tarn.rows("USE system", "SELECT *, current_catalog() FROM audit") == [[1, "lakehouse"]]
    assert tarn.rows("SHOW TABLES IN system") == [["system", "audit", False]]
