"""One server, one Spark and one Trino serve a whole run. Each test has a database of its own."""

import uuid

import jvm
import pytest
from hive_peer import HiveMetastore
from hive_site import Site
from lake import CATALOG, Lake, TarnSession
from spark_peer import Spark
from support.governance import add_user
from support.program import Tarn
from support.server import Server
from trino_peer import Trino


@pytest.fixture(scope="session")
def lake(tmp_path_factory, program_env, minio):
    with Server(Tarn(tmp_path_factory.mktemp("tarn"), program_env)) as server:
        yield Lake(server, minio.new_bucket())


@pytest.fixture(scope="session")
def spark_process(tmp_path_factory, lake):
    spark = Spark(tmp_path_factory.mktemp("spark"))
    try:
        spark.add_catalog(lake.as_admin, CATALOG)
        yield spark
        jvm.assert_only_on_loopback(spark.process.pid)
    finally:
        spark.kill()


@pytest.fixture(scope="session")
def trino_process(tmp_path_factory, lake):
    catalogs = {
        CATALOG: lake.trino_catalog(token=lake.server.token),
        "tpcds": {"connector.name": "tpcds"},
        "by_credential": lake.trino_catalog(credential=f"admin:{lake.server.token}"),
        "as_user": lake.trino_catalog(token=add_user(lake.server, "trino", catalogs=[CATALOG]).token),
    }
    trino = Trino(tmp_path_factory.mktemp("trino"), catalogs)
    try:
        probe = f"{CATALOG}.probe"
        TarnSession(lake.server, None).rows(
            f"CREATE DATABASE {probe}", f"CREATE TABLE {probe}.t AS SELECT 1 AS n"
        )
        assert trino.await_scans(f"{probe}.t") == [[1]]
        yield trino
        jvm.assert_only_on_loopback(trino.process.pid)
    finally:
        trino.kill()


@pytest.fixture
def database(lake):
    name = f"d{uuid.uuid4().hex[:12]}"
    TarnSession(lake.server, None).rows(f"CREATE DATABASE {CATALOG}.{name}")
    return name


@pytest.fixture
def tarn_sql(lake, database):
    return TarnSession(lake.server, database)


@pytest.fixture
def spark(spark_process, database):
    spark_process.rows(f"USE {CATALOG}.{database}")
    return spark_process


@pytest.fixture
def trino(trino_process, database):
    trino_process.use(CATALOG, database)
    return trino_process


@pytest.fixture
def engine(request):
    """Gives "tarn", "spark" or "trino" by name, in the test's database."""
    return lambda name: request.getfixturevalue("tarn_sql" if name == "tarn" else name)


@pytest.fixture(scope="session")
def metastores(tmp_path_factory):
    """Gives the one of a version, which starts when it is first asked for."""
    started = {}

    def get(version):
        if version not in started:
            started[version] = HiveMetastore(tmp_path_factory.mktemp(f"hive{version}-"), version)
        return started[version]

    yield get
    for metastore in started.values():
        metastore.kill()


@pytest.fixture(scope="session")
def hive_spark(tmp_path_factory, metastores):
    """Its own catalog is the metastore of version 2."""
    settings = {
        "spark.sql.catalogImplementation": "hive",
        "spark.hadoop.hive.metastore.uris": metastores(2).uri,
        "spark.hadoop.hive.exec.dynamic.partition.mode": "nonstrict",
        "spark.hadoop.hive.exec.scratchdir": str(tmp_path_factory.mktemp("scratch") / "hive"),
        "spark.sql.warehouse.dir": metastores(2).warehouse.as_uri(),
    }
    spark = Spark(tmp_path_factory.mktemp("spark"), settings)
    try:
        yield spark
        jvm.assert_only_on_loopback(spark.process.pid)
    finally:
        spark.kill()


@pytest.fixture
def version():
    return 2


@pytest.fixture
def site(lake, metastores, version):
    site = Site(lake, metastores(version))
    yield site
    assert site.metastore.locks(site.database) == []


@pytest.fixture
def hive(site, hive_spark):
    """Spark and Tarn in a database for Hive tables."""
    site.database += "_hive"
    site.name += "_hive"
    hive_spark.rows("USE spark_catalog.default", f"CREATE DATABASE {site.database}", f"USE {site.database}")
    site.tarn.rows(f"USE {site.name}")
    return hive_spark
