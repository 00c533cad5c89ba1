"""The routes that list and search names, against what SQL tells the same user."""

import contextlib
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

import pytest
from support.governance import API, Client, access_policy, add_user, apply, item, masking_policy
from support.outside import add_rest_catalog
from support.server import Server

SHOP = {"catalog": "lakehouse", "database": "shop"}
ODD = "Ünï/../%41 #`<b>"


@pytest.fixture
def admin(server):
    client = Client(server)
    client.rows(
        "CREATE DATABASE Shop",
        "CREATE DATABASE lakehouse.shop.old",
        "CREATE DATABASE vault",
        "CREATE TABLE shop.Orders (id BIGINT NOT NULL, card STRING COMMENT 'Paid with', "
        "margin DECIMAL(9, 2) COMMENT 'Secret profit') COMMENT 'Has a margin'",
        "CREATE TABLE shop.clicks (order_id BIGINT, at STRUCT<x: INT>) USING parquet",
        "CREATE VIEW shop.big_orders COMMENT 'Over ten' AS SELECT id FROM shop.orders WHERE id > 10",
        "CREATE TABLE shop.salaries (amount INT COMMENT 'Secret pay, in order')",
        "CREATE TABLE vault.orders (secret INT)",
    )
    return client


@pytest.fixture
def ana(server, admin):
    client = add_user(server, "ana")
    apply(
        server,
        access_policy("shop", database="shop", allow=[item("select")]),
        access_policy("pay", "salaries", database="shop", deny=[item("all")]),
        access_policy("profit", "orders", ["margin"], database="shop", deny=[item("select")]),
        masking_policy("cards", "orders", "card", "show-last-4", database="shop"),
    )
    return client


def get(client, route, status=200, **parameters):
    path = f"{API}/{route}?{urlencode(parameters, doseq=True)}"
    return client.server.get(path, token=client.token, status=status).json


def names(client, route, **parameters):
    """Through pages of two."""
    found, token = [], ""
    while token is not None:
        page = get(client, f"names/{route}", pageSize=2, pageToken=token, **parameters)
        found += [each["name"] for each in page["items"]]
        token = page["nextPageToken"]
    return found


def search(client, text, **parameters):
    return get(client, "search", text=text, **{"timeLimitSeconds": 60} | parameters)


def paths(results):
    return [".".join(filter(None, [hit["database"], hit["table"], hit["column"]])) for hit in results["hits"]]


def quoted(*parts):
    return ".".join("`" + part.replace("`", "``") + "`" for part in parts)


def test_each_user_is_told_what_sql_tells_them(metastore, admin, ana):
    admin.rows(f"CREATE TABLE shop.{quoted(ODD)} ({quoted(ODD)} INT)")
    for client in (admin, ana):
        assert [[name] for name in names(client, "catalogs")] == client.rows("SHOW CATALOGS")
        for catalog in names(client, "catalogs"):
            databases = names(client, "databases", catalog=catalog)
            assert [[name] for name in databases] == client.rows(f"SHOW DATABASES IN {catalog}")
            columns = client.rows(
                "SELECT table_schema, table_name, column_name, data_type, is_nullable = 'YES', comment "
                f"FROM {catalog}.information_schema.columns ORDER BY ordinal_position"
            )
            for database in [*databases, "information_schema"]:
                where = {"catalog": catalog, "database": database}
                tables = names(client, "tables", **where)
                assert tables == [row[1] for row in client.rows(f"SHOW TABLES IN {quoted(*where.values())}")]
                for table in tables:
                    told = get(client, "names/columns", table=table, **where)["columns"]
                    expected = [row[2:] for row in columns if row[:2] == [database, table]]
                    assert [list(column.values()) for column in told] == expected
    assert names(ana, "tables", **SHOP) == ["big_orders", "clicks", "Orders", ODD]


def test_kinds_comments_and_permissions(admin, ana):
    kinds = {"big_orders": "view", "clicks": "files", "Orders": "table"}
    assert {each["name"]: each["kind"] for each in get(ana, "names/tables", **SHOP)["items"]} == kinds
    for name, kind in kinds.items():
        told = get(ana, "names/columns", catalog="LAKEHOUSE", database="SHOP", table=name.upper())
        assert [told[key] for key in ("catalog", "database", "table")] == ["lakehouse", "Shop", name]
        assert (told["kind"], told["permissions"]) == (kind, ["select"])
    whole = get(admin, "names/columns", table="orders", **SHOP)
    assert whole["comment"] == "Has a margin" and "alter" in whole["permissions"]
    # It names a column that is hidden from her.
    assert get(ana, "names/columns", table="orders", **SHOP)["comment"] is None


def test_what_is_hidden_is_missing(server, tarn, admin, ana):
    tarn.add_catalog("other", tarn.data_dir.parent / "other")
    for route, parameters, key, hidden, missing in [
        ("databases", {}, "catalog", "other", "otter"),
        ("tables", {"catalog": "lakehouse"}, "database", "vault", "fault"),
        ("tables", {"catalog": "system"}, "database", "audit", "audio"),
        ("columns", SHOP, "table", "salaries", "salarieZ"),
        ("columns", {"catalog": "system", "database": "audit"}, "table", "sign_ins", "sign_inZ"),
    ]:
        get(admin, f"names/{route}", **parameters, **{key: hidden})
        one, other = (get(ana, f"names/{route}", 404, **parameters, **{key: n}) for n in (hidden, missing))
        assert one["error"]["message"].replace(hidden, missing) == other["error"]["message"]

    assert len(search(admin, "secret")["hits"]) == 3
    for text in ("secret", "margin", "salaries", "vault.orders"):
        results = search(ana, text)
        assert (results["hitCount"], results["tableCount"], results["problems"]) == (0, 3, [])
    assert paths(search(ana, "paid")) == ["Shop.Orders.card"]
    (problem,) = search(ana, "x", catalog="other")["problems"]
    assert problem["error"] == {"code": "CATALOG_NOT_FOUND", "message": "Catalog other does not exist."}

    outsider = add_user(server, "bo", catalogs=())
    assert names(outsider, "catalogs") == []
    assert search(outsider, "orders")["tableCount"] == 0


def test_hits_are_ranked_and_bounded(admin):
    ranked = [
        "Shop.Orders",
        "vault.orders",
        "Shop.big_orders",
        "Shop.clicks.order_id",
        "Shop.salaries.amount",
    ]
    results = search(admin, "ORDER")
    assert paths(results) == ranked
    assert (results["tableCount"], results["tablesRead"], results["cutShort"]) == (5, 5, False)
    for limit in (1, 2):
        few = search(admin, "order", limit=limit)
        assert (paths(few), few["hitCount"]) == (ranked[:limit], 5)
    assert paths(search(admin, "vault.orders")) == ["vault.orders"]
    assert paths(search(admin, "big_orders.id")) == ["Shop.big_orders.id"]
    assert paths(search(admin, "ten  over")) == ["Shop.big_orders"]
    assert paths(search(admin, "%")) == []
    assert search(admin, "order", catalog=["lakehouse", "LakeHouse"])["hitCount"] == 5
    assert "audit.sign_ins" in paths(search(admin, "sign_ins", catalog="system"))


def test_a_search_sees_each_change_at_once(tarn, admin):
    assert paths(search(admin, "größe")) == []
    tarn.sql("COMMENT ON COLUMN shop.orders.id IS 'Die GRÖßE'")
    assert paths(search(admin, "größe")) == ["Shop.Orders.id"]
    tarn.sql("ALTER TABLE shop.orders RENAME TO vault.sold")
    assert paths(search(admin, "größe")) == ["vault.sold.id"]
    tarn.sql("DROP TABLE vault.sold")
    assert paths(search(admin, "größe")) == []


def test_browsing_leaves_no_history_and_audits_only_hidden_names(server, admin, ana):
    names(ana, "tables", **SHOP)
    get(ana, "names/columns", table="orders", **SHOP)
    search(ana, "order")
    search(admin, "order")
    get(ana, "names/columns", 404, table="salaries", **SHOP)
    audited = "SELECT DISTINCT user_name, action, table_name FROM system.audit.data_access"
    assert admin.rows(f"{audited} WHERE protocol = 'browse'") == [["ana", "see", "salaries"]]
    assert server.get(f"{API}/queries", token=ana.token, status=200).json["items"] == []


def test_a_damaged_table_is_listed_and_reported(tarn):
    tarn.sql("CREATE TABLE order_a (n INT)", "CREATE TABLE b (order_id INT)")
    file = Path(tarn.metadata_file("order_a"))
    file.write_text("{")
    with Server(tarn) as server:
        ana = add_user(server, "ana")
        apply(server, access_policy("all", allow=[item("select")]))
        for client in (Client(server), ana):
            assert names(client, "tables", catalog="lakehouse", database="default") == ["b", "order_a"]
            results = search(client, "order")
            assert paths(results) == ["default.order_a", "default.b.order_id"]
            assert (results["tablesRead"], results["cutShort"], results["problemCount"]) == (1, False, 1)
            (problem,) = results["problems"]
            assert (problem["table"], problem["error"]["code"]) == ("order_a", "CORRUPT_FILE")
            assert (file.name in problem["error"]["message"]) == (client is not ana)


def test_catalogs_that_fail_or_hang_hold_up_no_other(tarn, closed_endpoint):
    tarn.sql("CREATE TABLE orders (n INT)")
    add_rest_catalog(tarn, closed_endpoint, "closed", timeoutSeconds=1)
    with Server(tarn) as server, socket.create_server(("127.0.0.1", 0)) as silent:
        admin = Client(server)
        results = search(admin, "orders")
        assert (paths(results), results["cutShort"]) == (["default.orders"], False)
        assert [(each["catalog"], each["error"]["code"]) for each in results["problems"]] == [
            ("closed", "CATALOG_UNAVAILABLE")
        ]

        add_rest_catalog(tarn, f"http://127.0.0.1:{silent.getsockname()[1]}", "a_silent", timeoutSeconds=100)
        results = search(admin, "orders", catalog=["a_silent", "lakehouse"], timeLimitSeconds=3)
        assert (paths(results), results["cutShort"]) == (["default.orders"], True)
        assert [(each["catalog"], each["error"]["code"]) for each in results["problems"]] == [
            ("a_silent", "TIME_LIMIT")
        ]
        assert search(admin, "orders", catalog="lakehouse")["problems"] == []

        # Each newer search ends the oldest, until the catalog is no longer asked.
        with ThreadPoolExecutor(16) as pool:
            many = pool.map(lambda _: search(admin, "x", catalog="a_silent", timeLimitSeconds=2), range(16))
            assert all(each["problems"] for each in many)
        (problem,) = search(admin, "x", catalog="a_silent")["problems"]
        assert "earlier searches" in problem["error"]["message"]
        (problem,) = search(add_user(server, "ana"), "x", catalog="a_silent")["problems"]
        assert problem["error"]["code"] == "CATALOG_NOT_FOUND"


@contextlib.contextmanager
def beside_a_silent_catalog(tarn):
    """A server with one worker, the socket of its catalog `silent`, and a thread for a request."""
    with socket.create_server(("127.0.0.1", 0)) as silent, ThreadPoolExecutor(1) as pool:
        silent.settimeout(60)
        add_rest_catalog(tarn, f"http://127.0.0.1:{silent.getsockname()[1]}", "silent", timeoutSeconds=300)
        with Server(tarn, config={"limits": {"workers": 1}}) as server:
            yield server, silent, pool


def test_a_search_that_waits_holds_up_neither_requests_nor_a_stop(tarn):
    with beside_a_silent_catalog(tarn) as (server, silent, pool):
        waiting = pool.submit(search, Client(server), "x")
        with silent.accept()[0]:
            server.get(f"{API}/me", status=200)
            assert not waiting.done()
            server.stop()
        assert waiting.result()["cutShort"]


def test_a_preview_that_waits_holds_up_no_request(tarn):
    with beside_a_silent_catalog(tarn) as (server, silent, pool):
        waiting = pool.submit(server.post, f"{API}/access/preview", {"user": "admin", "table": "silent.a.b"})
        with silent, silent.accept()[0]:
            server.get(f"{API}/me", status=200)
            assert not waiting.done()
        assert waiting.result().error["code"] == "CATALOG_UNAVAILABLE"


def test_bad_requests_name_their_cause(server):
    admin = Client(server)
    for route, parameters, cause in [
        ("names/databases", {}, "catalog is missing"),
        ("names/tables", {"catalog": "lakehouse", "database": ""}, "database is missing"),
        ("names/tables", {"catalog": "lakehouse", "database": b"\xff"}, "UTF-8"),
        ("names/columns", {**SHOP, "table": "a\0b"}, "NUL"),
        ("names/catalogs", {"pageToken": "x"}, "pageToken"),
        ("search", {"text": " . "}, "Give a word"),
        ("search", {"text": "é" * 257}, "256 characters"),
        ("search", {"text": b"\xff"}, "UTF-8"),
        ("search", {"text": "x", "catalogs": "lakehouse"}, "The parameters here"),
        ("search", {"text": "x", "catalog": ["lakehouse"] * 101}, "at most 100"),
    ]:
        assert cause in get(admin, route, 400, **parameters)["error"]["message"]
    assert search(admin, "é" * 256)["hits"] == []
