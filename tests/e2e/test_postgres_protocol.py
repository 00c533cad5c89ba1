"""PostgreSQL's protocol, message by message, to good clients and bad ones."""

import itertools
import random
import sqlite3
import ssl
import struct
from contextlib import ExitStack, closing, suppress

import pytest
from support.certificates import make_certificate
from support.governance import API, add_user
from support.postgres_wire import (
    CANCEL,
    FLUSH,
    GSS,
    SSL,
    SYNC,
    VERSION,
    Wire,
    bind,
    close,
    connect,
    describe,
    execute,
    message,
    parse,
    query,
    request,
    run,
    startup,
)
from support.program import Tarn
from support.server import Server, eventually

NUMBERS = "TABLE(sequence(1, {})) AS t(n)"
ENDLESS = f"SELECT sum(n % 7) FROM {NUMBERS.format(10**15)}"
BOUNDLESS = f"SELECT n FROM {NUMBERS.format(10**15)}"
_tables = itertools.count()


@pytest.fixture(scope="module")
def server(tmp_path_factory, program_env):
    config = {"limits": {"bodySize": "1MB"}, "queries": {"threads": 1}}
    with Server(Tarn(tmp_path_factory.mktemp("postgres"), program_env), config) as running:
        yield running


@pytest.fixture
def wire(server):
    with connect(server) as connection:
        yield connection


@pytest.fixture
def table(wire):
    name = f"t{next(_tables)}"
    assert wire.sql(f"CREATE TABLE {name} (n integer NOT NULL)").tags == ["CREATE TABLE"]
    return name


def numbers(wire, table):
    return [int(n) for [n] in wire.sql(f"SELECT n FROM {table} ORDER BY n").rows]


def show(wire, name):
    [[value]] = wire.sql(f"SHOW {name}").rows
    return value


def await_state(server, state):
    eventually(lambda: server.get(f"{API}/queries?pageSize=1").json["items"][0]["state"] == state)


def start(server, wire, text):
    before = server.get(f"{API}/queries?pageSize=1").json["items"]
    wire.send(query(text))
    eventually(lambda: server.get(f"{API}/queries?pageSize=1").json["items"][:1] not in ([], before))
    await_state(server, "running")


def cancel(server, key):
    with Wire(server.postgres_port) as other:
        assert other.ask(request(CANCEL, key)).messages == []


def test_signing_in(server):
    with Wire(server.postgres_port) as wire:
        for code in (GSS, SSL):
            wire.send(request(code))
            assert wire.take(1) == b"N"
        welcome = wire.sign_in(server.password, options=r"-c TimeZone=GMT-2 --application-name=my\ tool")
        wanted = {"server_version": "16.0", "client_encoding": "UTF8", "standard_conforming_strings": "on"}
        assert welcome.settings.items() >= (wanted | {"application_name": "my tool"}).items()
        assert wire.sql("SELECT TIMESTAMP '2024-01-01 00:00:00 UTC'").rows == [["2024-01-01 02:00:00+02"]]
        assert wire.ask(message("X")).messages == []
    with Wire(server.postgres_port) as wire:
        newer = wire.ask(startup(VERSION + 2, user="admin", **{"_pq_.x": "1"}), until="R")
        assert newer.bodies("v") == [struct.pack("!ii", VERSION, 1) + b"_pq_.x\0"]
    assert server.password not in server.log_text()


@pytest.mark.parametrize(
    ("parameters", "state", "words"),
    [
        ({"password": "hunter2"}, "28P01", "name or the password is wrong"),
        ({"password": "hunter2", "user": "nobody"}, "28P01", "name or the password is wrong"),
        ({"user": "nobody"}, "28P01", "another user"),
        ({"user": ""}, "28000", "No user"),
        ({"database": "postgres"}, "3D000", "is a catalog, such as lakehouse"),
        ({"client_encoding": "LATIN1"}, "22023", "can be UTF8"),
        ({"work_mem": "1GB"}, "42704", "no setting work_mem"),
        ({"replication": "database"}, "0A000", "Replication"),
        ({"options": "-F"}, "0A000", "-c NAME=VALUE"),
    ],
)
def test_a_connection_is_refused(server, parameters, state, words):
    with Wire(server.postgres_port) as wire:
        answer = wire.sign_in(**{"password": server.token} | parameters)
    assert (answer.kinds, answer.error["S"], answer.state) == ("E", "FATAL", state)
    assert words in answer.error["M"] and "hunter2" not in server.log_text()


def test_a_hidden_catalog_is_like_one_that_does_not_exist(server):
    token = add_user(server, "outsider", catalogs=()).token
    said = []
    for catalog in ("lakehouse", "nowhere"):
        with Wire(server.postgres_port) as wire:
            error = wire.sign_in(token, "outsider", catalog).error
        said.append((error["C"], error["M"].replace(catalog, "X", 1)))
    assert said[0] == said[1] and said[0][0] == "3D000"


def test_describing_tells_nothing_of_a_table_that_is_not_granted(server, table):
    with connect(server, add_user(server, "stranger").token, user="stranger") as wire:
        assert show(wire, "is_superuser") == "off"
        for text in (f"SELECT * FROM {table}", f"INSERT INTO {table} VALUES ($1)"):
            answer = wire.ask(parse(text), describe("S"), SYNC)
            assert answer.kinds == "1EZ" and answer.state == "3F000"


def test_a_revoked_token_fetches_no_more_rows(server):
    add_user(server, "leaver")
    token = server.post(f"{API}/users/leaver/tokens", {"name": "brief"}, status=201).json["token"]
    with connect(server, token, user="leaver") as wire:
        wire.sql("BEGIN")
        assert wire.ask(parse(BOUNDLESS), bind(portal="p"), execute("p", 1), SYNC).kinds == "12DsZ"
        server.delete(f"{API}/users/leaver/tokens/brief")
        answer = wire.ask(execute("p", 1), SYNC)
    assert (answer.kinds, answer.error["S"], answer.state) == ("E", "FATAL", "28P01")


@pytest.mark.parametrize(
    ("name", "text"), [("waiter", ENDLESS), ("reader", BOUNDLESS)], ids=["waits", "reads"]
)
def test_a_revoked_token_ends_the_statement_that_runs(server, name, text):
    add_user(server, name)
    token = server.post(f"{API}/users/{name}/tokens", {"name": "brief"}, status=201).json["token"]
    with connect(server, token, user=name) as wire:
        start(server, wire, text)
        server.delete(f"{API}/users/{name}/tokens/brief")
        for _ in range(10_000_000):
            if "D" not in (answer := wire.read(until="DEZ")).kinds:
                break
        assert (answer.error["S"], answer.state) == ("FATAL", "28P01")
    await_state(server, "cancelled")


def test_a_revoked_token_keeps_no_connection_open(tarn):
    with Server(tarn, {"limits": {"postgresConnections": 2, "clientTimeoutSeconds": 2}}) as server:
        add_user(server, "leaver")
        token = server.post(f"{API}/users/leaver/tokens", {"name": "brief"}, status=201).json["token"]
        with connect(server, token, user="leaver") as idle, connect(server, token, user="leaver") as stalled:
            start(server, stalled, BOUNDLESS)
            server.delete(f"{API}/users/leaver/tokens/brief")
            assert idle.read().state == "28P01"
            eventually(lambda: [line.get("ending") for line in server.log()].count("28P01") == 2)
            await_state(server, "cancelled")


def test_a_stranger_is_not_told_why_the_metastore_fails(tarn):
    with Server(tarn) as server, Wire(server.postgres_port) as stranger:
        with closing(sqlite3.connect(tarn.data_dir / "metastore.db", timeout=60)) as metastore:
            metastore.execute("ALTER TABLE tarn_tokens RENAME TO elsewhere")
        told = stranger.sign_in(server.token).error["M"]
        assert told.startswith("The server cannot answer now.")
        assert any(told.split()[-1].rstrip(".") in line.values() and "cause" in line for line in server.log())


def test_a_write_that_stands_is_told_of_when_a_bad_message_ends_the_connection(wire, table):
    answer = wire.ask(run(f"INSERT INTO {table} SELECT 1"), FLUSH, message("?"))
    assert (answer.error["S"], answer.state) == ("FATAL", "08007")


def test_a_simple_query_has_any_number_of_statements(wire, table):
    assert wire.sql(" ; -- nothing").kinds == "IZ"
    answer = wire.sql(
        f"INSERT INTO {table} VALUES 1, 2, 3; UPDATE {table} SET n = 4 WHERE n > 1; "
        f"DELETE FROM {table} WHERE n = 1; SELECT ';' FROM {table}; CREATE TABLE {table}_2 AS SELECT 1 AS n"
    )
    assert answer.tags == ["INSERT 0 3", "UPDATE 2", "DELETE 1", "SELECT 2", "SELECT 1"]
    assert answer.kinds == "CCCTDDCCZ"


@pytest.mark.parametrize(
    ("text", "state", "position"),
    [
        ("SELECT 'é'; SELECT nope", "42703", "20"),
        ("SELECT * FROM nope", "42P01", "15"),
        ("SELECT nope(1)", "42883", "8"),
        ("SELEKT", "42601", "1"),
        ("SELECT 1 / (n - 1) FROM (VALUES 1) t(n)", "22012", None),
        ("COPY t FROM STDIN", "0A000", "8"),
        ("DECLARE c CURSOR FOR SELECT 1", "0A000", "1"),
        ("LISTEN news", "0A000", "1"),
        ("SHOW nope", "42704", None),
        ("SET server_version = 9", "55P02", None),
        ("SET DateStyle = German", "22023", None),
        ("SET standard_conforming_strings = off", "22023", None),
        ("SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL SERIALIZABLE", "22023", None),
        ("SAVEPOINT s", "25P01", None),
        ("DEALLOCATE nope", "26000", None),
        (b"SELECT '\xff'", "22021", None),
    ],
)
def test_errors_have_a_state_and_a_position(wire, text, state, position):
    answer = wire.sql(text)
    assert (answer.state, answer.error.get("P"), answer.status) == (state, position, "I")
    assert wire.sql("SELECT 1").rows == [["1"]]


def test_a_syntax_error_keeps_all_statements_from_running(wire, table):
    assert wire.sql(f"INSERT INTO {table} VALUES 1; SELEKT").state == "42601"
    assert numbers(wire, table) == []


@pytest.mark.parametrize("then", ["SELECT nope", "ROLLBACK", "BEGIN"])
def test_a_write_that_stands_is_never_said_to_be_undone(wire, table, then):
    insert = f"INSERT INTO {table} VALUES 1"
    wire.sql("SET commit_each_write = on")
    for answer in (wire.sql(f"{insert}; {then}"), wire.ask(run(insert), run(then), SYNC)):
        assert (answer.tags, answer.state, answer.status) == (["INSERT 0 1"], "08007", "I")
        assert answer.error["M"].startswith("Not rolled back: 1 write before")
    assert wire.sql(f"{insert}; COMMIT; SELECT nope").state == "42703"
    assert numbers(wire, table) == [1, 1, 1]


def test_a_batch_of_inserts_is_one_commit_or_none(server, wire, table):
    insert = f"INSERT INTO {table} VALUES ($1)"

    def batch(*values):
        return parse(insert) + b"".join(bind(value) + execute() for value in values)

    assert wire.ask(batch("1", "2", "3"), SYNC).tags == ["INSERT 0 1"] * 3
    assert len(wire.sql(f'SELECT 1 FROM "{table}$snapshots"').rows) == 1
    assert wire.ask(batch("4", None, "5"), SYNC).state == "23502"
    assert wire.ask(batch("4", "five"), SYNC).state == "22P02"
    assert wire.ask(batch(None), SYNC).kinds == "12EZ"
    assert wire.ask(batch("4"), run("ROLLBACK"), SYNC).tags == ["INSERT 0 1", "ROLLBACK"]
    assert wire.ask(batch("4"), run("BEGIN"), SYNC).state == "0A000"
    assert wire.ask(batch(None), FLUSH, SYNC).kinds == "12EZ"
    assert wire.ask(batch(None), parse(""), SYNC).kinds == "12C1EZ"
    with connect(server) as other:
        assert other.ask(batch("4"), message("X")).messages == []
    assert numbers(wire, table) == [1, 2, 3]
    assert wire.ask(batch("4"), run("COMMIT"), run(f"SELECT max(n) FROM {table}"), SYNC).rows == [["4"]]


def test_closing_a_statement_does_not_split_a_batch(wire, table):
    insert = f"INSERT INTO {table} VALUES ($1)"
    gone = close("S", "gone")
    assert wire.ask(run(insert, "1"), gone, run(insert, None), SYNC).state == "23502"
    assert wire.ask(run(insert, None), gone, SYNC).kinds == "12nEZ"
    assert wire.ask(run(insert, "2"), gone, SYNC).kinds == "12nC3Z"
    assert wire.ask(run(f"UPDATE {table} SET n = n + 1"), gone, SYNC).kinds == "12nC3Z"
    assert wire.ask(run(f"UPDATE {table} SET n = NULL"), gone, SYNC).kinds == "12nEZ"
    assert numbers(wire, table) == [3]


def test_a_batch_of_several_commits_is_refused_unless_it_was_asked_for(server, wire, table):
    wire.sql(f"INSERT INTO {table} VALUES 1")
    update = run(f"UPDATE {table} SET n = n + 1")
    insert = run(f"INSERT INTO {table} VALUES ($1)", "10")
    other_insert = run(f"INSERT INTO {table} (n) VALUES ($1)", "20")
    executed = run(f"EXECUTE IMMEDIATE 'UPDATE {table} SET n = n + 1'")
    batches = [
        update + update,
        update + close("S", "gone") + update,
        executed + executed,
        update + run("SELECT 1"),
        insert + update,
        insert + other_insert,
    ]
    for batch in batches:
        error = wire.ask(batch, SYNC).error
        assert error["C"] == "0A000" and "commit_each_write" in error["M"]
    with connect(server) as other:
        assert other.ask(update, message("X")).messages == []
    assert numbers(wire, table) == [1]
    assert wire.ask(run("SELECT 1"), update, FLUSH, SYNC).tags == ["SELECT 1", "UPDATE 1"]

    with connect(server, commit_each_write="on") as asking:
        for batch in batches:
            assert len(asking.ask(batch, SYNC).tags) == 2
    assert numbers(wire, table) == [10, 10, 11, 20]


def test_a_prepared_statement_whose_columns_changed_places_is_stale(wire, table):
    wire.sql(f"CREATE OR REPLACE TABLE {table} AS SELECT 1 AS a, 2 AS b")
    wire.ask(parse(f"SELECT * FROM {table}", "s"), describe("S", "s"), SYNC)
    assert wire.ask(bind(statement="s"), execute(), SYNC).rows == [["1", "2"]]
    wire.sql(f"CREATE OR REPLACE TABLE {table} AS SELECT b, a FROM {table}")
    assert wire.ask(bind(statement="s"), execute(), SYNC).error["R"] == "RevalidateCachedQuery"


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("$1 AT TIME ZONE 'UTC'", "2023-12-31 23:30:00+00"),
        ("CAST(to_unixtime($1) AS bigint)", "1704065400"),
        ("date_format($1, '%H:%i')", "23:30"),
        ("date_trunc('hour', $1)", "2023-12-31 23:00:00+00"),
        ("date_diff('minute', $1, $1)", "0"),
        ("year($1)", "2023"),
        ("extract(hour FROM $1)", "23"),
        # These ask for a reading of the clock, as in PostgreSQL.
        ("$1::timestamp", "2024-01-01 01:30:00"),
        ("with_timezone($1, 'UTC')", "2024-01-01 01:30:00+00"),
    ],
)
def test_a_function_keeps_the_offset_of_a_parameter_without_a_type(wire, expression, expected):
    assert wire.ask(run(f"SELECT {expression}", "2024-01-01 01:30:00+02"), SYNC).rows == [[expected]]


def test_a_batch_that_is_too_long_to_hold_says_which_part_stands(wire, table):
    rows = (bind("1") + execute()) * 10_001 + bind(None) + execute()
    error = wire.ask(parse(f"INSERT INTO {table} VALUES ($1)"), rows, SYNC).error
    assert error["C"] == "08007" and error["M"].startswith("Not rolled back: 10000 writes")
    assert wire.sql(f"SELECT count(*) FROM {table}").rows == [["10000"]]


def test_after_an_error_messages_are_skipped_up_to_sync(wire, table):
    assert wire.ask(parse("SELEKT"), FLUSH, until="E").state == "42601"
    wire.send(run(f"INSERT INTO {table} VALUES 1"), query("SELECT 1"), SYNC, run("SELECT 2"), SYNC)
    assert wire.read().kinds == "Z"
    assert wire.read().rows == [["2"]]
    assert numbers(wire, table) == []


def test_describing_a_statement(wire, table):
    text = f"SELECT n, $1 AS a FROM {table} WHERE n = $2 AND DATE '2024-01-01' < $3 AND $4 LIMIT $5"
    answer = wire.ask(parse(text, "s", [701, 0, 705]), describe("S", "s"), SYNC)
    assert answer.parameter_types == [701, 23, 1082, 16, 20]
    assert answer.columns == [("n", 23, 4, -1, 0), ("a", 701, 8, -1, 0)]
    assert (
        wire.ask(parse(f"DELETE FROM {table}"), describe("S"), bind(), describe("P"), SYNC).kinds == "1tn2nZ"
    )
    assert wire.ask(run(""), SYNC).kinds == "12nIZ"
    assert wire.ask(run("show datestyle"), SYNC).columns[0][0] == "DateStyle"

    wire.sql(f"INSERT INTO {table} VALUES 7")
    again = bind("0.5", "7", "2024-01-02 +00", "t", "1", statement="s", results=[1, 0]) + execute() + SYNC
    assert wire.ask(again).cells == [[b"\0\0\0\7", b"0.5"]]
    wire.sql(f"ALTER TABLE {table} ALTER COLUMN n SET DATA TYPE bigint")
    assert wire.ask(again).error["R"] == "RevalidateCachedQuery"


@pytest.mark.parametrize(
    ("messages", "state"),
    [
        (parse("SELECT 1; SELECT 2"), "42601"),
        (parse("SELECT $1", types=[600]), "0A000"),
        (parse("SELECT 1", "s") * 2, "42P05"),
        (bind(statement="nope"), "26000"),
        (parse("SELECT 1", "s") + close("S", "s") + describe("S", "s"), "26000"),
        (parse("SELECT $1") + bind(), "08P01"),
        (parse("SELECT $1") + bind("1", formats=[0, 0]), "08P01"),
        (parse("SELECT 1") + bind(results=[0, 1]) + execute(), "08P01"),
        (parse("SELECT 1") + bind(portal="p") * 2, "42P03"),
        (execute("nope"), "34000"),
        (parse("RESET ALL") + bind() + execute() * 2, "55000"),
        (b"".join(parse("", str(n)) for n in range(4097)), "54000"),
        (b"".join(parse("SELECT 1 --" + "x" * 10**6, str(n)) for n in range(68)), "54000"),
        (parse("") + b"".join(bind(portal=str(n)) for n in range(257)), "54000"),
    ],
    ids=lambda value: str(len(value)),
)
def test_a_wrong_message_is_an_error(wire, messages, state):
    assert wire.ask(messages, SYNC).state == state
    assert wire.ask(run("DEALLOCATE ALL"), run("SELECT 1"), SYNC).rows == [["1"]]


def test_portals_give_rows_in_turn_and_end_with_their_transaction(server, wire):
    wire.sql("BEGIN")
    text = f"SELECT n FROM {NUMBERS.format(5000)} ORDER BY n"
    wire.ask(parse(text), bind(portal="a"), bind(portal="b"), SYNC)
    assert wire.ask(execute("a", 2), execute("b", 1), SYNC).kinds == "DDsDsZ"
    rest = wire.ask(execute("a"), execute("a"), SYNC)
    assert rest.rows == [[str(n)] for n in range(3, 5001)] and rest.tags == ["SELECT 4998", "SELECT 0"]
    assert wire.ask(execute("b", 1), SYNC).rows == [["2"]]
    wire.sql("COMMIT")
    assert wire.ask(execute("b"), SYNC).state == "34000"
    assert wire.ask(parse(BOUNDLESS), bind(), execute(limit=1), SYNC).kinds == "12DsZ"
    await_state(server, "cancelled")


def test_a_failed_transaction_takes_only_a_rollback(wire, table):
    assert wire.sql("COMMIT").kinds == "NCZ"
    assert wire.sql("BEGIN; BEGIN; SAVEPOINT s").status == "T"
    refused = wire.sql(f"INSERT INTO {table} VALUES 1")
    assert (refused.state, refused.status) == ("0A000", "E")
    assert wire.sql("SHOW TimeZone").state == wire.ask(run("SELECT 1"), SYNC).state == "25P02"
    assert wire.sql("ROLLBACK TO nope").state == "3B001"
    assert wire.sql("ROLLBACK TO s; RELEASE s").status == "T"
    assert wire.ask(run(f"INSERT INTO {table} VALUES ($1)", "1"), SYNC).status == "E"
    ended = wire.sql("COMMIT")
    assert (ended.tags, ended.status) == (["ROLLBACK"], "I")
    assert numbers(wire, table) == []


def test_settings_are_reported_and_rolled_back(wire):
    assert wire.sql("SET TIME ZONE 'Asia/Tokyo'").settings == {"TimeZone": "Asia/Tokyo"}
    assert wire.sql("SELECT current_timezone()").rows == [["Asia/Tokyo"]]
    assert wire.sql("SET timezone TO '+01:00'; SELECT nope").settings == {}
    wire.sql("BEGIN; SET timezone TO '+01:00'; SAVEPOINT s; SET LOCAL timezone = 'UTC'")
    assert wire.sql("ROLLBACK TO s").settings == {"TimeZone": "GMT-01:00"}
    assert wire.sql("ROLLBACK").settings == {"TimeZone": "Asia/Tokyo"}
    assert wire.sql("BEGIN; SET LOCAL timezone = 'UTC'; SET application_name = x; COMMIT").settings == {
        "application_name": "x"
    }
    assert wire.sql("RESET TIME ZONE").settings == {"TimeZone": "UTC"}
    assert ["application_name", "x", ""] in wire.sql("SHOW ALL").rows
    assert wire.sql("BEGIN ISOLATION LEVEL REPEATABLE READ; SHOW transaction_isolation; END").rows == [
        ["repeatable read"]
    ]
    assert show(wire, "TRANSACTION ISOLATION LEVEL") == "read committed"


def test_the_search_path_is_the_current_database(wire):
    wire.sql('CREATE SCHEMA "my db"; CREATE TABLE "my db".here AS SELECT 1 AS n')
    assert wire.sql("SET search_path = \"$user\", pg_catalog, 'my db', other; SHOW TABLES").rows == [["here"]]
    assert wire.sql("USE default; SELECT * FROM here").state == "42P01"
    assert show(wire, "search_path") == '"my db"'
    wire.ask(parse("SELECT 1", "s"), SYNC)
    assert wire.sql("DISCARD ALL").tags == ["DISCARD ALL"]
    assert wire.sql("SELECT * FROM here").state == "42P01"
    assert wire.ask(bind(statement="s"), SYNC).state == "26000"


def test_a_read_only_connection_writes_nothing(server, table):
    with connect(server, default_transaction_read_only="on") as wire:
        insert = f"INSERT INTO {table} VALUES"
        assert wire.sql(f"{insert} 1").state == wire.ask(run(f"{insert} ($1)", "1"), SYNC).state == "25006"
        assert wire.sql(f"EXECUTE IMMEDIATE '{insert} 1'").state == "25006"
        assert numbers(wire, table) == []


def test_cancelling_needs_the_key(server, wire):
    cancel(server, wire.key)
    assert wire.sql("SELECT 1").rows == [["1"]]
    start(server, wire, ENDLESS)
    cancel(server, wire.key)
    assert wire.read().state == "57014"

    wire.sql("SET statement_timeout = 500")
    start(server, wire, ENDLESS)
    cancel(server, wire.key[:-1] + bytes([wire.key[-1] ^ 1]))
    assert "statement_timeout of 500 ms" in wire.read().error["M"]


@pytest.mark.parametrize("text", [ENDLESS, BOUNDLESS])
def test_a_client_that_vanishes_has_its_query_cancelled(server, text):
    with connect(server) as wire:
        start(server, wire, text)
    await_state(server, "cancelled")


@pytest.mark.parametrize(
    "garbage",
    [
        b"?",
        message("p", b"x\0"),
        b"Q" + struct.pack("!i", 3),
        b"Q" + struct.pack("!i", 2**20 + 5),
        message("Q", b"SELECT 1"),
        message("Q", b"SELECT 1\0more"),
        message("B", b"\0\0\0\0\0\1\0\0\0\x09x"),
        describe("?"),
    ],
)
def test_garbage_ends_only_its_connection(server, wire, garbage):
    with connect(server) as other:
        answer = other.ask(garbage)
    assert (answer.kinds, answer.error["S"], answer.state) == ("E", "FATAL", "08P01")
    assert wire.sql("SELECT 1").rows == [["1"]]


def test_damaged_messages_do_no_harm(server, wire):
    for first in (b"GET / HTTP/1.1\r\n\r\n", request(2 << 16), request(VERSION, b"user"), request(SSL, b"x")):
        with Wire(server.postgres_port) as other:
            assert other.ask(first).error["S"] == "FATAL"
    chance = random.Random(5)
    array, numeric = struct.pack("!7i", 1, 0, 23, 1, 1, 4, 7), struct.pack("!6h", 2, 0, 0, 2, 1, 5000)
    values = [array, numeric, '{"1 day 02:00"}', "2024-01-31 12:00:00+01"]
    good = run("SELECT $1, $2, $3, $4", *values, types=[1007, 1700, 1187, 1184], formats=[1, 1, 0, 0]) + SYNC
    for _ in range(150):
        damaged = bytearray(good)
        damaged[chance.randrange(len(good))] = chance.choice([0, 1, 0x7F, 0x80, 0xFF, *b'"9\\-'])
        with connect(server) as other, suppress(ConnectionError):
            other.send(damaged[: chance.choice([len(good), len(good), chance.randrange(len(good))])])
            other.socket.shutdown(1)
            assert b"XX000" not in b"".join(other.read().bodies("E"))
    assert wire.ask(good).rows == [["{7}", "1.50", '{"1 day 02:00:00"}', "2024-01-31 11:00:00+00"]]


def mutate(chance, messages):
    """Drops, repeats, moves or changes one message. A changed one mostly keeps a true length."""
    messages, at = list(messages), chance.randrange(len(messages))
    old = messages.pop(at)
    kind, body = chr(old[0]), old[5:]
    cut = chance.randrange(len(body) + 1)
    extreme = chance.choice([b"\0", b"\xff\xff", b"\x7f\xff\xff\xff", b"\x80\0\0\0", chance.randbytes(3)])
    replacements = [
        b"",
        old[: chance.randrange(len(old))],
        message(chance.choice("BCDEFHPQSXcdfp"), body),
        message(kind, body[:cut]),
        message(kind, body[:cut] + extreme + body[cut:]),
        message(kind, body[:cut] + extreme + body[cut + len(extreme) :]),
    ]
    if chance.random() < 0.3:
        messages.insert(chance.randrange(len(messages) + 1), old)
        replacements = [b"", old]
    messages.insert(at, chance.choice(replacements))
    return [each for each in messages if each]


def test_mutated_conversations_do_no_harm(server, wire, table):
    select = parse(f"SELECT n + $1, $2 FROM {NUMBERS.format(5)}", "s", types=[23, 25])
    portal = bind(struct.pack("!i", 7), "text", statement="s", portal="p", formats=[1, 0], results=[1])
    reading = [query("BEGIN; SAVEPOINT a"), select, describe("S", "s"), portal, describe("P", "p")]
    reading += [execute("p", 2), FLUSH, execute("p"), close("P", "p"), SYNC, query("ROLLBACK TO a; COMMIT")]
    writing = [parse(f"INSERT INTO {table} VALUES ($1)"), bind("1"), execute(), bind("2"), execute(), SYNC]
    writing += [query("SET TIME ZONE 'Asia/Tokyo'; SHOW timezone"), close("S"), SYNC]

    def converse(messages):
        with connect(server) as other:
            other.send(*messages, message("X"))
            other.socket.shutdown(1)
            return other.read(until="")

    assert "E" not in converse(reading + writing).kinds
    chance = random.Random(8)
    for _ in range(300):
        messages = chance.choice([reading, reading, writing])
        for _ in range(chance.randint(1, 3)):
            messages = mutate(chance, messages)
        try:
            assert b"XX000" not in b"".join(converse(messages).bodies("E")), messages
        except OSError as error:
            # It may hang up on what it has not read, but never hang.
            assert not isinstance(error, TimeoutError), messages
    assert wire.sql("SELECT 1").rows == [["1"]]
    assert "E" not in converse(reading + writing).kinds


def test_slow_clients_are_dropped_but_idle_ones_kept(tarn):
    with (
        Server(tarn, {"limits": {"clientTimeoutSeconds": 2}}) as server,
        connect(server) as idle,
        connect(server) as halting,
        Wire(server.postgres_port) as silent,
    ):
        assert "more than 2 s" in halting.ask(query("SELECT 1")[:-1]).error["M"]
        assert "more than 2 s" in silent.read().error["M"]
        assert idle.sql("SELECT 1").rows == [["1"]]


def test_connections_are_bounded_and_silent_ones_keep_nobody_out(tarn):
    config = {"limits": {"postgresConnections": 1, "clientTimeoutSeconds": 600}, "queries": {"threads": 1}}
    with Server(tarn, config) as server, ExitStack() as stack:
        silent = [stack.enter_context(Wire(server.postgres_port)) for _ in range(130)]
        with connect(server) as only, Wire(server.postgres_port) as second:
            assert silent[0].read().messages == []
            assert second.sign_in(server.token).state == "53300"
            start(server, only, ENDLESS)
            cancel(server, only.key)
            assert only.read().state == "57014"
        eventually(lambda: "Z" in stack.enter_context(Wire(server.postgres_port)).sign_in(server.token).kinds)


def test_with_a_certificate_nothing_but_cancelling_goes_in_clear(tarn):
    certificate, key = make_certificate(tarn.folder, "server")
    with Server(tarn, {"tls": {"certificate": certificate, "key": key}}) as server:
        server.tls = ssl.create_default_context(cafile=certificate)
        with Wire(server.postgres_port) as wire:
            refused = wire.sign_in(server.token)
            assert (refused.kinds, refused.state) == ("E", "28000")
        with Wire(server.postgres_port) as wire:
            assert "Bytes in clear" in wire.ask(request(SSL), startup(user="admin")).error["M"]
        with Wire(server.postgres_port) as wire:
            wire.send(request(SSL))
            assert wire.take(1) == b"S"
            wire.socket = server.tls.wrap_socket(wire.socket, server_hostname="127.0.0.1")
            assert wire.sign_in(server.token).status == "I"
            text = "ab" * 1_000_000
            assert wire.ask(run("SELECT $1 AS t FROM (VALUES 1, 2, 3)", text), SYNC).rows == [[text]] * 3
            start(server, wire, ENDLESS)
            cancel(server, wire.key)
            assert wire.read().state == "57014"


def test_stopping_tells_each_client(tarn):
    with (
        Server(tarn, {"queries": {"threads": 1}}) as server,
        connect(server) as idle,
        connect(server) as busy,
        connect(server) as deaf,
    ):
        start(server, deaf, BOUNDLESS)
        start(server, busy, ENDLESS)
        server.stop()
        assert (idle.read().error["S"], busy.read(until="E").state) == ("FATAL", "57P01")
