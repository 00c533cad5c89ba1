"""The ends of the ranges of dates and timestamps, which DuckDB takes for infinity."""

import datetime
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

LAST_DAY = 2**31 - 1
LAST = 2**63 - 1
DAYS = [LAST_DAY, LAST_DAY - 1, -LAST_DAY, -LAST_DAY - 1, 19000]
MICROS = [LAST, LAST - 1, -LAST, -LAST - 1, -1]
EPOCH = datetime.datetime(1970, 1, 1)


def write(tarn, columns, **options):
    count = len(next(iter(columns.values())))
    pq.write_table(pa.table({"i": range(count), **columns}), tarn.folder / "in.parquet", **options)


def fields_of(days):
    """The calendar repeats every 400 years, which brings any date within Python's range."""
    repeats, rest = divmod(days, 146097)
    day = EPOCH + datetime.timedelta(days=rest)
    week = day.isocalendar()
    years = [day.year + 400 * repeats, week.year + 400 * repeats]
    parts = [(day.month + 2) // 3, day.month, week.week, day.day, day.timetuple().tm_yday]
    return [*years, *parts, day.weekday(), week.weekday % 7 + 1, f"{day:%a}", f"{day:%b}"]


@pytest.mark.parametrize("source", ["parquet.`in.parquet`", "whole", "parted"])
def test_fields_are_right(tarn, source):
    dates, readings = pa.array([*DAYS, None], pa.date32()), pa.array([*MICROS, None], pa.timestamp("us"))
    write(tarn, {"d": dates, "t": readings})
    tarn.sql(
        "CREATE TABLE whole AS SELECT * FROM parquet.`in.parquet`",
        "CREATE TABLE parted PARTITIONED BY (d, t) AS SELECT * FROM whole",
    )
    assert tarn.rows(
        "SELECT year(d), extract(YEAROFWEEK FROM d), quarter(d), month(d), weekofyear(d), day(d),"
        f" dayofyear(d), weekday(d), dayofweek(d), dayname(d), monthname(d) FROM {source} ORDER BY i"
    ) == [*map(fields_of, DAYS), [None] * 11]
    clocks = [EPOCH + datetime.timedelta(microseconds=micros % 86_400_000_000) for micros in MICROS]
    assert tarn.rows(f"SELECT hour(t), minute(t), second(t) FROM {source} ORDER BY i") == [
        *([clock.hour, clock.minute, clock.second] for clock in clocks),
        [None] * 3,
    ]
    assert tarn.rows(f"SELECT i FROM {source} WHERE year(d) = 5881580 AND day(d) = 11") == [[0]]
    query = "SELECT year(d), hour(t) FROM whole WHERE i = 0"
    done = tarn.run("sql", "--dialect", "trino", "--format", "json", "-e", query)
    assert json.loads(done.stdout)["rows"] == [[5881580, 4]]


def test_a_range_frame_does_not_take_them_for_null(tarn):
    dates = pa.array([LAST_DAY, 0, None], pa.date32())
    write(tarn, {"d": dates, "t": pa.array([LAST, LAST - 1, None], pa.timestamp("us"))})
    query = "SELECT count(*) OVER (ORDER BY {} PRECEDING) FROM parquet.`in.parquet` ORDER BY i"
    assert tarn.rows(query.format("t RANGE INTERVAL 1 HOUR")) == [[2], [1], [1]]
    error = tarn.error(query.format("d RANGE 1"))
    assert error["code"] == "OVERFLOW"
    assert "5881580-07-11" in error["message"]


@pytest.mark.parametrize("zone", [None, "UTC"])
@pytest.mark.parametrize("statistics", [True, False])
def test_the_ends_of_nanoseconds_keep_their_years(tarn, zone, statistics):
    nanos = pa.array([LAST, -LAST, 0], pa.timestamp("ns", zone))
    micros = pa.array([LAST, -LAST, 0], pa.timestamp("us", zone))
    offsets = [0, 1, 2, 3]
    columns = {
        "s": pa.StructArray.from_arrays([micros, nanos], ["micros", "nanos"]),
        "m": pa.MapArray.from_arrays(offsets, micros, nanos),
        "a": pa.ListArray.from_arrays(offsets, nanos),
        "nanos": nanos,
        "micros": micros,
    }
    write(tarn, columns, write_statistics=statistics)
    near = ["2262-04-11 23:47:16.854775", "1677-09-21 00:12:43.145225", "1970-01-01 00:00:00.000000"]
    far = ["+294247-01-10 04:00:54.775807", "-290308-12-21 19:59:05.224193", near[2]]
    assert tarn.rows(
        "SELECT nanos, s.nanos, a[0], map_values(m)[0], micros, s.micros, map_keys(m)[0]"
        " FROM parquet.`in.parquet` ORDER BY i"
    ) == [[one] * 4 + [other] * 3 for one, other in zip(near, far, strict=True)]
    for condition, found in [("BETWEEN '2262-01-01' AND '2263-01-01'", [[0]]), ("> '2263-01-01'", [])]:
        assert tarn.rows(f"SELECT i FROM parquet.`in.parquet` WHERE nanos {condition}") == found
