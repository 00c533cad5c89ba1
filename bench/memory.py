"""TPC-H on more data than fits the memory limit, which is the same for Tarn and for bare DuckDB.

Each is a new process, is not warmed up, and may spill to disk. A query that DuckDB cannot finish is left
out of the ratio.
"""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import duckdb

from bench import lakehouse, process, report, tpch
from bench.engines import BareDuckDb, StatementError
from bench.options import Options
from bench.rounds import Engine, Queries, Runs, answers_of, check, total

LIMIT_GIB = 2


def attempt(engine: Engine, queries: Queries, rounds: int) -> tuple[Runs, dict[str, str]]:
    """The runs of the queries that never failed, and the errors of the others."""
    runs: Runs = {query: [] for query in queries}
    errors = {}
    for _ in range(rounds):
        for query in list(runs):
            try:
                runs[query].append(engine.run(queries[query]))
            except (StatementError, duckdb.OutOfMemoryException) as error:
                errors[query] = str(error).partition("\n")[0]
                del runs[query]
    return runs, errors


def attempt_in_duckdb(
    files: dict[str, list[Path]], spill_dir: Path, queries: Queries, rounds: int
) -> tuple[Runs, dict[str, str], int]:
    """To be run in a new process. Also returns its peak memory."""
    bare = BareDuckDb(files, spill_dir)
    bare.run(f"SET memory_limit = '{LIMIT_GIB}GiB'")
    return *attempt(bare, queries, rounds), process.peak_bytes(os.getpid())


def run(options: Options) -> list[str]:
    report.say(f"\nTPC-H in {LIMIT_GIB} GiB: scale factor {options.scale:g}, {options.rounds} rounds")
    queries = tpch.queries(options.queries)
    with lakehouse.start(options, {"queries": {"memoryLimit": f"{LIMIT_GIB}GB"}}) as house:
        house.load(tpch.generate(options.scale), tpch.TABLES)
        files = house.download(tpch.TABLES)
        house.restart_cold()
        ours, our_errors = attempt(house.connect(), queries, options.rounds)
        our_peak = process.peak_bytes(house.pid)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        task = pool.submit(attempt_in_duckdb, files, options.folder / "spill", queries, options.rounds)
        theirs, their_errors, their_peak = task.result()

    for query, error in their_errors.items():
        report.say(f"DuckDB failed on {query}, so Tarn's answer is not checked: {error}")
    finished = len(ours)
    ours, theirs = ({q: runs[q] for q in ours if q in theirs} for runs in (ours, theirs))
    if ours:
        report.print_times({"Tarn": ours, "DuckDB": theirs})
        report.at_most("Tarn's time over DuckDB's", total(ours) / total(theirs), 1.2)
    report.target("Queries that Tarn finished", str(finished), f"all {len(queries)}", not our_errors)
    report.at_most("Tarn's peak resident memory, in GiB", our_peak / 2**30, 3)
    report.say(f"DuckDB's: {their_peak / 2**30:.2f}")
    faults = [f"Tarn failed on {query}: {error}" for query, error in our_errors.items()]
    return faults + check("Tarn", ours, "DuckDB", answers_of(theirs))
