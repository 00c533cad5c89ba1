"""A hive-metastore catalog whose uri leads to no metastore. The real ones are in tests/interop."""

import json
import struct
import threading

import pytest
from support.thrift import ThriftServer, encode, encode_message


def add_catalog(tarn, uri, check=True, **fields):
    resource = {"kind": "Catalog", "name": "hms", "type": "hive-metastore", "uri": uri, **fields}
    return tarn.run("apply", "-f", "-", input=json.dumps(resource), check=check)


def assert_unavailable(tarn, cause):
    failed, other = tarn.sql("SHOW DATABASES IN hms", "SHOW DATABASES IN lakehouse", check=False)
    assert failed["error"]["code"] == "CATALOG_UNAVAILABLE"
    assert "catalog hms" in failed["error"]["message"] and cause in failed["error"]["message"]
    assert other["rows"] == [["default"]]


def reply_of(call, body):
    return encode_message(call.method, {}, kind=2, sequence=call.sequence)[:-1] + body


@pytest.mark.parametrize(
    "uri",
    [
        "127.0.0.1:9083",
        "http://127.0.0.1:9083",
        "thrift://",
        "thrift://127.0.0.1:0",
        "thrift://127.0.0.1:port",
        "thrift://127.0.0.1:9083,",
        "thrift://ana:hunter2@127.0.0.1:9083",
    ],
)
def test_a_malformed_uri_is_refused(tarn, uri):
    done = add_catalog(tarn, uri, check=False)
    assert done.returncode != 0
    assert "thrift://HOST:PORT" in done.stderr and "hunter2" not in done.stderr


def test_nothing_listens(tarn, closed_endpoint):
    add_catalog(tarn, closed_endpoint.replace("http", "thrift"))
    assert_unavailable(tarn, "Connection refused")


def test_a_server_that_never_answers(tarn):
    over = threading.Event()
    with ThriftServer(lambda call: over.wait(60) and None) as silent:
        add_catalog(tarn, silent.uri, timeoutSeconds=1)
        assert_unavailable(tarn, "did not answer in time")
        over.set()


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda call: None, "closed the connection"),
        (lambda call: b"HTTP/1.1 400 Bad Request\r\n\r\n", "not in Thrift's binary protocol"),
        (lambda call: encode_message(call.method, {}, kind=2, sequence=99), "not in Thrift's"),
        (lambda call: reply_of(call, struct.pack(">bh", 99, 0)), "not in Thrift's"),
        (lambda call: reply_of(call, struct.pack(">bh", 11, 0) + encode(2**31 - 1)), "too large"),
        (lambda call: reply_of(call, struct.pack(">bhbi", 15, 0, 12, 2**31 - 1)), "too large"),
        (lambda call: reply_of(call, struct.pack(">bh", 12, 0) * 10_000), "too large"),
    ],
)
def test_a_reply_that_makes_no_sense(tarn, answer, cause):
    with ThriftServer(answer) as broken:
        add_catalog(tarn, broken.uri)
        assert_unavailable(tarn, cause)


def test_an_exception_is_not_taken_for_an_empty_list(tarn):
    def refuse(call):
        return encode_message(call.method, {1: "Invalid method name", 2: 1}, kind=3, sequence=call.sequence)

    with ThriftServer(refuse) as other_service:
        add_catalog(tarn, other_service.uri)
        error = tarn.error("SHOW DATABASES IN hms")
    assert error["code"] == "METASTORE_FAILURE" and "Invalid method name" in error["message"]
