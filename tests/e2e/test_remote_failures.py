"""What the command line does when the way to a server is wrong, or breaks."""

import contextlib
import subprocess

import pytest
from support.server import Server, eventually
from support.stand_in import forward, serving
from test_cli import ENDLESS

COMMANDS = [["sql", "-e", "SELECT 1"], ["get", "catalog"], ["token", "create"]]


def failure(tarn, *args, status=1, **options):
    done = tarn.run(*args, check=False, **options)
    assert (done.returncode, done.stdout) == (status, ""), done.stderr
    return done.stderr


@pytest.fixture
def stand_in():
    """Starts a web server, as `serving` does."""
    with contextlib.ExitStack() as started:
        yield lambda answer: started.enter_context(serving(answer))


@pytest.fixture
def proxy(stand_in, server):
    """Starts a proxy to the server. `spoil` may change each reply on its way back."""

    def proxy(spoil, prefix=""):
        return stand_in(
            lambda request: spoil(request, forward(server, request, request.path.removeprefix(prefix)))
        )

    return proxy


def test_flags_that_would_be_ignored(tarn, closed_endpoint):
    remote = ["--server", closed_endpoint]
    for args, flag in [
        (["sql", *remote, "--data-dir", "d"], "--data-dir"),
        (["--metastore", "postgresql://", "get", "catalog", *remote], "--metastore"),
        (["sql", *remote, "--threads", "2"], "--threads"),
        (["sql", *remote, "--memory-limit", "1GB"], "--memory-limit"),
        (["sql", "--ca-file", "ca.pem"], "--ca-file"),
        (["sql", "--server", ""], "--server"),
        ([*remote, "serve"], "--server"),
        (["serve", "--http-port", "65536"], "--http-port"),
        *((["token", "create", "--expires-in", time], "--expires-in") for time in ["30", "0d", "-1h", "1y"]),
    ]:
        assert flag in failure(tarn, *args, status=2)
    assert "--threads" in failure(tarn.through(closed_endpoint, "t"), "sql", "--threads", "2", status=2)
    assert not tarn.data_dir.exists()


def test_a_flag_wins_over_a_variable(tarn, server, closed_endpoint):
    client = tarn.through(closed_endpoint, server.token)
    client.run("sql", "--server", f"{server.url}/", "-e", "CREATE TABLE t AS SELECT 7")
    assert server.sql("SELECT * FROM t") == [[7]]
    assert "0 rows" in client.run("sql", "--data-dir", "own", "-e", "SHOW TABLES").stdout


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_a_wrong_token_or_address(tarn, server, closed_endpoint, command):
    port = server.port
    for url, token, words in [
        (server.url, "", "[UNAUTHENTICATED]: A server needs a token. Set TARN_TOKEN"),
        (server.url, "hunter2", "refused the token in TARN_TOKEN"),
        (server.url, "hunter2\r\nX-More: 1", "characters that no token has"),
        (closed_endpoint, "hunter2", f"[SERVER_UNAVAILABLE]: Cannot reach the server at {closed_endpoint}."),
        (f"127.0.0.1:{port}", server.token, "must be a URL"),
        (f"ftp://127.0.0.1:{port}", server.token, "must be a URL"),
        (f"http://admin:hunter2@127.0.0.1:{port}", server.token, "cannot hold credentials"),
        (f"{server.url}/api/v1", server.token, "does not answer as a Tarn server does"),
        (f"{server.url}/iceberg", server.token, "does not answer as a Tarn server does"),
    ]:
        client = tarn.through(url, token)
        message = failure(client, *command)
        assert words in message and "hunter2" not in message and server.token not in message
        assert list(client.folder.iterdir()) == []


@pytest.mark.parametrize(
    "reply", [(200, b"<html>"), (200, b'{"name": 1}'), (404, b""), (401, b'{"error": 1}')]
)
def test_something_else_than_tarn(tarn, stand_in, reply):
    web = stand_in(lambda _: (reply[0], {}, reply[1]))
    assert "does not answer as a Tarn server does" in failure(tarn.through(web.url, "t"), *COMMANDS[0])
    assert web.seen == ["GET /api/v1/me"]


def test_the_token_goes_neither_after_a_redirect_nor_to_a_proxy(tarn, server, stand_in):
    elsewhere = stand_in(lambda _: (500, {}, b""))
    web = stand_in(lambda request: (307, {"Location": elsewhere.url + request.path}, b""))
    assert "redirects elsewhere" in failure(tarn.through(web.url, server.token), "get", "catalog")
    proxies = dict.fromkeys(["http_proxy", "ALL_PROXY"], elsewhere.url)
    for host in ["127.0.0.1", "localhost"]:
        tarn.through(f"http://{host}:{server.port}", server.token).run("get", "catalog", env=proxies)
    assert elsewhere.seen == []


def test_a_server_under_a_path(tarn, server, proxy):
    web = proxy(lambda _, reply: reply, prefix="/lake")
    assert tarn.through(f"{web.url}/lake/", server.token).rows("SELECT 7") == [[7]]


@pytest.mark.parametrize("instead", [None, (504, {}, b"Gateway Timeout")], ids=["hung up", "proxy gave up"])
def test_a_write_whose_reply_is_lost_is_not_repeated(tarn, server, proxy, instead):
    server.sql("CREATE TABLE t (a INT)")
    web = proxy(lambda request, reply: reply if request.command == "GET" else instead)
    client = tarn.through(web.url, server.token)

    error = client.error("INSERT INTO t VALUES (1)")

    assert error["code"] == "COMMIT_UNKNOWN" and "unknown whether the change was made" in error["message"]
    assert web.seen.count("POST /api/v1/queries") == 1
    assert eventually(lambda: server.sql("SELECT * FROM t")) == [[1]]
    assert client.error("SELECT 1")["code"] == "SERVER_UNAVAILABLE"
    assert "COMMIT_UNKNOWN" in failure(client, "apply", "-f", "-", input="kind: Group\nname: g")
    assert "COMMIT_UNKNOWN" in failure(client, "delete", "group", "g")


def test_losing_sight_of_a_running_write_names_the_query(tarn, server, proxy):
    web = proxy(lambda request, reply: None if "/queries/" in request.path else reply)
    error = tarn.through(web.url, server.token).error(f"CREATE TABLE t AS {ENDLESS}")
    [query] = server.get("/api/v1/queries", status=200).json["items"]
    assert error["code"] == "COMMIT_UNKNOWN" and query["id"] in error["message"]


@pytest.mark.parametrize("losses", [2, 100])
def test_a_lost_page_is_fetched_again_or_fails_the_statement(tarn, server, proxy, losses):
    def spoil(request, reply):
        return None if "pageToken" in request.path and web.seen.count(web.seen[-1]) <= losses else reply

    web = proxy(spoil)
    query = "SELECT id FROM range(100002) ORDER BY id"
    [answer] = tarn.through(web.url, server.token).sql(query, check=False)
    if losses == 2:
        assert answer["rows"] == [[i] for i in range(100002)]
    else:
        assert answer["error"]["code"] == "SERVER_UNAVAILABLE"


def test_https_is_verified(tarn, tmp_path):
    for name in ["ours", "other"]:
        command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        files = f"-keyout {name}.key -out {name}.pem -addext subjectAltName=IP:127.0.0.1"
        subprocess.run(f"{command} {files}".split(), cwd=tmp_path, check=True, capture_output=True)
    ours, other = str(tmp_path / "ours.pem"), str(tmp_path / "other.pem")
    with Server(tarn, config={"tls": {"certificate": ours, "key": str(tmp_path / "ours.key")}}) as server:
        client = tarn.through(server.url, server.token)
        get = ["get", "catalog"]
        assert "lakehouse" in client.run(*get, "--ca-file", ours).stdout
        assert client.sql("SELECT 7", env={"TARN_CA_FILE": ours})[0]["rows"] == [[7]]
        assert "--ca-file" in failure(client, *get)
        assert "certificate" in failure(client, *get, "--ca-file", other)
        by_name = ["--server", f"https://localhost:{server.port}"]
        assert "certificate" in failure(client, *get, "--ca-file", ours, *by_name)
        assert "Cannot read absent.pem" in failure(client, *get, "--ca-file", "absent.pem")
