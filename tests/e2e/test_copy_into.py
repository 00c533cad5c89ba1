"""COPY INTO loads each file once."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from pyiceberg.catalog.rest import RestCatalog
from support.governance import access_policy, add_user, apply, item
from support.program import Tarn
from support.server import Server

IDS = "SELECT array_sort(collect_list(id)) FROM t"


def put(folder, name, *ids):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text("id,name\n" + "".join(f"{each},n{each}\n" for each in ids))


@pytest.fixture
def inbox(tarn):
    put(tarn.folder / "in", "a.csv", 1, 2)
    put(tarn.folder / "in", "b.csv", 3)
    return tarn.folder / "in"


def test_a_repeat_loads_only_what_is_new(tarn, inbox):
    copy = f"COPY INTO t FROM '{inbox}'"
    put(inbox, "_unfinished.csv", 9)
    assert [answer["rows"] for answer in tarn.sql(copy, copy)] == [[[3, 2, 0, []]], [[0, 0, 2, []]]]
    put(inbox, "c.csv", 4)
    put(inbox, "headers-only.csv")
    (inbox / "a.csv").chmod(0o600)
    (tarn.folder / "link").symlink_to(inbox)
    assert tarn.rows("COPY INTO t FROM 'link/*.csv' FILEFORMAT = CSV") == [[1, 2, 2, []]]
    assert tarn.rows(f"COPY INTO t FROM 'file://{inbox}/c.csv'") == [[0, 0, 1, []]]
    assert tarn.rows(IDS) == [[[1, 2, 3, 4]]]
    assert tarn.rows("SELECT count(*) FROM t.snapshots") == [[2]]
    assert "copied" not in json.dumps(tarn.sql("SHOW CREATE TABLE t", "SHOW TBLPROPERTIES t"))

    assert tarn.rows("ALTER TABLE t RENAME TO u", "TRUNCATE TABLE u", copy.replace(" t ", " u ")) == [
        [0, 0, 4, []]
    ]
    assert tarn.rows("ALTER TABLE u RENAME TO t", f"{copy} COPY_OPTIONS ('force' = true)") == [[4, 4, 0, []]]
    assert tarn.rows("REPLACE TABLE t (id INT, name STRING)", copy) == [[4, 4, 0, []]]


def test_a_file_that_changed_is_never_passed_over_in_silence(tarn, inbox):
    copy = f"COPY INTO t FROM '{inbox}'"
    tarn.sql(copy)
    put(inbox, "b.csv", 5)
    put(inbox, "c.csv", 4)
    assert "b.csv has changed since it was loaded" in tarn.error(copy)["message"]
    assert tarn.rows(f"{copy} COPY_OPTIONS ('changedFiles' = 'skip')") == [[1, 1, 2, []]]
    assert tarn.rows(f"{copy} COPY_OPTIONS ('changedFiles' = 'load')") == [[1, 1, 2, []]]
    assert tarn.rows(copy, IDS) == [[[1, 2, 3, 4, 5]]]


def test_a_failure_records_nothing(tarn, inbox):
    copy = f"COPY INTO t FROM '{inbox}'"
    put(inbox, "c.csv", 4, "x")
    tarn.sql("CREATE TABLE t (id INT, name STRING)")
    message = tarn.error(copy)["message"]
    assert "c.csv" in message and "line 3" in message
    put(inbox, "c.csv", 4)
    assert tarn.rows(copy) == [[4, 3, 0, []]]
    tarn.sql("ALTER TABLE t SET TBLPROPERTIES ('tarn.copied-files' = 'x')")
    assert "tarn.copied-files is damaged" in tarn.error(copy)["message"]


def test_what_was_passed_over_is_told(tarn):
    (tarn.folder / "a.csv").write_text("Monthly report\n\nid,name\n1,ana\n2,bo\n")
    tarn.sql("CREATE TABLE t (id INT, name STRING, tags ARRAY<STRING>)")
    [[rows, _, _, notes]] = tarn.rows("COPY INTO t FROM 'a.csv'")
    assert rows == 2 and "skipped" in notes[0] and notes[-1] == "No row has a value for tags."
    (tarn.folder / "b.csv").write_text("id,tags\n3,x\n")
    assert "tags is of type array<string>" in tarn.error("COPY INTO t FROM 'b.csv'")["message"]


def test_concurrent_runs_into_an_outside_catalog_load_each_file_once(tarn, inbox):
    with Server(tarn) as server:
        server.sql("CREATE TABLE t (id INT, name STRING)")
        folder = tarn.folder / "other"
        folder.mkdir()
        other = Tarn(folder, tarn.env)
        resource = {"kind": "Catalog", "name": "far", "type": "iceberg-rest", "uri": f"{server.url}/iceberg"}
        resource |= {
            "warehouse": "lakehouse",
            "token": server.token,
            "allowedLocations": [str(tarn.data_dir / "warehouse")],
        }
        other.run("apply", "-f", "-", input=json.dumps(resource))
        with ThreadPoolExecutor() as pool:
            list(
                pool.map(
                    lambda glob: other.sql(f"COPY INTO far.default.t FROM '{inbox}/{glob}'"),
                    ["a*", "b*", "*"],
                )
            )
        assert server.sql(IDS) == [[[1, 2, 3]]]
        assert other.rows(f"COPY INTO far.default.t FROM '{inbox}'") == [[0, 0, 2, []]]
        assert (
            other.error("CALL far.system.add_files('default.t', 'parquet.`../in`')")["code"]
            == "NOT_SUPPORTED"
        )


def test_folders_give_columns(tarn):
    put(tarn.folder, "in/day=2024-01-31/a.csv", 1)
    put(tarn.folder, "in/day=__HIVE_DEFAULT_PARTITION__/a.csv", 2)
    put(tarn.folder, "in/old/a.csv", 3)
    tarn.sql("CREATE TABLE u (day STRING, id INT, name STRING)", "CREATE TABLE v (id INT, name STRING)")
    for table in "tu":
        rows = tarn.rows(f"COPY INTO {table} FROM 'in'", f"SELECT id, day FROM {table} ORDER BY id")
        assert rows == [[1, "2024-01-31"], [2, None]]
    assert "no column for the folder day=" in tarn.error("COPY INTO v FROM 'in'")["message"]
    assert tarn.rows("COPY INTO u FROM 'in/**/*.csv'") == [[1, 1, 2, ["No row has a value for day."]]]


def test_concurrent_runs_and_expiry_neither_lose_nor_double_rows(tarn, inbox):
    with Server(tarn) as server, ThreadPoolExecutor() as pool:
        for round_number in range(4):
            for number in range(4):
                put(inbox, f"{round_number}-{number}.csv", 10 + 4 * round_number + number)
            globs = ["*", "*", "*[01].csv", "*[123].csv"]
            list(pool.map(lambda glob: server.sql(f"COPY INTO t FROM '{inbox}/{glob}'"), globs))
        expected = [[[1, 2, 3, *range(10, 26)]]]
        assert server.sql(IDS) == expected
        live = server.sql("SELECT count(*) FROM t.files")
        assert live == [[len(list(tarn.data_dir.rglob("t-*/data/*.parquet")))]]

        server.sql("INSERT OVERWRITE t SELECT * FROM t")
        catalog = RestCatalog("tarn", uri=f"{server.url}/iceberg", warehouse="lakehouse", token=server.token)
        table = catalog.load_table("default.t")
        old = [each.snapshot_id for each in table.snapshots() if each != table.current_snapshot()]
        table.maintenance.expire_snapshots().by_ids(old).commit()
        assert server.sql("SELECT count(*) FROM t.snapshots") == [[1]]
        assert server.sql(f"COPY INTO t FROM '{inbox}'") == [[0, 0, 18, []]]
        assert server.sql(IDS) == expected


def test_from_a_bucket_under_the_policies(tarn, inbox, minio, bucket):
    minio.mc("cp", "--recursive", f"{inbox}/", f"minio/{bucket.name}/in")
    copy = f"COPY INTO t FROM '{bucket.url}/in'"
    resource = {"kind": "Bucket", "name": "inbox", "location": f"{bucket.url}/in", "storage": bucket.storage}
    with Server(tarn) as server:
        server.sql("CREATE TABLE t (id INT, name STRING)")
        ana = add_user(server, "ana")
        apply(server, resource, access_policy("p", "t", allow=[item("insert")]))
        for statement in (copy, f"COPY INTO t FROM '{inbox}'"):
            assert ana.error(statement)["code"] == "PERMISSION_DENIED"
        apply(
            server,
            resource | {"readers": {"users": ["ana"]}},
            access_policy("p", "t", allow=[item("select")]),
        )
        assert ana.error(copy)["code"] == "PERMISSION_DENIED"
        apply(server, access_policy("p", "t", allow=[item("insert")]))
        assert ana.rows(copy) == [[3, 2, 0, []]]

        # The same bytes, sent again, are no change.
        minio.mc("cp", inbox / "a.csv", f"minio/{bucket.name}/in/a.csv")
        assert ana.rows(copy.replace("s3:", "s3a:"), dialect="trino") == [[0]]
        shutil.copy(inbox / "b.csv", inbox / "a.csv")
        minio.mc("cp", inbox / "a.csv", f"minio/{bucket.name}/in/a.csv")
        assert "has changed" in ana.error(copy)["message"]
