"""Planning and committing on tables with ten times the files, the snapshots or the partitions.

Planning is an EXPLAIN of a point query that must look at every file's bounds. It is cold the first time
that a new server with empty caches sees the table, and warm the second. A commit is a one-row INSERT.
Each file holds one row.
"""

from collections import defaultdict
from collections.abc import Callable

from bench import lakehouse, report
from bench.engines import Run
from bench.flight_client import FlightClient
from bench.options import Options
from bench.rounds import typical

GROWTH = 10
COLUMNS = "(id BIGINT, shard BIGINT)"


def with_files(tarn: FlightClient, table: str, count: int) -> None:
    """In one snapshot, without partitions."""
    sizes = "'write.target-file-size-bytes' = '1', 'write.parquet.row-group-size-bytes' = '1'"
    tarn.rows(f"CREATE TABLE {table} {COLUMNS} TBLPROPERTIES ({sizes})")
    tarn.rows(f"INSERT INTO {table} SELECT id, 0 FROM range({count})")


def with_snapshots(tarn: FlightClient, table: str, count: int) -> None:
    tarn.rows(f"CREATE TABLE {table} {COLUMNS}")
    for number in range(count):
        tarn.rows(f"INSERT INTO {table} VALUES ({number}, 0)")


def with_partitions(tarn: FlightClient, table: str, count: int) -> None:
    tarn.rows(f"CREATE TABLE {table} {COLUMNS} PARTITIONED BY (shard)")
    tarn.rows(f"INSERT INTO {table} SELECT id, id FROM range({count})")


# Each is named after the metadata table that lists them, and has the smaller count at scale 1.
KINDS: dict[str, tuple[Callable[[FlightClient, str, int], None], int]] = {
    "files": (with_files, 300),
    "snapshots": (with_snapshots, 100),
    "partitions": (with_partitions, 300),
}


def time_rounds(
    house: lakehouse.Lakehouse, tables: list[str], rounds: int
) -> dict[tuple[str, str], list[Run]]:
    """By the table and the step."""
    steps = {
        "cold planning": "EXPLAIN SELECT * FROM {} WHERE id = 1",
        "warm planning": "EXPLAIN SELECT * FROM {} WHERE id = 1",
        "commit": "INSERT INTO {} VALUES (-1, 0)",
    }
    runs = defaultdict(list)
    with_snapshots(house.connect(), "first", 2)
    for _ in range(rounds):
        house.restart_cold()
        tarn = house.connect()
        # The first table bears the start of the engine, and of the connection to MinIO.
        for table in ["first", *tables]:
            for step, statement in steps.items():
                runs[table, step].append(tarn.run(statement.format(table)))
    return runs


def run(options: Options) -> list[str]:
    report.say(f"\nGrowth: {options.rounds} rounds")
    counts = {kind: max(2, round(count * options.scale)) for kind, (_, count) in KINDS.items()}
    faults = []
    rows = {}
    with lakehouse.start(options) as house:
        tarn = house.connect()
        for kind, (create, _) in KINDS.items():
            for count in (counts[kind], counts[kind] * GROWTH):
                table = f"{kind}_{count}"
                create(tarn, table, count)
                rows[table] = count
                if (found := tarn.rows(f"SELECT count(*) FROM {table}.{kind}")[0][0]) != count:
                    faults.append(f"{table} has {found} {kind}.")
        runs = time_rounds(house, list(rows), options.rounds)
        tarn = house.connect()
        for table, count in rows.items():
            expected = (count + options.rounds, sum(range(count)) - options.rounds)
            if (sums := tarn.rows(f"SELECT count(*), sum(id) FROM {table}")[0]) != expected:
                faults.append(f"The count and the sum of {table} are {sums}, and not {expected}.")
    for kind, count in counts.items():
        for step in ("cold planning", "warm planning", "commit"):
            few, many = (typical(runs[f"{kind}_{each}", step]) for each in (count, count * GROWTH))
            label = f"{count} to {count * GROWTH} {kind}, {step}, {few * 1000:.1f} to {many * 1000:.1f} ms"
            report.at_most(label, many / few, GROWTH)
    return faults
