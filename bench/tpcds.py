"""TPC-DS with warm caches, in Tarn and then in Spark, on the same Iceberg tables.

The queries are Spark's own. Trino makes the data, once for each scale. Rows are compared in any order,
as many queries leave ties open; the interop tests check the order.
"""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from tpcds_parameters import with_parameters, without_ties

from bench import lakehouse, peers, report
from bench.options import Options
from bench.rounds import Runs, answers_of, check, joined, repeat, total

QUERIES = range(1, 100)


def read_queries(options: Options) -> dict[str, str]:
    import tpc_data

    names = [name for number in options.queries for name in tpc_data.tpcds_names(number)]
    texts = {name: without_ties(name, tpc_data.query(f"tpcds/{name}")) for name in names}
    return texts if options.scale >= 1 else {name: with_parameters(name, texts[name]) for name in names}


def generate(house: lakehouse.Lakehouse, options: Options) -> Path:
    import tpc_data

    with ExitStack() as stack:

        def start_trino() -> object:
            report.say("Trino makes the data, which later runs reuse.")
            return stack.enter_context(peers.trino(house, options.folder)).engine

        return Path(tpc_data.tpcds_folder(house.lake, start_trino, options.scale))


def with_sorted_rows(runs: Runs) -> Runs:
    return {
        query: [replace(run, rows=sorted(run.rows, key=lambda row: list(map(str, row)))) for run in each]
        for query, each in runs.items()
    }


def run(options: Options) -> list[str]:
    report.say(f"\nTPC-DS, warm: scale factor {options.scale:g}, {options.rounds} rounds")
    peers.install()
    queries = read_queries(options)
    with lakehouse.start(options) as house:
        source = generate(house, options)
        house.load(source, [file.stem for file in source.glob("*.parquet")])
        tarn = house.connect()
        warm_up = house.warm_up(tarn, queries)
        runs = {"Tarn": repeat(tarn, queries, options.rounds)}
        report.say(f"Tarn: {total(runs['Tarn']):.1f} s")
        if "spark" in options.peers:
            with peers.spark(house, options.folder) as spark:
                runs["Spark"] = spark.run_warm(queries, options.peer_rounds)
    report.print_times(runs)
    ours = with_sorted_rows(joined(warm_up, runs["Tarn"]))
    if "Spark" not in runs:
        report.say("Without Spark, the answers are checked only against Tarn's first.")
        return check("Tarn", ours, "its first answer", answers_of(ours))
    report.at_least("Times faster than Spark", total(runs["Spark"]) / total(runs["Tarn"]), 8)
    return check("Tarn", ours, "Spark", answers_of(with_sorted_rows(runs["Spark"])))
