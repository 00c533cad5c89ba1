"""Saved SQL: who may read and change it, and what becomes of it when users and domains go."""

import contextlib
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.governance import API, add_user, apply, domain, remove
from support.migrations import go_back_to_schema
from support.server import Server

SHEETS = f"{API}/worksheets"
CONTENT = {
    "name": "Tägliche Umsätze 🌊",
    "folder": "reports/daily",
    "sql": "SELECT '$1', \"a\\b\"\r\n\t-- 🌊 ",
    "dialect": "trino",
    "catalog": "lakehouse",
    "database": "default",
    "view": '{"chart":"bar"}',
}


class Desk:
    """The worksheets of the user of `token`."""

    def __init__(self, server, token):
        self.server, self.token = server, token

    def create(self, name="sheet", status=201, **fields):
        return self.server.post(SHEETS, {"name": name, **fields}, token=self.token, status=status).json

    def get(self, sheet, status=200):
        return self.server.get(f"{SHEETS}/{sheet['id']}", token=self.token, status=status).json

    def put(self, sheet, status=200, **fields):
        body = {"version": sheet["version"], **fields}
        return self.server.put(f"{SHEETS}/{sheet['id']}", body, token=self.token, status=status).json

    def delete(self, sheet, status=204):
        self.server.delete(f"{SHEETS}/{sheet['id']}", token=self.token, status=status)

    def names(self, query=""):
        names, page_token = [], ""
        while page_token is not None:
            path = f"{SHEETS}?pageSize=2&pageToken={page_token}&{query}"
            page = self.server.get(path, token=self.token, status=200).json
            names += [item["name"] for item in page["items"]]
            page_token = page["nextPageToken"]
        return names

    def assert_unknown(self, sheet):
        assert sheet["name"] not in self.names()
        assert self.get(sheet, 404)["error"]["message"] == self.get({"id": "0"}, 404)["error"]["message"]
        self.put(sheet, 404, sql="")
        self.put(sheet | {"version": 99}, 404, sql="")
        self.delete(sheet, 404)


def new_desk(server, name):
    return Desk(server, add_user(server, name, catalogs=()).token)


@pytest.fixture
def desks(server):
    """Those of the admin; of ana and bo, who are in the domain team; and of cy, who is in others with ana."""
    users = [new_desk(server, name) for name in ("ana", "bo", "cy")]
    apply(server, domain("team", [], users=["ana", "bo"]), domain("others", [], users=["ana", "cy"]))
    return Desk(server, server.token), *users


def test_a_worksheet_is_kept_as_it_was_saved(metastore, server, desks):
    _, ana, _, _ = desks
    sheet = ana.create(**CONTENT, domain="TEAM")
    stamp = {"owner": "ana", "domain": "team", "shared": False, "version": 1, "updatedBy": "ana"}
    assert sheet.items() >= (CONTENT | stamp).items()
    server.restart()
    assert ana.get(sheet) == sheet
    [listed] = server.get(SHEETS, token=ana.token).json["items"]
    assert listed.items() <= sheet.items() and "sql" not in listed

    saved = ana.put(sheet, sql="")
    assert saved == ana.get(sheet) == sheet | {"sql": "", "version": 2, "updated": saved["updated"]}
    sent_back = ana.put(saved, **saved | {"owner": "bo", "domain": ""})
    assert (sent_back["owner"], sent_back["domain"]) == ("ana", None)
    ana.delete(sheet)
    ana.assert_unknown(sheet)


def test_no_save_overwrites_another(metastore, server, desks):
    _, ana, bo, _ = desks
    sheet = ana.create(domain="team", shared=True)
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda n: (ana, bo)[n % 2].put(sheet, None, sql=f"SELECT {n}"), range(16)))
    [winner] = [reply for reply in replies if "error" not in reply]
    assert {reply["error"]["code"] for reply in replies if "error" in reply} == {"CONFLICT"}
    assert ana.get(sheet) == winner
    assert f"by {winner['updatedBy']}" in ana.put(sheet, 409, sql="late")["error"]["message"]
    assert ana.put(sheet, 400, version=None, sql="blind")["error"]["field"] == "version"


def test_a_private_worksheet_is_for_its_owner_alone(server, desks):
    admin, ana, bo, _ = desks
    sheet = ana.create(domain="team")
    for desk in (admin, bo):
        desk.assert_unknown(sheet)
        assert desk.names("domain=team") == []
    assert ana.get(sheet) == sheet


def test_a_shared_worksheet_is_for_its_domain(server, desks):
    admin, ana, bo, cy = desks
    sheet = ana.put(ana.create(domain="team"), shared=True)
    cy.assert_unknown(sheet)
    sheet = bo.put(sheet, **sheet | {"sql": "SELECT 2", "folder": "ours"})
    assert (sheet["owner"], sheet["updatedBy"]) == ("ana", "bo")
    assert admin.get(sheet) == sheet

    apply(server, domain("third", [], users=["bo"]))
    for taking in [{"shared": False}, {"domain": "third"}, {"domain": ""}]:
        bo.put(sheet, 403, **taking)
    bo.delete(sheet, 403)
    sheet = ana.put(sheet, domain="others")
    bo.assert_unknown(sheet)
    sheet = admin.put(cy.get(sheet), shared=False)
    admin.assert_unknown(sheet)
    admin.delete(ana.put(sheet, shared=True))
    ana.assert_unknown(sheet)


def test_only_ones_own_domains_can_be_named(server, desks):
    admin, _, bo, _ = desks
    for name in ("others", "missing"):
        error = bo.create(status=404, domain=name)["error"]
        assert (error["field"], error["message"]) == ("domain", f"Domain {name} does not exist.")
        server.get(f"{SHEETS}?domain={name}", token=bo.token, status=404)
    for desk in (admin, bo):
        assert desk.create(status=400, shared=True)["error"]["field"] == "domain"


def test_lists_go_by_domain(metastore, server, desks):
    admin, ana, bo, cy = desks
    ana.create("nowhere")
    bo.create("bo's", domain="team")
    ana.create("team's", domain="team", shared=True)
    cy.create("others'", domain="others", shared=True)
    ana.create("mine", domain="team")
    admin.create("admin's")
    assert ana.names() == ["nowhere", "team's", "others'", "mine"]
    assert ana.names("domain=team") == ["nowhere", "team's", "mine"]
    assert ana.names("domain=") == ["nowhere"]
    assert bo.names() == ["bo's", "team's"]
    assert admin.names("domain=others") == ["others'", "admin's"]


def test_who_leaves_a_domain_keeps_what_is_private(server, desks):
    _, ana, bo, _ = desks
    private, shared = ana.create("private", domain="team"), ana.create("shared", domain="team", shared=True)
    apply(server, domain("team", [], users=["bo"]))
    ana.assert_unknown(shared)
    assert bo.get(shared) == shared
    assert ana.names("domain=others") == ana.names("domain=") == ["private"]
    assert ana.get(private) == private | {"domain": None}
    private = ana.put(private, **ana.get(private) | {"sql": "SELECT 1"})
    ana.put(private, 400, shared=True)

    apply(server, domain("team", [], users=["ana", "bo"]))
    assert ana.get(private) == private | {"domain": "team"}


def test_deleting_a_domain_loses_no_worksheet(metastore, server, desks):
    admin, ana, bo, _ = desks
    private, shared = ana.create("private", domain="team"), ana.create("shared", domain="team", shared=True)
    remove(server, "Domain", "team")
    apply(server, domain("team", [], users=["ana", "bo"]))
    bo.assert_unknown(shared)
    admin.assert_unknown(private)
    assert ana.get(private) == private | {"domain": None}
    assert ana.get(shared) == admin.get(shared) == shared | {"domain": None}
    assert bo.get(ana.put(ana.put(shared, sql="SELECT 1"), domain="team"))["sql"] == "SELECT 1"


def test_deleting_a_user_tells_what_goes_with_them(metastore, server, desks):
    admin, ana, bo, _ = desks
    private, shared = ana.create("private", domain="team"), ana.create("shared", domain="team", shared=True)
    ana.put(ana.create(domain="team", shared=True), shared=False)
    apply(server, domain("team", [], users=["bo"]), domain("others", [], users=["cy"]))
    difference = server.delete(f"{API}/resources/User/ana", status=200).json["difference"]
    assert difference.endswith("- privateWorksheets: 2\n")
    audit = "SELECT difference FROM system.audit.resource_changes WHERE kind = 'User' AND action = 'delete'"
    assert server.sql(audit) == [[difference]]

    namesake = new_desk(server, "ana")
    assert namesake.names() == []
    apply(server, domain("team", [], users=["ana", "bo"]))
    for desk in (namesake, admin):
        desk.assert_unknown(private)
        assert desk.names() == ["shared"]
    namesake.delete(shared, 403)
    shared = bo.put(shared, sql="SELECT 1")
    assert shared["owner"] is None
    assert admin.put(shared, 400, shared=False)["error"]["field"] == "shared"
    admin.delete(shared)


def test_what_is_too_large_or_malformed_is_refused(server, desks):
    _, ana, _, _ = desks
    sheet = ana.create(sql="x" * (512 << 10))
    for field, value in [
        ("name", ""),
        ("name", "x" * 256),
        ("name", "a\nb"),
        *[("folder", path) for path in ["/", "/a", "a/", "a//b", "a/\t", "a/" * 512 + "a"]],
        ("sql", "x" * ((512 << 10) + 1)),
        ("sql", "a\0b"),
        ("view", "x" * ((16 << 10) + 1)),
        ("catalog", "x" * 256),
        ("database", "x" * 1025),
        ("dialect", "other"),
    ]:
        assert ana.create(status=400, **{field: value})["error"]["field"] == field
        assert ana.put(sheet, 400, **{field: value})["error"]["field"] == field
    assert ana.get(sheet) == sheet


def test_a_user_has_at_most_a_thousand(server, desks):
    _, ana, bo, cy = desks
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: ana.create(status=None, domain="team", shared=True), range(1003)))
    assert [reply["error"]["code"] for reply in replies if "error" in reply] == ["LIMIT_EXCEEDED"] * 3
    bo.create("last")
    page = server.get(f"{SHEETS}?pageSize=1000", token=bo.token).json
    assert len(page["items"]) == 1000 and page["nextPageToken"]
    cy.create("behind all that is hidden")
    assert cy.names() == ["behind all that is hidden"]


def test_only_sharing_is_audited(server, desks):
    _, ana, bo, _ = desks
    ana.delete(ana.put(ana.create("private", domain="team"), sql="SELECT 1"))
    sheet = ana.create("first", domain="team", shared=True)
    for n in range(5):
        sheet = bo.put(sheet, sql=f"SELECT {n}")
    sheet = ana.put(sheet, shared=False, name="private")
    ana.delete(ana.put(sheet, shared=True, name="second"))
    audit = "SELECT user_name, name, action, difference FROM system.audit.resource_changes"
    assert server.sql(f"{audit} WHERE kind = 'Worksheet' ORDER BY event_time") == [
        ["ana", "first", "share", "+ domain: team\n"],
        ["ana", "first", "unshare", "- domain: team\n"],
        ["ana", "second", "share", "+ domain: team\n"],
        ["ana", "second", "delete", "- domain: team\n"],
    ]


def test_saving_leaves_the_revision_of_the_policies(server, desks):
    def revision():
        with contextlib.closing(sqlite3.connect(server.tarn.data_dir / "metastore.db")) as database:
            return database.execute("SELECT revision FROM tarn_resource_revision").fetchone()

    _, ana, _, _ = desks
    before = revision()
    ana.delete(ana.put(ana.create(domain="team"), shared=True))
    assert revision() == before


def test_a_metastore_from_before_them_opens_whole(tarn, metastore):
    def contents(server):
        kinds = ["Catalog", "User", "Domain"]
        resources = [server.get(f"{API}/resources/{kind}", status=200).json for kind in kinds]
        return (
            resources,
            server.sql("SELECT * FROM t"),
            server.sql("SELECT * FROM system.audit.resource_changes"),
        )

    with Server(tarn) as server:
        server.sql("CREATE TABLE t AS SELECT 1 AS n")
        ana = add_user(server, "ana").token
        before = contents(server)
    go_back_to_schema(tarn, 3)

    with Server(tarn) as server:
        assert contents(server) == before
        assert "CREATE TABLE t AS SELECT 1 AS n" in server.get(f"{API}/queries", status=200).text
        desk = Desk(server, ana)
        assert desk.get(desk.create(domain="ana-domain"))["domain"] == "ana-domain"
