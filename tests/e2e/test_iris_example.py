"""examples/iris on MinIO: a Hive-style table at a bucket's root, and an Iceberg table beneath it."""

import json
import subprocess
import sys

import pyarrow.parquet as pq
from support.program import ROOT

EXAMPLE = ROOT / "examples/iris"


def test_the_file_is_queried_where_it_lies_and_copied_into_iceberg(tarn, metastore, minio, bucket):
    def example(name):
        text = (EXAMPLE / name).read_text().replace("://iris/", f"://{bucket.name}/")
        return text.replace("http://127.0.0.1:9000", minio.endpoint).replace("YOUR_ACCESS_KEY", bucket.name)

    subprocess.run([sys.executable, EXAMPLE / "generate.py"], cwd=tarn.folder, check=True)
    minio.mc("cp", tarn.folder / "iris.parq", f"minio/{bucket.name}/")
    tarn.run("apply", "-f", "-", input=example("catalogs.yaml"), env={"MINIO_SECRET": bucket.secret_key})

    done = tarn.run("sql", "--dialect", "trino", "--format", "json", input=example("walkthrough.sql"))

    *_, inserted, summary = (json.loads(line)["rows"] for line in done.stdout.splitlines())
    assert inserted == [[150]]
    assert [row[:2] for row in summary] == [
        ["Iris-setosa", 50],
        ["Iris-versicolor", 50],
        ["Iris-virginica", 50],
    ]
    flowers = pq.read_table(tarn.folder / "iris.parq").drop_columns("date_test").to_pylist()
    for catalog in ("hive", "iceberg"):
        rows = tarn.rows(f"SELECT * FROM {catalog}.iris.iris_parquet")
        assert sorted(rows) == sorted(list(flower.values()) for flower in flowers)
    stored = bucket.keys()
    assert any(key.startswith("iris_parquet-") and "/data/" in key for key in stored)
    joined = (
        "SELECT count(*) FROM hive.iris.iris_parquet h"
        " JOIN (SELECT DISTINCT class FROM iceberg.iris.iris_parquet) i USING (class)"
    )
    assert tarn.rows(joined) == [[150]]

    tarn.sql("DROP TABLE hive.iris.iris_parquet")
    assert bucket.keys() == stored
