"""What restricted users get between the statements with which dbt rebuilds a model."""

import pytest
from support.governance import (
    Client,
    access_policy,
    add_user,
    apply,
    item,
    masking_policy,
    row_filter_policy,
)

ROWS = "SELECT 1 AS id, 'secret' AS card"
HIDING = {
    "mask": masking_policy("hide", "t", "card", "null"),
    "filter": row_filter_policy("hide", "t", "id = 0"),
    "column": access_policy("hide", "t", ["card"], deny=[item("select")]),
    "table": access_policy("hide", "t", deny=[item("select")]),
}
SWAP = [
    f"CREATE TABLE t__dbt_tmp AS {ROWS}",
    "ALTER TABLE t RENAME TO t__dbt_backup",
    "ALTER TABLE t__dbt_tmp RENAME TO t",
    "DROP TABLE t__dbt_backup",
]


@pytest.fixture
def admin(server):
    client = Client(server)
    client.rows(f"CREATE TABLE t AS {ROWS}")
    return client


@pytest.fixture
def ana(server, admin):
    apply(server, access_policy("all", allow=[item("all")]))
    return add_user(server, "ana")


def everything(user):
    """All that the user can read of the database, as text."""
    tables = [row[1] for row in user.rows("SHOW TABLES")]
    return str([user.run(f"SELECT * FROM {name}{part}") for name in tables for part in ("", ".files")])


@pytest.mark.parametrize("policy", HIDING)
def test_nothing_shows_at_any_step(server, admin, ana, policy):
    assert "secret" in everything(ana)
    apply(server, HIDING[policy])
    for statement in [
        *SWAP,
        # A snapshot's staging table, and that of one batch.
        "CREATE TABLE T__DBT_TMP AS SELECT *, card AS dbt_unique_key FROM t",
        "CREATE TABLE t__dbt_tmp_20240101 AS SELECT * FROM t",
        # A change of type.
        "ALTER TABLE t ADD COLUMN card__dbt_alter STRING",
        "UPDATE t SET card__dbt_alter = card",
        "ALTER TABLE t DROP COLUMN card",
        "ALTER TABLE t RENAME COLUMN card__dbt_alter TO card",
    ]:
        admin.rows(statement)
        assert "secret" not in everything(ana), statement


def test_staged_rows_stay_closed_under_any_name(server, admin, ana):
    apply(server, HIDING["mask"])
    admin.rows(SWAP[0])
    for statement in [
        "INSERT INTO t SELECT * FROM t__dbt_tmp",
        "DELETE FROM t__dbt_tmp WHERE card = 'secret'",
        "UPDATE t__dbt_tmp SET id = length(card)",
    ]:
        assert "dbt stages the rows of t in it" in ana.error(statement)["message"]
    path = "/iceberg/v1/lakehouse/namespaces/default/tables/t__dbt_tmp"
    server.get(path, status=200)
    server.get(path, token=ana.token, status=403)
    ana.rows("ALTER TABLE t__dbt_tmp RENAME COLUMN card TO c", "ALTER TABLE t__dbt_tmp RENAME TO mine")
    assert ana.error("SELECT * FROM mine")["code"] == "PERMISSION_DENIED"


def test_a_masked_user_can_rebuild_a_table(server, admin, ana):
    apply(server, HIDING["mask"])
    assert ana.rows(*SWAP, "SELECT * FROM t") == [[1, None]]
    assert admin.rows("SELECT * FROM t") == [[1, "secret"]]


def test_other_denials_and_exemptions_leave_staging_open(server, ana):
    apply(
        server,
        access_policy("keep", "t", deny=[item("drop")]),
        masking_policy("hide", "t", "card", "none", users=["ana"]),
    )
    ana.rows(SWAP[0], "INSERT INTO t SELECT * FROM t__dbt_tmp", "DROP TABLE t__dbt_tmp")
    assert ana.rows("SELECT card FROM t") == [["secret"], ["secret"]]


def test_a_staging_column_has_only_the_name_of_the_one_that_it_stages(server, admin, ana):
    """If each repeat gave one more name, a long one would take all memory."""
    apply(server, HIDING["mask"])
    columns = ["card" + "__dbt_alter" * count for count in (1, 2, 1000)]
    admin.rows(f"CREATE OR REPLACE TABLE t AS SELECT {', '.join(f'7 AS {name}' for name in columns)}")
    assert ana.rows("SELECT * FROM t") == [[None, 7, 7]]


def test_comments_on_a_view_need_the_right_to_replace_it(server, admin):
    admin.rows("CREATE VIEW v AS SELECT * FROM t")
    bo = add_user(server, "bo")
    apply(server, access_policy("read", allow=[item("select")]))
    for statement in ("COMMENT ON VIEW v IS 'x'", "COMMENT ON COLUMN v.id IS 'x'"):
        assert bo.error(statement)["code"] == "PERMISSION_DENIED"


def test_security_definer_lends_no_rights(server, admin):
    admin.rows("CREATE VIEW v SECURITY DEFINER AS SELECT * FROM t", dialect="trino")
    bo = add_user(server, "bo")
    apply(server, access_policy("read", "v", allow=[item("select")]))
    assert bo.error("SELECT * FROM v")["code"] == "TABLE_NOT_FOUND"
