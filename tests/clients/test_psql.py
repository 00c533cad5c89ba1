"""psql's queries, and the commands with which it browses."""

import csv
import os
import subprocess

import pytest
from recipes import run_recipe
from support.governance import Client, access_policy, add_user, apply, item


@pytest.fixture(scope="module")
def server(shared_server):
    Client(shared_server).rows(
        "CREATE TABLE notes (id BIGINT NOT NULL COMMENT 'The key', tags ARRAY<STRING>) COMMENT 'Some notes'",
        "CREATE VIEW sales.eu AS SELECT id FROM sales.orders WHERE region = 'EU'",
    )
    return shared_server


def psql(server, *commands, user="admin", token=None, options=("--csv",), check=True):
    address = f"postgresql://{user}@127.0.0.1:{server.postgres_port}/lakehouse"
    done = subprocess.run(
        ["psql", "-X", "-v", "ON_ERROR_STOP=1", *options, address, *(f"--command={c}" for c in commands)],
        env={"PATH": os.environ["PATH"], "PGPASSWORD": token or server.token, "LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, "") or not check
    return done


def rows(server, command, **login):
    return list(csv.reader(psql(server, command, **login).stdout.splitlines()))[1:]


def test_the_recipe(server):
    printed = run_recipe("psql", server)
    assert "29.50" in printed and "numeric(10,2)" in printed


def test_queries_and_writes(server):
    printed = psql(
        server,
        "CREATE TABLE written (id int4, body text)",
        r"INSERT INTO written VALUES ('1', E'a;\'b'), (2, NULL); ",
        "SELECT id::text || '!' AS id, body FROM written WHERE body ~ '^a'",
        "DROP TABLE written",
    ).stdout
    assert printed.splitlines() == ["CREATE TABLE", "INSERT 0 2", "id,body", "1!,a;'b", "DROP TABLE"]


def test_an_error_names_its_cause(server):
    done = psql(server, "SELECT regoin FROM sales.orders", check=False)
    assert done.returncode != 0 and "Did you mean region?" in done.stderr


def test_listings(server):
    assert ["lakehouse", "admin", "UTF8"] in [row[:3] for row in rows(server, r"\l")]
    assert rows(server, r"\dn") == [["default", "admin"], ["sales", "admin"]]
    assert rows(server, r"\dn sal*") == [["sales", "admin"]]
    assert rows(server, r"\dt") == [["default", name, "table", "admin"] for name in ("every_type", "notes")]
    assert rows(server, r"\dt sales.*") == [["sales", "orders", "table", "admin"]]
    assert rows(server, r"\dv sales.*") == [["sales", "eu", "view", "admin"]]
    assert [row[-1] for row in rows(server, r"\dt+ notes")] == ["Some notes"]
    assert [row[1] for row in rows(server, r"\d")] == ["every_type", "notes"]


def test_describing(server):
    assert rows(server, r"\d notes") == [["id", "bigint", "", "not null", ""], ["tags", "text[]", "", "", ""]]
    assert [row[-1] for row in rows(server, r"\d+ notes")] == ["The key", ""]
    assert ["relname", "text"] in [row[:2] for row in rows(server, r"\d pg_class")]
    assert "WHERE region = 'EU'" in psql(server, r"\d+ sales.eu", options=()).stdout
    assert 'Did not find any relation named "nothing"' in psql(server, r"\d nothing", check=False).stderr


def test_a_user_browses_only_what_is_allowed(server):
    ana = {"user": "ana", "token": add_user(server, "ana").token}
    apply(server, access_policy("some", "orders", ["id", "amount"], "sales", allow=[item("select")]))
    assert [row[1] for row in rows(server, r"\dt sales.*", **ana)] == ["orders"]
    assert [row[0] for row in rows(server, r"\d sales.orders", **ana)] == ["id", "amount"]
    assert "Did not find" in psql(server, r"\d notes", check=False, **ana).stderr
