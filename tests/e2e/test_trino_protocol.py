"""Trino's client protocol, request by request. tests/clients has the real clients."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote_plus, urlsplit

import pytest
from support.governance import access_policy, add_user, apply, item
from support.program import Tarn
from support.raw_http import exchange, head
from support.server import ADMIN, FREE_PORTS, Server, eventually

PATH = "/v1/statement"
ENDLESS = "SELECT max(sequential_number % 7) FROM TABLE(sequence(1, 10000000000000))"
ENDLESS_ROWS = "SELECT * FROM TABLE(sequence(1, 10000000000000))"
PRECISE = {"X-Trino-Client-Capabilities": "PATH,PARAMETRIC_DATETIME"}


@pytest.fixture(scope="module")
def server(tmp_path_factory, program_env):
    with Server(Tarn(tmp_path_factory.mktemp("trino"), program_env)) as running:
        yield running


@pytest.fixture(scope="module")
def trusting(tmp_path_factory, program_env):
    with Server(Tarn(tmp_path_factory.mktemp("trusting"), program_env), args=["--trust-loopback"]) as running:
        yield running


def next_of(page):
    address = urlsplit(page["nextUri"])
    return f"{address.path}?{address.query}"


def post(server, statement, headers=None, token=ADMIN):
    return server.post(PATH, statement, headers=headers, token=token, status=200).json


def follow(server, page, **options):
    """The replies from `page` on, without it."""
    replies = []
    while "nextUri" in page:
        assert len(replies) < 100
        replies.append(server.get(next_of(page), status=200, **options))
        page = replies[-1].json
    return replies


def run(server, statement, headers=None, token=ADMIN):
    """The last page, with all the `data`, and its `headers`."""
    first = post(server, statement, headers, token)
    replies = follow(server, first, headers=headers, token=token)
    if not replies:
        return first
    data = [row for reply in replies for row in reply.json.get("data", [])]
    return replies[-1].json | {"data": data, "headers": replies[-1].headers}


def record(server, page):
    return server.get(urlsplit(page["infoUri"]).path, status=200).json


def basic(user, password):
    return {"Authorization": "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()}


def test_a_write_starts_at_the_first_get_and_runs_once_however_often_that_is_sent(server):
    server.sql("CREATE TABLE once (id INT)")
    lost, kept = (post(server, "INSERT INTO once VALUES (1), (2)") for _ in range(2))
    assert server.head(next_of(lost)).status == 200
    assert lost["stats"]["state"] == "QUEUED"
    assert server.sql("SELECT count(*) FROM once") == [[0]]

    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: server.get(next_of(kept), status=200), range(4)))

    assert len({reply.body for reply in replies}) == 1
    last = [replies[0], *follow(server, replies[0].json)][-1].json
    assert (last["updateType"], last["updateCount"], last["data"]) == ("INSERT", 2, [[2]])
    assert server.sql("SELECT count(*) FROM once") == [[2]]
    server.delete(next_of(lost), status=204)
    assert record(server, lost)["state"] == "cancelled"


def test_pages_give_each_row_once_and_only_the_latest_is_replayed(server):
    page = post(server, "SELECT * FROM TABLE(sequence(1, 400000)) ORDER BY 1")
    addresses, numbers = [], []
    while "nextUri" in page:
        addresses.append(next_of(page))
        reply = server.get(addresses[-1], status=200)
        assert server.get(addresses[-1], status=200).body == reply.body
        assert len(reply.body) < 1_100_000
        page = reply.json
        numbers += [number for [number] in page.get("data", [])]

    assert numbers == list(range(1, 400_001))
    assert (page["stats"]["state"], page["stats"]["progressPercentage"]) == ("FINISHED", 100)
    assert len(addresses) > 2
    for wrong in ("0", "1", "99", "-1", "x"):
        assert "Only the next page" in server.get(addresses[0].replace("/1?", f"/{wrong}?"), status=410).text


def test_progress_is_told_and_delete_cancels(server):
    page = server.get(next_of(post(server, ENDLESS)), status=200).json
    assert page["stats"]["state"] == "RUNNING"
    assert 0 <= page["stats"]["progressPercentage"] < 100
    assert "columns" not in page

    server.delete(next_of(page), status=204)

    assert follow(server, page)[-1].json["error"]["errorName"] == "USER_CANCELED"
    eventually(lambda: record(server, page)["state"] == "cancelled")


def test_a_failure_after_the_first_rows_ends_the_result_with_its_error(server):
    last = run(server, "SELECT 1 / (3000000 - sequential_number) FROM TABLE(sequence(1, 3000000))")
    assert last["data"]
    assert (last["stats"]["state"], last["error"]["errorName"]) == ("FAILED", "DIVISION_BY_ZERO")


def test_an_abandoned_query_is_cancelled_and_a_full_queue_refuses(tarn):
    with Server(tarn, {"queries": {"maxRunning": 1, "maxQueued": 0, "idleSeconds": 2}}) as server:
        page = server.get(next_of(post(server, ENDLESS_ROWS)), status=200).json
        refused = post(server, "SELECT 1")
        assert "nextUri" not in refused
        assert refused["error"]["errorName"] == "QUERY_QUEUE_FULL"

        eventually(lambda: record(server, page)["finished"])

        assert follow(server, page)[-1].json["stats"]["state"] == "FAILED"
        assert run(server, "SELECT 1")["data"] == [[1]]


def test_one_user_cannot_leave_results_unread_without_bound(server):
    hoarder = add_user(server, "hoarder").token
    pages = []
    while "nextUri" in (page := post(server, "SELECT 1", token=hoarder)) and len(pages) < 101:
        server.post(f"/api/v1/queries/{page['id']}/cancel", {}, status=200)
        pages.append(page)

    # On a slow machine, the first has waited long enough to give way.
    if len(pages) == 101:
        server.get(next_of(pages[0]), token=hoarder, status=404)
    else:
        assert "100 results that are not read" in page["error"]["message"]
    assert run(server, "SELECT 1")["data"] == [[1]]
    server.delete(next_of(pages[-1]), token=hoarder, status=204)
    assert run(server, "SELECT 1", token=hoarder)["data"] == [[1]]


def test_cancelled_statements_give_way_by_the_size_of_their_sessions(server):
    prepared = run(server, f"PREPARE p FROM SELECT '{'x' * 900_000}'")["headers"]["X-Trino-Added-Prepare"]
    assert len(prepared) < 1000
    pages = []
    for _ in range(40):
        pages.append(post(server, "SELECT 1", {"X-Trino-Prepared-Statement": prepared}))
        server.delete(next_of(pages[-1]), status=204)
    server.get(next_of(pages[0]), status=404)
    assert server.get(next_of(pages[-1]), status=200).json["error"]["errorName"] == "USER_CANCELED"


def test_a_page_needs_its_key_and_its_owner(server):
    other = add_user(server, "other")
    page = post(server, "SELECT 'private'")
    address = next_of(page)
    path, key = address.split("?key=")
    for method in ("GET", "DELETE"):
        server.request(method, path, status=404)
        server.request(method, f"{path}?key={key[::-1]}", status=404)
        server.request(method, address, token=other.token, status=404)
        server.request(method, address, token=None, status=401)

    assert follow(server, page)[-1].json["data"] == [["private"]]
    assert key not in server.log_text()


def test_wrong_credentials_are_refused(server):
    assert "token=TOKEN" in server.post(PATH, "SELECT 1", token=None, status=401).text
    for headers in (
        {"Authorization": "Bearer tarn_0"},
        {"Authorization": "Negotiate abc"},
        basic("admin", "wrong"),
        {"X-Trino-Extra-Credential": "token=tarn_0"},
        {"X-Trino-Extra-Credential": f"other={server.token}"},
        {"X-Trino-User": "admin"},
    ):
        server.post(PATH, "SELECT 1", token=None, headers=headers, status=401)
        server.head(PATH, token=None, headers=headers, status=401)
    server.head(PATH, status=200)
    assert "another user" in server.post(PATH, "SELECT 1", headers={"X-Trino-User": "ana"}, status=403).text


def test_a_token_as_an_extra_credential_is_sent_once_and_ends_its_query_when_revoked(server):
    add_user(server, "extra")
    tokens = "/api/v1/users/extra/tokens"
    token = server.post(tokens, {"name": "short"}, status=201).json["token"]
    headers = {"X-Trino-User": "Extra", "X-Trino-Extra-Credential": f"a=b, token={token}"}
    named = {"X-Trino-User": "extra"}
    first = post(server, "SELECT current_user", headers, None)
    server.get(next_of(first), token=None, headers={"X-Trino-User": "admin"}, status=404)
    assert follow(server, first, token=None, headers=named)[-1].json["data"] == [["extra"]]
    page = server.get(next_of(post(server, ENDLESS_ROWS, headers, None)), token=None, status=200).json

    server.delete(f"{tokens}/short")

    assert "revoked" in server.get(next_of(page), token=None, headers=named, status=401).text
    eventually(lambda: record(server, page)["state"] == "cancelled")
    assert token not in server.log_text()


def test_a_password_ends_when_it_is_changed_and_cannot_be_guessed_faster_for_being_in_use(server):
    add_user(server, "pat")

    def set_password(password):
        assert server.put("/api/v1/users/pat/password", {"password": password}).status < 300

    def status(password):
        return server.head(PATH, token=None, headers=basic("pat", password)).status

    set_password("the first password")
    assert run(server, "SELECT current_user", basic("pat", "the first password"), None)["data"] == [["pat"]]
    set_password("the second password")
    assert [status("the first password"), status("the second password")] == [401, 200]
    assert 429 in (status("a wrong guess") for _ in range(20))
    assert status("the second password") == 429


def test_trust_in_loopback_runs_as_the_named_user_or_else_as_admin(trusting):
    add_user(trusting, "ana")
    trusting.sql("CREATE TABLE closed (id INT)")
    apply(trusting, access_policy("no", "closed", deny=[item("all", users=["ana"])]))
    for named, user in (("root", "admin"), ("ana", "ana")):
        for host in ("localhost", "127.0.0.1", "[::1]"):
            headers = {"X-Trino-User": named, "Host": f"{host}:{trusting.port}"}
            assert run(trusting, "SELECT current_user", headers, None)["data"] == [[user]]
    assert "error" in run(trusting, "SELECT * FROM closed", {"X-Trino-User": "ana"}, None)


@pytest.mark.parametrize(
    ("header", "value", "cause"),
    [
        ("Origin", "http://localhost:3000", "web page"),
        ("Origin", "null", "web page"),
        ("Referer", "https://page.example/", "web page"),
        ("Sec-Fetch-Mode", "no-cors", "web page"),
        ("Host", "page.example:8080", "host other than"),
        ("Host", "localhost.page.example", "host other than"),
        ("Host", "127.0.0.1.page.example", "host other than"),
        ("X-Forwarded-For", "192.0.2.1", "proxy"),
        ("Forwarded", "for=192.0.2.1", "proxy"),
        ("Via", "1.1 proxy", "proxy"),
        ("Authorization", "Bearer tarn_0", "token is wrong"),
    ],
)
def test_trust_in_loopback_does_not_cover_pages_or_proxies(trusting, header, value, cause):
    named = {"X-Trino-User": "root"}
    address = next_of(post(trusting, "SELECT 1", named, None))
    for method, path in (("POST", PATH), ("GET", address)):
        assert (
            cause
            in trusting.request(method, path, token=None, headers=named | {header: value}, status=401).text
        )
    trusting.delete(address, token=None, headers=named, status=204)


def test_trust_in_loopback_opens_nothing_else(trusting):
    for path in ("/api/v1/me", "/api/v1/queries", "/iceberg/v1/config?warehouse=lakehouse"):
        trusting.get(path, token=None, headers={"X-Trino-User": "admin"}, status=401)
    assert "without X-Trino-User" in trusting.post(PATH, "SELECT 1", token=None, status=401).text
    old = b"POST /v1/statement HTTP/1.0\r\nHost: localhost\r\nX-Trino-User: a\r\nContent-Length: 0\r\n\r\n"
    assert "proxy" in exchange(trusting, old).text
    assert "Access-Control-Allow-Origin" not in trusting.request("OPTIONS", PATH, status=405).headers


def test_trust_in_loopback_needs_a_listener_on_loopback(tarn):
    done = tarn.run("serve", "--host", "0.0.0.0", *FREE_PORTS, "--trust-loopback", check=False)
    assert done.returncode != 0
    assert "only for a server that listens on loopback" in done.stderr


def test_the_next_address_is_under_the_name_and_scheme_that_the_client_used(server):
    page = post(server, "SELECT 1", {"Host": "lake.example", "X-Forwarded-Proto": "https"})
    assert page["nextUri"].startswith("https://lake.example/v1/statement/")
    server.delete(next_of(page), status=204)
    server.post(PATH, "SELECT 1", headers={"Host": 'a"b'}, status=400)


def test_times_are_rounded_to_milliseconds_for_a_client_that_knows_no_precision(server):
    statement = (
        "SELECT TIME '23:59:59.9996', TIMESTAMP '2024-01-31 12:00:00',"
        " CAST(ROW(TIMESTAMP '1969-12-31 23:59:59.123500 UTC') AS row(t timestamp(6) with time zone))"
    )
    new, old = run(server, statement, PRECISE), run(server, statement)

    assert new["data"] == [["23:59:59.9996", "2024-01-31 12:00:00", ["1969-12-31 23:59:59.123500 UTC"]]]
    assert old["data"] == [["00:00:00.000", "2024-01-31 12:00:00.000", ["1969-12-31 23:59:59.124 UTC"]]]
    assert [c["type"] for c in new["columns"]] == [
        "time(4)",
        "timestamp(0)",
        "row(t timestamp(6) with time zone)",
    ]
    assert [c["type"] for c in old["columns"]] == ["time", "timestamp", "row(t timestamp with time zone)"]
    assert new["columns"][0]["typeSignature"] == {
        "rawType": "time",
        "arguments": [{"kind": "LONG", "value": 4}],
    }
    assert old["columns"][0]["typeSignature"] == {"rawType": "time", "arguments": []}


def test_an_instant_keeps_its_zone_unless_that_would_make_it_another(server):
    statement = (
        "SELECT TIMESTAMP '2024-01-31 12:00:00 Asia/Tokyo',"
        " CAST(DATE '2024-01-31' AS timestamp(0) with time zone),"
        " TIMESTAMP '2024-10-27 00:30:00 UTC' AT TIME ZONE 'Europe/Paris',"
        " TIMESTAMP '2024-10-27 01:30:00 UTC' AT TIME ZONE 'Europe/Paris'"
    )
    assert run(server, statement, PRECISE | {"X-Trino-Time-Zone": "GMT-5"})["data"] == [
        [
            "2024-01-31 12:00:00 Asia/Tokyo",
            "2024-01-31 00:00:00 -05:00",
            "2024-10-27 02:30:00 Europe/Paris",
            "2024-10-27 02:30:00 +01:00",
        ]
    ]


def test_what_the_protocol_cannot_carry_is_refused(server):
    for statement, cause in (
        ("SELECT MAP(ARRAY[ARRAY[1]], ARRAY[1])", "map_entries"),
        ("START TRANSACTION", "does not support transactions"),
    ):
        error = run(server, statement)["error"]
        assert error["errorName"] == "NOT_SUPPORTED"
        assert cause in error["message"]


def test_an_error_has_trinos_name_and_its_place_in_characters(server):
    error = run(server, "SELECT 1,\n  'é😀', missing")["error"]
    assert (error["errorName"], error["errorCode"], error["errorType"]) == (
        "COLUMN_NOT_FOUND",
        47,
        "USER_ERROR",
    )
    assert error["errorLocation"] == {"lineNumber": 2, "columnNumber": 9}
    assert error["message"].startswith("line 2:9: ")
    for garbage in (b"", b"SELECT '\xff'", b"\0\1\2", json.dumps({"sql": "SELECT 1"})):
        assert run(server, garbage)["error"]["errorName"] == "SYNTAX_ERROR"


@pytest.mark.parametrize(
    ("header", "value", "cause"),
    [
        ("Session", "no_value", "name=value"),
        ("Session", "join_distribution_type=BROADCAST", "join_distribution_type is not supported"),
        ("Session", "query_max_run_time=soon", "such as '30s'"),
        ("Session", "spark.sql.session.timeZone=UTC", "as time_zone_id"),
        ("Session", "tarn_temporary_views=x", "damaged"),
        ("Prepared-Statement", "p=%zz", "hexadecimal"),
        ("Prepared-Statement", "p=_zstd.10.AAAA", "damaged"),
        ("Prepared-Statement", "p=_zstd.99999999999.AAAA", "too large"),
        ("Time-Zone", "Mars/Olympus", "Mars/Olympus"),
        ("Schema", "\xff", "not UTF-8"),
        ("Role", "system=ROLE{reader}", "Roles are not supported"),
        ("Transaction-Id", "unheard-of", "transaction"),
    ],
)
def test_a_bad_session_fails_the_statement_with_its_cause(server, header, value, cause):
    assert cause in run(server, "SELECT 1", {f"X-Trino-{header}": value})["error"]["message"]


def test_headers_may_be_large_here_and_nowhere_else(server):
    prepared = {"X-Trino-Prepared-Statement": "p=" + quote_plus(f"SELECT length('{'x' * 900_000}')")}
    assert run(server, "EXECUTE p", prepared)["data"] == [[900_000]]
    server.get("/healthz", headers={"X": "x" * 40_000}, status=431)
    assert "1048576" in exchange(server, head(f"POST {PATH}", "X: " + "x" * 1_100_000)).text
