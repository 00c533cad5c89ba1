"""TPC-H's queries 1 and 6 on a lineitem with 5% of its rows in position delete files, beside a clean one.

The deleted rows are scattered at random. Both tables are warmed up, and take turns.
"""

from lake import CATALOG

from bench import lakehouse, report, tpch
from bench.options import Options
from bench.rounds import answers_of, check, joined, repeat, take_turns, typical

DELETED = "l_partkey % 20 = 0"


def run(options: Options) -> list[str]:
    report.say(f"\nScans with deletes: scale factor {options.scale:g}, {options.rounds} rounds")
    queries = tpch.queries([1, 6])
    source = tpch.generate(options.scale)
    with lakehouse.start(options) as house:
        house.load(source, ["lineitem"])
        clean = house.connect()
        clean.rows(f"CREATE DATABASE {CATALOG}.deleted")
        house.load(source, ["lineitem"], database="deleted")
        deleted = house.connect("deleted")
        deleted.rows("ALTER TABLE lineitem SET TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')")
        deleted.rows(f"DELETE FROM lineitem WHERE {DELETED}")
        [[positions]] = deleted.rows("SELECT sum(record_count) FROM lineitem.delete_files WHERE content = 1")

        duckdb = house.bare_duckdb(["lineitem"])
        [[matching, count]] = duckdb.run(f"SELECT count(*) FILTER ({DELETED}), count(*) FROM lineitem").rows
        if positions != matching:
            return [f"The delete files hold {positions} positions, and not {matching}."]
        report.say(f"{positions} of {count} rows are in delete files")
        expected = {"Clean": answers_of(repeat(duckdb, queries))}
        duckdb.run("ALTER VIEW lineitem RENAME TO whole")
        duckdb.run(f"CREATE VIEW lineitem AS FROM whole WHERE NOT ({DELETED})")
        expected["With deletes"] = answers_of(repeat(duckdb, queries))

        clients = {"With deletes": deleted, "Clean": clean}
        warm_ups = {name: house.warm_up(client, queries) for name, client in clients.items()}
        runs = take_turns(clients, queries, options.rounds)
    report.print_times(runs)
    for query in queries:
        ratio = typical(runs["With deletes"][query]) / typical(runs["Clean"][query])
        report.at_most(f"{query} with deletes, over the clean scan", ratio, 1.25)
    return [
        fault
        for name in clients
        for fault in check(name, joined(warm_ups[name], runs[name]), "DuckDB", expected[name])
    ]
