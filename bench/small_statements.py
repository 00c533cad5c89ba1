"""One-row INSERTs and lookups by key, in Tarn and then in Trino.

Each engine inserts the same rows into a new table of its own, and looks up the same random keys of
TPC-H's orders, none of them twice. The first statements of each kind only warm it up.
"""

from collections.abc import Callable
from statistics import median

from bench import lakehouse, peers, process, report, tpch
from bench.answers import Rows, find_difference
from bench.engines import Run
from bench.options import Options
from bench.rounds import Engine, answers_of, check, repeat, typical

WARM_UP = 30
STATEMENTS_A_ROUND = 10


def time_statements(
    name: str, engine: Engine, lookups: dict[str, str], expected: dict[str, Rows], settle: Callable[[], None]
) -> tuple[dict[str, list[Run]], list[str]]:
    """The timed runs of each kind, and what was wrong."""
    keys = list(lookups)
    found = repeat(engine, {key: lookups[key] for key in keys[:WARM_UP]})
    settle()
    found |= repeat(engine, {key: lookups[key] for key in keys[WARM_UP:]})
    faults = check(name, found, "DuckDB", expected)

    table = f"written_by_{name.lower()}"
    rows = [(number, f"row {number}") for number in range(len(lookups))]
    inserts = [engine.run(f"INSERT INTO {table} VALUES {row}") for row in rows]
    if difference := find_difference(engine.run(f"SELECT * FROM {table} ORDER BY id").rows, rows):
        faults.append(f"{name} did not store the rows: {difference}")

    runs = {"INSERT": inserts[WARM_UP:], "Lookup": [found[key][0] for key in keys[WARM_UP:]]}
    for kind, each in runs.items():
        cpu = median(run.cpu_seconds for run in each)
        report.say(f"{kind} in {name}: {typical(each) * 1000:.1f} ms, with {cpu * 1000:.1f} ms of CPU")
    return runs, faults


def run(options: Options) -> list[str]:
    count = options.rounds * STATEMENTS_A_ROUND
    report.say(f"\nSmall statements: scale factor {options.scale:g}, medians of {count}")
    with lakehouse.start(options) as house:
        house.load(tpch.generate(options.scale), ["orders"])
        tarn, duckdb = house.connect(), house.bare_duckdb(["orders"])
        lookups = tpch.lookups(duckdb, WARM_UP + count)
        expected = answers_of(repeat(duckdb, lookups))
        for name in ("tarn", "trino"):
            tarn.rows(f"CREATE TABLE written_by_{name} (id BIGINT, name STRING)")
        ours, faults = time_statements("Tarn", tarn, lookups, expected, lambda: process.await_idle(house.pid))
        if "trino" in options.peers:
            with peers.trino(house, options.folder) as trino:
                theirs, their_faults = time_statements("Trino", trino, lookups, expected, lambda: None)
            faults += their_faults
            for kind in ours:
                report.at_least(
                    f"{kind}, times faster than Trino", typical(theirs[kind]) / typical(ours[kind]), 15
                )
    return faults
