"""Whole results as CSV and Parquet files, and the streamed replies that carry them."""

import contextlib
import csv
import http.client
import io
import re
import socket
import ssl
from datetime import date
from decimal import Decimal
from pathlib import Path

import duckdb
import pyarrow
import pyarrow.parquet
import pytest
from clients import every_type
from support.certificates import make_certificate
from support.governance import Client, add_user, apply
from support.query_api import address, run, submit
from support.server import Server, eventually
from test_queries_api import ENDLESS

FORMATS = ["csv", "parquet"]


def large(rows=600_000):
    """Far more than the sockets' buffers hold, also when compressed."""
    return f"SELECT id, sha2(string(id), 256) AS digest FROM range({rows})"


def download(server, query, file_format="csv"):
    return server.get(address(query, "/download", format=file_format), status=200).body


def csv_of(server, sql, **fields):
    return download(server, run(server, sql, **fields)).decode()


def parquet_of(server, sql, **fields):
    return pyarrow.parquet.read_table(
        pyarrow.BufferReader(download(server, run(server, sql, **fields), "parquet"))
    )


@contextlib.contextmanager
def begun(server, query, file_format="csv", version="1.1", token=None):
    """A reply of which only the head has been read."""
    with socket.socket() as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        client.settimeout(60)
        client.connect(("127.0.0.1", server.port))
        lines = [f"GET {address(query, '/download', format=file_format)} HTTP/{version}", "Host: localhost"]
        client.sendall(
            "\r\n".join([*lines, f"Authorization: Bearer {token or server.token}", "", ""]).encode()
        )
        with http.client.HTTPResponse(client) as reply:
            reply.begin()
            assert reply.status == 200
            yield reply


def test_csv_keeps_null_empty_strings_and_digits_apart(server):
    sql = """SELECT NULL AS `a,b`, '' AS `"`, 'x,"y"\\r\\né' AS s, -9223372036854775807 AS n,
        CAST('-1234567890123456789012345678.0123456789' AS DECIMAL(38, 10)) AS d, array('a', NULL) AS l,
        TIMESTAMP'2024-01-31 12:00:00Z' AS t"""
    assert csv_of(server, sql, session={"timeZone": "Asia/Tokyo"}) == (
        '"a,b","""",s,n,d,l,t\r\n'
        ',"","x,""y""\r\né",-9223372036854775807,-1234567890123456789012345678.0123456789,'
        '"[""a"",null]",2024-01-31 21:00:00\r\n'
    )
    assert csv_of(server, "SELECT 1 AS a, 2 AS a WHERE false") == "a,a\r\n"


def test_formulas_stay_text(server):
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", "\rx", "  =1", "\n=1", "\u00a0\u3000-1", "\ufeff=1"]
    formulas += ["\x01=1", "\uff1d1", '=HYPERLINK("a","b")']
    harmless = ["a=1", "1-1", " x", "'x", " ", "é-"]
    texts = formulas + harmless
    text = csv_of(server, f"SELECT {', '.join('?' * len(texts))}", parameters=texts)
    assert list(csv.reader(io.StringIO(text, newline="")))[1] == [f"'{each}" for each in formulas] + harmless

    sql = """SELECT -1 AS `=a`, -1.5 AS ` @b`, -1e300 AS c, double('-Infinity') AS d, float('Infinity') AS e,
        INTERVAL '-1' DAY AS f, X'3d31' AS g, array('=1') AS h, DATE'-0044-03-15' AS i"""
    assert list(csv.reader(io.StringIO(csv_of(server, sql)))) == [
        ["'=a", "' @b", *"cdefghi"],
        [
            "-1",
            "-1.5",
            "-1.0E300",
            "'-Infinity",
            "Infinity",
            "INTERVAL '-1' DAY",
            "3d31",
            '["=1"]',
            "'-0044-03-15",
        ],
    ]
    assert csv_of(server, "SELECT JSON '-1' AS j", dialect="trino") == 'j\r\n"\'-1"\r\n'


def test_every_type(server, tmp_path):
    every_type.create_every_type(Client(server))
    query = run(server, every_type.SELECT, dialect="trino")
    path = tmp_path / "result.parquet"
    path.write_bytes(download(server, query, "parquet"))
    by_duckdb = duckdb.connect(config={"autoinstall_known_extensions": False})
    by_duckdb.execute("SET TimeZone = 'UTC'; SET arrow_lossless_conversion = true")
    relation = by_duckdb.read_parquet(str(path))
    assert [str(each) for each in relation.types] == [
        *("INTEGER", "BOOLEAN", "INTEGER", "BIGINT", "FLOAT", "DOUBLE", "DECIMAL(5,2)", "DECIMAL(38,10)"),
        *("VARCHAR", "BLOB", "UUID", "DATE", "TIME", "TIMESTAMP", "TIMESTAMP WITH TIME ZONE", "BIGINT[]"),
        *("VARCHAR[]", "INTEGER[][]", "MAP(VARCHAR, INTEGER)", "STRUCT(n INTEGER, s VARCHAR)"),
    ]
    for table in (pyarrow.parquet.read_table(path), relation.to_arrow_table()):
        assert table.column_names == every_type.NAMES
        rows = [list(row.values()) for row in table.to_pylist(maps_as_pydicts="strict")]
        assert every_type.comparable(rows) == every_type.comparable(every_type.ROWS)

    header, *cells = csv.reader(io.StringIO(download(server, query).decode(), newline=""))
    text = server.get(address(query, "/results", format="text"), status=200).json["rows"]
    assert header == every_type.NAMES
    assert cells == [["'-Infinity" if cell == "-Infinity" else cell or "" for cell in row] for row in text]
    column = every_type.NAMES.index("a_wide_decimal")
    assert [row[column] and Decimal(row[column]) for row in text] == [row[column] for row in every_type.ROWS]


def test_parquet_of_the_types_that_no_table_has(server):
    sql = """SELECT NULL AS nothing, -1Y AS tiny, 2S AS small, INTERVAL '-14' MONTH AS months,
        array(INTERVAL '1.000001' SECOND) AS micros, '=1' AS formula"""
    table = parquet_of(server, sql)
    assert [str(each) for each in table.schema.types[1:3]] == ["int8", "int16"]
    assert [*table.to_pylist()[0].values()] == [None, -1, 2, -14, [1_000_001], "=1"]
    table = parquet_of(
        server, "SELECT JSON '[1]' AS j, ARRAY[ROW(1, DATE '2024-01-31')] AS r", dialect="trino"
    )
    assert table.to_pylist() == [{"j": "[1]", "r": [{"field0": 1, "field1": date(2024, 1, 31)}]}]
    empty = parquet_of(server, "SELECT 1 AS n WHERE false")
    assert (empty.num_rows, empty.schema.types) == (0, [pyarrow.int32()])


def test_parquet_makes_names_unique(server):
    table = parquet_of(server, "SELECT 1 AS a, 2 AS A, 3 AS a_2, 4 AS a, named_struct('x', 5, 'x', 6) AS s")
    assert table.to_pylist() == [{"a": 1, "A_3": 2, "a_2": 3, "a_4": 4, "s": {"x": 5, "x_2": 6}}]


def test_a_large_result_comes_whole_in_flat_memory(server):
    def kilobytes(field):
        return int(re.search(rf"{field}:\s+(\d+)", (process / "status").read_text())[1])

    count, process = 200_000, Path(f"/proc/{server.process.pid}")
    query = run(server, f"SELECT id, repeat(sha2(string(id), 256), 20) AS digest FROM range({count})")
    # This resets the peak.
    (process / "clear_refs").write_text("5")
    before = kilobytes("VmRSS")
    with begun(server, query) as reply:
        assert [line.split(b",")[0] for line in reply] == [b"id", *(b"%d" % n for n in range(count))]
    file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(download(server, query, "parquet")))
    assert file.read(["id"])["id"].to_pylist() == list(range(count)) and file.num_row_groups > 10
    # A sanitizer holds freed memory back.
    if "libasan" not in (process / "maps").read_text():
        assert kilobytes("VmHWM") - before < 100_000, "The result has 250 MB."


@pytest.mark.parametrize("file_format", FORMATS)
def test_head_and_get_agree_and_keep_the_connection(server, file_format):
    query = run(server, "SELECT 1 AS n")
    with contextlib.closing(server.connect()) as connection:
        replies = []
        for method in ("HEAD", "GET", "GET"):
            path = address(query, "/download", format=file_format)
            connection.request(method, path, headers={"Authorization": f"Bearer {server.token}"})
            reply = connection.getresponse()
            replies.append(reply.read())
            assert reply.status == 200 and not reply.will_close
            assert file_format in reply.headers["Content-Type"]
            name = rf'attachment; filename="result-\w+\.{file_format}"'
            assert re.fullmatch(name, reply.headers["Content-Disposition"])
    assert replies[0] == b"" and replies[1] == replies[2] != b""
    with begun(server, query, file_format, version="1.0") as reply:
        assert reply.will_close and reply.read() == replies[1]


def test_over_tls(tarn):
    certificate, key = make_certificate(tarn.folder, "server")
    with Server(tarn, {"tls": {"certificate": certificate, "key": key}}) as server:
        server.tls = ssl.create_default_context(cafile=certificate)
        assert csv_of(server, "SELECT id FROM range(200000)").split() == ["id", *map(str, range(200_000))]


def test_refusals_come_before_the_file(server):
    ana, bo = add_user(server, "ana"), add_user(server, "bo")
    own, endless = run(server, "SELECT 1", ana.token), submit(server, ENDLESS, ana.token)
    for query, token, status, message in [
        (own, bo.token, 404, "There is no query"),
        (own, server.token, 403, "Only the user who ran"),
        (own, None, 401, ""),
        (endless, ana.token, 409, "is still"),
        (submit(server, "SELECT nope", ana.token, waitSeconds=60), ana.token, 409, "has no result"),
        (run(server, "SET TIME ZONE 'UTC'", ana.token), ana.token, 409, "no result to download"),
    ]:
        assert message in server.get(address(query, "/download"), token=token, status=status).error["message"]
        server.head(address(query, "/download"), token=token, status=status)
    server.post(address(endless, "/cancel"), status=200)

    apply(server, {"kind": "User", "name": "ana", "admin": True})
    as_admin = run(server, "SELECT 1", ana.token)
    apply(server, {"kind": "User", "name": "ana"})
    assert "admin's rights" in server.get(address(as_admin, "/download"), token=ana.token, status=403).text


@pytest.mark.parametrize(("file_format", "version"), [("csv", "1.1"), ("csv", "1.0"), ("parquet", "1.1")])
def test_a_failure_midway_breaks_the_connection(server, file_format, version):
    query = run(server, large())
    with begun(server, query, file_format, version) as reply:
        [stored] = (server.tarn.data_dir / "results").rglob(query["id"])
        stored.unlink()
        with pytest.raises((ConnectionResetError, http.client.IncompleteRead)):
            reply.read()
    assert "was dropped or is damaged" in server.log_text()
    server.head(address(query, "/download"), status=404)


def test_a_server_that_is_killed_breaks_it_even_without_chunks(server):
    with begun(server, run(server, large()), version="1.0") as reply:
        server.kill()
        with pytest.raises(ConnectionResetError):
            reply.read()


def test_slow_clients_hold_no_worker_and_are_few(tarn):
    with Server(tarn, config={"limits": {"workers": 2}}) as server, contextlib.ExitStack() as stack:
        query, ana = run(server, large(300_000)), add_user(server, "ana")
        replies = [stack.enter_context(begun(server, query)) for _ in range(8)]
        assert "8 to one user" in server.get(address(query, "/download"), status=429).error["message"]
        own = run(server, "SELECT 1 AS n", ana.token)
        assert server.get(address(own, "/download"), token=ana.token, status=200).text == "n\r\n1\r\n"
        assert replies[0].read().count(b"\r\n") == 300_001
        stack.close()
        for _ in range(8):
            eventually(lambda: server.head(address(query, "/download")).status == 200)
            stack.enter_context(begun(server, query))
        stack.close()


def test_a_client_that_stops_reading_is_dropped(tarn):
    config = {"limits": {"clientTimeoutSeconds": 1}}
    with Server(tarn, config=config) as server, begun(server, run(server, large(300_000))) as reply:
        eventually(lambda: "\ntarn_http_connections 1\n" in server.get("/metrics").text)
        with pytest.raises((ConnectionResetError, http.client.IncompleteRead)):
            reply.read()


def test_a_stalled_download_does_not_keep_the_server_from_stopping(tarn):
    with Server(tarn, config={"stopTimeoutSeconds": 1}) as server:
        query = run(server, large())
        with begun(server, query, "parquet") as reply:
            server.stop()
            with pytest.raises((ConnectionResetError, http.client.IncompleteRead)):
                reply.read()
