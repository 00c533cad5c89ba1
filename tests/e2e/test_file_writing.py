"""What INSERT and COPY write as plain files reads back the same, in Tarn and in PyArrow."""

import datetime
import decimal
import json

import pyarrow as pa
import pyarrow.csv
import pyarrow.dataset as ds
import pyarrow.orc as orc
import pyarrow.parquet as pq
import pytest
from support.file_samples import FLAT, NESTED, TEXTS, sample_query, sample_table

FORMATS = ["parquet", "orc", "csv", "json"]


def declare(tarn, columns, kind, clauses=""):
    """Makes the table t over the folder `out`, and returns that."""
    folder = tarn.folder / "out"
    folder.mkdir()
    tarn.allow(folder)
    tarn.sql(f"CREATE TABLE t ({columns}) USING {kind} {clauses} LOCATION '{folder}'")
    return folder


def files_in(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def texts_as_file(tarn, texts):
    pq.write_table(pa.table({"n": range(len(texts)), "s": texts}), tarn.folder / "texts")
    return f"parquet.`{tarn.folder}/texts`"


@pytest.mark.parametrize("kind", FORMATS)
def test_each_type_reads_back(tarn, kind):
    columns = FLAT if kind == "csv" else FLAT + NESTED
    declare(tarn, sample_table(columns), kind)
    query = sample_query(columns)
    *_, wanted, read = tarn.sql(
        "SET TIME ZONE 'Asia/Tokyo'", f"INSERT INTO t {query}", query, "SELECT * FROM t ORDER BY id"
    )
    assert read["rows"] == wanted["rows"] == tarn.rows("SELECT * FROM t ORDER BY id")


@pytest.mark.parametrize("kind", ["parquet", "orc"])
def test_an_export_keeps_its_types(tarn, kind):
    query = (
        "SELECT 1Y AS tiny, 1.50 AS price, TIMESTAMP '1960-01-31 12:00:00.000001Z' AS instant,"
        " TIMESTAMP_NTZ '2024-01-31 12:00:00' AS local, map('k', array(named_struct('a b', 1), NULL)) AS m"
    )
    path = tarn.folder / f"out.{kind}"
    _, wanted, read = tarn.sql(f"COPY ({query}) TO '{path}'", query, f"SELECT * FROM {kind}.`{path}`")
    assert read == wanted
    assert (pq if kind == "parquet" else orc).read_table(path).to_pylist() == [
        {
            "tiny": 1,
            "price": decimal.Decimal("1.50"),
            "instant": datetime.datetime(1960, 1, 31, 12, 0, 0, 1, datetime.UTC),
            "local": datetime.datetime(2024, 1, 31, 12),
            "m": [("k", [{"a b": 1}, None])],
        }
    ]


@pytest.mark.parametrize(
    ("options", "parse", "null"),
    [
        ("header 'true'", {"escape_char": "\\"}, ""),
        ("header 'true', escape '\"', compression 'gzip'", {}, ""),
        ("header 'true', escape '\"', sep ';', nullValue 'null'", {"delimiter": ";"}, "null"),
    ],
)
def test_any_text_survives_csv(tarn, options, parse, null):
    folder = declare(tarn, "s STRING, n BIGINT", "csv", f"OPTIONS ({options})")
    read = tarn.rows(f"INSERT INTO t SELECT s, n FROM {texts_as_file(tarn, TEXTS)}", "SELECT s FROM t")
    assert [text for [text] in read] == TEXTS
    [path] = files_in(folder)
    table = pyarrow.csv.read_csv(
        path,
        parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True, **parse),
        convert_options=pyarrow.csv.ConvertOptions(
            null_values=[null], strings_can_be_null=True, quoted_strings_can_be_null=False
        ),
    )
    assert table["s"].to_pylist() == TEXTS


def test_any_text_survives_json(tarn):
    tarn.sql(f"COPY (SELECT s FROM {texts_as_file(tarn, TEXTS)}) TO '{tarn.folder}/out.json'")
    lines = (tarn.folder / "out.json").read_bytes().splitlines()
    assert [json.loads(line)["s"] for line in lines] == TEXTS


@pytest.mark.parametrize("kind", FORMATS)
def test_any_text_survives_as_a_partition(tarn, kind):
    texts = [text for text in TEXTS if text != ""] + ["..", "a/b=c:%41+#?[*]"]
    folder = declare(tarn, "n BIGINT", kind, "PARTITIONED BY (_s STRING)")
    insert = f"INSERT INTO t SELECT * FROM {texts_as_file(tarn, texts)}"
    read = tarn.rows(insert, insert, "SELECT * FROM t ORDER BY n")
    assert read == [[n, text] for n, text in enumerate(texts) for _ in range(2)]
    assert len(files_in(folder)) == 2 * len(texts)
    if kind != "csv":
        partitioning = ds.partitioning(pa.schema({"_s": pa.utf8()}), flavor="hive")
        table = ds.dataset(folder, format=kind, partitioning=partitioning).to_table().sort_by("n")
        assert [[row["n"], row["_s"]] for row in table.to_pylist()] == read


def test_each_type_survives_as_a_partition(tarn):
    columns = [column for column in FLAT if column.name != "words"]
    declare(tarn, "id INT", "parquet", f"PARTITIONED BY ({sample_table(columns).removeprefix('id INT, ')})")
    query = sample_query(columns)
    *_, wanted = tarn.sql("SET TIME ZONE 'Asia/Tokyo'", f"INSERT INTO t {query}", query)
    assert tarn.rows("SELECT * FROM t ORDER BY id") == wanted["rows"]


@pytest.mark.parametrize("kind", ["parquet", "orc"])
def test_many_rows_get_one_file_for_each_partition(tarn, kind):
    folder = declare(tarn, "n BIGINT, s STRING, a ARRAY<BIGINT>", kind, "PARTITIONED BY (p INT)")
    rows = "SELECT id AS n, repeat('x', id % 50) AS s, if(id % 3 = 0, NULL, array(id, 1)) AS a,"
    rows += " int(id % 70) AS p FROM range(300000)"
    checksum = "SELECT count(*), sum(n * p), sum(length(s) * n), sum(a[0] % 1000) FROM"
    _, wanted, read = tarn.sql(f"INSERT INTO t {rows}", f"{checksum} ({rows})", f"{checksum} t")
    assert read["rows"] == wanted["rows"]
    assert len(files_in(folder)) == 70


def test_a_failure_removes_the_files_that_already_show(tarn):
    folder = declare(tarn, "day DATE", "orc", "PARTITIONED BY (p INT)")
    tarn.sql("INSERT INTO t VALUES (DATE '2024-01-31', 100)")
    before = files_in(folder)
    # The partitions are written in order, and only the last one fails.
    error = tarn.error(
        "INSERT INTO t SELECT if(id = 199, DATE '1500-01-01', DATE '2024-01-31'), id FROM range(100, 200)"
    )
    assert "Column day holds a day before 1582-10-15" in error["message"]
    assert files_in(folder) == before


@pytest.mark.parametrize("kind", FORMATS)
def test_a_failed_export_leaves_the_file_that_it_would_replace(tarn, kind):
    path = tarn.folder / f"out/f.{kind}"
    tarn.sql(f"COPY (SELECT 1 AS n) TO '{path}'")
    before = path.read_bytes()
    error = tarn.error(f"COPY (SELECT 1 / (id - 200000) AS n FROM range(300000)) TO '{path}' (OVERWRITE)")
    assert error["code"] == "DIVISION_BY_ZERO"
    assert files_in(path.parent) == [path]
    assert path.read_bytes() == before


def test_what_would_not_read_back_is_refused(tarn):
    out = tarn.folder / "out"
    refusals = {
        f"COPY (SELECT 1 AS n, '' AS p) TO '{out}/' (PARTITION_BY (p))": "does not tell from NULL",
        f"COPY (SELECT 1 AS n, array(1) AS p) TO '{out}/' (PARTITION_BY (p))": "cannot be partitioned",
        f"COPY (SELECT 1 AS n, 2 AS N) TO '{out}/f.parquet'": "name of its own",
        f"COPY (SELECT INTERVAL 1 DAY AS n) TO '{out}/f.parquet'": "cannot hold the interval",
        f"COPY (SELECT 1 AS n) TO '{out}/f.parquet' (COMPRESSION 'rar')": "compression 'rar'",
        f"COPY (SELECT TIMESTAMP '1969-12-31 23:59:59.5' AS n) TO '{out}/f.orc'": "last second of 1969",
        f"COPY (SELECT array(1) AS n) TO '{out}/f.csv'": "cannot hold the array<int>",
        f"COPY (SELECT string(NULL) AS n) TO '{out}/f.csv'": "option nullvalue",
        f"COPY (SELECT 'a,b' AS n) TO '{out}/f.csv' (QUOTE '', ESCAPE '')": "holds the delimiter",
        f"COPY (SELECT 1 AS n) TO '{out}/f.csv' (DATEFORMAT 'dd.MM.yyyy')": "option dateformat",
        f"COPY (SELECT map(1, 2) AS n) TO '{out}/f.json'": "keys must be strings",
    }
    for answer, text in zip(tarn.sql(*refusals, check=False), refusals.values(), strict=True):
        assert text in answer["error"]["message"]
    assert files_in(out) == []
