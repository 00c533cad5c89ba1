"""Random filters give the same rows with each cache on, off and tiny.

TARN_TEST_SEEDS sets how many seeds there are.
"""

import os
import random

import pytest
from support.governance import Client
from support.program import caches_of
from support.server import Server

ROWS = 70_001  # Two whole segments, and a part of a vector.
OFF, TINY, LARGE = map(caches_of, (0, 1_500_000, 1 << 28))
SEEDS = range(int(os.environ.get("TARN_TEST_SEEDS", "1")))
DOUBLES = "double('NaN'), double('-0.0'), 0D, double('Infinity'), double('-Infinity'), id / 7D"
COLUMNS = {
    "flag": "id % 3 = 0",
    "small": "CAST(id % 200 - 100 AS INT)",
    "rising": "CAST(id * 3 AS INT)",
    "ends": "element_at(array(-9223372036854775808L, 9223372036854775807L, id), int(id % 3) + 1)",
    "single": "7L",
    "late": "if(id < 40000, NULL, id)",
    "real": "CAST(id / 3 - 5000 AS FLOAT)",
    "ratio": f"element_at(array({DOUBLES}), int(id % 6) + 1)",
    "tenth": "CAST(id % 999 / 10 - 50 AS DECIMAL(4, 1))",
    "price": "CAST(id / 100 AS DECIMAL(15, 2))",
    "huge": "CAST(CAST(xxhash64(id) AS DECIMAL(20, 0)) * 1000000007 AS DECIMAL(38, 3))",
    "day": "date_add(DATE '1969-01-01', int(id / 20))",
    "moment": "timestamp_micros(id * 1000003 - 10000000000)",
    "kind": "element_at(array('', 'a', 'zoë', 'a word that is not inlined'), int(id % 4) + 1)",
    "sorted": "concat('key-', lpad(id, 12, '0'))",
    # A dictionary in the first segment only.
    "mixed": "if(id < 32768, 'same', repeat(string(id), int(id % 5)))",
    "bytes": "unhex(hex(id % 300 * 255))",
}


def creation(table, **properties):
    """Each column is there twice: whole, and with NULLs."""
    columns = [f"{value} AS {name}" for name, value in COLUMNS.items()]
    columns += [f"if(id % 7 = 2, NULL, {value}) AS {name}_n" for name, value in COLUMNS.items()]
    properties |= {f"write.{write}.mode": "merge-on-read" for write in ("delete", "update")}
    settings = ", ".join(f"'{name}' = '{value}'" for name, value in properties.items())
    rows = f"SELECT id, {', '.join(columns)}, string(NULL) AS nothing, array(id) AS list FROM range({ROWS})"
    return f"CREATE TABLE {table} TBLPROPERTIES ({settings}) AS {rows}"


def as_text(name):
    return f"hex({name})" if name.startswith("bytes") else f"string({name})"


def random_query(rng):
    names = [*COLUMNS, *(f"{name}_n" for name in COLUMNS), "nothing"]

    def condition():
        name = rng.choice(names)
        value = COLUMNS.get(name.removesuffix("_n"), "'a'")
        one, other = (f"({value.replace('id', f'{rng.randrange(ROWS)}L')})" for _ in range(2))
        return rng.choice(
            [
                f"{name} {rng.choice(['=', '<', '>=', '<>'])} {one}",
                f"{name} IN ({one}, {other})",
                f"({name} = {one} OR {name} > {other} OR {name} IS NULL)",
                f"{name} IS {rng.choice(['', 'NOT '])}NULL",
                f"NOT ({name} <=> {one})",
                f"{as_text(name)} LIKE '%1%'",
                f"{name} IN (SELECT {name} FROM t WHERE id IN (5, {rng.randrange(ROWS)}))",
            ]
        )

    shown = ", ".join(map(as_text, ["id", *rng.sample(names, 3)]))
    where = " AND ".join(condition() for _ in range(rng.randint(1, 3)))
    return f"SELECT count(*), bit_xor(xxhash64({shown})) FROM t WHERE {where}"


@pytest.mark.parametrize("seed", SEEDS)
def test_decoded_columns_give_the_rows_of_their_files(tarn, seed):
    tarn.sql(creation("t"))
    rng = random.Random(seed)
    queries = [f"SELECT count(*), bit_xor(xxhash64({name}, id)) FROM t" for name in (*COLUMNS, "list")]
    queries += [random_query(rng) for _ in range(60)]
    queries += ["SELECT * EXCEPT (list) FROM t WHERE id % 32768 IN (0, 2, 2047, 2048, 32767) ORDER BY id"]

    def check():
        want = tarn.sql(*queries, env=OFF)
        assert sum(0 < answer["rows"][0][0] < ROWS - 10_000 for answer in want) > 15
        for cache in (TINY, LARGE):
            for query, ours, theirs in zip(queries, tarn.sql(*queries, env=cache), want, strict=True):
                assert ours == theirs, query

    check()
    # The positions of the deleted rows come from the cache too.
    gone = "id % 19 = 0 OR id BETWEEN 32000 AND 35000"
    tarn.sql(f"DELETE FROM t WHERE {gone}", "UPDATE t SET small = 1000 WHERE rising = 150003", env=LARGE)
    left = [n for n in range(ROWS) if n % 19 != 0 and not 32000 <= n <= 35000]
    for cache in (OFF, LARGE):
        [answer] = tarn.sql("SELECT count(*), sum(id), sum(id) FILTER (WHERE small = 1000) FROM t", env=cache)
        assert answer["rows"] == [[len(left), sum(left), 50001]]
    check()


@pytest.mark.parametrize("seed", SEEDS)
def test_reading_ahead_and_the_disk_cache_give_the_rows_of_a_local_table(tarn, bucket, seed):
    rng = random.Random(seed)
    layout = {
        "write.parquet.row-group-size-bytes": rng.choice([500_000, 3_000_000]),
        "write.target-file-size-bytes": rng.choice([700_000, 1 << 30]),
    }
    tarn.add_catalog("far", bucket.url, bucket.storage)
    tarn.sql("CREATE DATABASE far.db", creation("far.db.t", **layout), creation("t"))
    tarn.sql(*(f"DELETE FROM {table} WHERE id % 19 = 0" for table in ("t", "far.db.t")))
    queries = [random_query(rng) for _ in range(40)]
    want = {query: answer["rows"] for query, answer in zip(queries, tarn.sql(*queries, env=OFF), strict=True)}
    # The second large one starts on what the first has left.
    for size, caches in [("off", OFF), ("1MB", TINY), ("1GB", OFF), ("1GB", LARGE)]:
        with Server(tarn, {"queries": {"diskCacheBytes": size}}, env=caches) as server:
            client = Client(server)
            client.rows("USE far.db")
            for query in rng.sample(queries, len(queries)):
                assert [[str(cell) for cell in row] for row in client.rows(query)] == [
                    [str(cell) for cell in row] for row in want[query]
                ], f"{size}: {query}"
        assert any(tarn.data_dir.glob("cache/objects/*")) == (size != "off")
