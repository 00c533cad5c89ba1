"""An admin's look at the rows that another user gets."""

import pytest
from support.governance import API, access_policy, add_user, apply, item, masking_policy, row_filter_policy

AUDIT = (
    "SELECT DISTINCT user_name, action, table_name, allowed, reason, restrictions"
    " FROM system.audit.data_access WHERE protocol = 'preview' ORDER BY ALL"
)


@pytest.fixture
def ana(server):
    server.sql(
        "CREATE TABLE t AS SELECT 9007199254740000 + id AS id, '4111222233334444' AS card, id AS margin,"
        " IF(id % 2 = 0, 'EU', 'US') AS region, CAST(NULL AS STRING) AS note FROM range(990, 1290)"
    )
    server.sql("CREATE TABLE unseen (n INT)")
    client = add_user(server, "ana")
    apply(
        server,
        access_policy("read", "t", allow=[item("select")]),
        access_policy("no-margin", "t", ["margin"], deny=[item("select")]),
        masking_policy("cards", "t", "card", "show-last-4"),
        row_filter_policy("eu", "t", "region = 'EU'"),
    )
    return client


def preview(server, user, table, status=200, **options):
    return server.post(f"{API}/access/preview", {"user": user, "table": table}, status=status, **options).json


def test_it_gives_what_the_user_gets(server, ana):
    shown = preview(server, "ANA", "lakehouse.default.t")
    own = ana.run("SELECT * FROM t LIMIT 100")
    assert shown["columns"] == own["columns"]
    assert [column["name"] for column in shown["columns"]] == ["id", "card", "region", "note"]
    assert shown["rows"] == [[str(id), card, region, note] for id, card, region, note in own["rows"]]
    assert len(shown["rows"]) == 100
    assert shown["rows"][2] == ["9007199254740994", "xxxxxxxxxxxx4444", "EU", None]
    assert {row[1] for row in shown["rows"]} == {"xxxxxxxxxxxx4444"}
    assert preview(server, "admin", "t")["rows"][1] == [
        "9007199254740991",
        "4111222233334444",
        "991",
        "US",
        None,
    ]


def test_a_denial_is_the_error_of_the_user(server, ana):
    apply(server, access_policy("write", "unseen", allow=[item("insert")]))
    for table, status in [("unseen", 403), ("missing", 404), ("system.audit.sign_ins", 404)]:
        error, own = preview(server, "ana", table, status)["error"], ana.error(f"SELECT * FROM {table}")
        assert (error["code"], error["message"]) == (own["code"], own["message"])
        assert "offset" not in error


def test_the_table_is_a_name_and_the_user_must_exist(server, ana):
    server.sql("CREATE VIEW `an ``odd`` name` AS SELECT 1 AS n WHERE false")
    assert preview(server, "admin", "`an ``odd`` name`") == {
        "columns": [{"name": "n", "type": "int"}],
        "rows": [],
    }
    for table in ["", "t; DROP TABLE t", "t, unseen", "(SELECT 1)"]:
        assert preview(server, "ana", table, 400)["error"]["field"] == "table"
    for user in ["", "missing"]:
        assert preview(server, user, "t", 404)["error"]["field"] == "user"
    apply(server, {"kind": "User", "name": "ana", "disabled": True})
    assert "disabled" in preview(server, "ana", "t", 403)["error"]["message"]


def test_it_is_for_admins(server, ana):
    for user in ["admin", "ana", "missing"]:
        assert "Only an admin" in preview(server, user, "t", 403, token=ana.token)["error"]["message"]
    assert server.sql(AUDIT) == [
        ["ana", "preview-access", "t", False, "only admins may read as another user", None]
    ]


def test_the_audit_and_the_history_name_the_admin(server, ana):
    preview(server, "ana", "t")
    preview(server, "ana", "unseen", 404)
    assert server.sql(AUDIT) == [
        ["admin", "see", "unseen", False, "as the user ana: no policy allows it", None],
        ["admin", "select", "t", True, "as the user ana", "cards,eu"],
    ]
    assert server.sql("SELECT * FROM system.audit.data_access WHERE user_name = 'ana'") == []
    assert server.get(f"{API}/queries", token=ana.token).json["items"] == []
    queries = server.get(f"{API}/queries").json["items"]
    assert [query["user"] for query in queries if query["client"] == "view as ana"] == ["admin", "admin"]
