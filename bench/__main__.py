"""Measures Tarn beside bare DuckDB, Trino and Spark, and prints each ratio with its target.

A wrong answer fails the run; a missed target does not. Each part's module tells its method.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from support.program import BINARY

from bench import (
    cold,
    concurrency,
    console,
    copying,
    deletes,
    flight,
    governance,
    growth,
    loading,
    memory,
    planning,
    server,
    small_statements,
    tpcds,
    tpch,
    trino_client,
    warm,
)
from bench.engines import StatementError
from bench.options import Options


@dataclass(frozen=True)
class Part:
    run: Callable[[Options], list[str]]
    """Prints the figures, and returns what was wrong."""
    rounds: int = 5
    scale: float = 1
    queries: Sequence[int] = tpch.QUERIES
    is_default: bool = True


PARTS = {
    "tpch": Part(warm.run, rounds=3),
    "cold": Part(cold.run, rounds=3),
    "memory": Part(memory.run, rounds=1, scale=10, is_default=False),
    "tpcds": Part(tpcds.run, rounds=1, queries=tpcds.QUERIES, is_default=False),
    "statements": Part(small_statements.run, rounds=3),
    "copy": Part(copying.run, rounds=3),
    "deletes": Part(deletes.run, rounds=9),
    "growth": Part(growth.run),
    "concurrency": Part(concurrency.run, rounds=3),
    "planning": Part(lambda o: planning.run(o.binary, o.folder / "data", o.rounds)),
    "server": Part(lambda o: server.run(o.binary, o.folder, o.rounds)),
    "governance": Part(lambda o: governance.run(o.binary, o.folder / "data", o.rounds)),
    "load": Part(lambda o: loading.run(o.binary, o.folder, o.rounds, o.csv_mb)),
    "clients": Part(
        lambda o: (
            trino_client.run(o.binary, o.folder, o.rounds)
            + flight.run(o.binary, o.folder, o.rounds, o.flight_rows)
        )
    ),
    "console": Part(lambda o: console.run(o.binary, o.rounds)),
}
PEERS = {"all": ["trino", "spark"], "trino": ["trino"], "spark": ["spark"], "none": []}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", choices=PARTS, help="only these (default: all but memory and tpcds)")
    add("--scale", type=float, help="the scale factor (default: 1, and 10 for memory)")
    add("--rounds", type=int, help="timed rounds (default: each part's own)")
    add("--queries", type=int, nargs="+", metavar="N", help="only these of TPC-H or TPC-DS")
    add("--peers", choices=PEERS, default="all", help="which of Trino and Spark to run (default: all)")
    add("--peer-rounds", type=int, default=1, help="their timed rounds of TPC queries (default: 1)")
    add("--csv-mb", type=int, default=1000, help="the size of the file to load (default: 1000)")
    add("--flight-rows", type=int, default=10**7, help="the rows to fetch over Flight (default: 10 million)")
    given = parser.parse_args()
    given.parts = given.parts or [name for name, part in PARTS.items() if part.is_default]
    numbers = [given.scale, given.rounds, given.peer_rounds, given.csv_mb, given.flight_rows]
    if any(number is not None and number <= 0 for number in numbers):
        parser.error("the scale, the rounds and the sizes must be positive")
    for name in given.parts:
        if unknown := set(given.queries or []) - set(PARTS[name].queries):
            parser.error(f"{name} has no query {min(unknown)}")
    return given


def run_part(part: Part, given: argparse.Namespace) -> list[str]:
    with tempfile.TemporaryDirectory(prefix="tarn-bench-") as scratch:
        options = Options(
            binary=BINARY,
            folder=Path(scratch),
            scale=given.scale or part.scale,
            rounds=given.rounds or part.rounds,
            queries=given.queries or part.queries,
            peers=PEERS[given.peers],
            peer_rounds=given.peer_rounds,
            csv_mb=given.csv_mb,
            flight_rows=given.flight_rows,
        )
        try:
            return part.run(options)
        except StatementError as error:
            return [f"A statement failed: {error}"]


def main() -> int:
    given = parse_arguments()
    failed = []
    for name in given.parts:
        start = time.perf_counter()
        faults = run_part(PARTS[name], given)
        outcome = "FAILED" if faults else "passed its checks"
        print(
            *faults, f"Part {name} {outcome}, in {time.perf_counter() - start:.0f} s.", sep="\n", flush=True
        )
        if faults:
            failed.append(name)
    if failed:
        print(f"\nFailed: {', '.join(failed)}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
