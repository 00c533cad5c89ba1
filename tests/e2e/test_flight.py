"""Flight SQL call by call: what runs when, whose a handle is, limits, and bad input."""

import random
import socket
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pytest
from pyarrow import flight
from support.certificates import make_certificate
from support.flight import FlightSql, command, decode, descriptor, encode
from support.governance import add_user, apply
from support.program import BINARY, Tarn
from support.server import Server, eventually

ENDLESS = "SELECT id, repeat('x', 100) FROM range(1000000000000)"
IDS = pa.schema([("id", pa.int64())])


@pytest.fixture(scope="module")
def server(tmp_path_factory, program_env):
    with Server(Tarn(tmp_path_factory.mktemp("flight"), program_env)) as running:
        yield running


@pytest.fixture
def admin(server):
    return FlightSql(server).sign_in("admin", server.token)


def query_id(info):
    return decode(decode(info.endpoints[0].ticket.ticket)[2])[1].decode()


def state(server, info):
    return server.get(f"/api/v1/queries/{query_id(info)}", status=200).json["state"]


def uploaded_bytes(server):
    uploads = server.tarn.data_dir / "uploads"
    return sum(file.stat().st_size for file in uploads.rglob("*") if file.is_file())


def test_a_write_runs_once_whichever_way_it_comes(admin):
    admin.update("CREATE TABLE once (id BIGINT)")
    assert admin.update("INSERT INTO once VALUES (1), (2)") == 2

    insert = "INSERT INTO once VALUES (3)"
    assert (
        admin.client.get_schema(descriptor("CommandStatementQuery", insert), admin.options).schema.names == []
    )
    handle = admin.prepare("INSERT INTO once VALUES (?)")
    writer, _ = admin.put(IDS, "CommandPreparedStatementQuery", handle)
    with writer:
        writer.write_table(pa.table({"id": [4, 5]}))
    assert admin.rows("SELECT count(*) FROM once") == [[2]]

    info = admin.execute(insert)
    assert info.total_records == 1
    assert admin.info("CommandPreparedStatementQuery", handle).total_records == 2
    for _ in range(2):
        assert admin.fetch(info).read_all().num_rows == 0
    assert admin.rows("SELECT id FROM once ORDER BY id") == [[1], [2], [3], [4], [5]]
    assert admin.rows("SELECT count(*) FROM default.once.snapshots") == [[3]]


def test_a_query_reads_the_table_as_it_was_when_it_was_asked_for(admin):
    admin.update("CREATE TABLE earlier AS SELECT 1 AS id")
    info = admin.execute("SELECT id FROM earlier")
    admin.update("DELETE FROM earlier")
    table = admin.fetch(info).read_all()
    assert table.to_pylist() == [{"id": 1}]
    assert table.schema.equals(info.schema, check_metadata=True)


def test_tickets_and_handles_are_their_owners_alone(server, admin):
    other = FlightSql(server, add_user(server, "other").token)
    info, handle = admin.execute("SELECT 'private'"), admin.prepare("SELECT 'private'")
    with pytest.raises(KeyError, match="no rows for this ticket"):
        other.fetch(info).read_all()
    with pytest.raises(KeyError, match="no such prepared statement"):
        other.info("CommandPreparedStatementQuery", handle)
    with pytest.raises(KeyError, match="QUERY_NOT_FOUND"):
        other.act("CancelFlightInfo", encode(info.serialize()))
    close = command("ActionClosePreparedStatementRequest", handle)
    other.act("ClosePreparedStatement", close)

    assert admin.fetch(info).read_all()[0].to_pylist() == ["private"]
    with pytest.raises(KeyError, match="it has been used"):
        admin.fetch(info).read_all()
    assert admin.fetch(admin.info("CommandPreparedStatementQuery", handle)).read_all().num_rows == 1
    admin.act("ClosePreparedStatement", close)
    with pytest.raises(KeyError, match="no such prepared statement"):
        admin.info("CommandPreparedStatementQuery", handle)


def test_the_oldest_tickets_make_room_for_new_ones(admin):
    infos = [admin.execute(f"SELECT {number}") for number in range(257)]
    with pytest.raises(KeyError, match="no rows for this ticket"):
        admin.fetch(infos[0]).read_all()
    assert [admin.fetch(info).read_all()[0][0].as_py() for info in infos[1:]] == list(range(1, 257))


def test_a_ticket_that_is_never_used_expires_and_frees_its_place(tarn):
    config = {"limits": {"clientTimeoutSeconds": 2}, "queries": {"maxRunning": 1, "maxQueued": 0}}
    with Server(tarn, config) as server:
        client = FlightSql(server)
        info = client.execute(ENDLESS)
        with pytest.raises(flight.FlightUnavailableError, match=r"TOO_MANY_REQUESTS.*no room for more"):
            client.execute("SELECT 1")
        eventually(lambda: state(server, info) == "cancelled")
        with pytest.raises(KeyError, match="has expired"):
            client.fetch(info).read_all()
        assert client.rows("SELECT 1") == [[1]]


def test_a_cancelled_query_ends_in_an_error_and_not_in_fewer_rows(server, admin):
    info = admin.execute(ENDLESS)
    rows = admin.fetch(info)
    rows.read_chunk()
    [result] = admin.act("CancelFlightInfo", encode(info.serialize()))
    assert decode(result)[1] in (1, 2)  # Cancelled, or cancelling.
    with pytest.raises(flight.FlightCancelledError, match="CANCELLED"):
        for _ in range(1000):
            rows.read_chunk()
    assert state(server, info) == "cancelled"


def test_a_query_ends_with_the_call_that_reads_it(server, admin):
    info = admin.execute(ENDLESS)
    rows = admin.fetch(info)
    rows.read_chunk()
    assert state(server, info) == "running"
    rows.cancel()
    eventually(lambda: state(server, info) == "cancelled")


def test_messages_fit_the_default_limit_of_grpc(server):
    client = FlightSql(server, generic_options=[("grpc.max_receive_message_length", 4 << 20)])
    sql = "SELECT id, array(repeat('x', if(id < 20, 2000000, 1))) AS a FROM range(3000)"
    table = client.fetch(client.execute(sql)).read_all()
    assert table["id"].to_pylist() == list(range(3000))
    assert [len(a[0]) for a in table["a"].to_pylist()] == [2_000_000] * 20 + [1] * 2980


def test_errors_have_their_code_and_place_and_fit_the_trailers(admin):
    with pytest.raises(KeyError, match=r"TABLE_NOT_FOUND: .*missing.* \(line 2, column 13\)"):
        admin.execute("SELECT 1,\n'é', 2 FROM missing")
    with pytest.raises(pa.ArrowInvalid, match=r"é{100}"):
        admin.rows("SELECT raise_error(repeat('é', 20000))")
    with pytest.raises(pa.ArrowInvalid, match="DIVISION_BY_ZERO"):
        admin.rows("SELECT 1 div (id - 500000) FROM range(1000000)")


def test_the_deepest_statement_can_be_prepared(admin):
    assert admin.prepare("SELECT " + "abs(" * 480 + "1" + ")" * 480)
    with pytest.raises(pa.ArrowInvalid, match="LIMIT_EXCEEDED"):
        admin.prepare("SELECT " + "abs(" * 5000 + "1" + ")" * 5000)


def test_type_info_follows_the_dialect(admin):
    def names(*fields):
        info = admin.info("CommandGetXdbcTypeInfo", *fields)
        table = admin.fetch(info).read_all()
        assert table.schema == info.schema
        return table["type_name"].to_pylist()

    assert {"bigint", "decimal", "string", "timestamp_ntz"} < set(names())
    admin.headers.append((b"dialect", b"trino"))
    assert names(12) == ["varchar"]


def test_every_call_needs_good_credentials(server):
    calls = [
        lambda client: client.execute("SELECT 1"),
        lambda client: client.update("CREATE TABLE never (id INT)"),
        lambda client: client.info("CommandGetSqlInfo"),
        lambda client: client.act("CloseSession"),
        lambda client: client.client.list_actions(client.options),
        lambda client: client.client.do_get(flight.Ticket(command("CommandGetCatalogs")), client.options),
    ]
    client = FlightSql(server)
    for header, message in [
        (None, "has no credentials"),
        (b"Bearer tarn_" + b"0" * 64, "token is wrong"),
        (b"Bearer session_0", "session has ended"),
        (b"Basic !", "Base64"),
    ]:
        client.headers = [(b"authorization", header)] if header else []
        for call in calls:
            with pytest.raises(flight.FlightUnauthenticatedError, match=message):
                call(client)
    with pytest.raises(flight.FlightUnauthenticatedError, match="password is wrong"):
        client.sign_in("admin", "not the password")


def test_a_session_ends_with_its_user_even_while_rows_flow(server):
    token = add_user(server, "leaver").token
    client = FlightSql(server).sign_in("leaver", token)
    rows = client.fetch(client.execute(ENDLESS))
    apply(server, {"kind": "User", "name": "leaver", "disabled": True})
    with pytest.raises(flight.FlightUnauthenticatedError):
        client.execute("SELECT 1")
    with pytest.raises(flight.FlightUnauthenticatedError):
        eventually(lambda: rows.read_chunk().data is None)
    assert token not in server.log_text()
    assert "session_" not in server.log_text()


def test_sessions_are_apart_and_a_closed_one_is_not_silently_renewed(server, admin):
    admin.update("CREATE DATABASE elsewhere")
    second = FlightSql(server).sign_in("admin", server.password)
    second.update("USE elsewhere")
    assert second.rows("SELECT current_database()") == [["elsewhere"]]
    assert admin.rows("SELECT current_database()") == [["default"]]
    second.act("CloseSession")
    with pytest.raises(flight.FlightUnauthenticatedError, match="session has ended"):
        second.execute("SELECT 1")


def test_calls_without_a_handshake_share_the_session_of_their_token(server):
    token = add_user(server, "plain").token
    FlightSql(server, token).update("SET TIME ZONE 'Asia/Tokyo'")
    assert FlightSql(server, token).rows("SELECT current_timezone()") == [["Asia/Tokyo"]]
    assert FlightSql(server).rows("SELECT current_timezone()") == [["UTC"]]


INGEST_AND_WAIT = """
import sys, types, pyarrow as pa
from support.certificates import make_certificate
from support.flight import FlightSql
client = FlightSql(types.SimpleNamespace(flight_port=sys.argv[1], token=sys.stdin.readline().strip()))
rows = pa.table({"id": pa.array(range(10000), pa.int64())})
writer, _ = client.append("whole", rows.schema)
writer.write_table(rows)
sys.stdin.read()
"""


def test_an_ingest_whose_client_vanishes_stores_nothing(server, admin):
    admin.update("CREATE TABLE whole (id BIGINT)")
    run = [sys.executable, "-c", INGEST_AND_WAIT, str(server.flight_port)]
    with subprocess.Popen(run, cwd=Path(__file__).parents[1], stdin=subprocess.PIPE, text=True) as client:
        try:
            print(server.token, file=client.stdin, flush=True)
            eventually(lambda: uploaded_bytes(server) >= 80_000)
        finally:
            client.kill()
    eventually(lambda: uploaded_bytes(server) == 0)
    assert admin.rows("SELECT count(*) FROM whole") == [[0]]


def test_an_ingest_with_a_bad_batch_stores_nothing(admin):
    admin.update("CREATE TABLE texts (s STRING)")
    broken = pa.array([b"\xff"]).view(pa.string())
    too_large = pa.array(["x" * (65 << 20)])
    for bad, message in [(broken, "not valid Arrow data.*UTF8"), (too_large, "larger than max")]:
        writer, _ = admin.append("texts", pa.schema([("s", pa.string())]))
        with pytest.raises(pa.ArrowInvalid, match=message), writer:
            writer.write_table(pa.table({"s": ["good"]}))
            writer.write_table(pa.table({"s": bad}))
    assert admin.rows("SELECT count(*) FROM texts") == [[0]]


def test_a_small_batch_cannot_stand_for_more_than_memory_holds(admin):
    admin.update("CREATE TABLE unpacked (s STRING)")
    text = pa.array(["x" * (1 << 20)])
    view = text.cast(pa.string_view()).buffers()
    for values in [
        pa.Array.from_buffers(pa.null(), 2**31 - 1, [None]),
        pa.ListArray.from_arrays([0, 2**31 - 1], pa.Array.from_buffers(pa.null(), 2**31 - 1, [None])),
        pa.DictionaryArray.from_arrays([0] * 1100, text),
        pa.Array.from_buffers(
            pa.string_view(), 1100, [None, pa.py_buffer(view[1].to_pybytes()[:16] * 1100), view[2]]
        ),
    ]:
        batch = pa.record_batch({"s": values})
        writer, _ = admin.append("unpacked", batch.schema)
        with pytest.raises(pa.ArrowInvalid, match="Send the rows in smaller batches"), writer:
            writer.write_batch(batch)
    assert admin.rows("SELECT count(*) FROM unpacked") == [[0]]


def test_an_idle_connection_is_closed_and_its_session_kept(tarn):
    with Server(tarn, {"limits": {"idleTimeoutSeconds": 1}}) as server:
        client = FlightSql(server).sign_in("admin", server.token)
        client.update("CREATE TEMPORARY VIEW v AS SELECT 7")
        with socket.create_connection(("127.0.0.1", server.flight_port), timeout=60) as stranger:
            settings, acknowledgement = b"\0\0\0\4\0\0\0\0\0", b"\0\0\0\4\1\0\0\0\0"
            stranger.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + settings + acknowledgement)
            go_away = 7
            with stranger.makefile("rb") as frames:
                while (header := frames.read(9))[3] != go_away:
                    frames.read(int.from_bytes(header[:3]))
        assert client.rows("SELECT * FROM v") == [[7]]


def test_an_ingest_keeps_to_the_limit_on_uploads(tarn):
    with Server(tarn, {"uploads": {"maxUserBytes": "10KB"}}) as server:
        client = FlightSql(server)
        client.update("CREATE TABLE t (id BIGINT)")
        writer, _ = client.append("t", IDS)
        with pytest.raises(pa.ArrowInvalid, match="LIMIT_EXCEEDED"), writer:
            writer.write_table(pa.table({"id": list(range(10_000))}))
        assert client.rows("SELECT count(*) FROM t") == [[0]]


def test_garbage_ends_only_its_own_call_or_connection(server, admin):
    noise = random.Random(8).randbytes(5000)
    preface = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
    for sent in [
        noise,
        b"GET / HTTP/1.1\r\n\r\n",
        preface[:10],
        preface + noise,
        preface + b"\0\0\x40\4\0\0",
    ]:
        with socket.create_connection(("127.0.0.1", server.flight_port), timeout=60) as raw:
            try:
                raw.sendall(sent)
                raw.shutdown(socket.SHUT_WR)
                while raw.recv(4096):
                    pass
            except OSError as error:
                assert not isinstance(error, TimeoutError)
    for text in [noise, command("CommandStatementQuery", "SELECT 1")[:-3]]:
        with pytest.raises(pa.ArrowInvalid):
            admin.client.get_flight_info(flight.FlightDescriptor.for_command(text), admin.options)
        with pytest.raises(pa.ArrowInvalid):
            admin.client.do_get(flight.Ticket(text), admin.options)
        with pytest.raises(pa.ArrowInvalid):
            admin.act("CancelFlightInfo", text)
    listing = admin.info("CommandGetCatalogs").serialize()
    assert decode(admin.act("CancelFlightInfo", encode(listing))[0]) == {1: 3}  # Not cancellable.
    with pytest.raises(flight.FlightError, match="no such transaction"):
        admin.info("CommandStatementQuery", "SELECT 1", b"a transaction")
    assert admin.rows("SELECT 1") == [[1]]
    assert all("level" in line for line in server.log())


def test_tls_is_that_of_http_and_proxies_are_ignored(tarn, closed_endpoint):
    certificate, key = make_certificate(tarn.folder, "server")
    proxies = dict.fromkeys(["grpc_proxy", "http_proxy", "https_proxy"], closed_endpoint)
    with Server(tarn, {"tls": {"certificate": certificate, "key": key}}, env=proxies) as server:
        assert f"grpc+tls://127.0.0.1:{server.flight_port}\n" in server.output()
        client = FlightSql(server, scheme="grpc+tls", tls_root_certs=Path(certificate).read_bytes())
        assert client.sign_in("admin", server.password).rows("SELECT 1") == [[1]]
        with pytest.raises(flight.FlightUnavailableError):
            FlightSql(server).execute("SELECT 1")


def test_a_port_in_use_is_named_and_never_shared(tarn, server):
    ports = ["--http-port", "0", "--postgres-port", "0", "--flight-port", str(server.flight_port)]
    second = subprocess.run(
        [BINARY, "serve", *ports], env=tarn.env, capture_output=True, text=True, timeout=60
    )
    assert second.returncode == 1
    assert f"port {server.flight_port}: Address already in use" in second.stderr
    assert "--flight-port" in second.stderr
    assert "Password" not in second.stdout


def test_the_server_stops_although_a_client_has_stalled(tarn):
    with Server(tarn) as server:
        client = FlightSql(server)
        rows = client.fetch(client.execute(ENDLESS))
        rows.read_chunk()
    with pytest.raises(flight.FlightError):
        rows.read_all()
