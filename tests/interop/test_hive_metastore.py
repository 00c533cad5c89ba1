"""Iceberg tables in real Hive Metastores, beside Spark; policies, and the import."""

import concurrent.futures
import threading

import pytest
from hive_site import ALTER, PARAMETERS, assert_error, assert_same_rows, on_all_versions, with_spark
from support.governance import (
    Client,
    access_policy,
    add_user,
    apply,
    item,
    masking_policy,
    remove,
    row_filter_policy,
)
from support.thrift import Map


@with_spark
def test_spark_and_tarn_take_turns(site, hive_spark):
    spark, tarn = site.join(hive_spark), site.tarn
    spark.rows(
        "CREATE TABLE t (id BIGINT, v STRING) USING iceberg PARTITIONED BY (bucket(2, id))",
        "INSERT INTO t VALUES (1, 'a'), (2, 'b')",
    )
    tarn.rows(
        "INSERT INTO t VALUES (3, 'c')",
        "UPDATE t SET v = 'B' WHERE id = 2",
        "ALTER TABLE t ADD COLUMN at TIMESTAMP",
        "CREATE TABLE u AS SELECT id, array(v) AS vs FROM t",
    )
    spark.rows("DELETE FROM t WHERE id = 1", "INSERT INTO u VALUES (4, array('d'))")
    assert tarn.rows("SELECT * FROM t ORDER BY id") == [[2, "B", None], [3, "c", None]]
    assert_same_rows(site, spark, "SELECT * FROM t ORDER BY id", 2)
    tarn.rows("ALTER TABLE u RENAME TO w")
    assert_same_rows(site, spark, "SELECT * FROM w ORDER BY id", 4)


@with_spark
def test_concurrent_commits_of_spark_and_tarn_all_land(site, hive_spark):
    spark = site.join(hive_spark)
    spark.rows("CREATE TABLE t (id INT) USING iceberg TBLPROPERTIES ('commit.retry.num-retries' = '100')")
    done = threading.Event()

    def insert_until_done(first):
        client, ids = Client(site.server), []
        while len(ids) < 3 or (not done.wait(0.3) and len(ids) < 60):
            ids.append(first + len(ids))
            client.rows(f"INSERT INTO {site.name}.t VALUES ({ids[-1]})")
        return ids

    with concurrent.futures.ThreadPoolExecutor() as pool:
        writers = [pool.submit(insert_until_done, first) for first in (1000, 2000)]
        try:
            spark.rows(*(f"INSERT INTO t VALUES ({n})" for n in range(6)))
        finally:
            done.set()
    expected = [*range(6), *writers[0].result(), *writers[1].result()]
    assert site.ids() == expected
    assert spark.rows("SELECT count(*) FROM t") == [[len(expected)]]


@on_all_versions
def test_the_life_of_a_table(site):
    tarn = site.tarn
    tarn.rows(
        "CREATE TABLE T (id INT, m MAP<STRING, DECIMAL(5, 2)>) TBLPROPERTIES ('a' = '1', 'b' = '2')",
        "INSERT INTO t VALUES (1, NULL), (2, NULL)",
    )
    before = site.parameters()["metadata_location"]
    tarn.rows("ALTER TABLE t UNSET TBLPROPERTIES ('a')")
    record = site.metastore.table(site.database, "t")
    assert [(column[1], column[2]) for column in record[7][1]] == [
        ("id", "int"),
        ("m", "map<string,decimal(5,2)>"),
    ]
    assert record[12] == "EXTERNAL_TABLE"
    expected = {"table_type": "ICEBERG", "previous_metadata_location": before, "numRows": "2", "b": "2"}
    assert expected.items() <= record[PARAMETERS].items()
    assert "a" not in record[PARAMETERS]

    other = f"{site.name}_2"
    tarn.rows("CREATE TABLE u (id INT)", f"CREATE DATABASE {other}", f"ALTER TABLE t RENAME TO {other}.v")
    assert site.ids(f"{other}.v") == [1, 2]
    assert tarn.error("SELECT * FROM t")["code"] == "TABLE_NOT_FOUND"
    assert tarn.error(f"ALTER TABLE u RENAME TO {other}.v")["code"] == "ALREADY_EXISTS"
    assert tarn.error("CREATE TABLE U (id INT)")["code"] == "ALREADY_EXISTS"
    assert_error(tarn.error("CREATE TABLE `a-b` (id INT)"), "INVALID_ARGUMENT", "underscores")
    assert tarn.error(f"DROP DATABASE {other}")["code"] == "IN_USE"

    files = site.files()
    tarn.rows(f"DROP DATABASE {other} CASCADE")
    assert site.files() == files
    assert f"{site.database}_2" not in site.metastore.call("get_all_databases")
    tarn.rows("DROP TABLE u PURGE")
    assert site.files() == {file for file in files if "/u-" not in file} != files
    assert site.metastore.call("get_all_tables", site.database) == []


@on_all_versions
def test_concurrent_commits_of_tarn_all_land(site):
    site.tarn.rows("CREATE TABLE t (id INT) TBLPROPERTIES ('commit.retry.num-retries' = '100')")
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        list(
            pool.map(lambda n: Client(site.server).rows(f"INSERT INTO {site.name}.t VALUES ({n})"), range(12))
        )
    assert site.ids() == list(range(12))


@on_all_versions
def test_a_commit_keeps_what_it_does_not_know_and_properties_cannot_redirect_it(site, version):
    site.tarn.rows("CREATE TABLE t (id INT)")
    record = site.metastore.table(site.database, "t")
    record[PARAMETERS]["theirs"] = "kept"
    group, owner_type, retention = 3, 18, 6
    kept = {3: "ana", retention: 7} | ({owner_type: group} if version > 2 else {})
    del record[7][11]
    site.metastore.call(ALTER, site.database, "t", record | kept, {1: Map()})

    site.tarn.rows(
        "ALTER TABLE t SET TBLPROPERTIES ('metadata_location' = 'x', 'table_type' = 'x', "
        f"'EXTERNAL' = 'FALSE', 'transactional' = 'true', 'long' = '{'x' * 40000}')",
        "INSERT INTO t VALUES (1)",
    )
    after = site.metastore.table(site.database, "t")
    assert kept.items() <= after.items()
    assert {"theirs": "kept", "EXTERNAL": "TRUE"}.items() <= after[PARAMETERS].items()
    assert not {"transactional", "long"} & set(after[PARAMETERS])
    assert site.ids() == [1]


@on_all_versions
def test_a_change_of_columns_that_the_metastore_refuses_gives_its_reason(site):
    site.tarn.rows("CREATE TABLE t (v STRING, id INT)", "INSERT INTO t VALUES ('a', 1)")
    site.tarn.rows("ALTER TABLE t RENAME COLUMN v TO w", "ALTER TABLE t ALTER COLUMN id TYPE BIGINT")
    files = site.files()
    error = site.tarn.error("ALTER TABLE t DROP COLUMN w")
    assert_error(error, "METASTORE_FAILURE", "incompatible", "hive.metastore.disallow.incompatible")
    assert site.files() == files
    assert site.tarn.rows("SELECT w, id FROM t") == [["a", 1]]


@on_all_versions
def test_databases(site):
    name = f"{site.name}_x"
    site.tarn.rows(
        f"CREATE DATABASE {name} COMMENT 'ours' WITH DBPROPERTIES ('a' = '1')",
        f"ALTER DATABASE {name} SET DBPROPERTIES ('b' = '2')",
    )
    record = site.metastore.call("get_database", f"{site.database}_x")
    assert (record[2], record[4]) == ("ours", {"a": "1", "b": "2"})
    assert [f"{site.database}_x"] in site.tarn.rows("SHOW DATABASES")
    assert site.tarn.error(f"CREATE DATABASE {name}")["code"] == "ALREADY_EXISTS"
    assert site.tarn.error(f"SHOW TABLES IN {name}y")["code"] == "DATABASE_NOT_FOUND"


@pytest.mark.parametrize("version", [2, 4])
def test_policies_hold(site):
    columns = {"id": "int", "card": "string", "pin": "int"}
    site.add_hive_table("h", columns, "1\x0111112222\x017\n2\x0133334444\x018\n")
    site.tarn.rows("CREATE TABLE i AS SELECT * FROM h", "CREATE TABLE secret AS SELECT 1 AS id")
    ana = add_user(site.server, f"ana_{site.database}", catalogs=[site.catalog])
    where = {"catalog": site.catalog, "database": site.database}
    policies = []
    for table in "hi":
        policies += [
            access_policy(f"read_{table}", table, ["id", "card"], allow=[item("select")], **where),
            masking_policy(f"mask_{table}", table, "card", "show-last-4", **where),
            row_filter_policy(f"filter_{table}", table, "id = 2", **where),
        ]
    apply(site.server, *policies)
    for table in "hi":
        [[id_, card]] = ana.rows(f"SELECT id, card FROM {site.name}.{table.upper()}")
        assert (id_, card[-4:]) == (2, "4444") and "3" not in card
        ana.error(f"SELECT pin FROM {site.name}.{table}")
        assert ana.error(f"DROP TABLE {site.name}.{table}")["code"] == "PERMISSION_DENIED"
    assert ana.error(f"SELECT * FROM {site.name}.secret")["code"] == "TABLE_NOT_FOUND"
    assert len(ana.rows(f"SHOW TABLES IN {site.name}")) == 2

    # The metastore itself would take these for h.
    everything = access_policy("all", catalog=site.catalog, database="*", allow=[item("select")])
    apply(site.server, everything)
    for name in [f"{site.database}.` h`", f"`@hive#{site.database}`.h", f"`{site.database} `.h"]:
        assert ana.error(f"SELECT * FROM {site.catalog}.{name}")["code"].endswith("_NOT_FOUND")
    for policy in [*policies, everything]:
        remove(site.server, policy["kind"], policy["name"])


def test_import_retires_the_metastore(site, hive_spark, closed_endpoint):
    site.join(hive_spark).rows("CREATE TABLE t USING iceberg AS SELECT 1 AS id", "INSERT INTO t VALUES (2)")
    site.add_hive_table("plain", {"id": "int"}, "1\n")
    site.add_hive_table("a_view", {"id": "int"}, kind="VIRTUAL_VIEW")
    own, program, bucket = f"own_{site.database}", site.server.tarn, site.lake.bucket
    program.add_catalog(own, f"{bucket.url}/{own}", bucket.storage, allowed=[site.warehouse])
    files = site.files()

    report = program.run("catalog", "import", site.catalog, own, "--database", site.database).stdout
    outcomes = [line.split(":")[0].replace(f"{site.database}.", "").split() for line in report.splitlines()]
    assert outcomes[:3] == [["skipped", "a_view"], ["skipped", "plain"], ["imported", "t"]]
    assert site.files() == files
    assert_error(site.tarn.error("INSERT INTO t VALUES (9)"), "PERMISSION_DENIED", "imported")

    site.connect(closed_endpoint.replace("http", "thrift"))
    table = f"{own}.{site.database}.t"
    assert Client(site.server).rows(
        f"INSERT INTO {table} VALUES (3)", f"SELECT id FROM {table} ORDER BY id"
    ) == [[1], [2], [3]]
