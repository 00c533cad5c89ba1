"""Reading folders of Parquet and ORC that PyArrow wrote: columns, partitions, listing and change."""

import datetime
import decimal
import os
import subprocess

import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.orc as orc
import pyarrow.parquet as pq
import pytest
from support.governance import access_policy, add_user, apply, item, row_filter_policy
from support.program import BINARY

both_formats = pytest.mark.parametrize("kind", ["parquet", "orc"])


def write(path, columns, kind="parquet", **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    (pq if kind == "parquet" else orc).write_table(pa.table(columns), path, **options)
    return path


def declare(tarn, columns, kind, partitioned_by=None):
    """Makes the table t over the folder `in`, and returns that."""
    folder = tarn.folder / "in"
    folder.mkdir(exist_ok=True)
    tarn.allow(folder)
    partitions = f"PARTITIONED BY ({partitioned_by})" if partitioned_by else ""
    tarn.sql(f"CREATE TABLE t ({columns}) USING {kind} {partitions} LOCATION '{folder}'")
    return folder


def types_of(answer):
    return {column["name"]: column["type"] for column in answer["columns"]}


def test_each_parquet_type_reads_alike_in_a_scan_and_a_load(tarn):
    fraction = "1970-01-01 00:00:00.000001"
    cases = [
        (pa.int8(), -128, "tinyint", -128),
        (pa.uint8(), 255, "smallint", 255),
        (pa.uint16(), 65535, "int", 65535),
        (pa.uint32(), 2**32 - 1, "bigint", 2**32 - 1),
        (pa.uint64(), 2**64 - 1, "decimal(20,0)", str(2**64 - 1)),
        (pa.decimal128(5, 2), decimal.Decimal("-1.25"), "decimal(5,2)", "-1.25"),
        (pa.large_utf8(), "é", "string", "é"),
        (pa.dictionary(pa.int8(), pa.utf8()), "red", "string", "red"),
        (pa.binary(2), b"ab", "binary", "6162"),
        (pa.duration("s"), 5, "bigint", 5),
        (pa.time32("ms"), 1500, "time", "00:00:01.500000"),
        (pa.time64("ns"), 1500000000, "time", "00:00:01.500000"),
        (pa.timestamp("ms"), -1, "timestamp_ntz", "1969-12-31 23:59:59.999000"),
        (pa.timestamp("ns"), 1999, "timestamp_ntz", fraction),
        (pa.timestamp("ns", "Asia/Tokyo"), 1999, "timestamp", fraction),
        (pa.large_list(pa.uint8()), [200, None], "array<smallint>", [200, None]),
        (pa.list_(pa.int32(), 2), [1, 2], "array<int>", [1, 2]),
        (
            pa.map_(pa.utf8(), pa.struct([("a b", pa.uint16())])),
            [("k", {"a b": 1})],
            "map<string,struct<a b:int>>",
            {"k": {"a b": 1}},
        ),
    ]
    path = write(tarn.folder / "f", {f"c{i}": pa.array([case[1]], case[0]) for i, case in enumerate(cases)})
    [answer] = tarn.sql(f"SELECT * FROM parquet.`{path}`")
    assert list(types_of(answer).values()) == [case[2] for case in cases]
    assert answer["rows"] == [[case[3] for case in cases]]

    rest = [case for case in cases if case[2] != "time"]
    write(path, {f"c{i}": pa.array([case[1]], case[0]) for i, case in enumerate(rest)})
    tarn.run("load", path, "t")
    assert tarn.rows("SELECT * FROM t") == [[case[3] for case in rest]]


def test_int96_is_an_instant_of_any_year(tarn):
    moments = [datetime.datetime(1500, 1, 31, 12, 0, 0, 1), datetime.datetime(9999, 12, 31)]
    path = write(tarn.folder / "in/f", {"at": moments}, use_deprecated_int96_timestamps=True)
    spelt = [["1500-01-31 12:00:00.000001"], ["9999-12-31 00:00:00.000000"]]
    declare(tarn, "at TIMESTAMP_NTZ", "parquet")
    tarn.run("load", path, "loaded")
    inferred, declared, loaded, early = tarn.sql(
        f"SELECT * FROM parquet.`{path}`",
        "SELECT * FROM t",
        "SELECT * FROM loaded",
        f"SELECT * FROM parquet.`{path}` WHERE at < TIMESTAMP '1600-01-01 00:00:00'",
    )
    assert types_of(inferred) == {"at": "timestamp"}
    assert inferred["rows"] == declared["rows"] == loaded["rows"] == spelt
    assert early["rows"] == spelt[:1]


@both_formats
def test_columns_are_found_by_name_and_widened(tarn, kind):
    folder = declare(
        tarn,
        "id BIGINT, price DECIMAL(12, 3), ratio DOUBLE, name STRING, at TIMESTAMP_NTZ,"
        " points ARRAY<STRUCT<x: BIGINT, y: STRING>>, tags MAP<STRING, BIGINT>",
        kind,
    )
    narrow = {
        "extra": ["ignored", "too"],
        "NAME": pa.array([r"é\x41".encode(), None]),
        "Id": pa.array([1, 2], pa.int16()),
        "price": pa.array([decimal.Decimal("1.5"), None], pa.decimal128(4, 1)),
        "ratio": pa.array([0.5, None], pa.float32()),
        "at": [datetime.date(2024, 1, 31), None],
        "points": pa.array([[{"z": 1, "X": 2}, None], None], pa.list_(pa.struct({"z": "i1", "X": "i4"}))),
        "tags": pa.array([[("k", 1)], []], pa.map_(pa.utf8(), pa.int8())),
    }
    write(folder / "a.parq", narrow, kind)
    write(folder / "b", {"id": [3], "price": pa.array([7], pa.int16())}, kind)
    write(folder / "c", {"id": pa.array([], pa.int64())}, kind)
    everything, count, filtered = tarn.sql(
        "SELECT * FROM t",
        "SELECT count(*) FROM t",
        "SELECT id FROM t WHERE price > 1.55 OR name LIKE 'é%' ORDER BY id",
    )
    assert everything["rows"] == [
        [1, "1.500", 0.5, r"é\x41", "2024-01-31 00:00:00.000000", [{"x": 2, "y": None}, None], {"k": 1}],
        [2, None, None, None, None, None, {}],
        [3, "7.000", None, None, None, None, None],
    ]
    assert count["rows"] == [[3]]
    assert filtered["rows"] == [[1], [3]]


@both_formats
def test_what_does_not_widen_is_refused(tarn, kind):
    folder = declare(tarn, "i INT, d DOUBLE, m DECIMAL(5, 2), s STRING, r STRUCT<f: DATE>", kind)
    for name, values, path, stored in [
        ("i", [1], "i", "bigint"),
        ("d", [1], "d", "bigint"),
        ("m", pa.array([decimal.Decimal(1)], pa.decimal128(5, 3)), "m", "decimal(5,3)"),
        ("s", [1.5], "s", "double"),
        ("r", [{"f": "x"}], "r.f", "string"),
    ]:
        write(folder / "odd", {name: values}, kind)
        error = tarn.error("SELECT * FROM t")
        assert error["code"] == "TYPE_MISMATCH"
        assert f"odd holds column {path} as {stored}," in error["message"]
    write(folder / "odd", {"s": [b"\xff"]}, kind)
    assert tarn.error("SELECT s FROM t")["code"] == "CORRUPT_FILE"
    write(folder / "odd", {"s": ["a"], "S": ["b"]}, kind)
    assert tarn.error("SELECT s FROM t")["code"] == "NOT_SUPPORTED"
    assert tarn.error(f"SELECT * FROM {kind}.`in`")["code"] == "NOT_SUPPORTED"
    (folder / "odd").write_text("This is some other kind of file.")
    error = tarn.error("SELECT s FROM t")
    assert error["code"] == "CORRUPT_FILE"
    assert "odd" in error["message"]


def test_a_parquet_type_that_sql_lacks_is_named(tarn):
    write(tarn.folder / "f", {"big": pa.array([decimal.Decimal(1)], pa.decimal256(40, 0))})
    error = tarn.error("SELECT * FROM parquet.`f`")
    assert error["code"] == "NOT_SUPPORTED"
    assert "column big" in error["message"]


@both_formats
def test_inferred_columns_are_those_of_all_files(tarn, kind):
    write(tarn.folder / "in/a", {"id": pa.array([1], pa.int32()), "r": [{"x": 1}]}, kind)
    write(tarn.folder / "in/b", {"r": [{"y": "b"}], "ID": [2**40], "more": [True]}, kind)
    [answer] = tarn.sql(f"SELECT * FROM {kind}.`in`")
    assert types_of(answer) == {"id": "bigint", "r": "struct<x:bigint,y:string>", "more": "boolean"}
    assert answer["rows"] == [[1, {"x": 1, "y": None}, None], [2**40, {"x": None, "y": "b"}, True]]


def test_orc_of_old_hive_goes_by_position(tarn):
    folder = declare(tarn, "id INT, name STRING, added STRING", "orc", "day INT")
    write(folder / "day=5/000000_0", {"_col0": pa.array([1], pa.int32()), "_col1": ["Ann"]}, "orc")
    assert tarn.rows("SELECT name, day, added, id FROM t") == [["Ann", 5, None, 1]]


@both_formats
def test_folders_give_columns(tarn, kind):
    rows = {
        "n": [1, 2, 3, 4],
        "city": ["a/b=c %41+é", None, "", "x"],
        "day": [datetime.date(2024, 1, 31), datetime.date(2024, 2, 1), None, datetime.date(1, 1, 1)],
        "year": [2024, -1, 0, 7],
        "zip": ["01234", "99999", "1", "2"],
    }
    if kind == "parquet":
        keys = ["city", "day", "year", "zip"]
        ds.write_dataset(
            pa.table(rows), tarn.folder / "in", format=kind, partitioning=keys, partitioning_flavor="hive"
        )
    else:
        for n, folder in enumerate(
            [
                "city=a%2Fb%3Dc %2541+é/day=2024-01-31/year=2024/zip=01234",
                "city=__HIVE_DEFAULT_PARTITION__/day=2024-02-01/year=-1/zip=99999",
                "city=/day=__HIVE_DEFAULT_PARTITION__/year=0/zip=1",
                "city=x/day=0001-01-01/year=7/zip=2",
            ]
        ):
            write(tarn.folder / "in" / folder / "f", {"n": [n + 1]}, kind)
    declare(tarn, "n BIGINT", kind, "CITY STRING, day DATE, year INT, zip STRING")
    inferred, declared = tarn.sql(f"SELECT * FROM {kind}.`in` ORDER BY n", "SELECT * FROM t ORDER BY n")
    assert list(types_of(inferred).values()) == ["bigint", "string", "date", "int", "string"]
    rows["day"] = [day and day.isoformat() for day in rows["day"]]
    assert inferred["rows"] == declared["rows"] == [list(row) for row in zip(*rows.values(), strict=True)]


@both_formats
def test_a_partition_that_is_ruled_out_is_not_opened(tarn, kind):
    folder = declare(tarn, "n BIGINT", kind, "day DATE, kind STRING")
    write(folder / "day=2024-01-31/kind=a/f", {"n": [1, 2]}, kind)
    write(folder / "day=__HIVE_DEFAULT_PARTITION__/kind=a/f", {"n": [3]}, kind)
    (folder / "day=2023-01-31/kind=b").mkdir(parents=True)
    (folder / "day=2023-01-31/kind=b/f").write_text("Opening this fails the statement.")
    assert tarn.error("SELECT sum(n) FROM t")["code"] == "CORRUPT_FILE"
    sums = {
        "day = '2024-01-31'": 3,
        "year(day) > 2023 AND n > 1": 2,
        "day IS NULL": 3,
        "upper(kind) IN ('A', 'C')": 6,
        "(kind = 'a' AND n = 1) OR (day IS NULL AND n = 3)": 4,
        "day IS DISTINCT FROM DATE '2023-01-31'": 6,
        "kind = 'none'": None,
    }
    answers = tarn.sql(*[f"SELECT sum(n) FROM t WHERE {condition}" for condition in sums])
    assert [answer["rows"][0][0] for answer in answers] == list(sums.values())
    assert "t, 1 file" in str(tarn.rows("EXPLAIN SELECT n FROM t WHERE day = '2024-01-31'"))


@both_formats
def test_each_scan_of_a_table_has_its_own_partitions(tarn, kind):
    folder = declare(tarn, "n BIGINT", kind, "p INT")
    for p in (1, 2, 3):
        write(folder / f"p={p}/f", {"n": [p * 10]}, kind)
    answers = tarn.sql(
        "SELECT (SELECT sum(n) FROM t WHERE p = 1), (SELECT sum(n) FROM t WHERE p = 2), sum(n) FROM t",
        "WITH c AS (SELECT * FROM t) SELECT a.n, b.n FROM c a, c b WHERE a.p = 1 AND b.p = 3",
        "SELECT a.n, b.n FROM t a JOIN t b ON a.p = b.p + 1 WHERE b.n = 20",
        "SELECT max(p), count(*) FROM t",
        "SELECT n FROM t ORDER BY p DESC LIMIT 1",
        "SELECT n FROM t WHERE exists(array(1, 5), x -> x = p)",
    )
    expected = [[[10, 20, 60]], [[10, 30]], [[30, 20]], [[3, 3]], [[30]], [[10]]]
    assert [answer["rows"] for answer in answers] == expected
    assert tarn.error("SELECT n FROM t WHERE 1 / (p - 2) > 0")["code"] == "DIVISION_BY_ZERO"


def test_a_file_outside_the_partitions_is_not_lost_in_silence(tarn):
    folder = declare(tarn, "n BIGINT", "parquet", "p INT")
    for path, code, text in [
        ("stray", "INVALID_ARGUMENT", "no folder named p="),
        ("q=1/f", "INVALID_ARGUMENT", "no folder named p="),
        ("p=3000000000/f", "INVALID_CAST", "p='3000000000'"),
    ]:
        write(folder / path, {"n": [1]})
        error = tarn.error("SELECT * FROM t")
        assert (error["code"], text in error["message"]) == (code, True)
        (folder / path).unlink()
    assert tarn.rows("SELECT * FROM t") == []


def test_which_files_a_path_stands_for(tarn):
    paths = ["a.parq", "b", "more/c.parq", "more/deep/d.parq", "other/e.parq", "other/k=1/f.parq"]
    for path in paths:
        write(tarn.folder / "in" / path, {"path": [path]})
    write(tarn.folder / "odd [*]/g", {"path": ["g"]})
    for hidden in ["_SUCCESS", ".a.crc", "_temporary/x.parq", ".staging/k=1/x.parq", "more/_x.parq"]:
        (tarn.folder / "in" / hidden).parent.mkdir(parents=True, exist_ok=True)
        (tarn.folder / "in" / hidden).write_text("junk")
    (tarn.folder / "in/empty.parq").touch()
    expected = {
        "in": paths[:2],
        "in/": paths[:2],
        "in/*.parq": paths[:1],
        "in/?": ["b"],
        "in/**": paths,
        "in/**/[c-d].parq": paths[2:4],
        "in/{more/deep,oth{e,x}r}": paths[3:],
        "i*/m*": paths[2:3],
        "odd [*]": ["g"],
    }
    answers = tarn.sql(*[f"SELECT path FROM parquet.`{path}`" for path in expected])
    assert [[path for [path] in answer["rows"]] for answer in answers] == list(expected.values())
    assert tarn.error("SELECT * FROM parquet.`in/*.orc`")["code"] == "FILE_NOT_FOUND"


@both_formats
def test_a_running_server_sees_a_file_change(tarn, server, bucket, kind):
    tarn.add_catalog("lake", f"{bucket.url}/warehouse", bucket.storage)
    client = tarn.through(server.url, server.token)
    path = tarn.folder / "in/f"
    for n in (1, 2, 3):
        # The same size, file and time of modification.
        write(path, {"n": [n]}, kind)
        os.utime(path, (0, 0))
        bucket.server.mc("cp", path, f"minio/{bucket.name}/in/k=1/f")
        local, remote = client.sql(
            f"SELECT * FROM {kind}.`{path}`", f"SELECT * FROM {kind}.`{bucket.url}/in`"
        )
        assert (local["rows"], remote["rows"]) == ([[n]], [[n, 1]])


@both_formats
def test_errors_name_no_partition_that_a_policy_hides(tarn, server, kind):
    folder = declare(tarn, "n INT", kind, "customer STRING")
    ana = add_user(server, "ana")
    apply(
        server,
        access_policy("read", allow=[item("select")]),
        row_filter_policy("few", "t", "n < 0", users=["ana"]),
    )
    path = write(folder / "customer=secret/f", {"n": ["text"]}, kind)
    for code in ["TYPE_MISMATCH", "CORRUPT_FILE"]:
        assert "secret" in tarn.error("SELECT * FROM t")["message"]
        error = ana.error("SELECT * FROM t")
        assert error["code"] == code
        assert "secret" not in error["message"]
        path.write_text("This is some other kind of file.")


def test_a_parquet_file_that_is_rewritten_during_a_scan_fails_it(tarn):
    def numbers(name, number):
        options = {"row_group_size": 20_000, "compression": "none", "use_dictionary": False}
        return write(tarn.folder / name, {"n": pa.repeat(number, 4_000_000)}, **options)

    path, other = numbers("a.parquet", 1), numbers("b.parquet", 2)
    command = [BINARY, "sql", "--threads", "1", "--format", "csv", "-e", f"SELECT n FROM parquet.`{path}`"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=tarn.env, bufsize=0, **pipes) as scan:
        # The scan now waits for its rows to be taken.
        assert [scan.stdout.readline(), scan.stdout.readline()] == [b"n\n", b"1\n"]
        with path.open("r+b") as file:
            file.write(other.read_bytes())
        rows, errors = scan.communicate(timeout=60)
    assert b"changed while it was being read" in errors
    assert set(rows.split()) == {b"1"}


def test_orc_without_time_zone_files(tarn):
    path = write(tarn.folder / "a.orc", {"n": [1], "at": [datetime.datetime(2024, 1, 31)]}, "orc")
    bare = {"env": {"TZDIR": str(tarn.folder / "none")}}
    assert tarn.sql(f"SELECT n FROM orc.`{path}`", **bare)[0]["rows"] == [[1]]
    error = tarn.error(f"SELECT * FROM orc.`{path}`", **bare)
    assert error["code"] == "NOT_SUPPORTED" and "TZDIR" in error["message"]
    export = f"COPY (SELECT TIMESTAMP '2024-01-31 00:00:00' AS t) TO '{tarn.folder}/b.orc'"
    assert "TZDIR" in tarn.error(export, **bare)["message"]
    assert not (tarn.folder / "b.orc").exists()


@pytest.mark.parametrize("log", ["_delta_log", ".hoodie"])
def test_the_folder_of_a_table_with_a_log_is_refused(tarn, log):
    folder = declare(tarn, "n BIGINT", "parquet")
    write(folder / "old.parquet", {"n": [1]})
    write(folder / "new.parquet", {"n": [2]})
    (folder / log).mkdir()
    (folder / log / "0.json").write_text("{}")
    for statement in [
        "SELECT * FROM t",
        f"SELECT * FROM parquet.`{folder}`",
        f"COPY INTO copied FROM '{folder}/**'",
        f"CALL system.snapshot(source_table => 'parquet.`{folder}`', table => 'adopted')",
    ]:
        assert "old and deleted rows" in tarn.error(statement)["message"]
    assert tarn.rows(f"SELECT sum(n) FROM parquet.`{folder}/*.parquet`") == [[3]]
