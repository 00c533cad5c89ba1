"""Trino and Spark on a lakehouse's tables, with their compilers on and a thread on each core.

The tests' modules for them can be imported only once `install` has run.
"""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import statements
from lake import CATALOG

from bench import ROOT, process
from bench.engines import Run, StatementError, measure
from bench.lakehouse import DATABASE, Lakehouse
from bench.rounds import Queries, Runs, repeat

CORES = len(os.sched_getaffinity(0))
HEAP = "6g"


class Peer:
    def __init__(self, engine: Any, jvm_pid: int) -> None:
        self.engine, self._pid = engine, jvm_pid

    def run(self, statement: str) -> Run:
        try:
            return measure(lambda: self.engine.run(statement), lambda: process.cpu_seconds(self._pid))
        except statements.StatementError as error:
            raise StatementError(f"In {type(self.engine).__name__}: {error}") from error

    def run_warm(self, queries: Queries, rounds: int) -> Runs:
        repeat(self, queries)
        return repeat(self, queries, rounds)


@cache
def install() -> None:
    printed = subprocess.check_output([ROOT / "scripts/interop.sh", "--where"], text=True)
    os.environ["TARN_INTEROP_ENV"], os.environ["TARN_INTEROP_JARS"] = printed.splitlines()[-2:]


@contextmanager
def trino(house: Lakehouse, scratch: Path) -> Iterator[Peer]:
    install()
    from trino_peer import Trino

    catalogs = {
        CATALOG: house.lake.trino_catalog(token=house.server.token),
        "tpcds": {"connector.name": "tpcds"},
    }
    house.connect().rows("CREATE OR REPLACE TABLE probe AS SELECT 1 AS n")
    engine = Trino(Path(mkdtemp(dir=scratch)), catalogs, full_speed_heap=HEAP)
    try:
        engine.use(CATALOG, DATABASE)
        engine.await_scans("probe")
        yield Peer(engine, engine.process.pid)
    finally:
        engine.kill()


@contextmanager
def spark(house: Lakehouse, scratch: Path) -> Iterator[Peer]:
    install()
    import jvm
    from spark_peer import Spark

    folder = Path(mkdtemp(dir=scratch))
    settings = {
        "spark.master": f"local[{CORES}]",
        "spark.driver.memory": HEAP,
        "spark.driver.extraJavaOptions": " ".join(jvm.flags(folder, quick_start=False)),
        "spark.sql.codegen.wholeStage": "true",
        # The default of 200 is meant for a cluster.
        "spark.sql.shuffle.partitions": str(2 * CORES),
        "spark.default.parallelism": str(CORES),
    }
    engine = Spark(folder, settings)
    try:
        engine.add_catalog(house.lake.as_admin | {"cache-enabled": "true"}, CATALOG)
        engine.run(f"USE {CATALOG}.{DATABASE}")
        driver = engine.process.pid
        yield Peer(engine, int(Path(f"/proc/{driver}/task/{driver}/children").read_text().split()[0]))
    finally:
        engine.kill()
