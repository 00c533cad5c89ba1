"""The data and queries of TPC-DS and TPC-H, all taken from packages."""

import os
import re
import tempfile
import zipfile
from pathlib import Path

import jvm
import pyarrow.parquet
from lake import CATALOG

TPCDS_SCALE = 0.1


def tpcds_names(number):
    """Four of the 99 queries come in two parts."""
    return [f"q{number}{part}" for part in ("ab" if number in (14, 23, 24, 39) else [""])]


def query(path):
    """From Spark's jar of tests, as in "tpcds/q1"."""
    [jar] = (jvm.JARS / "tpcds").glob("spark-sql*-tests.jar")
    return zipfile.Path(jar, f"{path}.sql").read_text(encoding="utf-8")


def _generate(lake, trino, folder, scale):
    source = f'tpcds."sf{scale:g}"'
    trino.rows(f"CREATE SCHEMA {CATALOG}.generated")
    for [table] in trino.rows(f"SHOW TABLES FROM {source}"):
        if table == "dbgen_version":
            continue
        columns = [
            f"rtrim(CAST({name} AS varchar)) AS {name}" if kind.startswith("char") else name
            for name, kind, *_ in trino.rows(f"DESCRIBE {source}.{table}")
        ]
        # Spark's queries spell this column as later editions of the specification do.
        columns = [re.sub("^(c_last_review_date)_sk", r"\g<0> AS \1", column) for column in columns]
        select = f"SELECT {', '.join(columns)} FROM {source}.{table}"
        trino.rows(f"CREATE TABLE {CATALOG}.generated.{table} AS {select}")
        rows = lake.pyiceberg().load_table(("generated", table)).scan().to_arrow()
        pyarrow.parquet.write_table(rows, folder / f"{table}.parquet")


def tpcds_folder(lake, start_trino, scale=TPCDS_SCALE):
    """A Parquet file for each table, made by Trino's generator on first use."""
    folder = Path(os.environ["TARN_CACHE"]) / f"tpcds-sf{scale:g}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            partial = Path(scratch) / "data"
            partial.mkdir()
            _generate(lake, start_trino(), partial, scale)
            partial.rename(folder)
    return folder
