"""TPC-H's data, queries and reference answers. None of them is kept in the repository."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

from bench.answers import ANY, Rows
from bench.engines import BareDuckDb

TABLES = ("region", "nation", "supplier", "customer", "part", "partsupp", "orders", "lineitem")
QUERIES = range(1, 23)


def generate(scale: float) -> Path:
    """The folder with a Parquet file for each table, made on first use."""
    cache = Path(os.environ["TARN_CACHE"])
    folder = cache / f"tpch-sf{scale:g}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            partial = Path(scratch) / "data"
            command = ["tpchgen-cli", "parquet", f"--scale-factor={scale:g}", f"--output-dir={partial}"]
            subprocess.run(command, check=True)
            partial.rename(folder)
    return folder


def _read(path: str) -> str:
    return (Path(os.environ["TARN_DUCKDB_SOURCE"]) / "extension/tpch/dbgen" / path).read_text(
        encoding="utf-8"
    )


def queries(numbers: Iterable[int]) -> dict[str, str]:
    texts = {f"q{n}": _read(f"queries/q{n:02}.sql").rstrip().removesuffix(";") for n in numbers}
    # Trino does not group by an alias.
    return {
        name: re.sub(r"GROUP BY\s+supplier_no", "GROUP BY l_suppkey", text) for name, text in texts.items()
    }


def lookups(duckdb: BareDuckDb, count: int) -> dict[str, str]:
    """Queries for one order each, whose keys are scattered at random."""
    keys = duckdb.run(f"SELECT o_orderkey FROM orders ORDER BY hash(o_orderkey) LIMIT {count}").rows
    return {f"order {key}": f"SELECT * FROM orders WHERE o_orderkey = {key}" for [key] in keys}


def reference_answers(numbers: Iterable[int]) -> dict[str, Rows]:
    """At scale factor 1.

    The answers were computed from data whose random addresses and comments differ from those of
    tpchgen-cli. Such values are given as `ANY`, and there is no answer to query 13, which counts
    orders by their comments.
    """
    return {f"q{number}": _reference_answer(number) for number in numbers if number != 13}


def _reference_answer(number: int) -> Rows:
    names, *rows = [line.split("|") for line in _read(f"answers/sf1/q{number:02}.csv").splitlines()]
    is_random = [name.endswith(("_address", "_comment")) for name in names]
    return [[ANY if random else value for value, random in zip(row, is_random, strict=True)] for row in rows]
