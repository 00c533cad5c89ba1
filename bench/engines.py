"""Tarn's command line and bare DuckDB, each kept running so that its caches stay warm."""

import json
import os
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import duckdb

from bench import process
from bench.answers import Rows


class StatementError(Exception):
    """An engine did not answer a statement."""


@dataclass(frozen=True)
class Run:
    rows: Rows
    seconds: float
    cpu_seconds: float


def measure(fetch: Callable[[], Rows], cpu_clock: Callable[[], float]) -> Run:
    cpu_start, start = cpu_clock(), time.perf_counter()
    rows = fetch()
    return Run(rows, time.perf_counter() - start, cpu_clock() - cpu_start)


class Tarn:
    """One `tarn sql` process, which answers each statement as it arrives on its standard input."""

    def __init__(self, binary: Path, data_dir: Path) -> None:
        self._command = [str(binary), "sql", "--data-dir", str(data_dir), "--format", "json"]
        # The tables are scratch data, and have no place in a metastore or server that is in use.
        self._environment = {key: value for key, value in os.environ.items() if not key.startswith("TARN_")}
        self._process = subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=self._environment
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def run(self, statement: str) -> Run:
        return measure(lambda: self._ask(statement), self._cpu_seconds)

    def time_new_process(self, statement: str) -> float:
        start = time.perf_counter()
        subprocess.run(
            [*self._command, "-e", statement], check=True, capture_output=True, env=self._environment
        )
        return time.perf_counter() - start

    def _ask(self, statement: str) -> Rows:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(statement + ";\n")
        self._process.stdin.flush()
        line = self._process.stdout.readline()
        if not line:
            raise StatementError(f"The process ended.\n{statement}")
        answer = json.loads(line)
        if "error" in answer:
            raise StatementError(f"{answer['error']['message']}\n{statement}")
        rows: Rows = answer["rows"]
        return rows

    def _cpu_seconds(self) -> float:
        return process.cpu_seconds(self._process.pid)


class BareDuckDb:
    """DuckDB in this process. Like Tarn's, it has a thread on each core and caches footers and bytes."""

    def __init__(self, tables: dict[str, list[Path]], spill_dir: Path) -> None:
        self._connection = duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "temp_directory": str(spill_dir),
            }
        )
        self._connection.execute("SET parquet_metadata_cache = true; SET enable_progress_bar = false")
        for name, files in tables.items():
            self._connection.read_parquet([str(file) for file in files]).create_view(name)

    @property
    def threads(self) -> int:
        return int(str(self.run("SELECT current_setting('threads')").rows[0][0]))

    def run(self, statement: str) -> Run:
        return measure(lambda: self._connection.execute(statement).fetchall(), time.process_time)
