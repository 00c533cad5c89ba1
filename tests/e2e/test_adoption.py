"""The procedures add_files and snapshot, on files that PyArrow wrote."""

from datetime import date, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
from pyiceberg.table import StaticTable
from support.governance import access_policy, add_user, apply, item
from support.server import Server


def put(tarn, name, table=None, options=None, /, **columns):
    path = tarn.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns) if table is None else table, path, **(options or {}))
    return path


def add_files(source, table="t"):
    return f"CALL system.add_files(table => '{table}', source_table => '`parquet`.`{source}`')"


def test_files_are_read_where_they_lie_and_outlive_the_table(tarn):
    files = [
        put(tarn, "in/day=2024-01-31/a", ID=pa.array([1, 2], pa.int32()), tags=[[{"k": "x"}], None]),
        put(tarn, "in/day=__HIVE_DEFAULT_PARTITION__/b", id=[3]),
        put(tarn, "later/day=2024-02-01/c", id=[4]),
    ]
    tarn.sql(
        "CREATE TABLE t (id BIGINT NOT NULL, tags ARRAY<STRUCT<k: STRING>>, day DATE) PARTITIONED BY (day)"
    )
    assert tarn.rows(add_files("in")) == [[2, 2]]
    assert tarn.rows(add_files("later/day=2024-02-01")) == [[1, 1]]
    assert tarn.rows("SELECT * FROM t ORDER BY id") == [
        [1, [{"k": "x"}], "2024-01-31"],
        [2, None, "2024-01-31"],
        [3, None, None],
        [4, None, "2024-02-01"],
    ]
    assert tarn.rows("SELECT file_path FROM t.files ORDER BY 1") == [[str(path)] for path in files]
    other = StaticTable.from_metadata(str(tarn.metadata_file("t"))).scan("day >= '2024-01-01' and id > 1")
    assert sorted(other.to_arrow()["id"].to_pylist()) == [2, 4]

    (tarn.folder / "link").symlink_to("in")
    for source in ("in", f"file://{files[2]}", "link"):
        assert tarn.error(add_files(source))["code"] == "ALREADY_EXISTS"
    changes = ["ALTER TABLE t RENAME COLUMN id TO n", "DELETE FROM t WHERE n IN (1, 3)"]
    assert tarn.rows(*changes, "SELECT n FROM t ORDER BY n") == [[2], [4]]
    folder = tarn.table_folder("t")
    tarn.sql("DROP TABLE t PURGE")
    assert all(path.exists() for path in files) and not any(path.is_file() for path in folder.rglob("*"))


def test_metrics_prune_and_never_hide_a_row(tarn):
    def values(n):
        moment = datetime(1969 + n, 12, 31, 23, 59, 59)
        return {
            "n": [n, n],
            "small": pa.array([200 + n, None], pa.uint8()),
            "real": pa.array([float("nan"), -0.0 + n], pa.float32()),
            "price": pa.array([Decimal("-1.50") + n * 2] * 2, pa.decimal128(20, 2)),
            "text": ["a" * 20 + "é" * n, "z" * n],
            "day": [date(1969 + n, 1, 1)] * 2,
            "millis": pa.array([moment] * 2, pa.timestamp("ms")),
            "nanos": pa.array([n * 10**9 + 1] * 2, pa.timestamp("ns")),
            "point": [{"x": n}, None],
        }

    ways = [{}, {"row_group_size": 1}, {"write_statistics": False}, {"use_deprecated_int96_timestamps": True}]
    for n, options in enumerate(ways):
        put(tarn, f"in/{n}", None, options, **values(n))
    tarn.sql(
        "CREATE TABLE t (n BIGINT, small INT, real DOUBLE, price DECIMAL(22, 2), text STRING, day DATE, "
        "millis TIMESTAMP_NTZ, nanos TIMESTAMP_NTZ, point STRUCT<x: BIGINT>)",
        add_files("in"),
    )
    expected = {
        "small = 201": [1],
        "small IS NULL": [0, 1, 2, 3],
        "real = 0": [0],
        "real > 100": [0, 1, 2, 3],
        "price < 0": [0, 0],
        "price = 0.5": [1, 1],
        f"text = '{'a' * 20}é'": [1],
        "text = ''": [0],
        "day < DATE '1970-01-01'": [0, 0],
        "millis = TIMESTAMP_NTZ '1970-12-31 23:59:59'": [1, 1],
        "millis > TIMESTAMP_NTZ '1972-01-01'": [3, 3],
        "nanos = TIMESTAMP_NTZ '1970-01-01 00:00:01'": [1, 1],
        "point.x = 2": [2],
        "point.x IS NULL": [0, 1, 2, 3],
    }
    answers = tarn.sql(*(f"SELECT n FROM t WHERE {condition} ORDER BY n" for condition in expected))
    assert dict(zip(expected, ([n for [n] in each["rows"]] for each in answers), strict=True)) == expected
    (tarn.folder / "in/0").unlink()
    for condition in (
        "n = 1",
        "price = 0.5",
        "millis = TIMESTAMP_NTZ '1970-12-31 23:59:59'",
        "day = '1970-01-01'",
    ):
        assert tarn.rows(f"SELECT sum(n) FROM t WHERE {condition}") == [[2]]


def test_a_partition_can_come_from_the_bounds(tarn):
    tarn.sql("CREATE TABLE t (day DATE) PARTITIONED BY (months(day))")
    put(tarn, "one", day=[date(2024, 1, 1), date(2024, 1, 31)])
    assert tarn.rows(add_files("one"), "SELECT partition FROM t.files") == [[{"day_month": 648}]]
    for name, days in [("two", [date(2024, 1, 1), date(2024, 2, 1)]), ("null", [date(2024, 1, 1), None])]:
        assert (
            "one value of the partition field day_month"
            in tarn.error(add_files(put(tarn, name, day=days)))["message"]
        )


def test_what_would_be_misread_is_refused(tarn):
    tarn.sql("CREATE TABLE t (id BIGINT NOT NULL, name STRING)", "CREATE TABLE other AS SELECT 1L AS id")
    with_id = pa.table(
        [[1]], schema=pa.schema([pa.field("id", pa.int64(), metadata={"PARQUET:field_id": "2"})])
    )
    (tarn.folder / "text").write_text("id\n1\n" * 10)
    sources = {
        put(tarn, "a", id=["1"]): "holds the column id as string",
        put(tarn, "b", id=pa.array([1], pa.uint64())): "holds the column id as uint64",
        put(tarn, "c", id=[1, None]): "id is NOT NULL",
        put(tarn, "d", name=["x"]): "lacks the column id",
        put(tarn, "e", id=[1], nmae=["x"]): "has no column nmae",
        put(tarn, "f", with_id): "has the field id 2",
        put(tarn, "g/name=x/a", id=[1]): "not partitioned by that column",
        put(tarn, "h/name=x/a", id=[1], name=["y"]): "other values than its folder says",
        put(tarn, "i/zone=x/a", id=[1]).parents[1]: "no column for its folder zone=x",
        put(tarn, tarn.table_folder("t") / "data/mine", id=[1]): "in the folder of an Iceberg table",
        tarn.table_folder("other") / "data": "in the folder of an Iceberg table",
        "text": "text",
    }
    for answer, words in zip(tarn.sql(*map(add_files, sources), check=False), sources.values(), strict=True):
        assert words in answer["error"]["message"]
    assert "is an Iceberg table" in tarn.error("CALL system.add_files('t', 'other')")["message"]
    assert "Only Parquet" in tarn.error("CALL system.add_files('t', 'csv.`/in`')")["message"]

    first, second = (put(tarn, name, id=[1], name=[name]) for name in ("first", "second"))
    tarn.sql(
        add_files(first), "ALTER TABLE t RENAME COLUMN name TO old", "ALTER TABLE t ADD COLUMN name STRING"
    )
    assert "renamed or dropped" in tarn.error(add_files(second))["message"]
    assert second.exists() and tarn.rows("SELECT * FROM t") == [[1, "first", None]]


def test_snapshot_makes_a_table_of_a_folder_or_a_hive_table(tarn, minio, bucket):
    put(tarn, "in/zone=eu/a", id=[1], undeclared=["x"])
    put(tarn, "in/zone=us/b", id=[2], undeclared=["y"])
    minio.mc("cp", "--recursive", f"{tarn.folder}/in/", f"minio/{bucket.name}/in")
    before = bucket.keys()
    tarn.add_catalog("lake", f"{bucket.url}/warehouse", bucket.storage)
    source = f"s3a://{bucket.name}/in"
    tarn.sql(
        "CREATE DATABASE lake.db",
        f"CREATE TABLE lake.db.plain (id BIGINT, zone STRING) USING parquet "
        f"PARTITIONED BY (zone) LOCATION '{source}'",
    )
    assert tarn.rows("CALL lake.system.snapshot('lake.db.plain', 'db.a')") == [[2]]
    assert tarn.rows(f"CALL lake.system.snapshot(source_table => 'parquet.`{source}`', table => 'db.b')") == [
        [2]
    ]
    assert tarn.rows("DELETE FROM lake.db.a WHERE zone = 'us'", "SELECT * FROM lake.db.a") == [[1, "eu"]]
    assert tarn.rows("SELECT * FROM lake.db.b ORDER BY id") == [[1, "x", "eu"], [2, "y", "us"]]
    assert tarn.error("CALL lake.system.snapshot('lake.db.plain', 'db.a')")["code"] == "ALREADY_EXISTS"
    assert "does not have it" in tarn.error("CALL system.snapshot('lake.db.plain', 'local')")["message"]
    tarn.sql("DROP TABLE lake.db.a PURGE", "DROP TABLE lake.db.b PURGE")
    assert bucket.keys() == before


def test_only_admins_adopt_and_others_read_under_the_policies(tarn):
    path = put(tarn, "a", id=[1])
    with Server(tarn) as server:
        server.sql("CREATE TABLE t (id BIGINT)")
        ana = add_user(server, "ana")
        apply(server, access_policy("all", allow=[item("all")]))
        for statement in (add_files(path), f"CALL system.snapshot('parquet.`{path}`', 'u')"):
            assert "Only admins may adopt files" in ana.error(statement)["message"]
        server.sql(add_files(path))
        assert ana.rows("SELECT * FROM t") == [[1]]
        ana.rows("DROP TABLE t PURGE")
        assert path.exists()
