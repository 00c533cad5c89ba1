"""Loads a CSV file into a new table, beside bare DuckDB converting it to Parquet.

Each run is a process of its own, with a memory limit of 1 GB, and finds the columns' types itself.
Tarn's time is that of its whole process. DuckDB's is that of its COPY alone, once with zstd, which
Tarn writes, and once with Snappy, its default. The rows of each result are checked against those that
the file was made from.
"""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import duckdb

from bench.engines import StatementError, Tarn

MEMORY_LIMIT = 10**9
BYTES_PER_ROW = 118
COLUMNS = {
    "id": ("BIGINT", "i"),
    "customer": ("BIGINT", "hash(i, 1) % 150000"),
    "quantity": ("BIGINT", "hash(i, 2) % 50"),
    "price": ("DECIMAL(12, 2)", "hash(i, 3) % 10000000 / 100"),
    "day": ("DATE", "DATE '2015-01-01' + (hash(i, 4) % 3650)::INT"),
    "seen": ("TIMESTAMP", "TIMESTAMP '2024-01-01' + to_seconds(hash(i, 5) % 31000000)"),
    "paid": ("BOOLEAN", "hash(i, 6) % 3 = 0"),
    "mode": ("VARCHAR", "['air', 'rail', 'ship', 'truck', NULL][1 + (hash(i, 7) % 5)::INT]"),
    "note": (
        "VARCHAR",
        "'order ' || md5(i::VARCHAR) || ['', ', \"urgent\"', ' for Zoë'][1 + i % 3] || ' sent'",
    ),
}
CONVERT = """
import sys, time, duckdb
connection = duckdb.connect(config={"memory_limit": "1GB", "autoinstall_known_extensions": False})
connection.execute("SET enable_progress_bar = false")
start, cpu_start = time.perf_counter(), time.process_time()
source, target, codec = sys.argv[1:]
connection.execute(f"COPY (FROM read_csv('{source}')) TO '{target}' (FORMAT parquet, COMPRESSION {codec})")
print(time.perf_counter() - start, time.process_time() - cpu_start)
"""
# A process starts with the peak of the one that it was forked from, so a small one does that.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)
"""


@dataclass(frozen=True)
class Load:
    seconds: float
    cpu_seconds: float
    peak_bytes: int


def generated_rows(count: int) -> str:
    values = ", ".join(f"({value})::{kind} AS {name}" for name, (kind, value) in COLUMNS.items())
    return f"(SELECT {values} FROM range({count}) AS numbers(i))"


def fingerprint(rows: str) -> list[tuple[int, int]]:
    values = ", ".join(f"{name}::{kind}" for name, (kind, _) in COLUMNS.items())
    return duckdb.sql(f"SELECT count(*), sum(hash({values})) FROM {rows}").fetchall()


def run_measured(*command: str | Path) -> tuple[Load, list[str]]:
    """Also returns what it printed."""
    environment = {key: value for key, value in os.environ.items() if not key.startswith("TARN_")}
    done = subprocess.run(
        [sys.executable, "-c", MEASURE, *command],
        env=environment,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode != 0:
        raise StatementError(done.stderr)
    *output, seconds, cpu_seconds, peak = done.stdout.split()
    return Load(float(seconds), float(cpu_seconds), int(peak)), output


def run(binary: Path, scratch: Path, rounds: int, megabytes: int) -> list[str]:
    """Prints the times, and returns what was wrong."""
    source, data_dir = scratch / "orders.csv", scratch / "data"
    count = megabytes * 10**6 // BYTES_PER_ROW
    duckdb.sql("SET enable_progress_bar = false")
    duckdb.sql(f"COPY {generated_rows(count)} TO '{source}'")
    print(f"\nLoading {source.stat().st_size / 1e6:.0f} MB of CSV, {count} rows, {rounds} rounds", flush=True)

    ours: list[Load] = []
    theirs: dict[str, list[Load]] = {"zstd": [], "snappy": []}
    for _ in range(rounds):
        shutil.rmtree(data_dir, ignore_errors=True)
        flags = ["--data-dir", str(data_dir), "--memory-limit", str(MEMORY_LIMIT)]
        ours.append(run_measured(binary, "load", *flags, source, "orders")[0])
        for codec, loads in theirs.items():
            target = scratch / f"{codec}.parquet"
            process, (seconds, cpu) = run_measured(sys.executable, "-c", CONVERT, source, target, codec)
            loads.append(Load(float(seconds), float(cpu), process.peak_bytes))

    files = {"Tarn": sorted(data_dir.rglob("orders-*/data/*.parquet"))}
    files |= {f"DuckDB, {codec}": [scratch / f"{codec}.parquet"] for codec in theirs}
    print("                Seconds    CPU  Peak MB  Parquet MB  Tarn's ratio")
    for (name, paths), loads in zip(files.items(), [ours, *theirs.values()], strict=True):
        time, cpu_time = median(load.seconds for load in loads), median(load.cpu_seconds for load in loads)
        peak, size = max(load.peak_bytes for load in loads), sum(path.stat().st_size for path in paths)
        ratio = median(load.seconds for load in ours) / time
        print(f"{name:>14} {time:8.2f} {cpu_time:6.2f} {peak / 1e6:8.0f} {size / 1e6:11.0f} {ratio:13.2f}")

    expected = fingerprint(generated_rows(count))
    faults = [
        f"The rows that {name} wrote are not those of the file."
        for name, paths in files.items()
        if fingerprint(f"read_parquet({[str(path) for path in paths]})") != expected
    ]
    with Tarn(binary, data_dir) as tarn:
        if (rows := tarn.run("SELECT count(*) FROM orders").rows) != [[count]]:
            faults.append(f"The table has {rows} rows, and not {count}.")
    if max(load.peak_bytes for load in ours) > MEMORY_LIMIT:
        faults.append("The load took more memory than its limit.")
    if not faults:
        print("All rows are right.")
    return faults
