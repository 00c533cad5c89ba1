"""Arithmetic in a filter skips files where the statistics show that it cannot overflow."""

import json
import re

import pytest


@pytest.mark.parametrize("dialect", ["spark", "trino"])
def test_safe_arithmetic_skips_files(tarn, dialect):
    tarn.sql(
        "CREATE TABLE t (id INT, v INT)",
        "INSERT INTO t VALUES (1, 1), (2, 2)",
        "INSERT INTO t VALUES (10, 3), (20, 4)",
        "CREATE VIEW w AS SELECT v, id FROM t WHERE v > 0",
    )
    for source in ("t", "w", "(SELECT * FROM (SELECT id, v FROM t) a) b"):
        for condition in ("id + 1 = 3", "5 - id * 2 = 1", "id - 1 = 1 OR id = 0"):
            query = f"SELECT v FROM {source} WHERE {condition}"
            done = tarn.run(
                "sql", "--dialect", dialect, "--format", "json", "-e", f"EXPLAIN {query}; {query}"
            )
            plan, result = (json.loads(line)["rows"] for line in done.stdout.splitlines())
            assert re.findall(r"(\d+) files?", str(plan)) == ["1"], query
            assert result == [[2]], query
