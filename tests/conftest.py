"""The program under test, and the servers that it runs against, all on loopback."""

import os
import socket
import sqlite3  # noqa: F401  Before PyArrow, which would load the system's older C++ library.
import subprocess
import sys
import uuid

import pytest

pytest.register_assert_rewrite("support")

from support import postgres_server  # noqa: E402
from support.minio_server import REGION, Minio  # noqa: E402
from support.program import Tarn  # noqa: E402
from support.server import Server  # noqa: E402


@pytest.fixture(scope="session")
def closed_endpoint():
    """An address that refuses connections, and that nothing else can take."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(scope="session")
def program_env(closed_endpoint):
    """The program's environment, in which the platform's own S3 settings lead nowhere."""
    kept = ("PATH", "TARN_TEST_COLUMN_CACHE", "TARN_TEST_METADATA_CACHE")
    env = {name: value for name, value in os.environ.items() if name in kept or name.endswith("SAN_OPTIONS")}
    return env | {
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_ENDPOINT_URL": closed_endpoint,
        "AWS_REGION": REGION,
        "AWS_ACCESS_KEY_ID": "nobody",
        "AWS_SECRET_ACCESS_KEY": "nothing",
    }


@pytest.fixture
def tarn(tmp_path, program_env):
    """The program on a new data folder."""
    return Tarn(tmp_path, program_env)


@pytest.fixture(scope="session")
def minio(tmp_path_factory):
    server = Minio(tmp_path_factory.mktemp("minio"))
    server.start()
    yield server
    server.kill()


@pytest.fixture
def bucket(minio):
    return minio.new_bucket()


@pytest.fixture(scope="session")
def postgres():
    """The server's URL, without a database."""
    command = [sys.executable, postgres_server.__file__]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        url = server.stdout.readline().strip()
        assert url, "PostgreSQL did not start."
        yield url


@pytest.fixture
def postgres_url(postgres):
    """The URL of a new, empty database."""
    name = f"test_{uuid.uuid4().hex}"
    subprocess.run(["psql", "-Xqc", f"CREATE DATABASE {name}", f"{postgres}/postgres"], check=True)
    return f"{postgres}/{name}"


@pytest.fixture(params=["sqlite", "postgresql"])
def metastore(request, tarn):
    """Runs the test with `tarn` on each kind of metastore."""
    if request.param == "postgresql":
        tarn.env["TARN_METASTORE"] = request.getfixturevalue("postgres_url")
    return request.param


@pytest.fixture
def server(request, tarn):
    """`tarn serve` on the state of `tarn`."""
    if "metastore" in request.fixturenames:
        request.getfixturevalue("metastore")
    with Server(tarn) as running:
        yield running
