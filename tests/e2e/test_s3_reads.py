"""What a server asks of S3: reading ahead, and the disk cache. A proxy watches, or injects faults."""

import http.client
import os
import random
import resource
import shutil
import threading

import pytest
from support import stand_in
from support.governance import Client
from support.server import Server

ROWS = 400_000
QUERY = "SELECT count(*), sum(id), sum(length(a)), sum(length(c)) FROM far.db.t"
ANSWER = [[ROWS, sum(range(ROWS)), 32 * ROWS, 32 * ROWS]]
FILE_BYTES = 3 * 16 * ROWS  # At least, since hashes do not compress.
LAYOUT = "TBLPROPERTIES ('write.parquet.row-group-size-bytes' = '2000000')"
HASHES = "md5(string(id)) AS a, md5(string(-id)) AS b, md5(string(id / 2)) AS c"


class Proxy:
    def __init__(self, minio):
        self.port = minio.port
        self.fault = lambda request: False
        self.sizes = []

    def answer(self, request):
        is_data = request.command == "GET" and request.path.endswith(".parquet")
        if is_data and (reply := self.fault(request)) is not False:
            return reply
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(request.command, request.path, request.body or None, dict(request.headers))
        reply = connection.getresponse()
        body = reply.read()
        connection.close()
        if is_data:
            self.sizes.append(len(body))
        return reply.status, dict(reply.headers), body

    def take_bytes(self):
        """Of data files, since the last call."""
        sizes, self.sizes = self.sizes, []
        return sum(sizes)


@pytest.fixture
def proxy(tarn, minio, bucket):
    """Stands before the table far.db.t, which is one file of about 20 row groups."""
    tarn.add_catalog("far", bucket.url, bucket.storage)
    creation = f"CREATE TABLE far.db.t {LAYOUT} AS SELECT id, {HASHES} FROM range({ROWS})"
    tarn.sql("CREATE DATABASE far.db", creation)
    proxy = Proxy(minio)
    with stand_in.serving(proxy.answer) as web:
        proxy.storage = bucket.storage | {"endpoint": web.url}
        tarn.add_catalog("far", bucket.url, proxy.storage)
        yield proxy


def start(tarn, **settings):
    tarn.env.pop("TARN_TEST_COLUMN_CACHE", None)
    return Server(tarn, {"queries": {"threads": 2, "columnCachePercent": 0} | settings})


def bytes_fetched_by_new_server(tarn, proxy, **settings):
    with start(tarn, **settings) as server:
        assert server.sql(QUERY) == ANSWER
    return proxy.take_bytes()


def cached_files(tarn):
    return sorted(tarn.data_dir.glob("cache/objects/*"))


def test_a_scan_has_more_requests_under_way_than_threads(tarn, proxy):
    waiting, in_time, enough = [], [], threading.Event()

    def hold(request):
        if proxy.sizes:  # The footer comes first, and alone.
            waiting.append(request)
            if len(waiting) >= 6:
                enough.set()
            in_time.append(enough.wait(20))
        return False

    proxy.fault = hold
    fetched = bytes_fetched_by_new_server(tarn, proxy)
    assert in_time and all(in_time)
    [[size]] = tarn.rows("SELECT sum(file_size_in_bytes) FROM far.db.t.files")
    assert fetched < size * 1.05


@pytest.mark.parametrize(
    "query",
    [
        "SELECT a FROM far.db.t WHERE id = 250000",
        "SELECT a FROM far.db.t LIMIT 1",
        "SELECT sum(id) FROM far.db.t",
    ],
    ids=["one row group", "limit", "one column"],
)
def test_little_is_read_ahead_in_vain(tarn, proxy, query):
    with start(tarn) as server:
        assert len(server.sql(query)) == 1
    assert 0 < proxy.take_bytes() < FILE_BYTES / 3


def test_requests_that_fail_give_the_right_rows_or_an_error(tarn, proxy):
    rng = random.Random(0)
    with start(tarn, diskCacheBytes="off") as server:
        proxy.fault = lambda request: rng.choice([None, (503, {}, b""), *[False] * 10])
        assert server.sql(QUERY) == ANSWER

    with start(tarn) as server:
        proxy.take_bytes()
        proxy.fault = lambda request: len(proxy.sizes) > 5 and (403, {}, b"")
        assert Client(server).error(QUERY)["code"] == "STORAGE_DENIED"
        proxy.fault = lambda request: False
        assert server.sql(QUERY) == ANSWER


def test_the_disk_cache_outlasts_a_restart(tarn, proxy):
    assert bytes_fetched_by_new_server(tarn, proxy) > FILE_BYTES / 2
    assert bytes_fetched_by_new_server(tarn, proxy) < FILE_BYTES / 50
    assert all(file.stat().st_mode & 0o077 == 0 for file in cached_files(tarn))
    assert bytes_fetched_by_new_server(tarn, proxy, diskCacheBytes="off") > FILE_BYTES / 2


def test_the_disk_cache_stays_within_its_size_and_folder(tarn, proxy):
    folder = tarn.folder / "fast disk"
    for _ in range(2):
        bytes_fetched_by_new_server(tarn, proxy, diskCacheBytes="4MB", diskCacheDir=str(folder))
        assert 2 << 20 < sum(file.stat().st_size for file in folder.glob("objects/*")) <= 4 << 20
    assert cached_files(tarn) == []


def flip_a_bit(file, _other):
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content)


DAMAGES = [
    flip_a_bit,
    lambda file, _: os.truncate(file, file.stat().st_size // 2),
    lambda file, _: file.write_bytes(bytes(file.stat().st_size)),
    lambda file, other: shutil.copyfile(other, file),
    lambda file, _: (file.unlink(), file.mkdir()),
    lambda file, _: (file.unlink(), os.mkfifo(file)),
    lambda file, other: (file.unlink(), file.symlink_to(other)),
]


def test_damage_to_the_disk_cache_costs_only_requests_and_is_mended(tarn, proxy):
    bytes_fetched_by_new_server(tarn, proxy)
    intact, *files = cached_files(tarn)
    assert len(files) > 2 * len(DAMAGES)
    for number, file in enumerate(files):
        DAMAGES[number % len(DAMAGES)](file, intact)
    assert bytes_fetched_by_new_server(tarn, proxy) > FILE_BYTES / 2
    assert bytes_fetched_by_new_server(tarn, proxy) < FILE_BYTES / 50


@pytest.mark.parametrize("fault", ["full", "no folder"])
def test_a_cache_disk_that_takes_nothing_costs_only_a_warning(tarn, postgres_url, request, fault):
    # The limit on the size of files would also hit SQLite.
    tarn.env["TARN_METASTORE"] = postgres_url
    request.getfixturevalue("proxy")
    if fault == "no folder":
        (tarn.data_dir / "cache").write_text("")
    with start(tarn) as server:
        if fault == "full":
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (100_000, 100_000))
        assert server.sql(QUERY) == ANSWER
    assert server.log_text().count("Cannot write to the disk cache") == 1


def test_the_disk_cache_gives_nothing_that_the_store_would_not(tarn, proxy, minio, bucket):
    bytes_fetched_by_new_server(tarn, proxy)
    [key] = (f"minio/{bucket.name}/{key}" for key in bucket.keys() if key.endswith(".parquet"))  # noqa: SIM118
    copy = tarn.folder / "copy.parquet"
    minio.mc("cp", key, copy)
    original = copy.read_bytes()

    copy.write_bytes(original[:1000] + bytes(len(original) // 2) + original[1000 + len(original) // 2 :])
    minio.mc("cp", copy, key)
    with start(tarn) as server:
        assert Client(server).error(QUERY)["code"] == "CORRUPT_FILE"

    copy.write_bytes(original)
    minio.mc("cp", copy, key)
    bytes_fetched_by_new_server(tarn, proxy)

    minio.mc("rm", key)
    with start(tarn) as server:
        assert Client(server).error(QUERY)["code"] == "FILE_NOT_FOUND"
