"""Catalogs of the type hive-metastore, against real metastores and tables that Spark made.

Iceberg tables lie in a bucket, and Hive tables in the metastore's own folder.
"""

import concurrent.futures
import threading
import uuid

import jvm
import pytest
from hive_peer import HiveMetastore
from spark_peer import Spark
from support.governance import (
    Client,
    access_policy,
    add_user,
    apply,
    item,
    masking_policy,
    remove,
    row_filter_policy,
)
from support.minio_server import REGION
from support.server import eventually
from support.thrift import Map, ThriftServer, encode_message, forward

ALTER = "alter_table_with_environment_context"
PARAMETERS = 9
# Spark's client needs calls that version 4 has dropped.
with_spark = pytest.mark.parametrize("version", [2, 3])
on_all_versions = pytest.mark.parametrize("version", [2, 3, 4])


@pytest.fixture(scope="module")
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


@pytest.fixture(scope="module")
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


class Site:
    """A new catalog of Tarn's for a metastore, with a new database that `tarn` has as its current."""

    def __init__(self, lake, metastore):
        self.lake, self.server, self.metastore = lake, lake.server, metastore
        self.database = f"d{uuid.uuid4().hex[:12]}"
        self.catalog = f"hms_{self.database}"
        self.name = f"{self.catalog}.{self.database}"
        self.warehouse = f"{lake.bucket.url}/hive"
        self.connect(metastore.uri)
        self.tarn = Client(self.server)
        self.tarn.rows(f"CREATE DATABASE {self.name}", f"USE {self.name}")

    def connect(self, uri, **fields):
        resource = {
            "kind": "Catalog",
            "name": self.catalog,
            "type": "hive-metastore",
            "uri": uri,
            "timeoutSeconds": 120,
            "warehouse": self.warehouse,
            "storage": self.lake.bucket.storage,
            "allowedLocations": [str(self.metastore.warehouse)],
        }
        apply(self.server, resource | fields)

    def join(self, spark):
        """Makes the database Spark's current one, in an Iceberg catalog."""
        properties = {
            "type": "hive",
            "uri": self.metastore.uri,
            "io-impl": "org.apache.iceberg.aws.s3.S3FileIO",
            "s3.endpoint": self.lake.bucket.server.endpoint,
            "s3.path-style-access": "true",
            "client.region": REGION,
        }
        spark.rows(f"USE {spark.add_catalog(properties | self.lake.storage_keys)}.{self.database}")
        return spark

    def parameters(self, table="t"):
        return self.metastore.table(self.database, table)[PARAMETERS]

    def ids(self, table="t"):
        return [row[0] for row in self.tarn.rows(f"SELECT id FROM {table} ORDER BY id")]

    def files(self):
        return set(self.lake.files_under(f"{self.warehouse}/{self.database}.db"))

    def add_hive_table(
        self, name, columns, text=None, parameters=(), serde=None, kind="EXTERNAL_TABLE", storage=()
    ):
        """As Hive itself would make it. Gives its folder."""
        folder = self.metastore.warehouse / self.database / name
        folder.mkdir(parents=True)
        if text is not None:
            (folder / "000000_0").write_text(text)
        descriptor = {
            1: [{1: column, 2: type_} for column, type_ in columns.items()],
            2: folder.as_uri(),
            3: "org.apache.hadoop.mapred.TextInputFormat",
            4: "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
            7: {2: serde or "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", 3: Map()},
        } | dict(storage)
        if kind != "EXTERNAL_TABLE":
            del descriptor[2]
        parameters = Map(parameters) | ({"EXTERNAL": "TRUE"} if kind == "EXTERNAL_TABLE" else {})
        table = {1: name, 2: self.database, 7: descriptor, 8: [], PARAMETERS: Map(parameters), 12: kind}
        if self.metastore.version == 4 and kind == "MANAGED_TABLE":
            self.metastore.call("create_table_req", {1: table, 9: ["HIVEMANAGEDINSERTWRITE"]})
        else:
            self.metastore.call("create_table", table)
        return folder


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


def assert_same_rows(site, spark, query, count):
    expected = spark.rows(query)
    assert len(expected) == count
    assert site.tarn.rows(query) == expected


def assert_error(error, code, *words):
    assert error["code"] == code, error
    assert all(word in error["message"] for word in words), error


# Iceberg tables


@with_spark
def test_spark_and_tarn_take_turns(site, hive_spark):
    spark, tarn = site.join(hive_spark), site.tarn
    spark.rows(
        "CREATE TABLE t (id BIGINT, v STRING) USING iceberg PARTITIONED BY (bucket(2, id))",
        "INSERT INTO t VALUES (1, 'a'), (2, 'b')",
    )
    tarn.rows(
        "INSERT INTO t VALUES (3, 'c')",
        "UPDATE t SET v = 'B' WHERE id = 2",
        "ALTER TABLE t ADD COLUMN at TIMESTAMP",
        "CREATE TABLE u AS SELECT id, array(v) AS vs FROM t",
    )
    spark.rows("DELETE FROM t WHERE id = 1", "INSERT INTO u VALUES (4, array('d'))")
    assert tarn.rows("SELECT * FROM t ORDER BY id") == [[2, "B", None], [3, "c", None]]
    assert_same_rows(site, spark, "SELECT * FROM t ORDER BY id", 2)
    tarn.rows("ALTER TABLE u RENAME TO w")
    assert_same_rows(site, spark, "SELECT * FROM w ORDER BY id", 4)


@with_spark
def test_concurrent_commits_of_spark_and_tarn_all_land(site, hive_spark):
    spark = site.join(hive_spark)
    spark.rows("CREATE TABLE t (id INT) USING iceberg TBLPROPERTIES ('commit.retry.num-retries' = '100')")
    done = threading.Event()

    def insert_until_done(first):
        client, ids = Client(site.server), []
        while len(ids) < 3 or (not done.wait(0.3) and len(ids) < 60):
            ids.append(first + len(ids))
            client.rows(f"INSERT INTO {site.name}.t VALUES ({ids[-1]})")
        return ids

    with concurrent.futures.ThreadPoolExecutor() as pool:
        writers = [pool.submit(insert_until_done, first) for first in (1000, 2000)]
        try:
            spark.rows(*(f"INSERT INTO t VALUES ({n})" for n in range(6)))
        finally:
            done.set()
    expected = [*range(6), *writers[0].result(), *writers[1].result()]
    assert site.ids() == expected
    assert spark.rows("SELECT count(*) FROM t") == [[len(expected)]]


@on_all_versions
def test_the_life_of_a_table(site):
    tarn = site.tarn
    tarn.rows(
        "CREATE TABLE T (id INT, m MAP<STRING, DECIMAL(5, 2)>) TBLPROPERTIES ('a' = '1', 'b' = '2')",
        "INSERT INTO t VALUES (1, NULL), (2, NULL)",
    )
    before = site.parameters()["metadata_location"]
    tarn.rows("ALTER TABLE t UNSET TBLPROPERTIES ('a')")
    record = site.metastore.table(site.database, "t")
    assert [(column[1], column[2]) for column in record[7][1]] == [
        ("id", "int"),
        ("m", "map<string,decimal(5,2)>"),
    ]
    assert record[12] == "EXTERNAL_TABLE"
    expected = {"table_type": "ICEBERG", "previous_metadata_location": before, "numRows": "2", "b": "2"}
    assert expected.items() <= record[PARAMETERS].items()
    assert "a" not in record[PARAMETERS]

    other = f"{site.name}_2"
    tarn.rows("CREATE TABLE u (id INT)", f"CREATE DATABASE {other}", f"ALTER TABLE t RENAME TO {other}.v")
    assert site.ids(f"{other}.v") == [1, 2]
    assert tarn.error("SELECT * FROM t")["code"] == "TABLE_NOT_FOUND"
    assert tarn.error(f"ALTER TABLE u RENAME TO {other}.v")["code"] == "ALREADY_EXISTS"
    assert tarn.error("CREATE TABLE U (id INT)")["code"] == "ALREADY_EXISTS"
    assert_error(tarn.error("CREATE TABLE `a-b` (id INT)"), "INVALID_ARGUMENT", "underscores")
    assert tarn.error(f"DROP DATABASE {other}")["code"] == "IN_USE"

    files = site.files()
    tarn.rows(f"DROP DATABASE {other} CASCADE")
    assert site.files() == files
    assert f"{site.database}_2" not in site.metastore.call("get_all_databases")
    tarn.rows("DROP TABLE u PURGE")
    assert site.files() == {file for file in files if "/u-" not in file} != files
    assert site.metastore.call("get_all_tables", site.database) == []


@on_all_versions
def test_concurrent_commits_of_tarn_all_land(site):
    site.tarn.rows("CREATE TABLE t (id INT) TBLPROPERTIES ('commit.retry.num-retries' = '100')")
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        list(
            pool.map(lambda n: Client(site.server).rows(f"INSERT INTO {site.name}.t VALUES ({n})"), range(12))
        )
    assert site.ids() == list(range(12))


@on_all_versions
def test_a_commit_keeps_what_it_does_not_know_and_properties_cannot_redirect_it(site, version):
    site.tarn.rows("CREATE TABLE t (id INT)")
    record = site.metastore.table(site.database, "t")
    record[PARAMETERS]["theirs"] = "kept"
    group, owner_type, retention = 3, 18, 6
    kept = {3: "ana", retention: 7} | ({owner_type: group} if version > 2 else {})
    del record[7][11]
    site.metastore.call(ALTER, site.database, "t", record | kept, {1: Map()})

    site.tarn.rows(
        "ALTER TABLE t SET TBLPROPERTIES ('metadata_location' = 'x', 'table_type' = 'x', "
        f"'EXTERNAL' = 'FALSE', 'transactional' = 'true', 'long' = '{'x' * 40000}')",
        "INSERT INTO t VALUES (1)",
    )
    after = site.metastore.table(site.database, "t")
    assert kept.items() <= after.items()
    assert {"theirs": "kept", "EXTERNAL": "TRUE"}.items() <= after[PARAMETERS].items()
    assert not {"transactional", "long"} & set(after[PARAMETERS])
    assert site.ids() == [1]


@on_all_versions
def test_a_change_of_columns_that_the_metastore_refuses_gives_its_reason(site):
    site.tarn.rows("CREATE TABLE t (v STRING, id INT)", "INSERT INTO t VALUES ('a', 1)")
    site.tarn.rows("ALTER TABLE t RENAME COLUMN v TO w", "ALTER TABLE t ALTER COLUMN id TYPE BIGINT")
    files = site.files()
    error = site.tarn.error("ALTER TABLE t DROP COLUMN w")
    assert_error(error, "METASTORE_FAILURE", "incompatible", "hive.metastore.disallow.incompatible")
    assert site.files() == files
    assert site.tarn.rows("SELECT w, id FROM t") == [["a", 1]]


@on_all_versions
def test_databases(site):
    name = f"{site.name}_x"
    site.tarn.rows(
        f"CREATE DATABASE {name} COMMENT 'ours' WITH DBPROPERTIES ('a' = '1')",
        f"ALTER DATABASE {name} SET DBPROPERTIES ('b' = '2')",
    )
    record = site.metastore.call("get_database", f"{site.database}_x")
    assert (record[2], record[4]) == ("ours", {"a": "1", "b": "2"})
    assert [f"{site.database}_x"] in site.tarn.rows("SHOW DATABASES")
    assert site.tarn.error(f"CREATE DATABASE {name}")["code"] == "ALREADY_EXISTS"
    assert site.tarn.error(f"SHOW TABLES IN {name}y")["code"] == "DATABASE_NOT_FOUND"


# Locks and faults


@on_all_versions
def test_a_commit_waits_for_the_lock_of_another_writer(site):
    site.tarn.rows("CREATE TABLE t (id INT)")
    request = {1: [{1: 3, 2: 2, 3: site.database, 4: "t", 6: 6}], 3: "ana", 4: "localhost"}
    held = site.metastore.call("lock", request)[1]
    with concurrent.futures.ThreadPoolExecutor() as pool:
        insert = pool.submit(Client(site.server).rows, f"INSERT INTO {site.name}.t VALUES (1)")
        try:
            eventually(lambda: len(site.metastore.locks(site.database)) == 2)
            assert site.ids() == []
        finally:
            site.metastore.call("unlock", {1: held})
        insert.result()
    assert site.ids() == [1]

    held = site.metastore.call("lock", request)[1]
    files = site.files()
    site.connect(site.metastore.uri, timeoutSeconds=3)
    assert_error(site.tarn.error("INSERT INTO t VALUES (2)"), "CONFLICT", "lock")
    site.metastore.call("unlock", {1: held})
    assert site.files() == files


def disturbing(site, method, disturb):
    """A way to the metastore on which `disturb` answers the first call of `method`."""
    calls = []

    def answer(call):
        calls.append(call.method)
        if call.method == method and calls.count(method) == 1:
            return disturb(call)
        return forward(site.metastore.port, call.raw)

    proxy = ThriftServer(answer)
    proxy.calls = calls
    site.connect(proxy.uri, timeoutSeconds=5)
    return proxy


def losing_reply(site):
    def disturb(call):
        forward(site.metastore.port, call.raw)

    return disturb


@pytest.mark.parametrize("method", ["create_table", ALTER])
def test_a_commit_whose_reply_is_lost_is_found(site, method):
    with disturbing(site, method, losing_reply(site)):
        site.tarn.rows("CREATE TABLE t AS SELECT 1 AS id", "INSERT INTO t VALUES (2)")
        assert site.ids() == [1, 2]


@pytest.mark.parametrize("answered", [False, True])
def test_a_commit_of_unknown_outcome_deletes_nothing(site, answered):
    site.tarn.rows("CREATE TABLE t (id INT)")
    delayed = []

    def delay(call):
        delayed.append(call.raw)
        failure = {2: {1: "Communications link failure during commit"}}
        return encode_message(call.method, failure, kind=2, sequence=call.sequence) if answered else None

    with disturbing(site, ALTER, delay):
        assert site.tarn.error("INSERT INTO t VALUES (1)")["code"] == "COMMIT_UNKNOWN"
        assert site.ids() == []
        forward(site.metastore.port, delayed[0])
        assert site.ids() == [1]


def test_the_commit_of_a_writer_without_locks_is_not_overwritten(site):
    site.tarn.rows("CREATE TABLE t (id INT) TBLPROPERTIES ('engine.hive.lock-enabled' = 'false')")
    site.tarn.rows("INSERT INTO t VALUES (1)")
    record = site.metastore.table(site.database, "t")
    del record[7][11]
    record[PARAMETERS]["metadata_location"] = record[PARAMETERS]["previous_metadata_location"]

    def roll_back_first(call):
        site.metastore.call(ALTER, site.database, "t", record, {1: Map()})
        return forward(site.metastore.port, call.raw)

    with disturbing(site, ALTER, roll_back_first):
        assert site.tarn.error("INSERT INTO t VALUES (2)")["code"] == "COMMIT_UNKNOWN"
        assert site.ids() == []


def test_heartbeats_go_on_during_a_slow_commit(site):
    site.tarn.rows("CREATE TABLE t (id INT)")
    beats = []

    def stall(call):
        start = len(proxy.calls)
        beats.append(eventually(lambda: "heartbeat" in proxy.calls[start:], 4))
        return forward(site.metastore.port, call.raw)

    with disturbing(site, ALTER, stall) as proxy:
        site.tarn.rows("INSERT INTO t VALUES (1)")
        assert (beats, site.ids()) == ([True], [1])


def test_a_lock_that_has_expired_is_taken_again(site):
    site.tarn.rows("CREATE TABLE t (id INT)")

    def expire(call):
        site.metastore.call("unlock", call.fields[1])
        return forward(site.metastore.port, call.raw)

    with disturbing(site, "heartbeat", expire) as proxy:
        site.tarn.rows("INSERT INTO t VALUES (1)")
        assert (proxy.calls.count("lock"), proxy.calls.count(ALTER), site.ids()) == (2, 1, [1])


@on_all_versions
def test_a_lock_whose_reply_is_lost_is_given_back(site):
    site.tarn.rows("CREATE TABLE t (id INT)")
    files = site.files()
    with disturbing(site, "lock", losing_reply(site)):
        assert site.tarn.error("INSERT INTO t VALUES (1)")["code"] == "CATALOG_UNAVAILABLE"
    assert site.metastore.locks(site.database) == []
    assert site.files() == files


def test_a_metastore_that_is_down_harms_no_other_catalog(site, closed_endpoint):
    site.tarn.rows("CREATE TABLE t AS SELECT 1 AS id")
    down = closed_endpoint.replace("http", "thrift")
    site.connect(down)
    assert_error(site.tarn.error("SELECT * FROM t"), "CATALOG_UNAVAILABLE", site.catalog)
    assert Client(site.server).rows("SHOW DATABASES IN lakehouse") == [["default"]]
    assert site.server.tarn.run("catalog", "test", site.catalog, check=False).returncode != 0

    site.connect(f"{down},{site.metastore.uri}")
    assert site.ids() == [1]
    site.server.tarn.run("catalog", "test", site.catalog)


# Hive tables

COLUMNS = (
    "id INT, Small SMALLINT, big BIGINT, ok BOOLEAN, real DOUBLE, price DECIMAL(7, 2), "
    "name VARCHAR(20), day DATE, at TIMESTAMP"
)
ROWS = """
    (1, 2, 3e9, true, 1.5, 12.34, ' a, "b" \\\\ é', DATE '2024-01-31', TIMESTAMP '2024-01-31 12:00:00.1'),
    (2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
    (3, -1, 0, false, -1e30, -0.01, '', DATE '1969-12-31', TIMESTAMP '1999-12-31 23:59:59')"""


@pytest.mark.parametrize(
    "storage",
    [
        "STORED AS PARQUET",
        "STORED AS ORC",
        "STORED AS TEXTFILE",
        "ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '\\\\' NULL DEFINED AS '-'",
        "USING parquet",
        "USING orc",
        "USING json",
        "USING csv",
        "USING csv OPTIONS (header true, sep '|', nullValue 'NA', compression 'gzip')",
    ],
)
def test_hive_tables_read_as_in_spark(site, hive, storage):
    hive.rows(f"CREATE TABLE t ({COLUMNS}) {storage}", f"INSERT INTO t VALUES {ROWS}")
    assert_same_rows(site, hive, "SELECT * FROM t ORDER BY id", 3)
    assert [row[0] for row in site.tarn.rows("DESCRIBE t")][:2] == ["id", "Small"]


@pytest.mark.parametrize("storage", ["STORED AS PARQUET", "STORED AS ORC", "USING json"])
def test_nested_columns(site, hive, storage):
    hive.rows(
        f"CREATE TABLE t (id INT, s STRUCT<Aa: INT, b: ARRAY<STRING>>, m MAP<STRING, BIGINT>) {storage}",
        "INSERT INTO t VALUES (1, struct(1, array('x', NULL)), map('k', 2)), (2, NULL, NULL)",
    )
    assert_same_rows(site, hive, "SELECT * FROM t ORDER BY id", 2)


@pytest.mark.parametrize("storage", ["STORED AS PARQUET", "USING parquet", "USING csv"])
def test_partitions_are_those_of_the_metastore(site, hive, storage):
    elsewhere = site.metastore.warehouse / f"{site.database} elsewhere"
    hive.rows(
        f"CREATE TABLE t (id INT, Region STRING, day DATE) {storage} PARTITIONED BY (Region, day)",
        "INSERT INTO t VALUES (1, 'a/b=%20 c', DATE '2024-01-31'), (2, NULL, NULL)",
        "INSERT INTO t VALUES (3, 'x', DATE '2024-02-01')",
        f"ALTER TABLE t ADD PARTITION (Region = 'far', day = '2020-01-01') LOCATION '{elsewhere}'",
        "INSERT INTO t PARTITION (Region = 'far', day = '2020-01-01') VALUES (4)",
        "ALTER TABLE t ADD PARTITION (Region = 'gone', day = '2020-01-01')",
    )
    folder = site.metastore.warehouse / f"{site.database}.db/t"
    assert list(elsewhere.iterdir())
    [gone] = folder.glob("?egion=gone/*")
    gone.rmdir()
    # Files in a folder that is no partition.
    [known] = folder.glob("?egion=x/*")
    stray = known.with_name("day=1999-01-01")
    stray.mkdir()
    for file in known.glob("part-*"):
        (stray / file.name).write_bytes(file.read_bytes())

    assert_same_rows(site, hive, "SELECT * FROM t ORDER BY id", 4)
    assert_same_rows(site, hive, "SELECT id FROM t WHERE day < DATE '2024-02-01' ORDER BY id", 2)
    assert_same_rows(site, hive, "SELECT id FROM t WHERE region IS NULL", 1)


def test_each_partition_has_its_own_format(site, hive):
    hive.rows("CREATE TABLE t (id INT, v STRING) PARTITIONED BY (p INT) STORED AS TEXTFILE")
    folders = site.metastore.warehouse / f"{site.database}.db"
    for p, storage in enumerate(["TEXTFILE", "PARQUET", "ORC", "SEQUENCEFILE"]):
        hive.rows(f"CREATE TABLE f{p} STORED AS {storage} AS SELECT {p} AS id, '{storage}' AS v")
        descriptor = site.metastore.table(site.database, f"f{p}")[7]
        del descriptor[11]
        assert descriptor[2] == f"file:{folders}/f{p}"
        if storage == "SEQUENCEFILE":
            expected = [[0, "TEXTFILE", 0], [1, "PARQUET", 1], [2, "ORC", 2]]
            assert site.tarn.rows("SELECT * FROM t ORDER BY id") == expected
        site.metastore.call("add_partition", {1: [str(p)], 2: site.database, 3: "t", 6: descriptor})
    assert_error(site.tarn.error("SELECT * FROM t"), "NOT_SUPPORTED", "partition", "SequenceFileInputFormat")


def test_more_partitions_than_one_call_fetches(site, hive):
    hive.rows(
        "CREATE TABLE t (id BIGINT, p BIGINT) USING csv PARTITIONED BY (p)",
        "INSERT INTO t SELECT id, id FROM range(310)",
    )
    assert site.tarn.rows("SELECT count(*), count_if(id = p) FROM t") == [[310, 310]]


@pytest.mark.parametrize(
    ("storage", "text", "count"),
    [
        ("STORED AS TEXTFILE", 'a\x01b\n\nshort\nx\x01y\x01extra\n"q\x01\\N\n\x01\n', 6),
        (
            "ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'",
            " a \tb\\tc\r\n#d\tNULL\r\n",
            2,
        ),
        (
            "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'",
            '"a,1","b ""2"""\nc,\n"d\\"e",f\n',
            3,
        ),
    ],
)
def test_text_that_others_wrote(site, hive, storage, text, count):
    hive.rows(f"CREATE TABLE t (a STRING, b STRING) {storage}")
    (site.metastore.warehouse / f"{site.database}.db/t/data").write_bytes(text.encode())
    assert_same_rows(site, hive, "SELECT * FROM t ORDER BY a NULLS FIRST, b NULLS FIRST", count)


@on_all_versions
def test_tables_as_hive_makes_them(site):
    skips = {"skip.header.line.count": "1", "skip.footer.line.count": "1", "field.delim": ";"}
    columns = {"id": "int", "at": "timestamp"}
    site.add_hive_table("t", columns, "id;at\n1;2024-01-31 12:00:00\n2;\ntotal;2\n", skips)
    assert site.tarn.rows("SELECT * FROM t ORDER BY id") == [[1, "2024-01-31 12:00:00.000000"], [2, None]]

    columns = {"id": "int", "s": "struct<a:array<int>,b:decimal(4,1)>"}
    text = '{"ID": 1, "s": {"a": [2], "b": 1.5}, "more": 0}\n'
    site.add_hive_table("j", columns, text, serde="org.apache.hive.hcatalog.data.JsonSerDe")
    assert site.tarn.rows("SELECT * FROM j") == [[1, {"a": [2], "b": "1.5"}]]

    record = site.metastore.table(site.database, "t")
    del record[7][11]
    site.metastore.call("create_table", record | {1: "p", 8: [{1: "k", 2: "int"}]})
    site.metastore.call("add_partition", {1: ["7"], 2: site.database, 3: "p", 6: record[7]})
    assert site.tarn.rows("SELECT id, k FROM p ORDER BY id") == [[1, 7], [2, 7]]


@on_all_versions
def test_what_cannot_be_read_is_refused_by_name(site, version):
    plain = {"id": "int"}
    if version == 2:
        orc = "org.apache.hadoop.hive.ql.io.orc.Orc"
        bucketed = {3: f"{orc}InputFormat", 4: f"{orc}OutputFormat", 6: 1, 8: ["id"]}
        acid = {"transactional": "true"}
    else:
        bucketed = {}
        acid = {"transactional": "true", "transactional_properties": "insert_only"}
    site.add_hive_table("acid", plain, parameters=acid, kind="MANAGED_TABLE", storage=bucketed)
    site.add_hive_table("a_view", plain, kind="VIRTUAL_VIEW")
    site.add_hive_table("regex", plain, serde="org.apache.hadoop.hive.serde2.RegexSerDe")
    site.add_hive_table("delta", plain, parameters={"spark.sql.sources.provider": "delta"})
    site.add_hive_table("handled", plain, parameters={"storage_handler": "a.HBaseStorageHandler"})
    site.add_hive_table("rest", plain, parameters={"serialization.last.column.takes.rest": "true"})
    site.add_hive_table("a_union", {"u": "uniontype<int,string>"})
    site.add_hive_table("padded", {"c": "char(3)"})
    site.add_hive_table("nested", {"l": "array<int>"})
    site.add_hive_table("fine", plain, "1\n")
    reasons = {
        "acid": "ACID",
        "a_view": "Hive view",
        "regex": "RegexSerDe",
        "delta": "data source delta",
        "handled": "HBaseStorageHandler",
        "rest": "takes.rest",
        "a_union": "uniontype<int,string>",
        "padded": "char(3)",
        "nested": "array<int>",
    }
    for table, reason in reasons.items():
        assert_error(site.tarn.error(f"SELECT * FROM {table}"), "NOT_SUPPORTED", f".{table}", reason)
        assert site.tarn.error(f"DROP TABLE {table}")["code"] == "NOT_SUPPORTED"
    assert len(site.tarn.rows("SHOW TABLES")) == len(reasons) + 1
    query = "SELECT table_name, column_name FROM information_schema.columns WHERE column_name IS NOT NULL"
    assert site.tarn.rows(f"{query} AND table_schema = '{site.database}'") == [["fine", "id"]]


def test_hive_tables_are_only_read(site):
    folder = site.add_hive_table("t", {"id": "int"}, "1\n")
    site.tarn.rows("CREATE TABLE copy AS SELECT * FROM t")
    for statement in [
        "INSERT INTO t VALUES (2)",
        "INSERT OVERWRITE t VALUES (2)",
        "DELETE FROM t",
        "TRUNCATE TABLE t",
        "ALTER TABLE t ADD COLUMN v INT",
        "ALTER TABLE t RENAME TO u",
        "CREATE OR REPLACE TABLE t (id INT)",
        "CREATE TABLE u (id INT) USING csv",
        "DROP TABLE t",
        "DROP TABLE t PURGE",
        f"DROP DATABASE {site.name} CASCADE",
    ]:
        assert site.tarn.error(statement)["code"] == "NOT_SUPPORTED", statement
    assert [file.name for file in folder.iterdir()] == ["000000_0"]
    assert site.ids() == site.ids("copy") == [1]


def test_a_table_outside_the_allowed_locations_is_not_read(site):
    site.add_hive_table("t", {"id": "int"}, "1\n")
    site.connect(site.metastore.uri, allowedLocations=[])
    assert_error(site.tarn.error("SELECT * FROM t"), "PERMISSION_DENIED", "allowedLocations")


# Policies and import


@pytest.mark.parametrize("version", [2, 4])
def test_policies_hold(site):
    columns = {"id": "int", "card": "string", "pin": "int"}
    site.add_hive_table("h", columns, "1\x0111112222\x017\n2\x0133334444\x018\n")
    site.tarn.rows("CREATE TABLE i AS SELECT * FROM h", "CREATE TABLE secret AS SELECT 1 AS id")
    ana = add_user(site.server, f"ana_{site.database}", catalogs=[site.catalog])
    where = {"catalog": site.catalog, "database": site.database}
    policies = []
    for table in "hi":
        policies += [
            access_policy(f"read_{table}", table, ["id", "card"], allow=[item("select")], **where),
            masking_policy(f"mask_{table}", table, "card", "show-last-4", **where),
            row_filter_policy(f"filter_{table}", table, "id = 2", **where),
        ]
    apply(site.server, *policies)
    for table in "hi":
        [[id_, card]] = ana.rows(f"SELECT id, card FROM {site.name}.{table.upper()}")
        assert (id_, card[-4:]) == (2, "4444") and "3" not in card
        ana.error(f"SELECT pin FROM {site.name}.{table}")
        assert ana.error(f"DROP TABLE {site.name}.{table}")["code"] == "PERMISSION_DENIED"
    assert ana.error(f"SELECT * FROM {site.name}.secret")["code"] == "TABLE_NOT_FOUND"
    assert len(ana.rows(f"SHOW TABLES IN {site.name}")) == 2

    # The metastore itself would take these for h.
    everything = access_policy("all", catalog=site.catalog, database="*", allow=[item("select")])
    apply(site.server, everything)
    for name in [f"{site.database}.` h`", f"`@hive#{site.database}`.h", f"`{site.database} `.h"]:
        assert ana.error(f"SELECT * FROM {site.catalog}.{name}")["code"].endswith("_NOT_FOUND")
    for policy in [*policies, everything]:
        remove(site.server, policy["kind"], policy["name"])


def test_import_retires_the_metastore(site, hive_spark, closed_endpoint):
    site.join(hive_spark).rows("CREATE TABLE t USING iceberg AS SELECT 1 AS id", "INSERT INTO t VALUES (2)")
    site.add_hive_table("plain", {"id": "int"}, "1\n")
    site.add_hive_table("a_view", {"id": "int"}, kind="VIRTUAL_VIEW")
    own, program, bucket = f"own_{site.database}", site.server.tarn, site.lake.bucket
    program.add_catalog(own, f"{bucket.url}/{own}", bucket.storage, allowed=[site.warehouse])
    files = site.files()

    report = program.run("catalog", "import", site.catalog, own, "--database", site.database).stdout
    outcomes = [line.split(":")[0].replace(f"{site.database}.", "").split() for line in report.splitlines()]
    assert outcomes[:3] == [["skipped", "a_view"], ["skipped", "plain"], ["imported", "t"]]
    assert site.files() == files
    assert_error(site.tarn.error("INSERT INTO t VALUES (9)"), "PERMISSION_DENIED", "imported")

    site.connect(closed_endpoint.replace("http", "thrift"))
    table = f"{own}.{site.database}.t"
    assert Client(site.server).rows(
        f"INSERT INTO {table} VALUES (3)", f"SELECT id FROM {table} ORDER BY id"
    ) == [[1], [2], [3]]
