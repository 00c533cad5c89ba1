"""TPC-H's queries once each, on a new server process with no cache in memory or on disk.

It reaches MinIO through a proxy, which adds nothing or 30 ms to each request. Bare DuckDB is warm, on
local copies of the same files. The system's page cache holds both sets of files.
"""

from bench import lakehouse, report, slow_link, tpch
from bench.options import Options
from bench.rounds import Runs, answers_of, check, joined, repeat, total

DELAYS = {"Tarn": 0, "Tarn, +30 ms": 0.030}


def run(options: Options) -> list[str]:
    report.say(f"\nTPC-H, cold: scale factor {options.scale:g}, {options.rounds} rounds")
    queries = tpch.queries(options.queries)
    passes: dict[str, list[Runs]] = {"Tarn": [], "DuckDB": [], "Tarn, +30 ms": []}
    with lakehouse.start(options) as house, slow_link.start(house.minio.port) as link:
        house.load(tpch.generate(options.scale), tpch.TABLES)
        duckdb = house.bare_duckdb(tpch.TABLES)
        expected = answers_of(repeat(duckdb, queries))
        house.reach_storage_at(link.endpoint)
        house.restart_cold()
        for _ in range(options.rounds):
            passes["DuckDB"].append(repeat(duckdb, queries))
            for name, delay in DELAYS.items():
                link.delay_seconds = delay
                link.take_traffic()
                passes[name].append(repeat(house.connect(), queries))
                traffic = link.take_traffic()
                # This also ends its work in the background, which would slow DuckDB.
                house.restart_cold()
                requests = ", ".join(f"{count} {method}" for method, count in traffic.requests.items())
                report.say(
                    f"{name:>12}: {total(passes[name][-1]):6.2f} s; {requests}; "
                    f"{traffic.reply_bytes / 1e6:.1f} MB over {traffic.connections} connections"
                )
    runs = {name: joined(*each) for name, each in passes.items()}
    report.print_times(runs)
    near, bare, far = map(total, runs.values())
    report.at_most("Tarn's cold time over DuckDB's", near / bare, 1.5)
    report.at_most("With 30 ms for each request, over Tarn's cold time", far / near, 1.5)
    return [fault for name in DELAYS for fault in check(name, runs[name], "DuckDB", expected)]
