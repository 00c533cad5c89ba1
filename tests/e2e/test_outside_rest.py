"""Catalogs of the type iceberg-rest, against a second Tarn on MinIO. A proxy between them injects faults."""

import contextlib
import copy
import http.client
import json
import socket
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pytest
from support.governance import Client, access_policy, add_user, apply, item, masking_policy, row_filter_policy
from support.outside import add_rest_catalog, assert_changes_match
from support.program import Tarn
from support.rest import Rest, pyiceberg
from support.server import Server
from support.stand_in import forward, serving


@pytest.fixture(scope="module")
def far_server(tmp_path_factory, program_env):
    with Server(Tarn(tmp_path_factory.mktemp("far"), program_env)) as server:
        yield server


@pytest.fixture(scope="module")
def far_bucket(minio):
    return minio.new_bucket()


class Far:
    """A new catalog of the second server with the table sales.orders, which `tarn` knows as `far`."""

    def __init__(self, tarn, server, warehouse, storage=None):
        self.tarn, self.server, self.name = tarn, server, f"c{uuid.uuid4().hex[:8]}"
        self.warehouse = f"{warehouse}/{self.name}"
        catalog = {"kind": "Catalog", "name": self.name, "warehouse": self.warehouse}
        apply(server, catalog | ({"storage": storage} if storage else {}))
        self.rows = Client(server).rows
        self.rows(
            f"CREATE DATABASE {self.name}.sales",
            f"USE {self.name}.sales",
            "CREATE TABLE orders AS SELECT * FROM VALUES (1L, 'EU', '1111-2222'), (2L, 'US', '3333-4444') "
            "AS t(id, region, card)",
        )
        self.connect()

    def connect(self, url=None, **fields):
        fields = {"warehouse": self.name, "token": self.server.token} | fields
        add_rest_catalog(self.tarn, f"{url or self.server.url}/iceberg", **fields)

    def judge(self):
        return pyiceberg(self.server, self.name)

    def files(self, bucket):
        keys = bucket.keys()
        return [key for key in keys if key.startswith(self.name)]

    def ids(self):
        return [row[0] for row in self.rows("SELECT id FROM orders ORDER BY id")]


@pytest.fixture
def far(tarn, far_server, far_bucket):
    return Far(tarn, far_server, far_bucket.url, far_bucket.storage)


@pytest.fixture
def proxy(far):
    """Stands between `tarn` and `far`. Its `answer` may be replaced."""
    with serving(lambda request: forward(far.server, request)) as web:
        far.connect(web.url)
        yield web


def edited(reply, edit):
    """`edit` changes the JSON of the reply in place."""
    status, headers, body = reply
    document = json.loads(body)
    edit(document)
    return status, headers, json.dumps(document).encode()


def is_commit(request):
    return request.command == "POST" and b'"requirements"' in request.body


def is_load(request):
    return request.command == "GET" and request.path.endswith("/tables/orders")


def failure(status, kind="SomeException", message="No."):
    return status, {}, json.dumps({"error": {"code": status, "type": kind, "message": message}}).encode()


def codes(tarn, *statements):
    return [answer.get("error", {}).get("code") for answer in tarn.sql(*statements, check=False)]


COUNT = "SELECT count(*) FROM far.sales.orders"
INSERT = "INSERT INTO far.sales.orders VALUES (3, 'EU', '')"


def test_changes_give_what_they_give_in_a_managed_catalog(tarn, far):
    judge = far.judge()
    assert_changes_match(tarn, "far.sales.t", lambda: judge.load_table("sales.t"))


def test_reads_what_pyiceberg_wrote_and_joins_it(tarn, far):
    rows = pa.table({"id": [1, 2], "note": ["a", "b"]})
    far.judge().create_table("sales.Notes é/%", rows.schema).append(rows)
    tarn.sql("CREATE TABLE near AS SELECT * FROM far.sales.orders")
    query = "SELECT region, note FROM near JOIN FAR.Sales.`notes É/%` USING (id) ORDER BY id"
    assert tarn.rows(query) == [["EU", "a"], ["US", "b"]]


def test_databases_renames_views_and_drops(tarn, far, far_bucket):
    tarn.sql(
        "CREATE DATABASE far.a.b",
        "CREATE DATABASE IF NOT EXISTS far.A",
        "ALTER DATABASE far.a SET DBPROPERTIES ('k' = 'v')",
        "CREATE TABLE far.a.b.t AS SELECT 1 AS n",
        "CREATE TABLE IF NOT EXISTS far.a.b.T AS SELECT 2 AS n",
        "ALTER TABLE far.a.b.t RENAME TO far.a.u",
        "USE far.a",
        "CREATE VIEW v AS SELECT n FROM u",
        "CREATE OR REPLACE VIEW v AS SELECT n + 1 AS m FROM u",
        "ALTER VIEW v RENAME TO w",
        "DROP TABLE IF EXISTS nothing",
    )
    assert tarn.rows("SHOW DATABASES IN far") == [["a"], ["a.b"], ["sales"]]
    assert tarn.rows("SELECT m FROM far.a.w") == far.rows(f"SELECT m FROM {far.name}.a.w") == [[2]]
    assert far.judge().load_namespace_properties("a")["k"] == "v"
    assert codes(
        tarn,
        "CREATE TABLE far.a.W (n INT)",
        "DROP DATABASE far.a",
        "DROP TABLE far.a.w",
        "SELECT * FROM far.nothing.t",
        "DROP TABLE far.a.`..`",
        "CALL far.system.register_table('a.r', '/nothing.metadata.json')",
    ) == [
        "ALREADY_EXISTS",
        "IN_USE",
        "INVALID_ARGUMENT",
        "DATABASE_NOT_FOUND",
        "TABLE_NOT_FOUND",
        "NOT_SUPPORTED",
    ]
    assert "Did you mean orders?" in tarn.error("SELECT * FROM far.sales.order")["message"]

    tarn.sql("DROP DATABASE far.a CASCADE", "DROP TABLE far.sales.orders PURGE")
    assert far.judge().list_namespaces() == [("sales",)]
    assert {key.split("/")[1] for key in far.files(far_bucket)} == {"a", "a_b"}


def test_writers_on_both_sides_lose_nothing(tarn, far):
    def write(writer):
        table = f"{'far' if writer % 2 else far.name}.sales.orders"
        inserts = [f"INSERT INTO {table} VALUES ({10 * writer + i}, '', '')" for i in range(4)]
        tarn.sql(*inserts) if writer % 2 else Client(far.server).rows(*inserts)

    with ThreadPoolExecutor() as pool:
        list(pool.map(write, [1, 2, 3]))
    assert far.ids() == [1, 2, *(10 * writer + i for writer in (1, 2, 3) for i in range(4))]


def test_a_commit_without_a_clear_answer(tarn, far, far_bucket, proxy):
    def on_commit(answer):
        proxy.answer = lambda request: answer(request) if is_commit(request) else forward(far.server, request)

    # It lands, though the reply is lost, is an error, is garbled, or is that to a second copy.
    for reply in (None, failure(502), (200, {}, b"<html>")):
        on_commit(lambda request, reply=reply: forward(far.server, request) and reply)
        tarn.sql(INSERT)
    on_commit(lambda request: forward(far.server, request) and forward(far.server, request))
    tarn.sql(INSERT)
    assert far.ids() == [1, 2, 3, 3, 3, 3]

    before = far.files(far_bucket)
    on_commit(lambda request: failure(403))
    assert (codes(tarn, INSERT), far.files(far_bucket)) == (["PERMISSION_DENIED"], before)

    # It arrives after Tarn has given up, and finds its files.
    held = []
    on_commit(lambda request: held.append(copy.copy(request)) or failure(504))
    assert codes(tarn, INSERT) == ["COMMIT_UNKNOWN"]
    [request] = held
    assert forward(far.server, request)[0] == 200
    assert far.ids() == [1, 2, 3, 3, 3, 3, 3]


def test_an_update_does_not_overwrite_one_that_came_first(tarn, far, proxy):
    def answer(request):
        if is_commit(request):
            far.rows("UPDATE orders SET card = 'theirs' WHERE id = 1")
        return forward(far.server, request)

    proxy.answer = answer
    assert codes(tarn, "UPDATE far.sales.orders SET card = 'ours' WHERE id = 1") == ["CONFLICT"]
    assert far.rows("SELECT card FROM orders WHERE id = 1") == [["theirs"]]


def test_lists_come_in_pages(tarn, far, proxy):
    far.rows(*(f"CREATE TABLE t{i} (n INT)" for i in range(4)))
    proxy.answer = lambda request: forward(far.server, request, request.path.replace("Size=1000", "Size=2"))
    names = "SELECT table_name FROM far.information_schema.tables WHERE table_schema = 'sales'"
    assert tarn.rows(names) == [["orders"], ["t0"], ["t1"], ["t2"], ["t3"]]
    assert any(line.endswith("pageToken=t2") for line in proxy.seen)


def test_a_404_of_a_proxy_is_not_a_missing_table(tarn, far, proxy):
    proxy.answer = lambda request: (404, {}, b"<html>") if is_load(request) else forward(far.server, request)
    assert codes(tarn, "DROP TABLE IF EXISTS far.sales.orders") == ["CATALOG_UNAVAILABLE"]


@pytest.mark.parametrize("ending", ["lasts", "expires", "is refused"])
def test_client_credentials(tarn, far, proxy, ending):
    def answer(request):
        if is_load(request) and ending == "is refused" and sign_ins() == 1:
            return failure(401)
        reply = forward(far.server, request)
        if request.path.endswith("/tokens") and ending == "expires" and sign_ins() == 1:
            return edited(reply, lambda token: token.update(expires_in=0))
        return reply

    def sign_ins():
        return proxy.seen.count("POST /iceberg/v1/oauth/tokens")

    proxy.answer = answer
    far.connect(proxy.url, token=None, clientId="admin", clientSecret=far.server.token)
    assert tarn.rows(INSERT, COUNT) == [[3]]
    assert sign_ins() == (1 if ending == "lasts" else 2)


def test_vended_keys_are_renewed(tarn, far, proxy):
    def expire(reply):
        reply["storage-credentials"][0]["config"] |= {
            "s3.session-token-expires-at-ms": "1",
            "s3.secret-access-key": "expired",
        }

    def answer(request):
        reply = forward(far.server, request)
        lends = b'"storage-credentials"' in reply[2] and "/credentials" not in request.path
        return edited(reply, expire) if lends else reply

    proxy.answer = answer
    assert tarn.rows(
        "CREATE TABLE far.sales.t AS SELECT * FROM far.sales.orders", "SELECT sum(id) FROM far.sales.t"
    ) == [[3]]


def test_secrets_are_never_shown(tarn, far, proxy):
    far.connect(proxy.url, token="hunter2-token")
    proxy.answer = lambda request: failure(401, message=f"Bad: {request.headers['Authorization']}")
    error = tarn.error(COUNT)
    shown = tarn.run("get", "catalog", "far").stdout
    assert error["code"] == "CATALOG_UNAVAILABLE"
    assert "token: {stored: true}" in shown
    assert "hunter2" not in error["message"] + shown
    assert all(b"hunter2" not in file.read_bytes() for file in tarn.data_dir.iterdir() if file.is_file())
    moved = tarn.run("apply", "-f", "-", input=shown.replace(proxy.url, far.server.url), check=False)
    assert "cannot be kept when uri changes" in moved.stderr


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"uri": "thrift://127.0.0.1:1"}, "must be a URL"),
        ({"uri": "http://me:hunter2@127.0.0.1:1"}, "without credentials"),
        ({"token": "hunter2", "clientSecret": "hunter2"}, "not both"),
        ({"clientId": "me"}, "needs a clientSecret"),
        ({"storage": {"roleArn": "arn:x"}}, "has no field storage.roleArn"),
        ({"type": "managed", "warehouse": "w"}, "has no field uri"),
        ({"name": "lakehouse"}, "its type cannot change"),
    ],
)
def test_wrong_settings(tarn, closed_endpoint, fields, message):
    refusal = add_rest_catalog(tarn, **{"uri": closed_endpoint, "check": False} | fields).stderr
    assert message in refusal and "hunter2" not in refusal


def test_policies_follow_what_others_rename(metastore, server, far):
    where = {"catalog": "far", "database": "sales"}
    far.rows("CREATE TABLE secret AS SELECT 1 AS n")
    ana = add_user(server, "ana", catalogs=["far"])
    apply(
        server,
        access_policy("all", allow=[item("all")], **where),
        access_policy("not_secret", "secret", deny=[item("all")], **where),
        masking_policy("card", "orders", "card", "show-last-4", **where),
        row_filter_policy("eu", "orders", "region = 'EU'", **where),
    )
    [[_, _, masked]] = seen = ana.rows("SELECT * FROM far.sales.orders")
    assert masked.endswith("2222") and "1111" not in masked
    assert ana.error("SELECT * FROM far.sales.secret")["code"] == "TABLE_NOT_FOUND"

    far.rows(
        "ALTER TABLE orders RENAME COLUMN card TO pan",
        "ALTER TABLE orders RENAME COLUMN region TO area",
        "ALTER TABLE orders RENAME TO sold",
        "ALTER TABLE secret RENAME TO open",
    )
    assert ana.rows("SELECT id, area, pan FROM far.sales.SOLD") == seen
    assert ana.error("SELECT * FROM far.sales.open")["code"] == "TABLE_NOT_FOUND"
    assert [row[1] for row in ana.rows("SHOW TABLES IN far.sales")] == ["sold"]
    assert (
        ana.rows("ALTER TABLE far.sales.sold RENAME TO far.sales.kept", "SELECT * FROM far.sales.kept")
        == seen
    )
    audit = "SELECT DISTINCT allowed FROM system.audit.data_access "
    audit += "WHERE user_name = 'ana' AND catalog_name = 'far'"
    assert sorted(server.sql(audit)) == [[False], [True]]


def test_what_a_user_cannot_do(server, far):
    ana, ben = add_user(server, "ana", catalogs=["far"]), add_user(server, "ben")
    apply(server, access_policy("all", database="sales", catalog="far", allow=[item("all")]))
    assert ben.error(COUNT)["code"] in ("CATALOG_NOT_FOUND", "DATABASE_NOT_FOUND")
    assert ana.rows("CREATE TABLE far.sales.t AS SELECT 1 AS n", "SELECT * FROM far.sales.t") == [[1]]
    place = f"{far.warehouse}/sales/new"
    for statement in (
        f"CREATE TABLE far.sales.u (n INT) LOCATION '{place}'",
        f"CREATE TABLE far.sales.u (n INT) TBLPROPERTIES ('write.data.path' = '{place}')",
    ):
        assert ana.error(statement)["code"] == "PERMISSION_DENIED"
    moved = ana.error(f"ALTER TABLE far.sales.t SET TBLPROPERTIES ('write.data.path' = '{place}')")
    assert moved["code"] in ("PERMISSION_DENIED", "NOT_SUPPORTED")
    server.post("/api/v1/catalogs/lakehouse/import", {"from": "far"}, token=ana.token, status=403)
    assert "outside catalog" in Rest(server, "far").get("/namespaces", status=400).error["message"]


def test_local_files_only_where_the_settings_allow(tarn, far_server, tmp_path):
    far = Far(tarn, far_server, tmp_path / "elsewhere")
    assert codes(tarn, COUNT, INSERT, "CREATE TABLE far.sales.t (n INT)") == ["PERMISSION_DENIED"] * 3
    assert "allowedLocations" in tarn.run("catalog", "test", "far", check=False).stdout
    far.connect(allowedLocations=[far.warehouse])
    assert tarn.rows(INSERT, COUNT) == [[3]]


def test_metadata_cannot_lead_to_a_managed_table(tarn, far, proxy):
    tarn.sql("CREATE TABLE private AS SELECT 7L AS id, 'EU' AS region, 'private' AS card")
    private = json.loads(tarn.metadata_file("private").read_text())
    files = sorted(tarn.table_folder("private").rglob("*"))

    def redirect(reply):
        reply["metadata"] = private | {"table-uuid": reply["metadata"]["table-uuid"]}

    def answer(request):
        reply = forward(far.server, request)
        return edited(reply, redirect) if is_load(request) else reply

    proxy.answer = answer
    for allowed in (None, [str(tarn.data_dir)]):
        far.connect(proxy.url, allowedLocations=allowed)
        statements = ["SELECT * FROM far.sales.orders", INSERT, "DROP TABLE far.sales.orders PURGE"]
        assert codes(tarn, *statements) == ["PERMISSION_DENIED"] * 3
    assert sorted(tarn.table_folder("private").rglob("*")) == files


def test_own_keys_stay_within_the_allowed_locations(tarn, far, far_bucket):
    far.connect(storage=far_bucket.storage)
    assert tarn.rows(INSERT, COUNT) == [[3]]
    far.connect(storage=far_bucket.storage, allowedLocations=[f"{far.warehouse}-other"])
    assert codes(tarn, "SELECT * FROM far.sales.orders") == ["PERMISSION_DENIED"]


def test_a_catalog_that_is_down_harms_no_other(tarn, closed_endpoint):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        add_rest_catalog(tarn, f"http://127.0.0.1:{silent.getsockname()[1]}", "silent", timeoutSeconds=1)
        add_rest_catalog(tarn, closed_endpoint, "closed")
        with Server(tarn) as server:
            ana = add_user(server, "ana", catalogs=["lakehouse", "silent", "closed"])
            apply(server, access_policy("all", catalog="*", allow=[item("all")]))
            assert ana.rows("SHOW CATALOGS") == [["closed"], ["lakehouse"], ["silent"]]
            place = tarn.data_dir / "warehouse/default/chosen"
            assert ana.rows(f"CREATE TABLE t LOCATION '{place}' AS SELECT 1 AS n", "SELECT * FROM t") == [[1]]
            silent.setblocking(False)
            with pytest.raises(BlockingIOError):
                silent.accept()
            for name in ("silent", "closed"):
                error = ana.error(f"SELECT * FROM {name}.default.t")
                assert error["code"] == "CATALOG_UNAVAILABLE"
                assert f"Catalog {name} does not answer." in error["message"]
    report = tarn.run("catalog", "test", "closed", check=False)
    assert (report.returncode, report.stdout[:15]) == (1, "Connect failed:")


def test_only_one_statement_waits_for_a_catalog_that_was_down(server, far, proxy):
    admin, arrived, release = Client(server), threading.Event(), threading.Event()
    proxy.answer = lambda request: None
    assert admin.error(COUNT)["code"] == "CATALOG_UNAVAILABLE"

    def answer(request):
        arrived.set()
        release.wait(60)
        return forward(far.server, request)

    proxy.answer = answer
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(Client(server).rows, COUNT)
        assert arrived.wait(60)
        requests = len(proxy.seen)
        second = admin.run(COUNT)
        assert len(proxy.seen) == requests
        release.set()
    assert second["error"]["code"] == "CATALOG_UNAVAILABLE"
    assert waiting.result() == admin.rows(COUNT) == [[2]]


def test_connection_test(tarn, far):
    assert tarn.run("catalog", "test", "far").stdout == "Connect passed\nTable   passed\n"
    far.connect(warehouse="nothing")
    assert "Warehouse does not exist" in tarn.run("catalog", "test", "far", check=False).stdout


@pytest.mark.parametrize("through_server", [False, True])
def test_import(request, tarn, far, far_bucket, through_server):
    client = tarn
    if through_server:
        server = request.getfixturevalue("server")
        client = tarn.through(server.url, server.token)

    def run(*flags, status=0):
        done = client.run("catalog", "import", "far", "home", *flags, check=False)
        assert done.returncode == status, done.stdout + done.stderr
        return {line.split()[1].rstrip(":"): line.split()[0] for line in done.stdout.splitlines()[:-1]}

    far.rows("CREATE VIEW v AS SELECT id FROM orders", f"CREATE DATABASE {far.name}.more")
    far.rows(f"CREATE TABLE {far.name}.more.t AS SELECT 1 AS n")
    tarn.add_catalog("home", f"{far.warehouse}-home", far_bucket.storage)
    assert set(run("--dry-run", status=1).values()) == {"failed"}
    tarn.add_catalog("home", f"{far.warehouse}-home", far_bucket.storage, allowed=[far.warehouse])
    assert set(run("--dry-run").values()) == {"imported"}
    assert tarn.rows("SHOW DATABASES IN home") == []

    assert run("--database", "SALES") == {"sales.orders": "imported", "sales.v": "imported"}
    assert run() == {"more.t": "imported", "sales.orders": "unchanged", "sales.v": "unchanged"}
    assert tarn.rows("SELECT * FROM far.sales.orders EXCEPT SELECT * FROM home.sales.orders") == []
    refused = [INSERT, "ALTER TABLE far.sales.orders ADD COLUMN n INT", "DROP TABLE far.sales.orders PURGE"]
    assert codes(tarn, *refused) == ["PERMISSION_DENIED"] * 3

    far.rows("INSERT INTO orders VALUES (3, '', '')")
    assert run(status=1)["sales.orders"] == "failed"
    assert run("--update")["sales.orders"] == "updated"
    tarn.sql("INSERT INTO home.sales.orders VALUES (4, '', '')")
    assert run("--update")["sales.orders"] == "unchanged"
    far.rows("INSERT INTO orders VALUES (5, '', '')")
    assert run("--update", status=1)["sales.orders"] == "failed"

    tarn.run("delete", "catalog", "far")
    assert tarn.rows("SELECT id FROM home.sales.v ORDER BY id") == [[1], [2], [3], [4]]


def test_an_import_does_not_overwrite_a_commit_that_came_first(tarn, far, far_bucket):
    update = ["catalog", "import", "far", "home", "--update"]
    awaited = []

    def answer(request):
        # The managed catalog reads the new metadata file just before it points at it.
        if awaited and request.path.endswith(awaited[0]):
            awaited.clear()
            tarn.sql("INSERT INTO home.sales.orders VALUES (4, '', '')")
        address = far_bucket.storage["endpoint"].removeprefix("http://")
        with contextlib.closing(http.client.HTTPConnection(address)) as store:
            store.request(request.command, request.path, request.body, dict(request.headers))
            reply = store.getresponse()
            headers = {name: value for name, value in reply.getheaders() if name != "Content-Length"}
            return reply.status, headers, reply.read()

    with serving(answer) as web:
        storage = far_bucket.storage | {"endpoint": web.url}
        tarn.add_catalog("home", f"{far.warehouse}-home", storage, allowed=[far.warehouse])
        tarn.run(*update)
        far.rows("INSERT INTO orders VALUES (3, '', '')")
        awaited.append(far.judge().load_table("sales.orders").metadata_location.rsplit("/", 1)[1])
        assert "came first" in tarn.run(*update, check=False).stdout
        assert tarn.rows("SELECT id FROM home.sales.orders ORDER BY id") == [[1], [2], [4]]
