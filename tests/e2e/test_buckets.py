"""The Bucket resource, and who reaches which plain files, on two MinIO servers."""

import io
import json

import pyarrow as pa
import pyarrow.fs
import pyarrow.parquet as pq
import pytest
from support.governance import (
    API,
    Client,
    access_policy,
    add_user,
    apply,
    item,
    masking_policy,
    remove,
    row_filter_policy,
)
from support.minio_server import REGION, Minio


@pytest.fixture(scope="module")
def second_minio(tmp_path_factory):
    server = Minio(tmp_path_factory.mktemp("second-minio"))
    server.start()
    yield server
    server.kill()


@pytest.fixture
def admin(server):
    return Client(server)


@pytest.fixture
def ana(server):
    return add_user(server, "ana", groups=["analysts"], catalogs=())


def s3(bucket):
    return pa.fs.S3FileSystem(
        access_key=bucket.name,
        secret_key=bucket.secret_key,
        region=REGION,
        endpoint_override=bucket.server.endpoint,
    )


def put(bucket, key, data):
    """`data` is text, or the columns of a Parquet file."""
    if isinstance(data, dict):
        pq.write_table(pa.table(data), buffer := io.BytesIO())
    with s3(bucket).open_output_stream(f"{bucket.name}/{key}", compression=None) as out:
        out.write(buffer.getvalue() if isinstance(data, dict) else data.encode())


def resource(bucket, folder="", name="files", **fields):
    location = f"{bucket.url}/{folder}"
    return {"kind": "Bucket", "name": name, "location": location, "storage": bucket.storage, **fields}


def denied(client, statement, why=""):
    error = client.error(statement)
    assert error["code"] == "PERMISSION_DENIED" and why in error["message"], f"{statement}: {error}"
    return error["message"]


ANA = {"users": ["ana"]}


def test_one_statement_joins_buckets_on_two_servers(tarn, bucket, second_minio):
    partner = second_minio.new_bucket()
    assert partner.server.endpoint != bucket.server.endpoint and partner.secret_key != bucket.secret_key
    put(bucket, "orders/part.parquet", {"customer": [1, 1, 2], "total": [10, 20, 5]})
    put(partner, "customers.csv", "id,name\n1,Ana\n2,Bo\n")
    query = f"""
        SELECT name, sum(total) AS total FROM parquet.`s3a://{bucket.name}/orders` o
        JOIN csv.`{partner.url}/customers.csv` WITH ('header' = 'true', 'inferSchema' = 'true') c
        ON c.id = o.customer GROUP BY name ORDER BY name"""
    resources = [resource(bucket, name="ours"), resource(partner, name="partner")]
    tarn.run("apply", "-f", "-", input=json.dumps(resources))
    assert tarn.rows(query) == [["Ana", 30], ["Bo", 5]]

    tarn.sql(f"COPY ({query}) TO '{partner.url}/totals.parquet'")
    written = pq.read_table(f"{partner.name}/totals.parquet", filesystem=s3(partner))
    assert written.to_pydict() == {"name": ["Ana", "Bo"], "total": [30, 5]}

    # Neither server takes the other's keys.
    resources[1]["storage"] = bucket.storage | {"endpoint": second_minio.endpoint}
    tarn.run("apply", "-f", "-", input=json.dumps(resources))
    error = tarn.error(query)
    assert error["code"] == "STORAGE_DENIED" and bucket.secret_key not in error["message"]


def test_a_prefix_may_lie_on_another_server(tarn, bucket, second_minio):
    twin = type(bucket)(second_minio, bucket.name, "the-other-secret")
    second_minio.mc("mb", f"minio/{twin.name}")
    second_minio.mc("admin", "user", "add", "minio", twin.name, twin.secret_key)
    second_minio.mc("admin", "policy", "attach", "minio", "readwrite", "--user", twin.name)
    put(bucket, "t/site=a/x.parquet", {"n": [1]})
    put(bucket, "t/site=b/shadowed.parquet", {"n": [-1]})
    put(bucket, "t/site=bb/x.parquet", {"n": [3]})
    put(twin, "t/site=b/x.parquet", {"n": [2]})
    tarn.run("apply", "-f", "-", input=json.dumps([resource(bucket), resource(twin, "t/site=b", "b")]))
    rows = tarn.rows(f"SELECT site, n FROM parquet.`{bucket.url}/t` ORDER BY n")
    assert rows == [["a", 1], ["b", 2], ["bb", 3]]


def test_the_resource_keeps_its_secret_and_its_people(server, admin, ana, bucket):
    apply(server, resource(bucket, readers={"groups": ["analysts"]}, writers=ANA))
    shown = server.get(f"{API}/resources/bucket/files", status=200).json
    assert shown["location"] == bucket.url and shown["storage"]["secretKey"] == {"stored": True}
    apply(server, shown)
    put(bucket, "a.csv", "1\n")
    assert ana.rows(f"SELECT * FROM csv.`{bucket.url}/a.csv`") == [["1"]]

    assert bucket.secret_key not in json.dumps(admin.rows("TABLE system.audit.resource_changes"))
    for file in server.tarn.data_dir.rglob("*"):
        assert not file.is_file() or bucket.secret_key.encode() not in file.read_bytes(), file
    server.get(f"{API}/resources/bucket/files", token=ana.token, status=403)
    assert server.delete(f"{API}/resources/user/ana", status=409).error["code"] == "IN_USE"
    # The stored key is not sent to another endpoint.
    shown["storage"]["endpoint"] = server.url
    assert "secretKey" in apply(server, shown, status=400).error["message"]


def test_a_wrong_resource_is_refused(tarn):
    good = {"kind": "Bucket", "name": "b", "location": "s3://b/in"}
    tarn.run("apply", "-f", "-", input=json.dumps(good))
    for change, message in [
        ({"location": str(tarn.folder)}, "Paths on the server are for admins"),
        ({"location": "s3://key:hush@b/in"}, "cannot hold keys"),
        ({"location": "s3://b/in/../out"}, "in different ways"),
        ({"location": "s3://b/in/*"}, "no wildcards"),
        ({"name": "twin", "location": "s3a://b/in/"}, "Bucket b already has this location"),
        ({"readers": {"users": ["nobody"]}}, "nobody"),
        ({"reader": {"groups": ["public"]}}, "readers"),
        ({"storage": {"accessKey": "alone"}}, "secret"),
        ({"storage": {"vendCredentials": True}}, "vendCredentials"),
    ]:
        done = tarn.run("apply", "-f", "-", input=json.dumps(good | change), check=False)
        assert done.returncode != 0 and message in done.stderr and "hush" not in done.stderr, done.stderr


def test_the_nearest_bucket_says_who_reads_and_writes(server, admin, ana, bucket):
    for key in ["in/a.csv", "in/hr/b.csv", "inner/c.csv", "in/t/k=1/d.csv", "in/t/k=2/e.csv"]:
        put(bucket, key, key)
    url = bucket.url
    server.tarn.add_catalog("lake", f"{url}/warehouse", bucket.storage)
    assert admin.rows(f"SELECT * FROM csv.`{url}/in`") == [["in/a.csv"]]
    denied(ana, f"SELECT * FROM csv.`{url}/in`", "no Bucket allows it")

    # These three have no keys of their own, so they use the catalog's.
    grant = {"kind": "Bucket", "name": "in", "location": f"{url}/in", "readers": {"groups": ["analysts"]}}
    hr = {"kind": "Bucket", "name": "hr", "location": f"{url}/in/hr"}
    apply(server, grant, hr, hr | {"name": "k2", "location": f"{url}/in/t/k=2"})
    assert ana.rows(f"SELECT * FROM csv.`s3a://{bucket.name}/in/`") == [["in/a.csv"]]
    assert ana.rows(f'SELECT * FROM csv."{url}/in/**/[ab].csv"', dialect="trino") == [["in/a.csv"]]
    for path in ["", "in*", "inner", "in/hr", "in/hr/b.csv", "in/hr/none", "in/../inner", "in//hr", "in/t"]:
        denied(ana, f"SELECT * FROM csv.`{url}/{path}`")
    denied(ana, f"COPY (SELECT 1 AS n) TO '{url}/in/new.csv'", "no Bucket allows it")

    apply(server, resource(bucket, "out", "out", writers=ANA))
    ana.rows(f"COPY (SELECT 1 AS n) TO '{url}/out/new.csv'")
    denied(ana, f"SELECT * FROM csv.`{url}/out/new.csv`")

    audited = admin.rows(
        "SELECT DISTINCT action, table_name, allowed, policy FROM system.audit.data_access"
        " WHERE user_name = 'ana'"
    )
    assert ["read-files", f"s3a://{bucket.name}/in/", True, "in"] in audited
    assert ["read-files", f"{url}/in/hr/b.csv", False, "hr"] in audited
    assert ["write-files", f"{url}/out/new.csv", True, "out"] in audited

    remove(server, "bucket", "in")
    denied(ana, f"SELECT * FROM csv.`{url}/in/a.csv`")


def test_only_admins_name_a_path_and_nobody_an_endpoint(server, admin, ana, bucket):
    apply(server, resource(bucket, readers=ANA, writers=ANA))
    put(bucket, "a.csv", "1\n")
    path = server.tarn.folder / "a.csv"
    path.write_text("1\n")
    assert admin.rows(f"SELECT * FROM csv.`{path}`") == [["1"]]
    for location in [path, f"file://{path}", f"{path}.missing", f"{path.parent}/*.csv"]:
        denied(ana, f"SELECT * FROM csv.`{location}`", "only admins")
    denied(ana, "COPY (SELECT 1 AS n) TO 'b.csv'", "only admins")
    denied(ana, f"INSERT OVERWRITE DIRECTORY '{path.parent}/out' USING csv SELECT 1", "only admins")

    endpoint = bucket.server.endpoint
    for source in [
        f"`{endpoint}/{bucket.name}/a.csv`",
        f"`{endpoint.replace('http', 's3')}/{bucket.name}/a.csv`",
        f"`s3://key:hush@{bucket.name}/a.csv`",
        f"`{bucket.url}/a.csv` WITH ('fs.s3a.endpoint' = '{endpoint}')",
    ]:
        error = admin.error(f"SELECT * FROM csv.{source}")
        assert error["code"] in ("NOT_SUPPORTED", "INVALID_ARGUMENT") and "hush" not in error["message"]


def test_the_files_of_tables_are_not_plain_files(metastore, server, admin, ana, bucket):
    url = bucket.url
    server.tarn.add_catalog("lake", url, bucket.storage)
    apply(server, resource(bucket, readers=ANA, writers=ANA))
    put(bucket, "db/plain.parquet", {"n": [1]})
    admin.rows(
        "CREATE DATABASE lake.db",
        f"CREATE TABLE lake.db.t LOCATION '{url}/db/t' AS SELECT 2L AS n",
        f"CREATE TABLE lake.db.dropped LOCATION '{url}/db/dropped' AS SELECT 3L AS n",
        "DROP TABLE lake.db.dropped",
    )
    # Only the metastore still knows this one.
    s3(bucket).delete_dir_contents(f"{bucket.name}/db/dropped/metadata")
    # One whose commit is yet to come, and one of a catalog that Tarn has not heard of.
    staged = "staged-" + "0a" * 16
    put(bucket, f"db/{staged}/data/x.parquet", {"n": [4]})
    put(bucket, "db/foreign/data/x.parquet", {"n": [5]})
    put(bucket, "db/foreign/metadata/v1.metadata.json", "{}")
    before = bucket.keys()
    [file] = [key for key in before if key.startswith("db/t/data/") and key.endswith(".parquet")]
    everything = f"SELECT n FROM parquet.`{url}/**/*.parquet` ORDER BY n"
    assert admin.rows(everything) == [[1], [2], [3], [4], [5]]

    assert ana.rows(everything) == [[1]]
    assert ana.rows(f"SELECT n FROM parquet.`{url}/db`") == [[1]]
    assert ana.rows(f"SELECT n FROM parquet.`{url}` WITH (recursiveFileLookup = true)") == [[1]]
    for folder in ["t", "dropped", staged, "foreign"]:
        for path in ["", "/data", "/data/*", "/none"]:
            denied(ana, f"SELECT * FROM parquet.`{url}/db/{folder}{path}`", "belongs to a table")
        for user in (ana, admin):
            denied(user, f"COPY (SELECT 1 AS n) TO '{url}/db/{folder}/data/x.parquet' (OVERWRITE)")
            denied(user, f"INSERT OVERWRITE DIRECTORY '{url}/db/{folder}/data' USING csv SELECT 1")
    rest = file.removeprefix("db/t/")
    for spelling in [
        f"s3a://{bucket.name}/{file}",
        f"S3N://{bucket.name.upper()}/{file}",
        f"{url}//{file}",
        f"{url}/db//t/{rest}",
        f"{url}/db/./t/{rest}",
        f"{url}/db/x/../t/{rest}",
    ]:
        denied(ana, f"SELECT * FROM parquet.`{spelling}`")
    for path in [f"db/%74/{rest}", f"db%2Ft/{rest}", f"db/x/%2e%2e/t/{rest}", "db/?/data", "db/{t,u}/*"]:
        error = ana.error(f"SELECT * FROM parquet.`{url}/{path}`")
        assert error["code"] == "FILE_NOT_FOUND", error
    for user in (ana, admin):
        for folder in ["", "/db"]:
            message = denied(user, f"INSERT OVERWRITE DIRECTORY '{url}{folder}' USING csv SELECT 1")
            assert "dropped" not in message
    denied(ana, f"COPY (SELECT 1 AS n) TO '{url}/in/metadata/v1.metadata.json'")
    assert bucket.keys() == before


def test_adopted_files_are_a_tables(metastore, server, admin, ana, bucket):
    server.tarn.add_catalog("lake", f"{bucket.url}/warehouse", bucket.storage)
    apply(server, resource(bucket, readers=ANA, writers=ANA))
    put(bucket, "in/a.parquet", {"n": [1]})
    folder = f"parquet.`{bucket.url}/in`"
    assert ana.rows(f"TABLE {folder}") == [[1]]
    admin.rows(
        "CREATE DATABASE lake.db",
        "CREATE TABLE lake.db.t (n bigint)",
        f"CALL lake.system.add_files('db.t', '`parquet`.`{bucket.url}/in`')",
    )
    denied(ana, f"TABLE {folder}", "belongs to a table")
    denied(ana, f"TABLE parquet.`{bucket.url}/in/a.parquet`", "belongs to a table")
    denied(admin, f"INSERT OVERWRITE DIRECTORY '{bucket.url}/in' USING parquet SELECT 2L AS n")
    denied(admin, f"COPY (SELECT 2L AS n) TO '{bucket.url}/in/a.parquet' (OVERWRITE)")
    assert admin.rows("TABLE lake.db.t") == [[1]]


def test_an_outside_catalog_keeps_its_warehouse(server, ana, bucket, closed_endpoint):
    put(bucket, "hive/t/a.csv", "1\n")
    put(bucket, "b.csv", "2\n")
    outside = {
        "kind": "Catalog",
        "name": "old",
        "type": "hive-metastore",
        "uri": closed_endpoint.replace("http", "thrift"),
        "warehouse": f"{bucket.url}/hive",
    }
    apply(server, outside, resource(bucket, readers=ANA))
    denied(ana, f"TABLE csv.`{bucket.url}/hive/t`", "belongs to a table")
    assert ana.rows(f"TABLE csv.`{bucket.url}/**/*.csv`") == [["2"]]


def test_a_hive_table_uses_the_keys_of_its_bucket(tarn, bucket):
    put(bucket, "t/k=1/a.parquet", {"n": [1]})
    tarn.run("apply", "-f", "-", input=json.dumps(resource(bucket)))
    tarn.sql(f"CREATE TABLE t (n bigint, k int) USING parquet PARTITIONED BY (k) LOCATION '{bucket.url}/t'")
    for location in ["t", "t/k=1", "t/k=2/", "t/k=1/a.parquet"]:
        error = tarn.error(f"COPY (SELECT 2L AS n) TO '{bucket.url}/{location}' (OVERWRITE)")
        assert "the rows of a Hive-style table" in error["message"]
    tarn.sql(f"COPY t TO '{bucket.url}/t/copies/t.csv'")
    assert tarn.rows("INSERT INTO t VALUES (3, 3)", "FROM t ORDER BY n") == [[1, 1], [3, 3]]


def test_a_view_lends_no_rights(server, admin, bucket):
    bo = add_user(server, "bo")
    put(bucket, "a.csv", "1\n")
    apply(server, resource(bucket), access_policy("all", allow=[item("all")]))
    admin.rows(f"CREATE VIEW v AS TABLE csv.`{bucket.url}/a.csv`")
    denied(bo, "TABLE v", "no Bucket allows it")
    apply(server, resource(bucket, readers={"groups": ["public"]}))
    assert bo.rows("TABLE v") == [["1"]]


def test_an_export_holds_what_the_user_sees(server, admin, bucket):
    bo = add_user(server, "bo")
    admin.rows(
        "CREATE TABLE t AS FROM VALUES (1, '1111222233334444', 'x'), (2, '5555', 'y') t(id, card, ssn)"
    )
    apply(
        server,
        resource(bucket, writers={"users": ["bo"]}),
        access_policy("some", columns=["id", "card"], allow=[item("select")]),
        masking_policy("mask", "t", "card", "show-last-4"),
        row_filter_policy("filter", "t", "id = 1"),
    )
    [[_, masked]] = bo.rows("TABLE t")
    assert masked.endswith("4444") and "1111" not in masked
    bo.rows(f"INSERT OVERWRITE DIRECTORY '{bucket.url}/spark' USING parquet TABLE t")
    assert bo.rows(f"COPY t TO '{bucket.url}/trino'", dialect="trino") == [[1]]
    for folder in ["spark", "trino"]:
        written = pq.read_table(f"{bucket.name}/{folder}", filesystem=s3(bucket))
        assert written.to_pylist() == [{"id": 1, "card": masked}]


def test_old_files_stay_until_the_new_are_stored(tarn, bucket):
    tarn.run("apply", "-f", "-", input=json.dumps(resource(bucket)))
    put(bucket, "out/old.csv", "1\n")
    overwrite = f"INSERT OVERWRITE DIRECTORY '{bucket.url}/out' USING csv SELECT 2"
    bucket.set_policy(deny_writes_to="out/*")
    assert tarn.error(overwrite)["code"] == "STORAGE_DENIED"
    assert (
        tarn.error(f"COPY (SELECT 2) TO '{bucket.url}/out/old.csv' (OVERWRITE)")["code"] == "STORAGE_DENIED"
    )
    assert bucket.keys() == ["out/old.csv"]
    bucket.set_policy()
    assert tarn.rows(overwrite, f"TABLE csv.`{bucket.url}/out`") == [["2"]]


def test_a_bucket_without_readers_leaves_only_the_tables_way(server, admin, bucket):
    bo = add_user(server, "bo")
    folder = f"{bucket.url}/hr"
    put(bucket, "hr/a.csv", "secret\n")
    apply(server, resource(bucket, readers={"users": ["bo"]}), access_policy("all", allow=[item("all")]))
    admin.rows(f"CREATE TABLE t (s STRING) USING csv LOCATION '{folder}'")
    apply(server, masking_policy("mask", "t", "s", "null"))
    assert bo.rows(f"CREATE TABLE mine (s STRING) USING csv LOCATION '{folder}'", "TABLE mine") == [
        ["secret"]
    ]

    apply(server, {"kind": "Bucket", "name": "hr", "location": folder})
    assert bo.rows("TABLE t") == [[None]]
    for statement in ["TABLE mine", f"TABLE csv.`{folder}`", f"COPY INTO loaded FROM '{folder}'"]:
        denied(bo, statement, "no Bucket allows it")


def test_a_table_cannot_take_a_buckets_empty_folder(server, admin, bucket):
    server.tarn.add_catalog("lake", f"{bucket.url}/warehouse", bucket.storage)
    bo = add_user(server, "bo", catalogs=["lake"])
    apply(
        server,
        resource(bucket, "db/inbox/hr"),
        access_policy("all", catalog="lake", database="db", allow=[item("all")]),
    )
    admin.rows(f"CREATE DATABASE lake.db LOCATION '{bucket.url}/db'")
    denied(bo, f"CREATE TABLE lake.db.t (n INT) LOCATION '{bucket.url}/db/inbox'")
    bo.rows(f"CREATE TABLE lake.db.t (n INT) LOCATION '{bucket.url}/db/other'")


def test_copy_into_finds_a_hidden_tables_name_taken(server, admin, bucket):
    bo = add_user(server, "bo")
    put(bucket, "a.csv", "n\n1\n")
    admin.rows("CREATE TABLE hidden (n BIGINT)")
    apply(server, resource(bucket, readers={"users": ["bo"]}), access_policy("new", allow=[item("create")]))
    assert bo.error(f"COPY INTO hidden FROM '{bucket.url}/a.csv'")["code"] == "ALREADY_EXISTS"
    assert admin.rows("TABLE hidden") == []
