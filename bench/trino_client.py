"""Times SELECT 1 through Trino's Python client, which runs in a process of the clients' environment.

The protocol takes two requests for it. The floor is two requests for /healthz through the same HTTP
library, in turn with the queries.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from bench import ROOT, clients_env, server

QUERIES_A_ROUND = 200
WARM_UP = 20


def measure(port: int, token: str, count: int) -> dict[str, list[float]]:
    """Milliseconds."""
    import requests  # type: ignore[import-untyped, import-not-found, unused-ignore]
    import trino  # type: ignore[import-not-found]

    connection = trino.dbapi.connect("127.0.0.1", port, "admin", extra_credential=[("token", token)])
    bare = requests.Session()
    times: dict[str, list[float]] = {"query": [], "floor": []}
    for _ in range(WARM_UP + count):
        start = time.perf_counter()
        rows = connection.cursor().execute("SELECT 1").fetchall()
        middle = time.perf_counter()
        for _ in range(2):
            bare.get(f"http://127.0.0.1:{port}/healthz").raise_for_status()
        times["floor"].append((time.perf_counter() - middle) * 1000)
        times["query"].append((middle - start) * 1000)
        if rows != [[1]]:
            sys.exit(f"SELECT 1 gave {rows}")
    return {name: millis[WARM_UP:] for name, millis in times.items()}


def run(binary: Path, folder: Path, rounds: int) -> list[str]:
    """Prints the figures, and returns what was wrong."""
    count = rounds * QUERIES_A_ROUND
    python = clients_env.python()
    with server.serve(binary, folder / "trino") as running:
        done = subprocess.run(
            [python, "-m", "bench.trino_client"],
            input=json.dumps([running.port, running.token, count]),
            cwd=ROOT,
            env={},
            capture_output=True,
            text=True,
        )
    if done.returncode != 0:
        return [f"Trino's client failed: {done.stderr}"]
    times = json.loads(done.stdout)
    query, floor = median(times["query"]), median(times["floor"])
    print(f"\nSELECT 1 through Trino's Python client, {count} times")
    print(f"Median {query:.2f} ms; 99% under {quantiles(times['query'], n=100)[-1]:.2f} ms")
    print(f"Two bare requests: {floor:.2f} ms; ratio {query / floor:.2f}", flush=True)
    return []


if __name__ == "__main__":
    json.dump(measure(*json.load(sys.stdin)), sys.stdout)
