"""A server with its default settings, whose tables are in a MinIO on the same machine."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from lake import CATALOG, Lake
from support import program
from support.minio_server import REGION, Minio
from support.server import Server

from bench import process
from bench.engines import BareDuckDb, Tarn
from bench.flight_client import FlightClient
from bench.options import Options
from bench.report import say
from bench.rounds import Queries, Runs, repeat

DATABASE = "bench"


class Lakehouse:
    def __init__(self, options: Options, server: Server, minio: Minio) -> None:
        self.server, self.minio = server, minio
        self.lake = Lake(server, minio.new_bucket())
        self._options = options
        self.connect("default", catalog="lakehouse").rows(f"CREATE DATABASE {CATALOG}.{DATABASE}")

    @property
    def pid(self) -> int:
        assert self.server.process
        return int(self.server.process.pid)

    def connect(
        self,
        database: str = DATABASE,
        *,
        catalog: str = CATALOG,
        dialect: str = "spark",
        timeout: float | None = None,
    ) -> FlightClient:
        """Good until the next restart."""
        return FlightClient(self.server, f"{catalog}.{database}", dialect, timeout)

    def command_line(self) -> Tarn:
        return Tarn(self._options.binary, self.server.tarn.data_dir)

    def load(self, source: Path, tables: Iterable[str], database: str = DATABASE) -> None:
        """From a Parquet file for each. Another process does it, so the server has seen nothing of them."""
        with self.command_line() as tarn:
            tarn.run(f"USE {CATALOG}.{database}")
            creations = [f"CREATE TABLE {t} AS SELECT * FROM parquet.`{source}/{t}.parquet`" for t in tables]
            say(f"Load: {sum(tarn.run(creation).seconds for creation in creations):.1f} s")

    def download(self, tables: Iterable[str]) -> dict[str, list[Path]]:
        """Local copies of each table's data files."""
        client = self.connect()
        files = {}
        for table in tables:
            folder = self._options.folder / "copies" / table
            folder.mkdir(parents=True)
            locations = [str(row[0]) for row in client.rows(f"SELECT file_path FROM {table}.data_files")]
            self.minio.mc("cp", *(each.replace("s3://", "minio/", 1) for each in locations), f"{folder}/")
            files[table] = sorted(folder.iterdir())
        return files

    def bare_duckdb(self, tables: Iterable[str]) -> BareDuckDb:
        files = self.download(tables)
        sizes = [file.stat().st_size for each in files.values() for file in each]
        duckdb = BareDuckDb(files, self._options.folder / "spill")
        say(f"{len(sizes)} files of {sum(sizes) / 1e6:.0f} MB in all, {duckdb.threads} threads")
        return duckdb

    def reach_storage_at(self, endpoint: str) -> None:
        bucket = self.lake.bucket
        storage = bucket.storage | {"endpoint": endpoint}
        self.server.tarn.add_catalog(CATALOG, f"{bucket.url}/warehouse", storage)

    def restart_cold(self) -> None:
        """A new process, with nothing of the data folder but its files: the metastore and the key."""
        self.server.stop()
        for entry in self.server.tarn.data_dir.iterdir():
            if entry.is_dir():
                shutil.rmtree(entry)
        self.server.start()

    def warm_up(self, client: FlightClient, queries: Queries) -> Runs:
        """The server decodes in the background what it has read twice."""
        runs = repeat(client, queries, rounds=2)
        process.await_idle(self.pid)
        return runs


@contextmanager
def start(options: Options, config: Mapping[str, object] | None = None) -> Iterator[Lakehouse]:
    for name in ("minio", "tarn"):
        (options.folder / name).mkdir()
    minio = Minio(options.folder / "minio")
    minio.start()
    environment = {
        "PATH": os.environ["PATH"],
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_ENDPOINT_URL": minio.endpoint,
        "AWS_REGION": REGION,
        "AWS_ACCESS_KEY_ID": "nobody",
        "AWS_SECRET_ACCESS_KEY": "nothing",
    }
    try:
        with Server(program.Tarn(options.folder / "tarn", environment), config) as server:
            yield Lakehouse(options, server, minio)
    finally:
        minio.kill()
