"""TPC-H with warm caches, in Tarn, bare DuckDB, Trino and Spark.

Tarn and DuckDB are warmed up and take turns. Trino and Spark then run alone, each after one round to
warm up. Tarn's answers are checked against DuckDB's and, at scale factor 1, the reference answers.
Trino's and Spark's are checked against Tarn's in their dialects, since each rounds averages its own way.
"""

from statistics import median

from bench import lakehouse, peers, report, tpch
from bench.options import Options
from bench.rounds import answers_of, check, joined, repeat, take_turns, total

STARTS = 11


def run(options: Options) -> list[str]:
    report.say(f"\nTPC-H, warm: scale factor {options.scale:g}, {options.rounds} rounds")
    queries = tpch.queries(options.queries)
    with lakehouse.start(options) as house:
        house.load(tpch.generate(options.scale), tpch.TABLES)
        with house.command_line() as command_line:
            start = median(command_line.time_new_process("SELECT 1") for _ in range(STARTS))
        report.say(f"Start: {start:.3f} s for tarn sql -e 'SELECT 1'")

        tarn, duckdb = house.connect(), house.bare_duckdb(tpch.TABLES)
        expected = answers_of(repeat(duckdb, queries))
        warm_up = house.warm_up(tarn, queries)
        runs = take_turns({"Tarn": tarn, "DuckDB": duckdb}, queries, options.rounds)
        report.print_times(runs)
        report.at_most("Tarn's time over DuckDB's", total(runs["Tarn"]) / total(runs["DuckDB"]), 0.7)
        ours = joined(warm_up, runs["Tarn"])
        faults = check("Tarn", ours, "DuckDB", expected)
        if options.scale == 1:
            faults += check("Tarn", ours, "the reference", tpch.reference_answers(options.queries))

        for dialect in options.peers:
            name = dialect.title()
            with (peers.trino if dialect == "trino" else peers.spark)(house, options.folder) as peer:
                runs[name] = peer.run_warm(queries, options.peer_rounds)
            in_dialect = answers_of(repeat(house.connect(dialect=dialect), queries))
            faults += check(name, runs[name], "Tarn", in_dialect)
            report.say(f"Times faster than {name}: {total(runs[name]) / total(runs['Tarn']):.1f}")
    if options.peers:
        report.print_times(runs)
    return faults
