"""A table with hidden rows, a masked column and a denied one, for the tests of governed SQL."""

import json
import re

import pytest
from support.governance import Client, access_policy, add_user, apply, item, masking_policy, row_filter_policy

STORED = [
    [1, "EU", "4111-0001", "ssn-1", 10],
    [2, "EU", "4111-0002", "ssn-2", 20],
    [3, "OVERSEAS", "4111-0003", "ssn-3", 30],
    [4, "OVERSEAS", "4111-0004", "ssn-4", 40],
]
SEEN = [[1, "EU", None, 10], [2, "EU", None, 20]]
ALL = "SELECT * FROM t ORDER BY id"
DENIED = "PERMISSION_DENIED"


def create_orders(admin, clauses="", name="t"):
    values = ", ".join(str(tuple(row)) for row in STORED)
    admin.rows(
        f"CREATE TABLE {name} (id INT, region STRING, card STRING, ssn STRING, n INT) {clauses}",
        f"INSERT INTO {name} VALUES {values}",
    )


def allow(server, *permissions, table="*", columns=("*",), name="allowed"):
    apply(server, access_policy(name, table, columns, allow=[item(*permissions)]))


def restrict(server, table="t"):
    """Everyone may do everything, but sees only `SEEN` of the table."""
    allow(server, "all")
    apply(
        server,
        row_filter_policy("eu_only", table, "region = 'EU'"),
        masking_policy("hide_card", table, "card", "null"),
        access_policy("deny_column", table, ["ssn"], deny=[item("select")]),
    )


def assert_discreet(*answers):
    text = json.dumps(answers)
    assert not re.search(r"ssn|4111-000\d\b(?!-)|OVERSEAS|\.parquet(?!\.[a-z])|\.avro", text), text


def refused(client, *statements, code=DENIED, dialect="spark"):
    """The messages of statements that must all fail with `code`."""
    errors = {statement: client.error(statement, dialect) for statement in statements}
    assert {statement: error for statement, error in errors.items() if error["code"] != code} == {}
    return [error["message"] for error in errors.values()]


@pytest.fixture
def admin(server):
    return Client(server)


@pytest.fixture
def ana(server):
    return add_user(server, "ana", groups=["eu"])


@pytest.fixture
def orders(server, admin):
    """The table t, restricted."""
    create_orders(admin)
    restrict(server)
