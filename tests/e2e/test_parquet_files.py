"""Getting data in with SELECT … FROM parquet.`path`, from files that PyArrow wrote."""

import datetime
import decimal

import pyarrow as pa
import pyarrow.parquet as pq


def write(path, table, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(table if isinstance(table, pa.Table) else pa.table(table), path, **options)
    return path


def test_types_are_loaded_as_spark_sees_them(tarn):
    moment = datetime.datetime(1969, 12, 31, 23, 59, 59, 123000)
    path = write(
        tarn.folder / "in.parquet",
        {
            "Small": pa.array([-128], pa.int8()),
            "unsigned": pa.array([2**64 - 1], pa.uint64()),
            "price": pa.array([decimal.Decimal("-1.50")], pa.decimal128(20, 2)),
            "millis": pa.array([moment], pa.timestamp("ms", "UTC")),
            "nanos": pa.array([moment], pa.timestamp("ns")),
            "colour": pa.array(["red"]).dictionary_encode(),
            "a.b": pa.array([[{"f2": 1, "f1": "x"}, None]]),
            "m": pa.array([[("k", 1.5)]], pa.map_(pa.string(), pa.float32())),
        },
    )
    [_, answer] = tarn.sql(f"CREATE TABLE t AS SELECT * FROM parquet.`{path}`", "SELECT * FROM t")
    assert [(column["name"], column["type"]) for column in answer["columns"]] == [
        ("Small", "int"),
        ("unsigned", "decimal(20,0)"),
        ("price", "decimal(20,2)"),
        ("millis", "timestamp"),
        ("nanos", "timestamp_ntz"),
        ("colour", "string"),
        ("a.b", "array<struct<f2:bigint,f1:string>>"),
        ("m", "map<string,float>"),
    ]
    spelt = "1969-12-31 23:59:59.123000"
    assert answer["rows"] == [
        [-128, str(2**64 - 1), "-1.50", spelt, spelt, "red", [{"f2": 1, "f1": "x"}, None], {"k": 1.5}]
    ]


def test_a_folder_is_read_by_column_name(tarn):
    write(tarn.folder / "in/a.parquet", {"x": [1], "y": [2]})
    write(tarn.folder / "in/b.parquet", {"y": [20], "x": [10]})
    (tarn.folder / "in/_SUCCESS").touch()
    assert tarn.rows("SELECT x, y FROM parquet.`in` ORDER BY x") == [[1, 2], [10, 20]]


def test_files_that_disagree_are_refused(tarn):
    write(tarn.folder / "in/a.parquet", {"x": [1]})
    write(tarn.folder / "in/b.parquet", {"x": [1.5]})
    error = tarn.error("SELECT * FROM parquet.`in`")
    assert error["code"] == "TYPE_MISMATCH"
    assert "b.parquet" in error["message"]


def test_nan_is_found_whatever_the_statistics_say(tarn):
    write(tarn.folder / "in.parquet", {"x": [8.5, float("nan")]})
    assert tarn.rows("SELECT x FROM parquet.`in.parquet` WHERE x > 1000") == [["NaN"]]


def test_what_is_not_parquet_is_named(tarn):
    (tarn.folder / "in.parquet").write_text("id,name\n1,Ann\n")
    for path, code in [("in.parquet", "CORRUPT_FILE"), ("nowhere.parquet", "FILE_NOT_FOUND")]:
        error = tarn.error(f"SELECT * FROM parquet.`{path}`")
        assert error["code"] == code
        assert path in error["message"]
    assert tarn.error("SELECT * FROM avro.`in.parquet`")["code"] == "NOT_SUPPORTED"
