"""Many clients at once, on warm TPC-H tables.

The same shuffled list of queries is run by one client, and then shared among 32, each with a connection
of its own. Then orders are looked up by key: alone, beside a query that would keep all cores busy for
hours, and beside as many of those as the server runs at once.
"""

import random
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from queue import SimpleQueue
from statistics import median

from lake import CATALOG
from support.server import eventually

from bench import lakehouse, report, tpch
from bench.answers import Rows
from bench.engines import Run, StatementError
from bench.flight_client import FlightClient
from bench.options import Options
from bench.rounds import Queries, Runs, answers_of, check, repeat, typical

CLIENTS = 32
LEAST_QUERIES = 2 * CLIENTS
MAX_RUNNING = 8
LOOKUPS_A_ROUND = 10
STARVED_SECONDS = 5
LONG_QUERY = "SELECT sum(sqrt(l_orderkey + a.id * b.id)) FROM lineitem, range(2000) a, range(2000) b"


def share(clients: Sequence[FlightClient], queries: Queries, work: Sequence[str], runs: Runs) -> float:
    """Adds to `runs`, and returns the queries a second."""
    free: SimpleQueue[FlightClient] = SimpleQueue()
    for client in clients:
        free.put(client)

    def ask(query: str) -> None:
        client = free.get()
        try:
            runs[query].append(client.run(queries[query]))
        finally:
            free.put(client)

    start = time.perf_counter()
    with ThreadPoolExecutor(len(clients)) as pool:
        list(pool.map(ask, work))
    return len(work) / (time.perf_counter() - start)


def measure_throughput(house: lakehouse.Lakehouse, queries: Queries, rounds: int) -> Runs:
    clients = [house.connect() for _ in range(CLIENTS)]
    runs = house.warm_up(clients[0], queries)
    work = list(queries) * -(-LEAST_QUERIES // len(queries))
    random.Random(0).shuffle(work)
    rates = [[share(clients[:count], queries, work, runs) for count in (1, CLIENTS)] for _ in range(rounds)]
    one, many = map(median, zip(*rates, strict=True))
    report.say(f"Queries a second, of {len(work)}: {one:.2f} with one client, {many:.2f} with {CLIENTS}")
    report.at_least(f"The throughput of {CLIENTS} clients over that of one", many / one, 0.9)
    return runs


@contextmanager
def long_queries(house: lakehouse.Lakehouse, count: int) -> Iterator[None]:
    def states() -> list[str]:
        return [house.server.get(path, status=200).json["state"] for path in paths]

    request = {"sql": LONG_QUERY, "session": {"catalog": CATALOG, "database": lakehouse.DATABASE}}
    replies = [house.server.post("/api/v1/queries", request, status=201).json for _ in range(count)]
    paths = [f"/api/v1/queries/{reply['id']}" for reply in replies]
    try:
        if paths:
            eventually(lambda: states()[0] != "queued")
            time.sleep(1)
        yield
        if not set(states()) <= {"queued", "running"}:
            raise StatementError(f"The long queries ended too soon: {states()}")
    finally:
        for path in paths:
            house.server.post(f"{path}/cancel")


def measure_latency(house: lakehouse.Lakehouse, lookups: Queries, expected: dict[str, Rows]) -> list[str]:
    client = house.connect(timeout=STARVED_SECONDS)
    house.warm_up(client, lookups)
    faults = []
    for count in (0, 1, MAX_RUNNING):
        label, wanted = f"A lookup beside {count} long queries", f"none waits {STARVED_SECONDS} s"
        with long_queries(house, count):
            try:
                runs = repeat(client, lookups)
            except TimeoutError:
                report.target(label, "no answer", wanted, is_met=False)
                continue
        timed: list[Run] = [each[0] for each in runs.values()]
        figure = (
            f"median {typical(timed) * 1000:.1f} ms, slowest {max(r.seconds for r in timed) * 1000:.1f} ms"
        )
        report.target(label, figure, wanted, is_met=True)
        faults += check("Tarn", runs, "DuckDB", expected)
    return faults


def run(options: Options) -> list[str]:
    report.say(f"\nConcurrency: scale factor {options.scale:g}, {options.rounds} rounds")
    queries = tpch.queries(options.queries)
    with lakehouse.start(options, {"queries": {"maxRunning": MAX_RUNNING}}) as house:
        house.load(tpch.generate(options.scale), tpch.TABLES)
        duckdb = house.bare_duckdb(tpch.TABLES)
        expected = answers_of(repeat(duckdb, queries))
        faults = check("Tarn", measure_throughput(house, queries, options.rounds), "DuckDB", expected)
        lookups = tpch.lookups(duckdb, options.rounds * LOOKUPS_A_ROUND)
        return faults + measure_latency(house, lookups, answers_of(repeat(duckdb, lookups)))
