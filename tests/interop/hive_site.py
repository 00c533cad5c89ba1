"""A Hive Metastore as a catalog of Tarn. Iceberg tables lie in a bucket, Hive tables in a folder."""

import uuid

import pytest
from support.governance import (
    Client,
    apply,
)
from support.minio_server import REGION
from support.thrift import Map

ALTER = "alter_table_with_environment_context"
PARAMETERS = 9
# Spark's client needs calls that version 4 has dropped.
with_spark = pytest.mark.parametrize("version", [2, 3])
on_all_versions = pytest.mark.parametrize("version", [2, 3, 4])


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


def assert_same_rows(site, spark, query, count):
    expected = spark.rows(query)
    assert len(expected) == count
    assert site.tarn.rows(query) == expected


def assert_error(error, code, *words):
    assert error["code"] == code, error
    assert all(word in error["message"] for word in words), error
