"""Loads TPC-H into Iceberg tables and runs its 22 queries, beside bare DuckDB on the same files.

Both engines are warmed up, then take turns. Times are medians. Every answer of Tarn's is checked
against DuckDB's and, at scale factor 1, against the reference answers; a wrong one fails the run.
Then point queries on a table of 10,000 files are planned, beside PyIceberg. Next comes the server:
its start, its memory, and its Iceberg REST catalog under load. Then comes what policies cost. A CSV
file is loaded, beside bare DuckDB converting it to Parquet. Last come the SQL clients' protocols,
and the web console.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from bench import console, flight, governance, loading, planning, server, tpch, trino_client
from bench.answers import find_difference
from bench.engines import BareDuckDb, Run, StatementError, Tarn

ROOT = Path(__file__).resolve().parent.parent
STARTS = 11
PARTS = ["tpch", "planning", "server", "governance", "load", "clients", "console"]


@dataclass
class Comparison:
    """One query's runs, each list starting with the warm-up."""

    number: int
    tarn: list[Run] = field(default_factory=list)
    duckdb: list[Run] = field(default_factory=list)


def load(tarn: Tarn, source: Path, data_dir: Path) -> dict[str, list[Path]]:
    """Returns the data files of each new table."""
    seconds = 0.0
    files: dict[str, list[Path]] = {}
    for table in tpch.TABLES:
        seconds += tarn.run(
            f"CREATE TABLE {table} AS SELECT * FROM parquet.`{source}/{table}.parquet`"
        ).seconds
        files[table] = sorted(data_dir.rglob(f"{table}-*/data/*.parquet"))
    sizes = [file.stat().st_size for table_files in files.values() for file in table_files]
    print(f"Load: {seconds:.1f} s, into {len(sizes)} files of {sum(sizes) / 1e6:.0f} MB in all", flush=True)
    return files


def compare(tarn: Tarn, duckdb: BareDuckDb, numbers: Sequence[int], rounds: int) -> list[Comparison]:
    comparisons = [Comparison(number) for number in numbers]
    for round_number in range(1 + rounds):
        for comparison in comparisons:
            turns = [(tarn.run, comparison.tarn), (duckdb.run, comparison.duckdb)]
            for run, runs in turns if round_number % 2 else reversed(turns):
                runs.append(run(tpch.query(comparison.number)))
    return comparisons


def find_fault(comparison: Comparison, scale: float) -> str | None:
    judges = {
        "DuckDB": comparison.duckdb[0].rows,
        "the reference": tpch.reference_answer(comparison.number) if scale == 1 else None,
    }
    for run in comparison.tarn:
        for judge, expected in judges.items():
            if expected is not None and (difference := find_difference(run.rows, expected)):
                return f"Query {comparison.number} disagrees with {judge}: {difference}"
    return None


def print_times(comparisons: Sequence[Comparison]) -> None:
    def line(label: object, ours: float, theirs: float) -> None:
        print(f"{label!s:>9} {ours * 1000:9.0f} {theirs * 1000:10.0f} {ours / theirs:6.2f}")

    def seconds(runs: Sequence[Run]) -> float:
        return median(run.seconds for run in runs[1:])

    def cpu_seconds(runs: Sequence[Run]) -> float:
        return median(run.cpu_seconds for run in runs[1:])

    print("\n    Query   Tarn ms  DuckDB ms  Ratio")
    for each in comparisons:
        line(each.number, seconds(each.tarn), seconds(each.duckdb))
    for label, clock in (("Total", seconds), ("Total CPU", cpu_seconds)):
        line(
            label,
            sum(clock(each.tarn) for each in comparisons),
            sum(clock(each.duckdb) for each in comparisons),
        )


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="TPC-H's scale factor (default: 1)")
    parser.add_argument("--rounds", type=int, default=5, help="timed runs of each query (default: 5)")
    parser.add_argument(
        "--queries",
        type=int,
        nargs="+",
        choices=tpch.QUERIES,
        default=tpch.QUERIES,
        metavar="N",
        help="only these",
    )
    parser.add_argument(
        "--csv-mb", type=int, default=1000, help="the size of the file to load (default: 1000)"
    )
    parser.add_argument(
        "--flight-rows",
        type=int,
        default=10_000_000,
        help="the rows to fetch over Flight (default: 10 million)",
    )
    parser.add_argument("parts", nargs="*", choices=PARTS, help="only these (default: all)")
    options = parser.parse_args()
    if options.scale <= 0 or options.rounds <= 0 or options.csv_mb <= 0 or options.flight_rows <= 0:
        parser.error("the scale, the rounds and the sizes must be positive")
    return options


def run_tpch(binary: Path, options: argparse.Namespace) -> list[str]:
    """Prints the times, and returns what was wrong."""
    source = tpch.generate(options.scale)
    with tempfile.TemporaryDirectory(prefix="tarn-bench-") as scratch:
        data_dir = Path(scratch) / "data"
        with Tarn(binary, data_dir) as tarn:
            duckdb = BareDuckDb(load(tarn, source, data_dir), Path(scratch) / "spill")
            start = median(tarn.time_new_process("SELECT 1") for _ in range(STARTS))
            print(f"Start: {start:.3f} s for tarn sql -e 'SELECT 1'")
            print(
                f"Scale factor {options.scale:g}, {duckdb.threads} threads, {options.rounds} rounds",
                flush=True,
            )
            comparisons = compare(tarn, duckdb, options.queries, options.rounds)
    print_times(comparisons)
    faults = [fault for comparison in comparisons if (fault := find_fault(comparison, options.scale))]
    if not faults:
        print(f"\nAll {len(comparisons)} answers are right.")
    return faults


def main() -> int:
    options = parse_options()
    binary = Path(os.environ.get("TARN_BINARY", ROOT / "build/bin/tarn"))
    parts = options.parts or PARTS
    faults = run_tpch(binary, options) if "tpch" in parts else []
    if "planning" in parts:
        with tempfile.TemporaryDirectory(prefix="tarn-bench-") as scratch:
            faults += planning.run(binary, Path(scratch) / "data", options.rounds)
    if "server" in parts:
        with tempfile.TemporaryDirectory(prefix="tarn-bench-") as scratch:
            faults += server.run(binary, Path(scratch), options.rounds)
    if "governance" in parts:
        with tempfile.TemporaryDirectory(prefix="tarn-bench-") as scratch:
            faults += governance.run(binary, Path(scratch) / "data", options.rounds)
    if "load" in parts:
        with tempfile.TemporaryDirectory(prefix="tarn-bench-") as scratch:
            faults += loading.run(binary, Path(scratch), options.rounds, options.csv_mb)
    if "clients" in parts:
        with tempfile.TemporaryDirectory(prefix="tarn-bench-") as scratch:
            faults += trino_client.run(binary, Path(scratch), options.rounds)
            faults += flight.run(binary, Path(scratch), options.rounds, options.flight_rows)
    if "console" in parts:
        faults += console.run(binary, options.rounds)
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except StatementError as error:
        sys.exit(f"Tarn failed: {error}")
