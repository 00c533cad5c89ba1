"""What pg_catalog tells a user, and how its dialect's views meet the others."""

import pytest
from support.governance import Client, access_policy, add_user, apply, item


@pytest.fixture
def admin(server):
    return Client(server)


def ask(client, statement):
    return client.rows(statement, dialect="postgres")


def test_what_is_hidden_is_in_no_relation_and_no_function(server, admin, tmp_path):
    admin.rows(
        "CREATE DATABASE secret_db COMMENT 'secret'",
        "CREATE TABLE secret_db.t (a INT)",
        "CREATE TABLE secret_table (a INT COMMENT 'secret') COMMENT 'secret'",
        "CREATE TABLE t (a INT, secret_column INT COMMENT 'secret', b INT COMMENT 'open')",
        "CREATE VIEW v AS SELECT a, secret_column FROM t",
    )
    ana = add_user(server, "ana")
    add_user(server, "secret_user")
    apply(
        server,
        {
            "kind": "Catalog",
            "name": "secret_catalog",
            "type": "managed",
            "warehouse": str(tmp_path / "other"),
        },
        *(access_policy(name, name, ["a", "b"], allow=[item("select")]) for name in ("t", "v")),
    )
    relations = ask(ana, "SELECT relname FROM pg_class WHERE relnamespace = 'pg_catalog'::regnamespace")
    assert len(relations) > 20
    for [name] in relations:
        assert "secret" not in str(ask(ana, f"SELECT * FROM pg_catalog.{name}")), name
    for name in ("pg_class", "pg_namespace", "pg_attribute", "pg_description", "pg_database"):
        assert "secret" in str(ask(admin, f"SELECT * FROM {name}")), name

    columns = "SELECT attnum, attname, col_description(attrelid, attnum) FROM pg_attribute"
    assert ask(ana, f"{columns} WHERE attrelid = 't'::regclass ORDER BY 1") == [
        [1, "a", None],
        [2, "b", "open"],
    ]
    [[hidden, shown]] = ask(admin, "SELECT 'secret_table'::regclass, 't'::regclass")
    probes = f"{hidden}::regclass, obj_description({hidden}, 'pg_class'), col_description({hidden}, 1)"
    probes += f", pg_table_is_visible({hidden}), to_regclass('secret_table'), to_regnamespace('secret_db')"
    assert ask(ana, f"SELECT {probes}, pg_get_viewdef('v'::regclass)") == [[str(hidden)] + [None] * 6]
    assert ask(ana, "SELECT 't'::regclass") == [[shown]]


def test_a_user_without_the_catalog_learns_nothing_of_it(server, admin):
    nobody = add_user(server, "nobody", catalogs=())
    assert nobody.error("SELECT * FROM pg_class", "postgres")["code"] == "CATALOG_NOT_FOUND"
    assert ask(nobody, "SELECT datname FROM pg_database") == []


def test_a_table_that_cannot_be_read_spoils_no_other(tarn, admin):
    admin.rows("CREATE TABLE good (a INT)", "CREATE TABLE broken (b INT)")
    files = list(tarn.data_dir.rglob("broken*/**/*.metadata.json"))
    assert files
    for file in files:
        file.write_text("{")
    query = """SELECT relname || ':' || coalesce(attname, '') FROM pg_class c
        LEFT JOIN pg_attribute ON attrelid = c.oid WHERE relnamespace = 'default'::regnamespace ORDER BY 1"""
    listed = tarn.run("sql", "--dialect", "postgres", "--format", "csv", "-e", query).stdout
    assert listed.split()[1:] == ["broken:", "good:a"]


def test_a_view_in_this_dialect_is_read_in_the_others(tarn, admin):
    ask(admin, "CREATE VIEW v AS SELECT '1.50'::numeric AS n WHERE 1 = '1'")
    assert admin.rows("SELECT n FROM v") == admin.rows("SELECT n FROM v", dialect="trino") == [["1.50"]]
    [file] = tarn.data_dir.rglob("*.metadata.json")
    assert '"tarn-postgres"' in file.read_text()
