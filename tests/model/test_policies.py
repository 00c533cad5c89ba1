"""A restricted user gets from a table just what a twin gives that holds only what they may see.

The tables, policies and statements are random. TARN_TEST_SEEDS sets how many seeds there are.
"""

import json
import os
import random

import pytest
from model.policy_queries import FALLIBLE, Statements
from model.policy_world import (
    COLUMNS,
    FILTERS,
    POISON,
    REAL,
    TABLES,
    TWIN,
    GovernedTable,
    World,
    as_json,
    values,
)
from support.governance import Client, add_user, apply
from support.program import caches_of

QUERIES, CHANGES = 60, 8


def unordered(rows):
    return sorted(rows, key=json.dumps)


def outcome(client, statement, dialect):
    query = client.run(statement, dialect)
    assert not POISON.search(json.dumps(query)), f"{statement}\n{query}"
    if query["error"]:
        return {"error": (query["error"]["code"], query["error"]["message"])}
    rows = query["rows"] if statement.rpartition(")")[2].count("ORDER BY") else unordered(query["rows"])
    return {"columns": query["columns"], "rows": rows, "affected": query["affectedRows"]}


class Trial:
    """One world on a server, and ana with a session in each of its databases."""

    def __init__(self, server, rng, world):
        self.rng, self.world = rng, world
        self.admin = Client(server)
        self.admin.rows(*self.world.statements())
        self.real = add_user(server, "ana", groups=["eu", "apac"])
        self.twin = self.real.on(server)
        apply(server, *self.world.policies())
        self.real.rows(f"USE {REAL}")
        self.twin.rows(f"USE {TWIN}")

    def compare(self, make, *arguments, may_fail=False):
        dialect = self.rng.choice(["spark", "spark", "trino"])
        statement = make(Statements(self.rng, self.world, dialect), *arguments)
        want = outcome(self.twin, statement, dialect)
        assert may_fail or "error" not in want, f"{dialect}: {statement}\n{want}"
        assert outcome(self.real, statement, dialect) == want, f"{dialect}: {statement}"

    def change(self, table, stamp):
        """The twin tells which rows changed. Nothing else of the real table may."""
        self.compare(Statements.change, table.name, stamp)
        names = ["row_no", "id", "k", "stamp"]
        left = self.admin.rows(f"SELECT {', '.join(names)} FROM {TWIN}.{table.name}")
        before = {row["row_no"]: row for row in table.rows}
        table.rows = [row for row in table.rows if not table.is_visible(row)]
        for row in left:
            table.rows.append(before.get(row[0], dict.fromkeys(COLUMNS)) | dict(zip(names, row, strict=True)))
        stored = self.admin.rows(f"SELECT * FROM {REAL}.{table.name} ORDER BY row_no")
        assert stored == sorted(map(as_json, table.rows), key=lambda row: row[0])
        # The policies may hide some of what was inserted.
        self.admin.rows(table.fill_twin())


@pytest.fixture
def caches(tarn, seed):
    """The usual ones, large, tiny or none, in turn."""
    tarn.env |= [{}, caches_of(100_000_000), caches_of(100_000), caches_of(0)][seed % 4]


@pytest.mark.parametrize("seed", range(int(os.environ.get("TARN_TEST_SEEDS", "4"))))
def test_a_restricted_table_is_like_its_twin(caches, server, seed):
    rng = random.Random(seed)
    trial = Trial(server, rng, World(rng))
    for table in trial.world.tables.values():
        seen = trial.real.rows(f"SELECT * FROM {table.name} ORDER BY row_no")
        assert seen == [as_json(row) for row in table.seen()]
    for _ in range(QUERIES):
        trial.compare(Statements.query)
    for _ in range(QUERIES // 4):
        trial.compare(Statements.failing_query, may_fail=True)
    for stamp in range(1, CHANGES + 1):
        trial.change(trial.world.tables[rng.choice(TABLES)], stamp)
        trial.compare(Statements.query)


def test_each_filter_comes_before_each_fallible_expression(server):
    """Without a barrier the optimiser reorders these, and a few seeds might not meet that."""
    rng = random.Random(0)
    world = World(rng)
    for number, predicate in enumerate(filter(None, FILTERS)):
        table = world.tables[f"f{number}"] = GovernedTable(rng, f"f{number}", denied=[])
        table.filter, table.masks = predicate, {}
    trial = Trial(server, rng, world)
    for name in world.tables.keys() - TABLES:
        counts = (
            f"SELECT {number}, count(*) FROM {name} a JOIN {name} b ON a.id = b.id"
            f" WHERE ({expression.replace('@', 'a')}) IS NOT NULL"
            for number, expression in enumerate(FALLIBLE["both"] + FALLIBLE["spark"])
        )
        query = f"{' UNION ALL '.join(counts)} ORDER BY 1"
        assert trial.real.rows(query) == trial.twin.rows(query), world.tables[name].filter


def test_each_fallible_expression_fails_on_poison(server):
    admin = Client(server)
    rows = [
        {
            name: column.poison[at % len(column.poison)] if column.poison else None
            for name, column in COLUMNS.items()
        }
        for at in range(3)
    ]
    fields = ", ".join(f"{name} {column.type}" for name, column in COLUMNS.items())
    admin.rows(f"CREATE TABLE t ({fields})", f"INSERT INTO t {values(rows)}")
    for dialect in ("spark", "trino"):
        for expression in FALLIBLE["both"] + FALLIBLE[dialect]:
            query = f"SELECT {expression.replace('@', 't')} FROM t"
            assert admin.rows(f"{query} WHERE false", dialect=dialect) == []
            admin.error(query, dialect)
