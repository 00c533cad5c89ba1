"""Measures `tarn serve` on loopback, with its default settings and its log going to a file.

wrk makes the load, on the same cores as the server. A reply that is not a success fails the run.
"""

import http.client
import json
import os
import re
import socket
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from bench.process import cpu_seconds

TABLES = 5000
# The cost of a creation is the median of so many around it.
WINDOW = 50
IDLE_CONNECTIONS = 500
LOAD_SECONDS = 3
SCHEMA = {
    "type": "struct",
    "fields": [
        {"id": 1, "name": "id", "type": "long", "required": False},
        {"id": 2, "name": "name", "type": "string", "required": False},
    ],
}


class ServerError(Exception):
    pass


@dataclass(frozen=True)
class Load:
    """What wrk measured."""

    per_second: float
    median_millis: float
    p99_millis: float


@dataclass(frozen=True)
class Server:
    pid: int
    port: int
    token: str
    ready_seconds: float
    flight_port: int = 0

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def call(self, connection: http.client.HTTPConnection, path: str, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        sent = None if body is None else json.dumps(body).encode()
        connection.request("GET" if body is None else "POST", path, sent, headers)
        response = connection.getresponse()
        text = response.read()
        if response.status not in (200, 201):
            raise ServerError(f"{path} gave {response.status}: {text!r}")
        return json.loads(text)

    def resident_megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self) -> float:
        return cpu_seconds(self.pid)

    def load(self, path: str) -> Load:
        options = [
            "-t1",
            "-c16",
            f"-d{LOAD_SECONDS}s",
            "--latency",
            "-H",
            f"Authorization: Bearer {self.token}",
        ]
        command = ["wrk", *options, f"http://127.0.0.1:{self.port}{path}"]
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        if "Non-2xx" in report or "Socket errors" in report:
            raise ServerError(f"Requests for {path} failed:\n{report}")
        millis = {
            share: float(number) * {"us": 1e-3, "ms": 1, "s": 1e3}[unit]
            for share, number, unit in re.findall(r"^ +(\d+)% +([\d.]+)(us|ms|s)\b", report, re.MULTILINE)
        }
        return Load(float(report.split("Requests/sec:")[1].split()[0]), millis["50"], millis["99"])


def environment(data_dir: Path) -> dict[str, str]:
    return {"TARN_DATA_DIR": str(data_dir), "AWS_EC2_METADATA_DISABLED": "true"}


@contextmanager
def serve(binary: Path, data_dir: Path) -> Iterator[Server]:
    """Ready is the time from starting the process to the first answer of /healthz."""
    start = time.perf_counter()
    command = [str(binary), "serve", "--http-port", "0", "--flight-port", "0", "--postgres-port", "0"]
    with (
        data_dir.with_suffix(".log").open("w") as log,
        subprocess.Popen(command, env=environment(data_dir), stdout=subprocess.PIPE, stderr=log) as process,
    ):
        try:
            assert process.stdout is not None
            for line in process.stdout:
                if line.startswith(b"Flight SQL listens"):
                    flight_port = int(line.rsplit(b":", 1)[1])
                if line.startswith(b"Tarn is ready"):
                    break
            else:
                raise ServerError(Path(log.name).read_text())
            port = int(line.rsplit(b":", 1)[1])
            probe = Server(process.pid, port, "", 0)
            with closing(probe.connect()) as connection:
                probe.call(connection, "/healthz")
            seconds = time.perf_counter() - start
            token = run_tarn(binary, data_dir, "token", "create", "--user", "admin").strip()
            yield Server(process.pid, port, token, seconds, flight_port)
        finally:
            process.terminate()


def run_tarn(binary: Path, data_dir: Path, *arguments: str) -> str:
    return subprocess.check_output([binary, *arguments], env=environment(data_dir), text=True)


def measure_start(binary: Path, folder: Path, rounds: int) -> None:
    for label in ("First start", "Later start"):
        seconds, megabytes = [], []
        for number in range(rounds):
            with serve(binary, folder / f"start-{number}") as server:
                time.sleep(0.5)
                seconds.append(server.ready_seconds)
                megabytes.append(server.resident_megabytes())
        print(f"{label}: ready in {median(seconds):.3f} s, idle at {median(megabytes):.0f} MB", flush=True)


@contextmanager
def bystanders(server: Server) -> Iterator[None]:
    """Idle keep-alive connections, and a client that sends its request a byte at a time."""
    done = threading.Event()

    def trickle(client: socket.socket) -> None:
        while not done.wait(0.1):
            client.sendall(b"x")

    with ExitStack() as stack:
        idle = [stack.enter_context(closing(server.connect())) for _ in range(IDLE_CONNECTIONS)]
        for connection in idle:
            server.call(connection, "/healthz")
        slow = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        slow.sendall(b"POST /api/v1/sign-in HTTP/1.1\r\nHost: tarn\r\nContent-Length: 10000\r\n\r\n")
        sender = threading.Thread(target=trickle, args=[slow])
        sender.start()
        stack.callback(sender.join)
        stack.callback(done.set)
        yield
        # This fails on a connection that the server has closed meanwhile.
        for connection in idle:
            server.call(connection, "/healthz")


def measure_loads(server: Server, table: str, rounds: int) -> None:
    loads: dict[str, list[Load]] = {"/healthz": [], "loadTable": [], "with bystanders": []}
    for _ in range(rounds):
        loads["/healthz"].append(server.load("/healthz"))
        loads["loadTable"].append(server.load(table))
        with bystanders(server):
            loads["with bystanders"].append(server.load(table))
    rates = {label: median(load.per_second for load in runs) for label, runs in loads.items()}
    print("\n 16 connections  A second  Of /healthz  Median ms  99% ms")
    for label, runs in loads.items():
        print(
            f"{label:>15} {rates[label]:9.0f} {rates[label] / rates['/healthz']:12.2f}"
            f" {median(load.median_millis for load in runs):10.2f}"
            f" {median(load.p99_millis for load in runs):7.2f}"
        )
    print(f"Bystanders are {IDLE_CONNECTIONS} idle connections and a slow client.")
    print(f"Memory after the load: {server.resident_megabytes():.0f} MB", flush=True)


def measure_creations(server: Server, tables: str) -> None:
    seconds = []
    with closing(server.connect()) as connection:
        for number in range(TABLES + WINDOW // 2):
            start = time.perf_counter()
            server.call(connection, tables, {"name": f"table_{number}", "schema": SCHEMA})
            seconds.append(time.perf_counter() - start)
    early, late = (median(seconds[at - WINDOW // 2 : at + WINDOW // 2]) * 1000 for at in (50, TABLES))
    print(f"\nCreating table 50: {early:.2f} ms; table {TABLES}: {late:.2f} ms; ratio {late / early:.2f}")


def run(binary: Path, folder: Path, rounds: int) -> list[str]:
    """Prints the figures, and returns what was wrong."""
    print(f"\nThe server, {rounds} rounds")
    data_dir = folder / "data"
    try:
        measure_start(binary, folder, rounds)
        inserts = "".join(f"INSERT INTO small VALUES ({number}, 'row');" for number in range(3))
        run_tarn(binary, data_dir, "sql", "-e", f"CREATE TABLE small (id BIGINT, name STRING); {inserts}")
        with serve(binary, data_dir) as server:
            with closing(server.connect()) as connection:
                prefix = server.call(connection, "/iceberg/v1/config?warehouse=lakehouse")["overrides"][
                    "prefix"
                ]
                tables = f"/iceberg/v1/{prefix}/namespaces/default/tables"
                if len(server.call(connection, f"{tables}/small")["metadata"]["snapshots"]) != 3:
                    return ["loadTable does not give the table's three snapshots."]
            measure_loads(server, f"{tables}/small", rounds)
            measure_creations(server, tables)
    except ServerError as error:
        return [f"The server failed: {error}"]
    return []
