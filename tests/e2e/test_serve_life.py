"""A server's first start, its log and metrics, an outage of its metastore, and its stop."""

import json
import os
import re
import signal
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from support import postgres_server
from support.program import BINARY, ROOT
from support.raw_http import exchange, head, read_reply, read_to_end
from support.server import FREE_PORTS, Server, eventually

ENDLESS = "SELECT sum(id % 7) FROM range(1000000000000000)"


def metrics(server):
    lines = server.get("/metrics", token=None, status=200).text.splitlines()
    return {name: float(value) for name, value in (line.rsplit(" ", 1) for line in lines if line[0] != "#")}


def begin_request(client):
    """Leaves a request under way, which the two bytes {} complete."""
    client.sendall(head("POST /api/v1/sign-in", "Expect: 100-continue", "Content-Length: 2"))
    assert client.recv(100).startswith(b"HTTP/1.1 100")


def await_closed_port(server):
    def is_refused():
        try:
            server.socket().close()
        except ConnectionError:
            return True

    eventually(is_refused)


def test_the_first_start_alone_shows_credentials(metastore, server):
    body = {"user": "admin", "password": server.password}
    server.post("/api/v1/sign-in", body, token=None, status=200)
    server.restart()
    assert "Password" not in server.output() and server.token not in server.output()
    assert server.get("/api/v1/me", status=200).json["name"] == "admin"
    stored = [file.read_bytes() for file in server.tarn.data_dir.rglob("*") if file.is_file()]
    for secret in (server.password, server.token):
        assert secret not in server.log_text()
        assert not any(secret.encode() in content for content in stored)


def test_credentials_are_not_made_where_they_cannot_be_shown(tarn):
    with open("/dev/full", "w") as full:
        command = [BINARY, "serve", *FREE_PORTS]
        done = subprocess.run(command, env=tarn.env, stdout=full, stderr=subprocess.PIPE, timeout=60)
    assert done.returncode == 1 and b"standard output" in done.stderr
    with Server(tarn) as server:
        assert server.get("/api/v1/me", status=200).json["admin"]


def test_each_request_has_a_line_in_the_log_without_its_secrets(server):
    body = {"sql": "SELECT 'hunter2'", "waitSeconds": 60}
    query = server.post("/api/v1/queries", body, headers={"Cookie": "hunter2"}, status=201)
    refused = server.get("/api/v1/me?token=hunter2", token="hunter2", status=401)
    odd = exchange(server, b'GET /"\\\xff\xc3\xa9 HTTP/1.0\r\n\r\n')
    server.get("/healthz", status=200)

    lines = {line["requestId"]: line for line in server.log() if line["message"] == "request"}
    seen = [lines.pop(reply.headers["X-Request-Id"]) for reply in (query, refused, odd)]
    assert [(line["method"], line["path"], line["status"], line["user"]) for line in seen] == [
        ("POST", "/api/v1/queries", 201, "admin"),
        ("GET", "/api/v1/me", 401, ""),
        ("GET", '/"\\\ufffdé', 404, ""),
    ]
    assert (seen[0]["peer"], seen[0]["bytes"]) == ("127.0.0.1", len(query.body))
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:.]+Z", seen[0]["time"])
    assert not lines, "Health checks are logged only at the level debug."
    assert "hunter2" not in server.log_text()


def test_a_token_given_in_place_of_its_name_stays_out_of_the_log(tarn, server):
    done = tarn.through(server.url, server.token).run("token", "revoke", server.token, check=False)
    server.get("/api/v1/resources/user/tarn_abc", status=404)

    assert done.returncode == 1 and server.token not in done.stderr
    assert [line["path"] for line in server.log() if line.get("status") == 404] == [
        "/api/v1/users/admin/tokens/tarn_...",
        "/api/v1/resources/user/tarn_abc",
    ]
    assert server.token not in server.log_text()


def test_metrics_count_by_route_and_name_nothing(server):
    server.sql("CREATE TABLE hunter2 AS SELECT 1 AS x")
    server.post("/api/v1/queries", {"sql": "SELECT hunter2", "waitSeconds": 60}, status=201)
    for name in ("hunter2", "hunter3"):
        server.get(f"/api/v1/resources/user/{name}", status=404)
    server.request("hunter2", "/hunter2", status=404)

    found = metrics(server)
    route = 'method="GET",route="/api/v1/resources/{kind}/{name}"'
    assert found[f'tarn_http_requests_total{{{route},status="404"}}'] == 2
    assert found[f"tarn_http_request_duration_seconds_count{{{route}}}"] == 2
    assert found['tarn_http_requests_total{method="other",route="none",status="404"}'] == 1
    assert found['tarn_queries_total{state="succeeded"}'] == found['tarn_queries_total{state="failed"}'] == 1
    assert found["process_resident_memory_bytes"] > 1e6
    assert not [name for name in found if "hunter" in name or "admin" in name]
    eventually(lambda: metrics(server)["tarn_http_connections"] == 1)


def test_requests_fail_with_503_while_the_metastore_is_down(tarn, tmp_path, request):
    (tmp_path / "postgres").mkdir()
    database = postgres_server.Postgres(tmp_path / "postgres")
    request.addfinalizer(database.stop)
    database.start()
    table = "/iceberg/v1/lakehouse/namespaces/default/tables/t"
    with Server(tarn, {"metastore": f"{database.url}/postgres"}) as server:
        server.sql("CREATE TABLE t AS SELECT 7 AS x")
        server.get(table, status=200)

        database.stop()
        assert server.get("/healthz", status=503).json == {"status": "metastore unavailable"}
        anonymous = server.get("/api/v1/me", token="tarn_" + "0" * 64, status=503)
        assert anonymous.error["code"] == "METASTORE_FAILURE"
        assert str(database.port) not in anonymous.error["message"].replace(anonymous.error["requestId"], "")
        server.post("/api/v1/queries", {"sql": "SELECT * FROM t"}, status=503)
        assert server.get(table, status=503).error["code"] == 503
        server.get("/metrics", status=200)

        database.start()
        server.get("/healthz", status=200)
        server.get(table, status=200)
        assert server.sql("SELECT * FROM t") == [[7]]

        # Nor does it keep the server from stopping cleanly.
        server.post("/api/v1/queries", {"sql": ENDLESS}, status=201)
        database.stop()
    assert postgres_server.PASSWORD not in server.log_text()


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_finishes_requests_under_way(server, how):
    with server.socket() as idle, server.socket() as client:
        begin_request(client)
        server.process.send_signal(how)
        await_closed_port(server)
        assert read_to_end(idle) == b""
        client.sendall(b"{}")
        reply = read_reply(client)
    assert (reply.status, reply.headers["Connection"]) == (400, "close")
    assert server.wait() == 0


def test_a_stop_ends_queries_and_answers_those_who_wait(server):
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(server.post, "/api/v1/queries", {"sql": ENDLESS, "waitSeconds": 60})
        eventually(lambda: metrics(server)['tarn_queries{state="running"}'] == 1)
        server.restart()
    query = waiting.result().json
    assert query["state"] in ("cancelled", "failed")
    assert server.get(f"/api/v1/queries/{query['id']}", status=200).json["state"] == query["state"]


def test_a_stop_does_not_wait_for_ever_for_a_client(tarn):
    config = {"stopTimeoutSeconds": 0, "limits": {"clientTimeoutSeconds": 600}}
    with Server(tarn, config) as server, server.socket() as client:
        begin_request(client)
        server.stop()
        assert read_to_end(client) == b""


def test_a_stop_that_leaves_work_stuck_says_so(tarn):
    with Server(tarn, {"stopTimeoutSeconds": 0}) as server, server.socket() as client:
        with closing(sqlite3.connect(tarn.data_dir / "metastore.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            client.sendall(head("POST /api/v1/users/admin/tokens", f"Authorization: Bearer {server.token}"))
            server.get("/healthz", status=200)
            server.process.send_signal(signal.SIGTERM)
            assert server.wait() == 1
        assert "did not end in time" in server.log()[-1]["message"]


def test_a_second_signal_ends_the_server_at_once(server):
    with server.socket() as client:
        begin_request(client)
        server.process.send_signal(signal.SIGTERM)
        await_closed_port(server)
        server.process.send_signal(signal.SIGINT)
        assert server.wait() == -signal.SIGINT


def test_the_run_script_serves_the_sample_and_its_advice_works(tarn):
    env = tarn.env | {"TARN_BINARY": str(BINARY), "TARN_SAMPLE_DIR": str(tarn.folder / "the sample")}
    for _ in range(2):
        command = [ROOT / "scripts/run.sh", *FREE_PORTS]
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as script:
            try:
                output = ""
                while not (ready := re.search(r"ready at (\S+)\n", output)):
                    part = os.read(script.stdout.fileno(), 4096)
                    assert part, output
                    output += part.decode()
                advice = "\n".join(re.findall(r"^  (export .*|/.*)$", output, re.MULTILINE))
                shell = ["bash", "-ec", advice.replace("URL", ready[1])]
                answer = subprocess.check_output(shell, env=tarn.env, text=True, timeout=60)
                [code] = re.findall(rf"^  {ready[1]}/#/sign-in\?code=(\w+)$", output, re.MULTILINE)
                body = json.dumps({"code": code}).encode()
                sign_in = Request(f"{ready[1]}/api/v1/session", body, {"X-Tarn-Console": "1"})
                with build_opener(ProxyHandler({})).open(sign_in, timeout=60) as reply:
                    assert json.load(reply)["name"] == "admin"
            finally:
                script.terminate()
        assert script.returncode == 0
        total = sum(id * 613 % 20000 + 500 for id in range(23, 20001, 23))
        assert re.search(rf"returned\W+{total // 100}\.{total % 100:02}", answer)
