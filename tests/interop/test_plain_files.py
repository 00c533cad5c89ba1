"""Tarn and Spark read each other's folders of plain files."""

import pytest
from support.file_samples import FLAT, NESTED, sample_query, sample_table

FORMATS = ["parquet", "orc", "csv", "json"]
PARTITION = "'a/b=c: %41+é'"


def columns_for(kind):
    return FLAT if kind == "csv" else FLAT + NESTED


def with_partition(columns):
    return f"SELECT *, CASE WHEN id > 0 THEN {PARTITION} END AS p FROM ({sample_query(columns)})"


def declare(tarn, kind, columns):
    folder = tarn.folder / "files"
    folder.mkdir(exist_ok=True)
    tarn.allow(folder)
    tarn.sql(
        f"CREATE TABLE t ({sample_table(columns)}) USING {kind} PARTITIONED BY (p STRING) LOCATION '{folder}'"
    )
    return folder


@pytest.mark.parametrize("kind", FORMATS)
def test_spark_reads_what_tarn_wrote(tarn, spark_process, kind):
    columns = columns_for(kind)
    folder = declare(tarn, kind, columns)
    query = with_partition(columns)
    tarn.sql(f"INSERT INTO t {query}")
    schema = f"({sample_table(columns)}, p STRING)" if kind in ("csv", "json") else ""
    spark_process.run(f"CREATE OR REPLACE TEMPORARY VIEW v {schema} USING {kind} OPTIONS (path '{folder}')")
    # Spark takes ORC's wall-clock readings for TIMESTAMP.
    select = "SELECT * EXCEPT (reading), CAST(reading AS TIMESTAMP_NTZ) AS reading FROM ({}) ORDER BY id"
    wanted = spark_process.answer(select.format(query))
    assert len(wanted["rows"]) == 3
    found = spark_process.answer(select.format("SELECT * FROM v"))
    spark_process.run("DROP VIEW v")
    assert found == wanted


@pytest.mark.parametrize("kind", FORMATS)
def test_tarn_reads_what_spark_wrote(tarn, spark_process, kind):
    columns = columns_for(kind)
    if kind in ("csv", "json"):
        # Spark writes only milliseconds there, and trims CSV.
        columns = [column for column in columns if column.name not in ("instant", "reading", "words")]
    query = with_partition(columns)
    spark_process.run(
        f"CREATE TABLE spark_catalog.default.made_{kind} USING {kind} PARTITIONED BY (p)"
        f" LOCATION '{tarn.folder}/files' AS {query}"
    )
    declare(tarn, kind, columns)
    wanted, read = tarn.sql(f"{query} ORDER BY id", "SELECT * FROM t ORDER BY id")
    assert read["rows"] == wanted["rows"]
    if kind in ("parquet", "orc"):
        assert tarn.sql(f"SELECT * FROM {kind}.`files` ORDER BY id") == [wanted]


def test_sparks_julian_days_in_orc(tarn, spark_process):
    days = ["0001-01-01", "1000-03-01", "1500-02-28", "1582-10-04", "1582-10-15"]
    values = ", ".join(f"('{day}')" for day in days)
    spark_process.run(
        f"INSERT OVERWRITE DIRECTORY '{tarn.folder}/files' USING orc"
        f" SELECT date(day) AS day, timestamp(day) AS at FROM VALUES {values} AS v(day)"
    )
    rows = tarn.rows("SELECT * FROM orc.`files` ORDER BY day")
    assert rows == [[day, f"{day} 00:00:00.000000"] for day in days]
