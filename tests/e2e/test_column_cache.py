"""What a server keeps decoded, and when it lets go of it."""

import pytest
from support.governance import Client
from support.program import caches_of
from support.server import Server, eventually


def answers_without_files(tarn, client, query):
    """The rows of a query while the table's data files are away, or None if it needs them."""
    files = tarn.table_folder("t") / "data"
    away = files.rename(files.with_name("away"))
    try:
        outcome = client.run(query)
    finally:
        away.rename(files)
    return None if outcome["error"] else outcome["rows"]


def test_columns_that_are_read_again_are_kept_and_follow_the_table(tarn, server):
    client = Client(server)
    client.rows("CREATE TABLE t AS SELECT int(id) AS n, id * 2 AS other FROM range(50000)")
    query, total = "SELECT sum(n) FROM t", sum(range(50000))
    eventually(lambda: client.rows(query) and answers_without_files(tarn, client, query) == [[total]])
    assert answers_without_files(tarn, client, "SELECT sum(other) FROM t") is None

    # Another process changes the table.
    for change, now in [
        ("ALTER TABLE t SET TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')", total),
        ("DELETE FROM t WHERE n = 49999", total - 49999),
        ("ALTER TABLE t ALTER COLUMN n TYPE BIGINT", total - 49999),
        ("ALTER TABLE t RENAME COLUMN n TO old; ALTER TABLE t RENAME COLUMN other TO n", 2 * (total - 49999)),
        ("ALTER TABLE t DROP COLUMN n; ALTER TABLE t ADD COLUMN n INT", None),
        ("DROP TABLE t; CREATE TABLE t AS SELECT 5 AS n", 5),
    ]:
        tarn.sql(*change.split("; "))
        assert client.rows(query) == [[now]], change


def test_a_scan_that_is_too_large_for_the_cache_is_not_decoded(tarn):
    tarn.env.pop("TARN_TEST_COLUMN_CACHE", None)
    tarn.sql("CREATE TABLE t AS SELECT id % 100 AS a, id % 10 AS b, id FROM range(1000000)")
    with Server(tarn, {"queries": {"memoryLimit": "200MB", "columnCachePercent": 5}}) as server:
        client = Client(server)
        for _ in range(3):
            assert client.rows("SELECT sum(a + b) FROM t") == [[54_000_000]]
        # Columns are decoded in the order of their coming.
        small = "SELECT sum(id) FROM t WHERE id < 10"
        eventually(lambda: client.rows(small) and answers_without_files(tarn, client, small) == [[45]])
        assert answers_without_files(tarn, client, "SELECT sum(a + b) FROM t") is None


def test_the_cache_can_be_turned_off(tarn):
    tarn.env.pop("TARN_TEST_COLUMN_CACHE", None)
    with Server(tarn, {"queries": {"columnCachePercent": 0}}) as server:
        client = Client(server)
        client.rows("CREATE TABLE t AS SELECT id FROM range(10)")
        for _ in range(20):
            assert client.rows("SELECT sum(id) FROM t") == [[45]]
            assert answers_without_files(tarn, client, "SELECT sum(id) FROM t") is None


@pytest.mark.parametrize("cache", [caches_of(0), caches_of(1 << 30)], ids=["off", "boundless"])
def test_a_query_gets_the_memory_that_cached_columns_hold(tarn, cache):
    """The table is larger than the memory limit, and the grouping spills."""
    count = 2_000_000
    layout = "TBLPROPERTIES ('write.parquet.row-group-size-bytes' = '2000000')"
    tarn.sql(
        f"CREATE TABLE t {layout} AS SELECT id, repeat(lpad(id, 10, '0'), 8) AS text FROM range({count})"
    )
    with Server(tarn, {"queries": {"memoryLimit": "150MB", "threads": 2}}, env=cache) as server:
        for _ in range(2):
            assert server.sql("SELECT sum(length(text)) FROM t") == [[count * 80]]
            assert server.sql("SELECT count(*) FROM (SELECT text FROM t GROUP BY text)") == [[count]]
