"""Hive tables in real metastores, as Spark and Hive make them."""

import pytest
from hive_site import assert_error, assert_same_rows, on_all_versions

COLUMNS = (
    "id INT, Small SMALLINT, big BIGINT, ok BOOLEAN, real DOUBLE, price DECIMAL(7, 2), "
    "name VARCHAR(20), day DATE, at TIMESTAMP"
)
ROWS = """
    (1, 2, 3e9, true, 1.5, 12.34, ' a, "b" \\\\ é', DATE '2024-01-31', TIMESTAMP '2024-01-31 12:00:00.1'),
    (2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
    (3, -1, 0, false, -1e30, -0.01, '', DATE '1969-12-31', TIMESTAMP '1999-12-31 23:59:59')"""


@pytest.mark.parametrize(
    "storage",
    [
        "STORED AS PARQUET",
        "STORED AS ORC",
        "STORED AS TEXTFILE",
        "ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '\\\\' NULL DEFINED AS '-'",
        "USING parquet",
        "USING orc",
        "USING json",
        "USING csv",
        "USING csv OPTIONS (header true, sep '|', nullValue 'NA', compression 'gzip')",
    ],
)
def test_hive_tables_read_as_in_spark(site, hive, storage):
    hive.rows(f"CREATE TABLE t ({COLUMNS}) {storage}", f"INSERT INTO t VALUES {ROWS}")
    assert_same_rows(site, hive, "SELECT * FROM t ORDER BY id", 3)
    assert [row[0] for row in site.tarn.rows("DESCRIBE t")][:2] == ["id", "Small"]


@pytest.mark.parametrize("storage", ["STORED AS PARQUET", "STORED AS ORC", "USING json"])
def test_nested_columns(site, hive, storage):
    hive.rows(
        f"CREATE TABLE t (id INT, s STRUCT<Aa: INT, b: ARRAY<STRING>>, m MAP<STRING, BIGINT>) {storage}",
        "INSERT INTO t VALUES (1, struct(1, array('x', NULL)), map('k', 2)), (2, NULL, NULL)",
    )
    assert_same_rows(site, hive, "SELECT * FROM t ORDER BY id", 2)


@pytest.mark.parametrize("storage", ["STORED AS PARQUET", "USING parquet", "USING csv"])
def test_partitions_are_those_of_the_metastore(site, hive, storage):
    elsewhere = site.metastore.warehouse / f"{site.database} elsewhere"
    hive.rows(
        f"CREATE TABLE t (id INT, Region STRING, day DATE) {storage} PARTITIONED BY (Region, day)",
        "INSERT INTO t VALUES (1, 'a/b=%20 c', DATE '2024-01-31'), (2, NULL, NULL)",
        "INSERT INTO t VALUES (3, 'x', DATE '2024-02-01')",
        f"ALTER TABLE t ADD PARTITION (Region = 'far', day = '2020-01-01') LOCATION '{elsewhere}'",
        "INSERT INTO t PARTITION (Region = 'far', day = '2020-01-01') VALUES (4)",
        "ALTER TABLE t ADD PARTITION (Region = 'gone', day = '2020-01-01')",
    )
    folder = site.metastore.warehouse / f"{site.database}.db/t"
    assert list(elsewhere.iterdir())
    [gone] = folder.glob("?egion=gone/*")
    gone.rmdir()
    # Files in a folder that is no partition.
    [known] = folder.glob("?egion=x/*")
    stray = known.with_name("day=1999-01-01")
    stray.mkdir()
    for file in known.glob("part-*"):
        (stray / file.name).write_bytes(file.read_bytes())

    assert_same_rows(site, hive, "SELECT * FROM t ORDER BY id", 4)
    assert_same_rows(site, hive, "SELECT id FROM t WHERE day < DATE '2024-02-01' ORDER BY id", 2)
    assert_same_rows(site, hive, "SELECT id FROM t WHERE region IS NULL", 1)


def test_each_partition_has_its_own_format(site, hive):
    hive.rows("CREATE TABLE t (id INT, v STRING) PARTITIONED BY (p INT) STORED AS TEXTFILE")
    folders = site.metastore.warehouse / f"{site.database}.db"
    for p, storage in enumerate(["TEXTFILE", "PARQUET", "ORC", "SEQUENCEFILE"]):
        hive.rows(f"CREATE TABLE f{p} STORED AS {storage} AS SELECT {p} AS id, '{storage}' AS v")
        descriptor = site.metastore.table(site.database, f"f{p}")[7]
        del descriptor[11]
        assert descriptor[2] == f"file:{folders}/f{p}"
        if storage == "SEQUENCEFILE":
            expected = [[0, "TEXTFILE", 0], [1, "PARQUET", 1], [2, "ORC", 2]]
            assert site.tarn.rows("SELECT * FROM t ORDER BY id") == expected
        site.metastore.call("add_partition", {1: [str(p)], 2: site.database, 3: "t", 6: descriptor})
    assert_error(site.tarn.error("SELECT * FROM t"), "NOT_SUPPORTED", "partition", "SequenceFileInputFormat")


def test_more_partitions_than_one_call_fetches(site, hive):
    hive.rows(
        "CREATE TABLE t (id BIGINT, p BIGINT) USING csv PARTITIONED BY (p)",
        "INSERT INTO t SELECT id, id FROM range(310)",
    )
    assert site.tarn.rows("SELECT count(*), count_if(id = p) FROM t") == [[310, 310]]


@pytest.mark.parametrize(
    ("storage", "text", "count"),
    [
        ("STORED AS TEXTFILE", 'a\x01b\n\nshort\nx\x01y\x01extra\n"q\x01\\N\n\x01\n', 6),
        (
            "ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'",
            " a \tb\\tc\r\n#d\tNULL\r\n",
            2,
        ),
        (
            "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'",
            '"a,1","b ""2"""\nc,\n"d\\"e",f\n',
            3,
        ),
    ],
)
def test_text_that_others_wrote(site, hive, storage, text, count):
    hive.rows(f"CREATE TABLE t (a STRING, b STRING) {storage}")
    (site.metastore.warehouse / f"{site.database}.db/t/data").write_bytes(text.encode())
    assert_same_rows(site, hive, "SELECT * FROM t ORDER BY a NULLS FIRST, b NULLS FIRST", count)


@on_all_versions
def test_tables_as_hive_makes_them(site):
    skips = {"skip.header.line.count": "1", "skip.footer.line.count": "1", "field.delim": ";"}
    columns = {"id": "int", "at": "timestamp"}
    site.add_hive_table("t", columns, "id;at\n1;2024-01-31 12:00:00\n2;\ntotal;2\n", skips)
    assert site.tarn.rows("SELECT * FROM t ORDER BY id") == [[1, "2024-01-31 12:00:00.000000"], [2, None]]

    columns = {"id": "int", "s": "struct<a:array<int>,b:decimal(4,1)>"}
    text = '{"ID": 1, "s": {"a": [2], "b": 1.5}, "more": 0}\n'
    site.add_hive_table("j", columns, text, serde="org.apache.hive.hcatalog.data.JsonSerDe")
    assert site.tarn.rows("SELECT * FROM j") == [[1, {"a": [2], "b": "1.5"}]]

    record = site.metastore.table(site.database, "t")
    del record[7][11]
    site.metastore.call("create_table", record | {1: "p", 8: [{1: "k", 2: "int"}]})
    site.metastore.call("add_partition", {1: ["7"], 2: site.database, 3: "p", 6: record[7]})
    assert site.tarn.rows("SELECT id, k FROM p ORDER BY id") == [[1, 7], [2, 7]]


@on_all_versions
def test_what_cannot_be_read_is_refused_by_name(site, version):
    plain = {"id": "int"}
    if version == 2:
        orc = "org.apache.hadoop.hive.ql.io.orc.Orc"
        bucketed = {3: f"{orc}InputFormat", 4: f"{orc}OutputFormat", 6: 1, 8: ["id"]}
        acid = {"transactional": "true"}
    else:
        bucketed = {}
        acid = {"transactional": "true", "transactional_properties": "insert_only"}
    site.add_hive_table("acid", plain, parameters=acid, kind="MANAGED_TABLE", storage=bucketed)
    site.add_hive_table("a_view", plain, kind="VIRTUAL_VIEW")
    site.add_hive_table("regex", plain, serde="org.apache.hadoop.hive.serde2.RegexSerDe")
    site.add_hive_table("delta", plain, parameters={"spark.sql.sources.provider": "delta"})
    site.add_hive_table("handled", plain, parameters={"storage_handler": "a.HBaseStorageHandler"})
    site.add_hive_table("rest", plain, parameters={"serialization.last.column.takes.rest": "true"})
    site.add_hive_table("a_union", {"u": "uniontype<int,string>"})
    site.add_hive_table("padded", {"c": "char(3)"})
    site.add_hive_table("nested", {"l": "array<int>"})
    site.add_hive_table("fine", plain, "1\n")
    reasons = {
        "acid": "ACID",
        "a_view": "Hive view",
        "regex": "RegexSerDe",
        "delta": "data source delta",
        "handled": "HBaseStorageHandler",
        "rest": "takes.rest",
        "a_union": "uniontype<int,string>",
        "padded": "char(3)",
        "nested": "array<int>",
    }
    for table, reason in reasons.items():
        assert_error(site.tarn.error(f"SELECT * FROM {table}"), "NOT_SUPPORTED", f".{table}", reason)
        assert site.tarn.error(f"DROP TABLE {table}")["code"] == "NOT_SUPPORTED"
    assert len(site.tarn.rows("SHOW TABLES")) == len(reasons) + 1
    query = "SELECT table_name, column_name FROM information_schema.columns WHERE column_name IS NOT NULL"
    assert site.tarn.rows(f"{query} AND table_schema = '{site.database}'") == [["fine", "id"]]


def test_hive_tables_are_only_read(site):
    folder = site.add_hive_table("t", {"id": "int"}, "1\n")
    site.tarn.rows("CREATE TABLE copy AS SELECT * FROM t")
    for statement in [
        "INSERT INTO t VALUES (2)",
        "INSERT OVERWRITE t VALUES (2)",
        "DELETE FROM t",
        "TRUNCATE TABLE t",
        "ALTER TABLE t ADD COLUMN v INT",
        "ALTER TABLE t RENAME TO u",
        "CREATE OR REPLACE TABLE t (id INT)",
        "CREATE TABLE u (id INT) USING csv",
        "DROP TABLE t",
        "DROP TABLE t PURGE",
        f"DROP DATABASE {site.name} CASCADE",
    ]:
        assert site.tarn.error(statement)["code"] == "NOT_SUPPORTED", statement
    assert [file.name for file in folder.iterdir()] == ["000000_0"]
    assert site.ids() == site.ids("copy") == [1]


def test_a_table_outside_the_allowed_locations_is_not_read(site):
    site.add_hive_table("t", {"id": "int"}, "1\n")
    site.connect(site.metastore.uri, allowedLocations=[])
    assert_error(site.tarn.error("SELECT * FROM t"), "PERMISSION_DENIED", "allowedLocations")
