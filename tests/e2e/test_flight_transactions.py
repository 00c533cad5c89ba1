"""Flight SQL's transactions, call by call."""

import itertools

import pyarrow as pa
import pytest
from pyarrow import flight
from support.flight import FlightSql, command, decode, encode
from support.governance import add_user
from support.program import Tarn
from support.server import Server, eventually

COMMIT, ROLLBACK = 1, 2
ROW = pa.table({"n": [9]})
_tables = itertools.count()


@pytest.fixture(scope="module")
def server(tmp_path_factory, program_env):
    with Server(Tarn(tmp_path_factory.mktemp("transactions"), program_env)) as running:
        yield running


@pytest.fixture
def admin(server):
    return FlightSql(server).sign_in("admin", server.token)


@pytest.fixture
def table(admin):
    name = f"t{next(_tables)}"
    admin.update(f"CREATE TABLE {name} AS SELECT 1L AS n")
    return name


def begin(client):
    [result] = client.act("BeginTransaction", command("ActionBeginTransactionRequest"))
    return decode(decode(result)[2])[1]


def end(client, transaction, action=COMMIT):
    client.act("EndTransaction", command("ActionEndTransactionRequest", transaction, action))


def read(client, sql, transaction=None):
    return client.fetch(client.info("CommandStatementQuery", sql, transaction)).read_all()[0].to_pylist()


def run(client, handle):
    return client.fetch(client.info("CommandPreparedStatementQuery", handle)).read_all()[0].to_pylist()


def put(client, name, *fields):
    writer, _ = client.put(ROW.schema, name, *fields)
    with writer:
        writer.write_table(ROW)


def ingest(client, table, transaction=None):
    put(client, "CommandStatementIngest", encode(2, 2), table, None, None, None, transaction)


def no_such_transaction():
    return pytest.raises(flight.FlightError, match="no such transaction")


def test_each_reads_its_own_snapshots(admin, table):
    select = f"SELECT n FROM {table}"
    first, second = begin(admin), begin(admin)
    handle = admin.prepare(select, first)
    assert read(admin, select, first) == [1]
    admin.update(f"UPDATE {table} SET n = 2")
    assert read(admin, select, second) == [2]
    admin.update(f"UPDATE {table} SET n = 3")
    assert [read(admin, select, each) for each in (first, second, None)] == [[1], [2], [3]]
    assert run(admin, handle) == [1]
    end(admin, first)
    assert run(admin, handle) == [2]
    end(admin, second, ROLLBACK)
    assert run(admin, handle) == [3]
    with no_such_transaction():
        read(admin, select, first)


def test_no_way_of_writing_gets_through(admin, table):
    insert = f"INSERT INTO {table} VALUES (9)"
    before = admin.prepare(f"INSERT INTO {table} VALUES (?)")
    transaction = begin(admin)
    within = admin.prepare(f"INSERT INTO {table} VALUES (?)", transaction)
    for write in [
        lambda: read(admin, insert, transaction),
        lambda: read(admin, f"DROP TABLE {table}", transaction),
        lambda: put(admin, "CommandStatementUpdate", insert, transaction),
        lambda: put(admin, "CommandPreparedStatementUpdate", within),
        lambda: put(admin, "CommandPreparedStatementUpdate", before),
        lambda: run(admin, admin.prepare(insert, transaction)),
        lambda: ingest(admin, table, transaction),
        lambda: ingest(admin, table),
    ]:
        with pytest.raises(pa.ArrowInvalid, match=r"has changed nothing.*autocommit=True"):
            write()
    # Nor after it was ended behind the driver's back.
    admin.info("CommandStatementQuery", "COMMIT", transaction)
    for write in [lambda: read(admin, insert, transaction), lambda: ingest(admin, table)]:
        with pytest.raises(flight.FlightError, match="no longer open"):
            write()
    end(admin, transaction)
    assert read(admin, f"SELECT n FROM {table}") == [1]
    ingest(admin, table)
    assert read(admin, f"SELECT n FROM {table} ORDER BY n") == [1, 9]


def test_a_session_keeps_its_settings_but_not_the_transaction(admin, table):
    transaction = begin(admin)
    admin.info("CommandStatementQuery", "SET TIME ZONE 'Asia/Tokyo'", transaction)
    assert admin.update(f"DELETE FROM {table}") == 1
    end(admin, transaction, ROLLBACK)
    assert read(admin, "SELECT current_timezone()") == ["Asia/Tokyo"]


def test_programs_that_share_a_session_do_not_share_a_transaction(server, table):
    transaction = begin(FlightSql(server))
    ingest(FlightSql(server), table)
    with pytest.raises(pa.ArrowInvalid, match="autocommit=True"):
        ingest(FlightSql(server), table, transaction)
    assert read(FlightSql(server), f"SELECT count(*) FROM {table}") == [2]


def test_an_id_is_good_only_for_its_user_and_its_sessions_life(server, admin):
    other, transaction = FlightSql(server, add_user(server, "other").token), begin(admin)
    with no_such_transaction():
        read(other, "SELECT 1", transaction)
    with no_such_transaction():
        other.prepare("SELECT 1", transaction)
    end(other, transaction)
    assert read(admin, "SELECT 1", transaction) == [1]
    with pytest.raises(pa.ArrowInvalid, match="is missing"):
        end(admin, b"")
    admin.act("CloseSession")
    with no_such_transaction():
        read(FlightSql(server), "SELECT 1", transaction)


def test_the_oldest_makes_room_and_its_writes_are_still_refused(server, admin, table):
    oldest, busy = begin(admin), FlightSql(server)
    handle = admin.prepare(f"INSERT INTO {table} VALUES (9)", oldest)
    newer = [begin(busy) for _ in range(256)]
    for use in [
        lambda: read(admin, "SELECT 1", oldest),
        lambda: run(admin, handle),
        lambda: ingest(admin, table),
    ]:
        with no_such_transaction():
            use()
    assert read(busy, "SELECT 1", newer[0]) == [1]
    end(admin, oldest, ROLLBACK)
    ingest(admin, table)
    assert read(admin, f"SELECT count(*) FROM {table}") == [2]


def test_an_idle_one_expires(tarn):
    with Server(tarn, {"queries": {"transactionIdleSeconds": 1}}) as server:
        client = FlightSql(server).sign_in("admin", server.token)
        client.update("CREATE TABLE t (n BIGINT)")
        transaction = begin(client)
        # Any use would keep it open, so wait on the server's clock.
        now = "SELECT unix_millis(current_timestamp())"
        [began] = read(client, now)
        eventually(lambda: read(client, now)[0] > began + 1100)
        for use in [lambda: read(client, "SELECT 1", transaction), lambda: ingest(client, "t")]:
            with pytest.raises(flight.FlightError, match="idle for too long"):
                use()
        end(client, transaction, ROLLBACK)
        assert read(client, "SELECT count(*) FROM t", begin(client)) == [0]


@pytest.mark.parametrize("setting", [False, True])
def test_they_are_advertised_as_the_session_or_else_the_server_says(tarn, setting):
    def advertised(option):
        client = FlightSql(server).sign_in("admin", server.token)
        client.headers += [(b"transactions", option)] if option else []
        items = client.fetch(client.info("CommandGetSqlInfo")).read_all().to_pydict()
        values = dict(zip(items["info_name"], items["value"], strict=True))
        server_transaction, jdbc_supports_transactions = 8, 563
        assert values[jdbc_supports_transactions] is False
        return values[server_transaction]

    with Server(tarn, {"flightTransactions": setting}) as server:
        assert [advertised(option) for option in (None, b"true", b"false")] == [int(setting), 1, 0]
        with pytest.raises(pa.ArrowInvalid, match="must be true or false"):
            advertised(b"yes")
