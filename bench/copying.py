"""Copies TPC-H's lineitem with CREATE TABLE AS, beside bare DuckDB's COPY between local files.

Tarn is a new server with empty caches each time, reads from MinIO, and writes zstd to it. The target is
for DuckDB with zstd too; Snappy is its default. Tarn's files are checked against the source's rows.
"""

from pathlib import Path

from bench import lakehouse, report, tpch
from bench.answers import Rows
from bench.engines import BareDuckDb
from bench.options import Options
from bench.rounds import Runs, cpu_total, total

CODECS = ("zstd", "snappy")


def fingerprint(duckdb: BareDuckDb, source: str) -> Rows:
    return duckdb.run(f"SELECT count(*), sum(hash(*COLUMNS(*))) FROM {source}").rows


def run(options: Options) -> list[str]:
    report.say(f"\nCopying lineitem: scale factor {options.scale:g}, {options.rounds} rounds")
    runs: dict[str, Runs] = {name: {"Copy": []} for name in ("Tarn", *CODECS)}
    faults = []
    with lakehouse.start(options) as house:
        house.load(tpch.generate(options.scale), ["lineitem"])
        duckdb = house.bare_duckdb(["lineitem"])
        expected = fingerprint(duckdb, "lineitem")
        files: dict[str, list[Path]] = {}
        for number in range(options.rounds):
            table = f"copy_{number}"
            house.restart_cold()
            runs["Tarn"]["Copy"].append(
                house.connect().run(f"CREATE TABLE {table} AS SELECT * FROM lineitem")
            )
            files["Tarn"] = house.download([table])[table]
            if fingerprint(duckdb, f"read_parquet({list(map(str, files['Tarn']))})") != expected:
                faults.append(f"The rows of {table} are not those of lineitem.")
            house.restart_cold()
            for codec in CODECS:
                files[codec] = [options.folder / f"{codec}-{number}.parquet"]
                copy = f"COPY (FROM lineitem) TO '{files[codec][0]}' (FORMAT parquet, COMPRESSION {codec})"
                runs[codec]["Copy"].append(duckdb.run(copy))
                if runs[codec]["Copy"][-1].rows != [expected[0][:1]]:
                    faults.append(f"DuckDB did not copy all rows with {codec}.")
    for name, each in runs.items():
        label = "Tarn, zstd" if name == "Tarn" else f"DuckDB, {name}"
        megabytes = sum(file.stat().st_size for file in files[name]) / 1e6
        report.say(f"{label:>14}: {total(each):6.2f} s, {cpu_total(each):6.2f} s of CPU, {megabytes:.0f} MB")
    ours = total(runs["Tarn"])
    report.at_most("Tarn's time over DuckDB's with zstd", ours / total(runs["zstd"]), 1.4)
    report.say(f"Over DuckDB's with Snappy: {ours / total(runs['snappy']):.2f}")
    return faults
