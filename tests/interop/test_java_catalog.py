"""Tarn as the client of a REST catalog that it shares no code with: Iceberg's own, in Java."""

import subprocess
from pathlib import Path

import jvm
import pyarrow as pa
import pytest
from pyiceberg.catalog.rest import RestCatalog
from support.minio_server import REGION
from support.outside import add_rest_catalog, assert_changes_match

CLASS_PATH = f"{jvm.JARS}/kit/*"


@pytest.fixture
def keys(bucket):
    return {
        "s3.endpoint": bucket.server.endpoint,
        "s3.access-key-id": bucket.name,
        "s3.secret-access-key": bucket.secret_key,
        "s3.path-style-access": "true",
        "client.region": REGION,
    }


@pytest.fixture
def java_uri(tmp_path, bucket, keys):
    source = Path(__file__).with_name("LoopbackRestCatalog.java")
    javac = [jvm.JAVA_HOME / "bin/javac", *(f"-J{flag}" for flag in jvm.FLAGS), "-proc:none", "-nowarn"]
    subprocess.run([*javac, "-cp", CLASS_PATH, "-d", tmp_path, source], check=True)
    properties = keys | {"warehouse": f"{bucket.url}/w"}
    command = [jvm.JAVA, *jvm.flags(tmp_path), "-Xmx512m", "-cp", f"{CLASS_PATH}:{tmp_path}"]
    command += [
        f"org.apache.iceberg.rest.{source.stem}",
        *(f"{key}={value}" for key, value in properties.items()),
    ]
    with subprocess.Popen(
        command, env=jvm.environment(tmp_path), stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            port = int(process.stdout.readline())
            jvm.assert_only_on_loopback(process.pid)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


def test_tables_and_views(tarn, java_uri, bucket, keys):
    add_rest_catalog(tarn, java_uri, warehouse=f"{bucket.url}/w", storage=bucket.storage, timeoutSeconds=120)
    judge = RestCatalog("java", uri=java_uri, **keys)
    tarn.sql("CREATE DATABASE far.Sales.Europe")
    assert_changes_match(tarn, "far.sales.t", lambda: judge.load_table("Sales.t"))
    assert tarn.run("catalog", "test", "far").stdout.count("passed") == 6

    # Names there are case-sensitive.
    for name, version in (("Twin a+b", "1"), ("TWIN a+b", "2")):
        rows = pa.table({"version": [version]})
        judge.create_table(f"Sales.{name}", rows.schema, properties={"format-version": version}).append(rows)
    tarn.sql("INSERT INTO far.sales.`Twin a+b` VALUES ('more')")
    assert sorted(judge.load_table("Sales.Twin a+b").scan().to_arrow()["version"].to_pylist()) == [
        "1",
        "more",
    ]
    assert tarn.rows("SELECT * FROM far.sales.`TWIN a+b`") == [["2"]]
    assert "spell one of them exactly" in tarn.error("SELECT * FROM far.sales.`twin a+b`")["message"]
    assert tarn.error("CREATE TABLE far.sales.`twin a+b` (n INT)")["code"] == "ALREADY_EXISTS"

    tarn.sql(
        "USE far.sales",
        "CREATE TABLE far.sales.europe.t AS SELECT * FROM t",
        "CREATE TABLE copy PARTITIONED BY (place) AS SELECT * FROM far.sales.europe.t",
        "ALTER TABLE copy RENAME TO kept",
        "CREATE VIEW v AS SELECT id FROM kept",
        "CREATE OR REPLACE VIEW v AS SELECT max(place) AS place FROM kept",
        "DROP TABLE far.sales.europe.t PURGE",
    )
    assert judge.load_table("Sales.kept").scan().count() == 7
    assert tarn.rows("SELECT * FROM far.sales.v") == [["US"]]
    assert "/Europe/" not in " ".join(bucket.keys())
    tarn.sql("DROP DATABASE far.sales CASCADE")
    assert judge.list_namespaces() == []
