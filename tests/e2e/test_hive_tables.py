"""Hive-style tables of managed catalogs, over folders that something else wrote."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.governance import Client, access_policy, add_user, apply, item, remove
from support.governed_orders import (
    ALL,
    SEEN,
    STORED,
    allow,
    assert_discreet,
    create_orders,
    refused,
    restrict,
)
from support.governed_orders import admin as admin
from support.governed_orders import ana as ana
from support.migrations import go_back_to_schema
from support.rest import Rest, identifier, set_properties


def put(path, **columns):
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns), path)


def trino(tarn, *statements):
    flags = [part for statement in statements for part in ("-e", statement)]
    done = tarn.run("sql", "--dialect", "trino", "--format", "json", *flags)
    return json.loads(done.stdout.splitlines()[-1])["rows"]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "outside"


def test_a_folder_is_read_appended_to_and_left(tarn, metastore, folder):
    put(folder / "day=1/a.data", extra=[0], NAME=["a"], id=[1])
    put(folder / "day=2/b", id=[2])
    for skipped in ("day=1/_temporary/c", "day=1/.c.crc", "day=2/_SUCCESS", "archive/c"):
        put(folder / skipped, id=[99])
    create = (
        "CREATE TABLE t (id bigint, name varchar, day integer)"
        f" WITH (external_location = '{folder}', partitioned_by = ARRAY['day'])"
    )
    trino(tarn, create, "INSERT INTO t VALUES (3, 'c', 3)")
    rows = [[1, "a", 1], [2, None, 2], [3, "c", 3]]
    assert tarn.rows(ALL) == rows
    assert pq.read_table(folder / "day=3", partitioning=None).to_pylist() == [{"id": 3, "name": "c"}]

    for run in (tarn.rows, lambda *statements: trino(tarn, *statements)):
        [[text]] = run("SHOW CREATE TABLE t")
        assert run("DROP TABLE t", text, ALL) == rows
    assert tarn.rows("DROP TABLE t", f"CREATE TABLE t USING parquet OPTIONS (path '{folder}')", "DESCRIBE t")[
        -2:
    ] == [["# Partitioning", "", ""], ["Part 0", "day", ""]]
    assert tarn.rows("SELECT id, name, day FROM t ORDER BY id") == rows
    details = {row[0]: row[1] for row in tarn.rows("DESCRIBE EXTENDED t")}
    assert (details["Type"], details["Provider"], details["Location"]) == ("EXTERNAL", "parquet", str(folder))

    (folder / "day=2/b").write_text("damaged, but in a partition that is ruled out")
    assert tarn.rows("SELECT id FROM t WHERE day = 1") == [[1]]
    assert tarn.error("SELECT id FROM t")["code"] == "CORRUPT_FILE"


def test_a_location_that_cannot_be_the_tables_is_refused(tarn, folder):
    put(folder / "a", id=[1])
    tarn.sql("CREATE TABLE ice AS SELECT 1 AS id")

    def refusal(location, columns="(id BIGINT)", query=""):
        return tarn.error(f"CREATE TABLE t {columns} USING parquet LOCATION '{location}' {query}")["message"]

    assert "is a file" in refusal(folder / "a")
    assert "wildcard" in refusal(folder / "*")
    assert "holds files already" in refusal(folder, columns="", query="AS SELECT 2 AS id")
    assert "lakehouse.default.ice" in refusal(tarn.table_folder("ice") / "data")
    assert "missing" in refusal(folder / "missing", columns="")
    assert tarn.rows("SHOW TABLES LIKE 't'") == []


def test_a_catalog_can_make_them_by_default(tarn, folder):
    catalog = {"kind": "Catalog", "name": "hive", "defaultTableKind": "hive", "warehouse": str(folder)}
    tarn.run("apply", "-f", "-", input=json.dumps(catalog))
    trino(
        tarn,
        "USE hive",
        f"CREATE SCHEMA s WITH (location = '{folder}/chosen')",
        "CREATE TABLE s.plain AS SELECT 1 AS id",
        "CREATE TABLE s.ice WITH (type = 'ICEBERG') AS SELECT 2 AS id",
    )
    assert tarn.rows("SELECT count(*) FROM hive.s.ice.snapshots") == [[1]]
    [plain] = folder.glob("chosen/plain-*")
    assert pq.read_table(plain).to_pylist() == [{"id": 1}]

    again = f"CREATE TABLE again USING parquet LOCATION '{plain}'"
    assert tarn.error(again)["code"] == "IN_USE"
    assert tarn.rows("DROP TABLE hive.s.plain", again, "SELECT * FROM again") == [[1]]


def test_a_metastore_from_before_them_is_migrated(tarn, metastore):
    tarn.sql("CREATE TABLE ice AS SELECT 1 AS id")
    go_back_to_schema(tarn, 1)

    assert tarn.rows("CREATE TABLE t USING orc AS SELECT * FROM ice", ALL) == [[1]]


def test_to_iceberg_clients_they_are_missing(server, admin):
    admin.rows("CREATE TABLE a USING parquet AS SELECT 1 AS id", "CREATE TABLE b (id INT)")
    rest = Rest(server)
    table = "/namespaces/default/tables/a"

    assert rest.names() == ["b"]
    first = rest.get("/namespaces/default/tables?pageToken=&pageSize=1", status=200).json
    assert first["identifiers"] == [identifier("b")]
    rest.head(table, status=404)
    rest.get(table, status=404)
    rest.get(f"{table}/credentials", status=404)
    rest.commit("a", set_properties(x="y"), status=404)
    rest.rename("a", "c", status=404)
    rest.delete(table, status=404)
    rest.delete(f"{table}?purgeRequested=true", status=404)
    rest.create("a", status=409)
    file = rest.load("b")["metadata-location"]
    admin.rows("DROP TABLE b")
    rest.post(
        "/namespaces/default/register",
        {"name": "a", "metadata-location": file, "overwrite": True},
        status=409,
    )
    assert admin.rows("SELECT * FROM a") == [[1]]


@pytest.mark.parametrize("format", ["parquet", "csv"])
def test_policies_hold(server, admin, ana, format):
    create_orders(admin, f"USING {format}")
    assert ana.error(ALL)["code"] in ("TABLE_NOT_FOUND", "DATABASE_NOT_FOUND")
    allow(server, "select")
    refused(ana, "INSERT INTO t (id) VALUES (5)", "DROP TABLE t", "CREATE TABLE u (id INT) USING csv")
    restrict(server)

    assert ana.rows(ALL) == SEEN
    assert ana.rows("SELECT count(*) FROM t WHERE card LIKE '4%'") == [[0]]
    assert_discreet(
        ana.rows("DESCRIBE EXTENDED t"), ana.rows("SHOW CREATE TABLE t"), ana.rows(f"EXPLAIN {ALL}")
    )
    ana.rows("INSERT INTO t (id, region) VALUES (5, 'OVERSEAS')")
    assert admin.rows(ALL) == [*STORED, [5, "OVERSEAS", None, None, None]]
    assert Rest(server, token=ana.token).names() == []

    admin.rows("ALTER TABLE t RENAME TO renamed")
    assert ana.rows("SELECT * FROM renamed ORDER BY id") == SEEN


def test_an_error_quotes_no_hidden_value(server, admin, ana, folder):
    folder.mkdir()
    (folder / "orders").write_text("1,EU,4111-1,ssn-1,10\n2,OVERSEAS,4111-2,ssn-2,ssn-again\n")
    admin.rows(
        "CREATE TABLE t (id INT, region STRING, card STRING, ssn STRING, n INT)"
        f" USING csv LOCATION '{folder}'"
    )
    restrict(server)

    assert "ssn-again" in admin.error(ALL)["message"]
    assert_discreet(ana.error(ALL))


def test_it_never_reaches_an_iceberg_table_that_comes_later(server, admin, ana):
    root = server.tarn.data_dir / "warehouse/default"
    put(root / "part=a/file", id=[1])
    admin.rows(
        f"CREATE TABLE above (id BIGINT, part STRING) USING parquet PARTITIONED BY (part) LOCATION '{root}'",
        f"CREATE TABLE inside (id BIGINT) USING parquet LOCATION '{root}/later/data'",
        "CREATE TABLE beneath AS SELECT 7L AS id",
    )
    allow(server, "all")
    # Nor can a user's Iceberg table take the folder of one, or of a partition to come.
    refused(ana, *(f"CREATE TABLE mine (id INT) LOCATION '{root}/{name}'" for name in ("later", "part=z")))
    admin.rows(
        f"CREATE TABLE around LOCATION '{root}/later' AS SELECT 8L AS id",
        f"CREATE TABLE among LOCATION '{root}/part=b' AS SELECT 9L AS id",
    )

    assert ana.rows("SELECT * FROM above") == [[1, "a"]]
    refused(admin, "INSERT INTO above VALUES (2, 'b')", "INSERT INTO inside VALUES (2)")
    refused(ana, "SELECT * FROM inside")
    admin.rows("DROP TABLE around")
    refused(ana, "SELECT * FROM inside")

    [file] = server.tarn.table_folder("beneath").glob("data/*.parquet")
    (root / "part=a/link").symlink_to(file)
    query = ana.run("SELECT id FROM above")
    assert query["state"] == "failed" or query["rows"] == [[1]]


def test_a_location_takes_the_users_own_right(server, minio, bucket, folder):
    def grant(**rights):
        apply(
            server,
            {
                "kind": "Bucket",
                "name": "drop",
                "location": f"{bucket.url}/drop",
                "storage": bucket.storage,
                **rights,
            },
        )

    apply(
        server, {"kind": "Catalog", "name": "lake", "warehouse": f"{bucket.url}/w", "storage": bucket.storage}
    )
    admin, ana = Client(server), add_user(server, "ana", catalogs=["lake"])
    apply(server, access_policy("all", catalog="lake", database="*", allow=[item("all")]))
    location = f"LOCATION '{bucket.url}/drop/t'"
    admin.rows("CREATE DATABASE lake.d", f"CREATE TABLE lake.d.t USING csv {location} AS SELECT 1 AS id")
    create, insert = f"CREATE TABLE lake.d.u (id INT) USING csv {location}", "INSERT INTO lake.d.t VALUES (2)"
    write = f"CREATE TABLE lake.d.w USING csv LOCATION '{bucket.url}/drop/w' AS SELECT 3 AS id"

    assert ana.rows("SELECT * FROM lake.d.t") == [[1]]
    assert ana.rows("CREATE TABLE lake.d.own USING orc AS SELECT 4 AS id", "TABLE lake.d.own") == [[4]]
    refused(ana, create, insert, write, f"CREATE TABLE lake.d.x (id INT) USING csv LOCATION '{folder}'")
    refused(ana, f"CREATE DATABASE lake.e LOCATION '{bucket.url}/e'")

    grant(readers={"users": ["ana"]})
    assert ana.rows(create, "SELECT * FROM lake.d.u") == [[1]]
    refused(ana, insert, write, f"CREATE TABLE lake.d.x (id INT) USING csv LOCATION '{bucket.url}'")

    grant(readers={"users": ["ana"]}, writers={"users": ["ana"]})
    assert ana.rows(insert, write, "SELECT * FROM lake.d.u UNION ALL TABLE lake.d.w ORDER BY id") == [
        [1],
        [2],
        [3],
    ]

    # The table that ana made lends nobody the catalog's keys.
    remove(server, "Bucket", "drop")
    refused(ana, "SELECT * FROM lake.d.u")
    assert ana.rows("SELECT count(*) FROM lake.d.t") == [[2]]


def test_it_keeps_out_of_iceberg_tables_of_other_catalogs(server, admin, ana, folder):
    put(folder / "data/a", id=[1])
    create = f"(id BIGINT) USING parquet LOCATION '{folder}/data/'"
    admin.rows(f"CREATE TABLE early {create}", "CREATE TABLE ice (id BIGINT)")
    allow(server, "all")
    assert ana.rows("TABLE early") == [[1]]

    (folder / "metadata").mkdir()
    (folder / "metadata/v1.metadata.json").write_text("{}")
    refused(ana, "TABLE early")
    refused(admin, "INSERT INTO early VALUES (2)", "CALL system.add_files('ice', 'early')")
    adopt = f"CALL system.add_files('ice', 'parquet.`{folder}/data`')"
    for message in refused(admin, f"CREATE TABLE late {create}", adopt, code="IN_USE"):
        assert "folder of an Iceberg table" in message
    assert [path.name for path in (folder / "data").iterdir()] == ["a"]


@pytest.mark.parametrize("external", [True, False])
def test_a_snapshot_and_its_source_each_keep_their_policies(server, admin, ana, folder, external):
    create_orders(admin, "USING parquet" + (f" LOCATION '{folder}'" if external else ""))
    restrict(server)
    admin.rows("CALL system.snapshot('t', 'copy')")
    apply(server, access_policy("closed", "copy", deny=[item("select")]))
    assert admin.rows("TABLE copy ORDER BY id") == STORED
    assert ana.rows(ALL) == SEEN
    refused(ana, "TABLE copy")
    assert admin.rows("DROP TABLE copy PURGE", ALL) == STORED
    assert (
        admin.rows("CALL system.snapshot('t', 'again')", "DROP TABLE t", "TABLE again ORDER BY id") == STORED
    )


@pytest.mark.parametrize("format", ["parquet", "csv"])
def test_no_condition_runs_on_a_hidden_partition(server, admin, ana, format):
    create_orders(admin, f"USING {format} PARTITIONED BY (region, card, ssn, n)")
    restrict(server)
    condition = "CAST(replace(region, 'EU', '1') AS INT) = 1 AND CAST(card || 'x' AS INT) IS NULL"
    assert ana.rows(f"SELECT * FROM t WHERE {condition} ORDER BY id") == SEEN
