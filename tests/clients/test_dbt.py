"""dbt-trino on examples/dbt, while an analyst reads all that she can before each of its statements."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from recipes import code_blocks, recipe
from support.governance import Client, add_user
from support.program import ROOT
from support.stand_in import forward, serving

EXAMPLE = ROOT / "examples/dbt"
MASKED = "xxx@xxxxxxx.xxx"
CHANGED_CUSTOMERS = """\
id,name,email,Subscribed
1,Ada,ada@example.org,true
2,Björn,bjorn@example.com,false
4,Zoë,zoe@example.com,
"""
CHANGED_ORDERS = """\
id,customer_id,region,ordered_on,status,amount,updated_at
1,1,EU,2024-01-01,shipped,10.00,2024-01-01 09:00:00
2,1,EU,2024-01-02,shipped,30.00,2024-01-03 08:00:00
3,2,US,2024-01-02,placed,7.25,2024-01-02 11:00:00
4,4,US,2024-02-01,placed,99.99,2024-02-01 12:00:00
"""


class Analyst:
    """Reads each table and view of the models, and keeps what came of it."""

    def __init__(self, server):
        self.client = add_user(server, "ana", groups=["analysts"], catalogs=())
        self.answers = []

    def look(self):
        listing = "SELECT table_name FROM information_schema.tables WHERE table_schema = 'analytics'"
        for [name] in self.client.rows(listing):
            if name.startswith(("customer", "contacts", "best")):
                query = self.client.run(f"SELECT * FROM analytics.{name}")
                self.answers.append((name, query["error"]["code"] if query["error"] else query["rows"]))


@pytest.fixture
def analyst(tarn, server):
    tarn.run("apply", "-f", EXAMPLE / "policies.yaml")
    return Analyst(server)


@pytest.fixture
def project(tmp_path):
    return Path(shutil.copytree(EXAMPLE, tmp_path / "dbt", ignore=shutil.ignore_patterns("target", "logs")))


@pytest.fixture
def dbt(server, analyst, project):
    """Runs commands in the project. They reach the server through a relay, which lets the analyst look."""

    def relay(request):
        changes = any(word in request.body for word in (b"alter ", b"drop ", b"insert ", b"merge "))
        if request.command == "POST" and changes:
            analyst.look()
        return forward(server, request)

    def run(commands):
        done = subprocess.run(
            ["bash", "-euc", commands],
            cwd=project,
            env={
                "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
                "HOME": str(project),
                "TARN_TOKEN": server.token,
                "DO_NOT_TRACK": "1",
                "AWS_EC2_METADATA_DISABLED": "true",
            },
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=900,
        )
        assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-2000:]
        assert "WARN=0 ERROR=0 SKIP=0" in done.stdout, done.stdout[-8000:]

    with serving(relay) as web:
        (project / "profiles.yml").write_text(recipe("dbt", SimpleNamespace(port=web.server_port)))
        yield run


def check_catalog(project, relations):
    catalog = json.loads((project / "target/catalog.json").read_text())
    assert not catalog["errors"]
    nodes = {node["metadata"]["name"]: node for node in catalog["nodes"].values()}
    assert sorted(nodes) == relations
    customers, best = nodes["customers"], nodes["best_customers"]
    assert customers["metadata"]["comment"] == "One row for each customer."
    assert customers["columns"]["email"]["comment"] == "Masked for analysts."
    assert customers["columns"]["spent"]["type"] == "decimal(38,2)"
    assert best["metadata"]["type"] == "VIEW"
    assert best["metadata"]["comment"] == "Those who've spent 20 or more."
    assert best["columns"]["spent"]["comment"] == "Over all orders."


def test_the_recipe_has_the_examples_profile():
    assert code_blocks("dbt")[0][1] == (EXAMPLE / "profiles.yml").read_text()


def test_the_example_is_built_twice_and_masks_hold_throughout(server, analyst, project, dbt):
    admin = Client(server)
    commands = code_blocks("dbt")[1][1]
    stored = "SELECT table_name FROM information_schema.tables WHERE table_schema LIKE 'analytics%'"
    files = [*project.glob("seeds/*.csv"), *project.glob("models/*.sql")]
    relations = sorted([file.stem for file in files] + ["customer_history", "order_history"])

    def rows(table, columns="*"):
        return admin.rows(f"SELECT {columns} FROM analytics.{table} ORDER BY ALL")

    dbt(commands)
    check_catalog(project, relations)
    assert rows("customers") == [
        [1, "Ada", "ada@example.com", 2, "35.50"],
        [2, "Björn", "bjorn@example.com", 1, "7.25"],
        [3, "O'Hara", "ohara@example.com", 0, "0.00"],
    ]
    assert analyst.client.rows("SELECT * FROM analytics.best_customers") == [["Ada", MASKED, "35.50"]]

    (project / "seeds/raw_customers.csv").write_text(CHANGED_CUSTOMERS, encoding="utf-8")
    (project / "seeds/raw_orders.csv").write_text(CHANGED_ORDERS)
    dbt(commands)
    check_catalog(project, relations)
    assert sorted(name for [name] in admin.rows(stored)) == relations
    assert rows("customers", "id, email, spent") == [
        [1, "ada@example.org", "40.00"],
        [2, "bjorn@example.com", "7.25"],
        [4, "zoe@example.com", "99.99"],
    ]
    assert rows("regions") == [["EU", 2], ["US", 2]]
    assert rows("orders", "id, status, amount") == [
        [1, "shipped", "10.00"],
        [2, "shipped", "30.00"],
        [3, "placed", "7.25"],
        [4, "placed", "99.99"],
    ]
    statuses = [[1, "shipped"], [2, "placed"], [2, "shipped"], [3, "placed"], [4, "placed"]]
    assert rows("order_log", "id, status") == statuses
    assert rows("order_history", "id, status") == statuses
    assert rows("order_history WHERE dbt_valid_to IS NOT NULL", "id, dbt_valid_to") == [
        [2, "2024-01-03 08:00:00.000000"]
    ]
    assert rows("daily_revenue") == [
        ["2024-01-01", "EU", "10.00"],
        ["2024-01-02", "EU", "30.00"],
        ["2024-01-02", "US", "7.25"],
        ["2024-02-01", "US", "99.99"],
    ]
    assert rows("contacts") == [
        [1, "ada@example.org", True],
        [2, "bjorn@example.com", False],
        [3, "ohara@example.com", True],
        [4, "zoe@example.com", None],
    ]
    assert rows("customer_history", "id, email, dbt_valid_to IS NULL") == [
        [1, "ada@example.com", False],
        [1, "ada@example.org", True],
        [2, "bjorn@example.com", True],
        [3, "ohara@example.com", False],
        [4, "zoe@example.com", True],
    ]

    for table in ("customers", "contacts", "customer_history"):
        assert analyst.client.rows(f"SELECT DISTINCT email FROM analytics.{table} WHERE id = 1") == [[MASKED]]
    assert not [answer for answer in analyst.answers if "@example" in str(answer)]
    for model in ("customers", "contacts", "customer_history"):
        assert (f"{model}__dbt_tmp", "PERMISSION_DENIED") in analyst.answers
    assert any(name == "customers__dbt_backup" and MASKED in str(got) for name, got in analyst.answers)
