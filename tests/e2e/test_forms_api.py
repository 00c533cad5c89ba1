"""What forms need: errors that name their field, and a test of a connection before it is saved."""

import contextlib
import re
import sqlite3

from support.governance import API, access_policy, add_user, apply, item, masking_policy, row_filter_policy
from support.program import Tarn
from support.server import Server

STORED = {"stored": True}
S3 = {"kind": "Catalog", "name": "c", "warehouse": "s3://bucket/lake"}
REST = {"kind": "Catalog", "name": "c", "type": "iceberg-rest", "uri": "http://127.0.0.1:1"}
KEYS = {"accessKey": "me", "secretKey": "hunter2"}


def custom(expression):
    return {"type": "custom", "expression": expression}


WRONG_DOCUMENTS = [
    ("name", {"kind": "Group"}),
    ("name", {"kind": "Group", "name": ""}),
    ("name", {"kind": "Group", "name": "x" * 300}),
    ("name", {"kind": "Group", "name": "a:b"}),
    ("name", {"kind": "Group", "name": "public"}),
    ("name", {"kind": "User", "name": "ADMIN"}),
    ("name", S3 | {"name": "system"}),
    ("version", {"kind": "Group", "name": "g", "version": 3}),
    ("admin", {"kind": "Group", "name": "g", "admin": "maybe"}),
    ("colour", {"kind": "Group", "name": "g", "colour": "red"}),
    ("groups", {"kind": "User", "name": "u", "groups": "g"}),
    ("groups[0]", {"kind": "User", "name": "u", "groups": ["missing"]}),
    ("password", {"kind": "User", "name": "u", "password": "hunter2"}),
    ("password", {"kind": "User", "name": "u", "type": "service", "password": "long-enough"}),
    ("type", S3 | {"type": "other"}),
    ("warehouse", {"kind": "Catalog", "name": "c"}),
    ("warehouse", S3 | {"warehouse": "relative"}),
    ("warehouse", S3 | {"warehouse": "/lake", "storage": KEYS}),
    ("allowedLocations[1]", S3 | {"allowedLocations": ["s3://other", "/lake"]}),
    ("storage", S3 | {"storage": "wasabi"}),
    ("storage.endpoint", S3 | {"storage": {"endpoint": "ftp://host"}}),
    ("storage.endpoint", S3 | {"storage": {"endpoint": ""}}),
    ("storage.region", S3 | {"storage": {"region": "us east"}}),
    ("storage.region", S3 | {"storage": {"region": "us/east"}}),
    ("storage.accessKey", S3 | {"storage": {"secretKey": "hunter2"}}),
    ("storage.secretKey", S3 | {"storage": {"accessKey": "me"}}),
    ("storage.secretKey", S3 | {"storage": KEYS | {"secretKey": STORED}}),
    ("storage.roleArn", REST | {"storage": {"roleArn": "arn:x"}}),
    ("uri", S3 | {"uri": "http://127.0.0.1:1"}),
    ("uri", REST | {"uri": "nonsense"}),
    ("uri", REST | {"type": "hive-metastore"}),
    ("tokenUri", REST | {"tokenUri": "nonsense", "clientSecret": "hunter2"}),
    ("clientSecret", REST | {"clientId": "me"}),
    ("location", {"kind": "Bucket", "name": "b"}),
    ("location", {"kind": "Bucket", "name": "b", "location": "s3://taken"}),
    (
        "storage.secretKey",
        {"kind": "Bucket", "name": "b", "location": "s3://b2b", "storage": {"accessKey": "me"}},
    ),
    ("members.users[0]", {"kind": "Domain", "name": "d", "members": {"users": ["missing"]}}),
    ("allow[0].groups[1]", access_policy("p", allow=[item("select", groups=["public", "missing"])])),
    ("allow[1]", access_policy("p", allow=[item("select"), item("select", groups=[])])),
    ("deny[0].permissions", access_policy("p", deny=[item()])),
    ("resources[0].catalog", access_policy("p", catalog="missing", allow=[item("all")])),
    ("resources[0].columns", access_policy("p", columns=[], allow=[item("all")])),
    ("validity.from", access_policy("p", allow=[item("all")], validity={"from": "soon"})),
    ("resource.table", masking_policy("p", "t*", "a", "hash")),
    ("resource.table", masking_policy("p", "v", "a", "hash")),
    ("resource.column", masking_policy("p", "t", "missing", "hash")),
    ("masks[0].expression", masking_policy("p", "t", "a", "custom")),
    ("masks[0].expression", masking_policy("p", "t", "a", custom("a +"))),
    ("masks[0].expression", masking_policy("p", "t", "a", custom("missing + 1"))),
    ("filters[0].filter", row_filter_policy("p", "t", "missing > 1")),
]


def test_a_wrong_resource_is_refused_with_its_field(server):
    server.sql("CREATE TABLE t (a INT)")
    server.sql("CREATE VIEW v AS SELECT * FROM t")
    apply(server, {"kind": "Bucket", "name": "taken", "location": "s3://taken"})
    for field, document in WRONG_DOCUMENTS:
        reply = server.post(f"{API}/resources/{document['kind']}", document)
        assert reply.status in (400, 409) and reply.error.get("field") == field, (document, reply.text)
        assert not re.search(r"\blines?\b|indent|hunter2", reply.error["message"]), reply.text


def test_a_wrong_change_is_refused_with_its_field(server):
    path = f"{API}/resources/User/admin"
    shown = server.get(path).json
    for field, value in [("name", "other"), ("kind", "Group"), ("version", 99), ("disabled", True)]:
        assert server.put(path, shown | {field: value}).error["field"] == field
    for odd in [{"type": "a\0b"}, {"an odd name": 1}]:
        assert "line" not in server.put(path, shown | odd, status=400).error["message"]
    assert "field" not in server.put(f"{API}/resources/User/missing", shown, status=404).error


def test_a_text_is_still_refused_by_line(server):
    text = "kind: Catalog\nname: c\nstorage:\n  region: us east"
    error = server.post(f"{API}/apply", {"text": text, "origin": ""}, status=400).error
    assert error["message"] == (
        "The text, line 4: storage.region: The value must be one word. "
        "Check the indentation of the next line."
    )


def test_wrong_passwords_and_tokens_are_refused_with_their_field(server):
    ana = add_user(server, "ana").token
    server.put(f"{API}/users/ana/password", {"password": "first-password"}, status=204)
    for field, body in [
        ("password", {}),
        ("password", {"password": "short", "currentPassword": "first-password"}),
        ("currentPassword", {"password": "second-password"}),
        ("currentPassword", {"password": "second-password", "currentPassword": "wrong"}),
    ]:
        assert server.put(f"{API}/users/ana/password", body, token=ana).error["field"] == field
    server.post(f"{API}/users/ana/tokens", {"name": "ci"}, status=201)
    for field, value in [("name", "CI"), ("name", "a\nb"), ("name", 1), ("expiresInSeconds", 0)]:
        assert server.post(f"{API}/users/ana/tokens", {field: value}, token=ana).error["field"] == field


def outcomes(server, route, document):
    report = server.post(f"{API}/{route}", document, status=200)
    assert "secret/" not in report.text
    return {check["name"]: check["outcome"] for check in report.json["checks"]}


def test_storage_is_tested_before_it_is_saved(server, bucket, closed_endpoint):
    passed = dict.fromkeys(["List", "Write", "Read", "Delete"], "passed")
    ana = add_user(server, "ana").token
    for kind, route, place in [
        ("Catalog", "catalog-tests", "warehouse"),
        ("Bucket", "bucket-tests", "location"),
    ]:
        document = {"name": "lake", place: f"{bucket.url}/{kind}", "storage": bucket.storage}

        def with_storage(document=document, **fields):
            return document | {"storage": bucket.storage | fields}

        assert outcomes(server, route, document) == passed
        assert outcomes(server, route, with_storage(secretKey="wrong"))["List"] == "failed"
        server.post(f"{API}/{route}", document, token=ana, status=403)
        server.post(f"{API}/{route}", with_storage(secretKey=STORED), status=400)
        server.get(f"{API}/resources/{kind}/lake", status=404)

        shown = server.post(f"{API}/resources/{kind}", document, status=201).json
        assert outcomes(server, route, shown) == passed
        assert outcomes(server, route, with_storage(secretKey="wrong"))["List"] == "failed"
        for elsewhere in [{"endpoint": closed_endpoint}, {"accessKey": "other"}]:
            error = server.post(
                f"{API}/{route}", with_storage(secretKey=STORED, **elsewhere), status=400
            ).error
            assert error["field"] == "storage.secretKey" and "cannot be kept" in error["message"]
        assert server.get(f"{API}/resources/{kind}/lake").json == shown
    assert outcomes(server, "bucket-tests", shown) == passed
    assert bucket.keys() == []


def test_a_bucket_without_keys_says_whose_were_tried(server):
    report = server.post(f"{API}/bucket-tests", {"name": "b", "location": "s3://bucket"}, status=200).json
    assert not report["passed"] and "server's own credentials" in report["warnings"][0]


def test_an_outside_catalog_is_tested_without_a_trace(server, closed_endpoint, tmp_path, program_env):
    def resources_and_names():
        with contextlib.closing(sqlite3.connect(server.tarn.data_dir / "metastore.db")) as database:
            return [line for line in database.iterdump() if not re.search("tarn_(audit|quer)", line)]

    (tmp_path / "far").mkdir()
    with Server(Tarn(tmp_path / "far", program_env)) as far:
        far.sql("CREATE TABLE t AS SELECT 1 AS n")
        document = REST | {"uri": f"{far.url}/iceberg", "token": far.token}
        document["allowedLocations"] = [str(far.tarn.data_dir / "warehouse")]
        before = resources_and_names()
        assert outcomes(server, "catalog-tests", document) == {"Connect": "passed", "Table": "passed"}
        assert outcomes(server, "catalog-tests", document | {"token": "wrong"}) == {"Connect": "failed"}
        assert resources_and_names() == before

        shown = server.post(f"{API}/resources/Catalog", document, status=201).json
        assert outcomes(server, "catalog-tests", shown) == {"Connect": "passed", "Table": "passed"}
    moved = server.post(f"{API}/catalog-tests", shown | {"uri": closed_endpoint}, status=400)
    assert moved.error["field"] == "token"
