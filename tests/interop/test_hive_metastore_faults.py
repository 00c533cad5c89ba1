"""Commits to a Hive Metastore that meet locks, lost replies and other writers."""

import concurrent.futures

import pytest
from hive_site import ALTER, PARAMETERS, assert_error, on_all_versions
from support.governance import (
    Client,
)
from support.server import eventually
from support.thrift import Map, ThriftServer, encode_message, forward


@on_all_versions
def test_a_commit_waits_for_the_lock_of_another_writer(site):
    site.tarn.rows("CREATE TABLE t (id INT)")
    request = {1: [{1: 3, 2: 2, 3: site.database, 4: "t", 6: 6}], 3: "ana", 4: "localhost"}
    held = site.metastore.call("lock", request)[1]
    with concurrent.futures.ThreadPoolExecutor() as pool:
        insert = pool.submit(Client(site.server).rows, f"INSERT INTO {site.name}.t VALUES (1)")
        try:
            eventually(lambda: len(site.metastore.locks(site.database)) == 2)
            assert site.ids() == []
        finally:
            site.metastore.call("unlock", {1: held})
        insert.result()
    assert site.ids() == [1]

    held = site.metastore.call("lock", request)[1]
    files = site.files()
    site.connect(site.metastore.uri, timeoutSeconds=3)
    assert_error(site.tarn.error("INSERT INTO t VALUES (2)"), "CONFLICT", "lock")
    site.metastore.call("unlock", {1: held})
    assert site.files() == files


def disturbing(site, method, disturb):
    """A way to the metastore on which `disturb` answers the first call of `method`."""
    calls = []

    def answer(call):
        calls.append(call.method)
        if call.method == method and calls.count(method) == 1:
            return disturb(call)
        return forward(site.metastore.port, call.raw)

    proxy = ThriftServer(answer)
    proxy.calls = calls
    site.connect(proxy.uri, timeoutSeconds=5)
    return proxy


def losing_reply(site):
    def disturb(call):
        forward(site.metastore.port, call.raw)

    return disturb


@pytest.mark.parametrize("method", ["create_table", ALTER])
def test_a_commit_whose_reply_is_lost_is_found(site, method):
    with disturbing(site, method, losing_reply(site)):
        site.tarn.rows("CREATE TABLE t AS SELECT 1 AS id", "INSERT INTO t VALUES (2)")
        assert site.ids() == [1, 2]


@pytest.mark.parametrize("answered", [False, True])
def test_a_commit_of_unknown_outcome_deletes_nothing(site, answered):
    site.tarn.rows("CREATE TABLE t (id INT)")
    delayed = []

    def delay(call):
        delayed.append(call.raw)
        failure = {2: {1: "Communications link failure during commit"}}
        return encode_message(call.method, failure, kind=2, sequence=call.sequence) if answered else None

    with disturbing(site, ALTER, delay):
        assert site.tarn.error("INSERT INTO t VALUES (1)")["code"] == "COMMIT_UNKNOWN"
        assert site.ids() == []
        forward(site.metastore.port, delayed[0])
        assert site.ids() == [1]


def test_the_commit_of_a_writer_without_locks_is_not_overwritten(site):
    site.tarn.rows("CREATE TABLE t (id INT) TBLPROPERTIES ('engine.hive.lock-enabled' = 'false')")
    site.tarn.rows("INSERT INTO t VALUES (1)")
    record = site.metastore.table(site.database, "t")
    del record[7][11]
    record[PARAMETERS]["metadata_location"] = record[PARAMETERS]["previous_metadata_location"]

    def roll_back_first(call):
        site.metastore.call(ALTER, site.database, "t", record, {1: Map()})
        return forward(site.metastore.port, call.raw)

    with disturbing(site, ALTER, roll_back_first):
        assert site.tarn.error("INSERT INTO t VALUES (2)")["code"] == "COMMIT_UNKNOWN"
        assert site.ids() == []


def test_heartbeats_go_on_during_a_slow_commit(site):
    site.tarn.rows("CREATE TABLE t (id INT)")
    beats = []

    def stall(call):
        start = len(proxy.calls)
        beats.append(eventually(lambda: "heartbeat" in proxy.calls[start:], 4))
        return forward(site.metastore.port, call.raw)

    with disturbing(site, ALTER, stall) as proxy:
        site.tarn.rows("INSERT INTO t VALUES (1)")
        assert (beats, site.ids()) == ([True], [1])


def test_a_lock_that_has_expired_is_taken_again(site):
    site.tarn.rows("CREATE TABLE t (id INT)")

    def expire(call):
        site.metastore.call("unlock", call.fields[1])
        return forward(site.metastore.port, call.raw)

    with disturbing(site, "heartbeat", expire) as proxy:
        site.tarn.rows("INSERT INTO t VALUES (1)")
        assert (proxy.calls.count("lock"), proxy.calls.count(ALTER), site.ids()) == (2, 1, [1])


@on_all_versions
def test_a_lock_whose_reply_is_lost_is_given_back(site):
    site.tarn.rows("CREATE TABLE t (id INT)")
    files = site.files()
    with disturbing(site, "lock", losing_reply(site)):
        assert site.tarn.error("INSERT INTO t VALUES (1)")["code"] == "CATALOG_UNAVAILABLE"
    assert site.metastore.locks(site.database) == []
    assert site.files() == files


def test_a_metastore_that_is_down_harms_no_other_catalog(site, closed_endpoint):
    site.tarn.rows("CREATE TABLE t AS SELECT 1 AS id")
    down = closed_endpoint.replace("http", "thrift")
    site.connect(down)
    assert_error(site.tarn.error("SELECT * FROM t"), "CATALOG_UNAVAILABLE", site.catalog)
    assert Client(site.server).rows("SHOW DATABASES IN lakehouse") == [["default"]]
    assert site.server.tarn.run("catalog", "test", site.catalog, check=False).returncode != 0

    site.connect(f"{down},{site.metastore.uri}")
    assert site.ids() == [1]
    site.server.tarn.run("catalog", "test", site.catalog)
