"""HTTP as `tarn serve` speaks it, to good clients and bad ones."""

import base64
import json
import random
import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.raw_http import exchange, head, read_reply, read_to_end
from support.server import Server

SIGN_IN = "POST /api/v1/sign-in"


def credentials(server):
    return json.dumps({"user": "admin", "password": server.token}).encode()


def test_the_front_page_is_the_console(server):
    reply = server.get("/", token=None, status=200)
    assert reply.headers["Content-Type"].startswith("text/html")
    assert "<title>Tarn</title>" in reply.text


def test_unknown_paths_and_methods(server):
    for path in ["/nothing", "/api/v1/nothing", "/healthz/", "//healthz", "/api/v1/queries/", "/icebergs"]:
        reply = server.get(path, status=404)
        assert reply.error["code"] == "RESOURCE_NOT_FOUND"
        assert reply.error["requestId"] == reply.headers["X-Request-Id"]
    assert server.delete("/healthz", status=405).headers["Allow"] == "GET, HEAD"
    assert server.get("/iceberg/nothing", status=404).error["code"] == 404


def test_one_connection_takes_pipelined_requests_and_head_has_no_body(server):
    with server.socket() as client:
        client.sendall(
            head("HEAD /healthz")
            + head(SIGN_IN, "Content-Length: 2")
            + b"{}\r\n"
            + head("GET http://tarn/healthz", "Connection: close")
        )
        text = read_to_end(client).decode()
    assert re.findall(r"HTTP/1.1 (\d+)", text) == ["200", "400", "200"]
    assert text.count('{"status":"ok"}') == 1
    assert text.count("Content-Length: 15\r\n") == 2
    assert len(set(re.findall(r"X-Request-Id: (\w+)", text))) == 3


def test_http_1_0_and_a_client_that_has_finished_sending(server):
    with server.socket() as client:
        client.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
        assert read_to_end(client).endswith(b'{"status":"ok"}')
    with server.socket() as client:
        client.sendall(head("GET /healthz"))
        client.shutdown(socket.SHUT_WR)
        assert read_to_end(client).endswith(b'{"status":"ok"}')


def test_a_chunked_body_may_arrive_a_byte_at_a_time(server):
    body = credentials(server)
    chunks = b"".join(b"%x;x=y\r\n%s\r\n" % (len(part), part) for part in (body[:7], body[7:]))
    with server.socket() as client:
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for byte in head(SIGN_IN, "Transfer-Encoding: chunked") + chunks + b"0\r\nTrailer: 1\r\n\r\n":
            client.sendall(bytes([byte]))
        token = read_reply(client).json["token"]
    assert server.get("/api/v1/me", token=token).json["name"] == "admin"


def test_continue_is_sent_only_for_a_body_that_is_wanted(server):
    body = credentials(server)
    with server.socket() as client:
        client.sendall(head(SIGN_IN, "Expect: 100-continue", f"Content-Length: {len(body)}"))
        assert client.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        client.sendall(body)
        assert read_reply(client).status == 200
        client.sendall(head(SIGN_IN, "Expect: 100-continue", "Content-Length: 999999999999"))
        assert client.recv(100).startswith(b"HTTP/1.1 413")


def test_large_bodies_cross_whole_in_both_directions(server):
    text = random.Random(1).randbytes(400_000).hex()
    assert server.sql(f"SELECT repeat('{text}', 8)") == [[text * 8]]


def test_a_worker_has_the_stack_for_the_deepest_statement(server):
    for depth in (50, 100, 200, 400, 800, 1600, 100_000):
        for nested in ("abs(" * depth + "1" + ")" * depth, "(SELECT " * depth + "1" + ")" * depth):
            body = {"sql": f"SELECT {nested}, ab", "prefix": "ab"}
            assert "names" in server.post("/api/v1/complete", body, status=200).json


def test_malformed_requests_are_refused_and_end_the_connection(server):
    for request in [
        b"nonsense\r\n\r\n",
        b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03\r\n\r\n",
        b"GET /healthz HTTP/2.0\r\n\r\n",
        b"GET /healthz HTTP/1.1\r\n\r\n",
        head("GET /healthz", "No colon"),
        head("GET /healthz", "Authorization: Bearer a", "Authorization: Bearer b"),
        head("GET /healthz?a=%zz"),
        head("GET /healthz?a=%-1"),
        head("GET /healthz?a=%f"),
        head("GET /healthz?a=%ff"),
        head("GET /healthz?a=%00"),
        head("GET /healthz", "Content-Length: -1"),
        head("GET /healthz", "Content-Length: 0", "Content-Length: 1") + b"x",
        head("GET /healthz", "Content-Length: 5", "Transfer-Encoding: chunked") + b"0\r\n\r\n",
        head("GET /healthz", "Transfer-Encoding: chunked", "Content-Length: 5") + b"0\r\n\r\n",
        head("GET /healthz", "Transfer-Encoding: gzip"),
        head("GET /healthz", "Transfer-Encoding: chunked") + b"zz\r\n\r\n",
    ]:
        with server.socket() as client:
            client.sendall(request + head("GET /healthz"))
            text = read_to_end(client).decode()
        assert re.findall(r"HTTP/1.1 (\d+) ", text) == ["400"], request
        assert "INVALID_ARGUMENT" in text


def test_oversized_requests_are_refused_in_each_protocols_form(tarn):
    with Server(tarn, {"limits": {"bodySize": "1KB", "headerSize": "2KB"}}) as server:
        server.post("/api/v1/queries", '{"sql": "SELECT 1"}'.ljust(1024), status=201)
        for size in (1025, 5_000_000):
            error = server.post("/api/v1/queries", b" " * size, status=413).error
            assert error["code"] == "LIMIT_EXCEEDED" and "1024 bytes" in error["message"]
        error = server.post("/iceberg/v1/lakehouse/namespaces", b" " * 1025, status=413).error
        assert error["code"] == 413 and error["type"]

        chunked = head(SIGN_IN, "Transfer-Encoding: chunked")
        assert exchange(server, chunked + (b"100\r\n" + b" " * 256 + b"\r\n") * 5).status == 413
        assert exchange(server, chunked + b"1;" + b"x" * 5000).status == 431
        assert server.get("/healthz?" + "x" * 3000, status=431).error["code"] == "LIMIT_EXCEEDED"
        assert server.get("/iceberg/v1/config", headers={"X": "x" * 3000}, status=431).error["code"] == 431
        assert exchange(server, head("GET /healthz", *["a:"] * 300)).status == 431


def test_bad_json_is_a_400_that_quotes_nothing(server):
    for body, cause in [
        (b'{"sql": hunter2}', "not valid JSON, at byte 9"),
        (b'{"sql": "hunter2\xff"}', "not valid JSON"),
        (b'{"sql": "hunter2\\ud800"}', "not valid JSON"),
        (b'{"sql": "SELECT 1"}\0hunter2', "not valid JSON"),
        (b'{"sql": 1e999}', "not valid JSON"),
        (b'{"sql": "SELECT 1", "sql": "hunter2"}', "twice"),
        (b"[" * 1_000_000, "nested"),
        (b"[" + b"1," * 1_000_000 + b"1]", "values"),
        (json.dumps(dict.fromkeys(range(10_001))), "10000 fields"),
        (b'["hunter2"]', "object"),
        (b'{"sqk": "hunter2"}', "Did you mean sql?"),
        (b'{"sql": ["hunter2"]}', "must be a string"),
        (b'{"sql": "SELECT 1", "timeLimitSeconds": 18446744073709551615}', "whole number"),
    ]:
        message = server.post("/api/v1/queries", body, status=400).error["message"]
        assert cause in message and "hunter2" not in message
    anonymous = server.post("/api/v1/sign-in", credentials(server).ljust(70_000), token=None, status=400)
    assert "Before signing in" in anonymous.error["message"]


def test_the_authorization_header(server):
    def me(header):
        return server.get("/api/v1/me", token=None, headers={"Authorization": header})

    def basic(text):
        return "Basic " + base64.b64encode(text).decode()

    token, password = server.token.encode(), server.password.encode()
    good = [f"bearer  {server.token}", basic(b"admin:" + password), basic(b"admin:" + token), basic(token)]
    for header in good:
        assert me(header).json["name"] == "admin"
    for header in [
        "",
        "Bearer",
        "Bearer x",
        server.token,
        "Basic !!!",
        "Basic ====",
        basic(b"\xff:x"),
        "Basic é",
    ]:
        reply = me(header)
        assert (reply.status, reply.error["code"]) == (401, "UNAUTHENTICATED")
        assert reply.headers["WWW-Authenticate"].startswith("Bearer")
        assert server.token not in reply.text


@pytest.mark.parametrize("workers", [1, 256])
def test_each_of_many_clients_gets_its_own_answer(tarn, workers):
    def ask(number):
        return server.post("/api/v1/queries", {f"field{number}": 1}, status=400).error["message"]

    with Server(tarn, {"limits": {"workers": workers}}) as server, ThreadPoolExecutor(16) as clients:
        for number, message in enumerate(clients.map(ask, range(300))):
            assert f'"field{number}"' in message


def test_damaged_requests_never_bring_the_server_down(server):
    generator = random.Random(7)
    whole = head("POST /api/v1/resources/user?a=%41", "Transfer-Encoding: chunked") + b"2\r\n{}\r\n0\r\n\r\n"
    for _ in range(300):
        request = bytearray(whole)
        for _ in range(generator.randint(1, 3)):
            at = generator.randrange(len(request))
            request[at : at + generator.randint(0, 2)] = generator.randbytes(generator.randint(0, 2))
        with server.socket() as client:
            client.sendall(request)
            client.shutdown(socket.SHUT_WR)
            assert read_to_end(client)[:10] in (b"", b"HTTP/1.1 4"), request
    server.get("/healthz", status=200)
