"""Fetches a table over Flight SQL, beside bare DuckDB exporting the same Parquet files to Arrow.

Both hand their batches to PyArrow in this process, which keeps none. The client shares the server's
cores. The server's memory is its peak while a client fetches, and while a client stalls.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from statistics import median

import duckdb
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.compute as pc  # type: ignore[import-untyped]
from pyarrow import flight

from bench.process import peak_bytes
from bench.server import Server, run_tarn, serve

COLUMNS = """id, CAST(id * 7919 % 100003 AS INT) AS customer, rand(1) * 1000 AS score,
  CAST(id * 31 % 1000000 / 100 AS DECIMAL(12,2)) AS amount, id % 3 = 0 AS paid,
  date_add(DATE '2020-01-01', CAST(id % 2000 AS INT)) AS day,
  timestamp_micros(1700000000000000 + id * 1000003) AS created,
  elt(CAST(id % 4 AS INT) + 1, 'new', 'packed', 'shipped', 'returned') AS status,
  if(id % 10 = 0, NULL, concat('order-', id * 2654435761 % 4294967296)) AS reference"""
STALL_SECONDS = 2


def protobuf(*fields: bytes) -> bytes:
    """A message of these fields, numbered from 1. Each must be shorter than 128 bytes."""
    return b"".join(bytes([number << 3 | 2, len(field)]) + field for number, field in enumerate(fields, 1))


def fetch(server: Server, sql: str) -> Iterator[pa.RecordBatch]:
    name = b"type.googleapis.com/arrow.flight.protocol.sql.CommandStatementQuery"
    query = flight.FlightDescriptor.for_command(protobuf(name, protobuf(sql.encode())))
    options = flight.FlightCallOptions(headers=[(b"authorization", f"Bearer {server.token}".encode())])
    with flight.connect(f"grpc://127.0.0.1:{server.flight_port}") as client:
        ticket = client.get_flight_info(query, options).endpoints[0].ticket
        for chunk in client.do_get(ticket, options):
            yield chunk.data


def digest(batches: Iterable[pa.RecordBatch]) -> tuple[int, ...]:
    """Counts and sums that any lost, repeated or misplaced batch would change."""
    sums = [
        (
            batch.num_rows,
            pc.sum(batch["id"]).as_py(),
            pc.sum(batch["customer"]).as_py(),
            pc.sum(pc.binary_length(batch["reference"]), min_count=0).as_py(),
        )
        for batch in batches
    ]
    return tuple(map(sum, zip(*sums, strict=True)))


def seconds_to_drain(start: Callable[[], Iterable[pa.RecordBatch]]) -> float:
    began = time.perf_counter()
    for _ in start():
        pass
    return time.perf_counter() - began


def peak_megabytes(binary: Path, data_dir: Path, sql: str) -> float:
    """Of a new server, whose client stalls after the first batch and then fetches the rest."""
    with serve(binary, data_dir) as server:
        for number, _ in enumerate(fetch(server, sql)):
            if number == 0:
                time.sleep(STALL_SECONDS)
        return peak_bytes(server.pid) / 1e6


def run(binary: Path, folder: Path, rounds: int, rows: int) -> list[str]:
    """Prints the figures, and returns what was wrong."""
    print(f"\nFlight SQL: {rows:,} rows of 9 columns, {rounds} rounds", flush=True)
    data_dir = folder / "flight"
    run_tarn(binary, data_dir, "sql", "-e", f"CREATE TABLE fetched AS SELECT {COLUMNS} FROM range({rows})")
    files = sorted(str(file) for file in data_dir.rglob("fetched-*/data/*.parquet"))
    bare = duckdb.connect(config={"autoinstall_known_extensions": False})
    bare.execute("SET enable_progress_bar = false")
    with serve(binary, data_dir) as server:
        ways: dict[str, Callable[[], Iterable[pa.RecordBatch]]] = {
            "Tarn, over Flight": lambda: fetch(server, "SELECT * FROM fetched"),
            "DuckDB, as batches": lambda: bare.read_parquet(files).to_arrow_reader(),
            "DuckDB, as a table": lambda: bare.read_parquet(files).to_arrow_table().to_batches(),
        }
        digests = {digest(start()) for start in ways.values()}
        times = [[seconds_to_drain(start) for start in ways.values()] for _ in range(rounds)]
    ours, *theirs = medians = [median(column) for column in zip(*times, strict=True)]
    for label, seconds in zip(ways, medians, strict=True):
        print(f"{label:>20} {seconds:6.2f} s")
    print(f"Ratio to the faster of DuckDB's: {ours / min(theirs):.2f}")
    for copies in (1, 4):
        sql = " UNION ALL ".join(["TABLE fetched"] * copies)
        peak = peak_megabytes(binary, data_dir, sql)
        print(f"The server's peak memory for {copies * rows:,} rows: {peak:.0f} MB", flush=True)
    return [] if len(digests) == 1 else [f"The rows over Flight differ from DuckDB's: {digests}"]
