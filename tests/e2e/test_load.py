"""tarn load, here and through a server, and the routes behind it. The formats have tests of their own."""

import gzip
import json
import os
import pty
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.governance import API, access_policy, add_user, apply, item
from support.program import BINARY
from support.server import ADMIN, Server, eventually

ORDERS = "id,name\n1,ana\n2,bo\n"
ROWS = [[1, "ana"], [2, "bo"]]


def write(tarn, name, content):
    (tarn.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def parquet(**columns):
    sink = pa.BufferOutputStream()
    pq.write_table(pa.table(columns), sink)
    return sink.getvalue().to_pybytes()


def load(tarn, *args, **options):
    """The outcome, or the error."""
    done = tarn.run("load", "--format", "json", *args, check=False, **options)
    answer = json.loads(done.stdout)
    assert (done.returncode != 0) == ("error" in answer), done.stderr
    return answer.get("error", answer)


def stored_files(tarn):
    return sorted(path for path in (tarn.data_dir / "warehouse").rglob("*") if path.is_file())


def uploaded_files(tarn):
    return list((tarn.data_dir / "uploads").glob("*/*"))


@pytest.fixture(params=["local", "remote"])
def client(request, tarn):
    if request.param == "local":
        yield tarn
        return
    with Server(tarn) as server:
        yield tarn.through(server.url, server.token)
        assert not uploaded_files(tarn)


def test_files_make_a_table_and_add_to_it_in_one_commit_each(client):
    files = write(client, "a.csv", ORDERS), write(client, "b.csv.gz", gzip.compress(b"NAME,id\ncy,3\n"))
    outcome = load(client, *files, "orders")
    assert outcome | {"notes": []} == {
        "table": "lakehouse.default.orders",
        "created": True,
        "dryRun": False,
        "files": 2,
        "rows": 3,
        "columns": [{"name": "id", "type": "bigint"}, {"name": "name", "type": "string"}],
        "notes": [],
    }
    said = client.run("load", "-", "orders", input="id\n4\n").stdout
    assert (
        said
        == "Note: No row has a value for name.\nLoaded 1 row from 1 file into lakehouse.default.orders.\n"
    )
    assert client.rows("SELECT * FROM orders ORDER BY id") == [*ROWS, [3, "cy"], [4, None]]
    assert client.rows("SELECT count(*) FROM orders.snapshots") == [[2]]


def test_a_dry_run_shows_the_columns_and_stores_nothing(client, tarn):
    said = client.run("load", "--dry-run", write(client, "a.csv", "id;price\n1;2,5\n"), "t").stdout
    assert said.startswith("  id     bigint\n  price  ") and "Note: " in said
    assert said.endswith("Would load 1 row from 1 file into the new table lakehouse.default.t.\n")
    assert client.rows("SHOW TABLES") == [] and stored_files(tarn) == []

    client.sql("CREATE TABLE t (id INT, price DATE)")
    assert "price" in load(client, "--dry-run", "a.csv", "t")["message"]


def test_a_bad_row_in_the_last_file_leaves_nothing(client, tarn):
    client.sql("CREATE TABLE t (id INT NOT NULL, name STRING)")
    before = stored_files(tarn)
    for content, words in [
        ("id,name\n3,cy\nx,di\n", ["line 3", "id"]),
        ("id,name\n3,cy\n,di\n", ["id"]),
        ("id,nmae\n3,cy\n", ["nmae"]),
    ]:
        message = load(client, write(client, "a.csv", ORDERS), write(client, "b.csv", content), "t")[
            "message"
        ]
        assert all(word in message for word in ["b.csv", *words]), message
    message = load(client, write(client, "c.parquet", parquet(id=[1])[:-9]), "t")["message"]
    assert "c.parquet" in message and str(tarn.folder) not in message
    assert stored_files(tarn) == before


def test_the_format_comes_from_the_option_the_content_or_the_extension(tarn):
    table = parquet(id=[1, 2], name=["ana", "bo"])
    lines = '{"id": 1, "name": "ana"}\n{"id": 2, "name": "bo"}\n'
    cases = [
        (table, "data.csv"),
        (table, "data.parquet.gzip"),
        (gzip.compress(table), "data.parquet.gz"),
        (gzip.compress(lines.encode()), "export"),
        (lines, "DATA.NDJSON"),
        (lines, "data.csv", "--option", "FORMAT=jsonl"),
        (ORDERS.replace(",", "\t"), "data.txt", "-o", "format=tsv"),
        (ORDERS.replace("id", "ORCID"), "people"),
    ]
    for number, (content, name, *flags) in enumerate(cases):
        tarn.run("load", *flags, write(tarn, name, content), f"t{number}")
    answers = tarn.sql(*(f"SELECT * FROM t{number} ORDER BY 1" for number in range(len(cases))))
    assert [answer["rows"] for answer in answers] == [ROWS] * len(cases)


def test_typed_files_are_stored_by_the_rules_of_insert(tarn):
    tarn.sql("CREATE TABLE t (id INT, price DECIMAL(5, 2), note STRING) PARTITIONED BY (id)")
    write(tarn, "a.parquet", parquet(PRICE=[1.5], id=[7]))
    write(tarn, "b.parquet", parquet(id=pa.array([8], pa.int8()), note=[5]))
    assert load(tarn, "a.parquet", "b.parquet", "t")["rows"] == 2
    for columns, code in [
        ({"id": [2**40]}, "OVERFLOW"),
        ({"id": ["1"]}, "TYPE_MISMATCH"),
        ({"id": [1], "other": [1]}, "COLUMN_NOT_FOUND"),
    ]:
        error = load(tarn, write(tarn, "c.parquet", parquet(**columns)), "t")
        assert error["code"] == code == tarn.error("INSERT INTO t BY NAME FROM parquet.`c.parquet`")["code"]
        assert "c.parquet" in error["message"]
    assert tarn.rows("SELECT * FROM t ORDER BY id") == [[7, "1.50", None], [8, None, "5"]]

    write(tarn, "d.parquet", parquet(tiny=pa.array([1], pa.int8()), nothing=[None], nested=[{"a": [1]}]))
    types = [column["type"] for column in load(tarn, "d.parquet", "fresh")["columns"]]
    assert types == ["int", "string", "struct<a:array<bigint>>"]
    assert tarn.rows("SELECT * FROM fresh") == [[1, None, {"a": [1]}]]


def test_mistakes_are_named(tarn):
    write(tarn, "a.csv", ORDERS)
    write(tarn, "b.parquet", parquet(id=[1]))
    tarn.sql("CREATE VIEW v AS SELECT 1 AS id")
    for args, words in [
        (["missing.csv", "t"], "Cannot read missing.csv"),
        (["a.csv", "b.parquet"], "The last argument must be the table"),
        (["a.csv", "./a.csv", "t"], "given twice"),
        (["a.csv", "b.parquet", "t"], "a.csv is csv, but b.parquet is parquet"),
        ([".", "t"], "COPY INTO"),
        (["a.csv", "no where"], "not a table's name"),
        (["a.csv", "nowhere.t"], "nowhere"),
        (["a.csv", "v"], "is a view"),
        (["-o", "format=avro", "a.csv", "t"], "The format avro is not supported"),
        (["-o", "delimitter=;", "a.csv", "t"], "delimitter"),
    ]:
        assert words in load(tarn, *args)["message"]
    assert "--option format=csv" in tarn.run("load", "--format", "csv", "a.csv", "t", check=False).stderr


def test_loads_that_race_to_create_a_table_all_land(tarn):
    tarn.sql("SELECT 1")
    write(tarn, "a.csv", ORDERS)
    with ThreadPoolExecutor() as pool:
        outcomes = list(pool.map(lambda _: load(tarn, "a.csv", "t"), range(3)))
    assert sorted(outcome["created"] for outcome in outcomes) == [False, False, True]
    assert tarn.rows("SELECT count(*) FROM t") == [[6]]


def test_a_terminal_shows_progress_and_ctrl_c_leaves_nothing(tarn):
    piece = gzip.compress(b"1,some text\n" * 1_000_000)
    write(tarn, "endless.csv.gz", gzip.compress(b"id,name\n") + piece * 2000)
    tarn.sql("CREATE TABLE t (id INT, name STRING)")
    before = stored_files(tarn)
    screen, terminal = pty.openpty()
    command = [BINARY, "load", "endless.csv.gz", "t"]
    with subprocess.Popen(command, env=tarn.env, cwd=tarn.folder, stderr=terminal) as process:
        os.close(terminal)
        shown = os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
    os.close(screen)
    assert shown.startswith(b"\r[") and b"%" in shown
    assert process.returncode == 130 and stored_files(tarn) == before


def test_a_load_needs_what_insert_or_create_needs(tarn):
    with Server(tarn) as server:
        server.sql("CREATE TABLE t (id INT, name STRING, salary INT, grade INT)")
        ana = tarn.through(server.url, add_user(server, "ana").token)
        write(ana, "a.csv", ORDERS)
        assert "t" in load(ana, "a.csv", "t")["message"]
        assert load(ana, "--dry-run", "a.csv", "fresh")["code"] in ("PERMISSION_DENIED", "DATABASE_NOT_FOUND")
        apply(server, access_policy("read", "t", ["id", "name", "grade"], allow=[item("select")]))
        assert load(ana, "a.csv", "t")["code"] == load(ana, "a.csv", "fresh")["code"] == "PERMISSION_DENIED"

        apply(server, access_policy("fill", "t", ["id", "name"], allow=[item("insert")]))
        outcome = load(ana, "a.csv", "t")
        assert outcome["rows"] == 2 and "salary" not in json.dumps(outcome)
        for content in ("id,grade\n3,1\n", parquet(id=[3], grade=[1])):
            assert load(ana, write(ana, "b", content), "t")["code"] == "PERMISSION_DENIED"
        hidden, missing = (
            load(ana, write(ana, "b", f"id,{name}\n3,1\n"), "t") for name in ("salary", "nosuch")
        )
        assert json.dumps(hidden).replace("salary", "nosuch") == json.dumps(missing)
        assert server.sql("SELECT * FROM t ORDER BY id") == [[*row, None, None] for row in ROWS]

        apply(server, access_policy("make", "fresh", allow=[item("create")]))
        assert load(ana, "a.csv", "fresh")["created"]
        history = server.get(f"{API}/queries").json["items"]
        [query] = [each for each in history if each["sql"].endswith("into fresh") and not each["error"]]
        assert (query["user"], query["sql"]) == ("ana", "-- Load a.csv into fresh")
        audited = server.sql("SELECT * FROM system.audit.data_access WHERE user_name = 'ana'")
        assert any({"create", "fresh", query["id"]} <= set(map(str, row)) for row in audited)


def upload(server, content, token=ADMIN, status=201):
    return server.post(f"{API}/uploads?name=a.csv", content, token=token, status=status).json


def start_upload(server, headers):
    connection = server.socket()
    connection.sendall(f"POST {API}/uploads?name=a.csv HTTP/1.1\r\nHost: x\r\n{headers}\r\n".encode())
    return connection


def test_an_upload_goes_to_the_disk_and_belongs_to_its_sender(tarn):
    content = b"id,name\n" + b"1,some text\n" * 200_000
    with Server(tarn, {"limits": {"bodySize": "16KB", "bodyMemory": "512KB"}}) as server:
        sent = upload(server, content)
        assert [path.read_bytes() for path in uploaded_files(tarn)] == [content]
        request = {"table": "t", "uploads": [sent["id"]], "waitSeconds": 60}
        ana = add_user(server, "ana").token
        server.post(f"{API}/loads", request, token=ana, status=404)
        server.delete(f"{API}/uploads/{sent['id']}", token=ana, status=404)
        server.post(f"{API}/loads", request | {"uploads": [sent["id"]] * 2}, status=400)
        server.post(f"{API}/loads", request | {"uploads": [str(uploaded_files(tarn)[0])]}, status=404)

        dry = server.post(f"{API}/loads", request | {"dryRun": True}, status=201).json
        [row] = server.get(f"{API}/queries/{dry['id']}/results").json["rows"]
        assert row[:5] == ["lakehouse.default.t", True, True, 1, 200_000] and server.sql("SHOW TABLES") == []
        assert server.post(f"{API}/loads", request, status=201).json["affectedRows"] == 200_000
        assert uploaded_files(tarn) == []


def test_uploads_are_bounded_and_cleaned_up(tarn):
    with Server(tarn, {"uploads": {"maxBytes": "1536KB", "maxUserBytes": "1MB"}}) as server:
        admin = f"Authorization: Bearer {server.token}\r\n"
        # Both are refused before any of the body is sent.
        for headers, status in [("", b"401"), (admin, b"413")]:
            with start_upload(server, f"{headers}Content-Length: 2000000\r\n") as connection:
                assert connection.recv(100).split()[1] == status
        with start_upload(server, f"{admin}Transfer-Encoding: chunked\r\n") as connection:
            connection.sendall((b"10000\r\n" + b"x" * 0x10000 + b"\r\n") * 17 + b"0\r\n\r\n")
            assert connection.recv(100).split()[1] == b"413"
        assert uploaded_files(tarn) == []
        with start_upload(server, f"{admin}Content-Length: 1000000\r\n") as connection:
            connection.sendall(b"x" * 600_000)
            eventually(lambda: any(path.stat().st_size for path in uploaded_files(tarn)))
        eventually(lambda: not uploaded_files(tarn))

        upload(server, b"x" * 1_000_000)
        ana = add_user(server, "ana").token
        assert "uploads.maxBytes" in upload(server, b"x" * 600_000, ana, 413)["error"]["message"]
        client = tarn.through(server.url, server.token)
        assert (
            "uploads.maxUserBytes" in load(client, write(client, "a.csv", ORDERS * 2_000_000), "t")["message"]
        )
        server.kill()
        assert len(uploaded_files(tarn)) == 1
        server.config = {"uploads": {"retentionSeconds": 1}}
        server.start()
        assert uploaded_files(tarn) == []
        upload(server, b"x")
        eventually(lambda: not uploaded_files(tarn))
