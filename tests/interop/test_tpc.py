"""TPC-DS and TPC-H, on the same Iceberg tables in Tarn and in the engine whose dialect it speaks."""

import json

import answers
import pytest
import tpc_data
from differential import Trial
from lake import CATALOG
from tpcds_parameters import REPLACEMENTS, with_parameters, without_ties

from bench import tpch

TPCH_SCALE = 0.05

TPCDS_QUERIES = [name for number in range(1, 100) for name in tpc_data.tpcds_names(number)]


def load(lake, database, folder):
    tables = [
        f"CREATE TABLE {CATALOG}.{database}.{file.stem} AS SELECT * FROM parquet.`{file}`"
        for file in folder.glob("*.parquet")
    ]
    lake.server.tarn.sql(f"CREATE DATABASE {CATALOG}.{database}", *tables)
    return database


@pytest.fixture(scope="module")
def tpcds(request, lake):
    return load(lake, "tpcds", tpc_data.tpcds_folder(lake, lambda: request.getfixturevalue("trino_process")))


@pytest.fixture(scope="module")
def tpch_database(lake):
    return load(lake, "tpch", tpch.generate(TPCH_SCALE))


def assert_same_answer(lake, dialect, peer, database, statement, needs_rows=True):
    flags = ["sql", "--dialect", dialect, "--format", "json", "-e", f"USE {CATALOG}.{database}"]
    got = json.loads(lake.server.tarn.run(*flags, "-e", statement, check=False).stdout.splitlines()[-1])
    want = peer.answer(statement)
    assert want.get("rows") or not needs_rows, f"The query shows nothing on this data: {want}"
    trial = Trial(statement, want, got, answers.verdict(statement, want, got))
    assert trial.verdict == "agree", str(trial)


@pytest.mark.parametrize("name", TPCDS_QUERIES)
def test_tpcds_in_sparks_dialect(lake, spark_process, tpcds, name):
    spark_process.rows(f"USE {CATALOG}.{tpcds}")
    statement = without_ties(name, tpc_data.query(f"tpcds/{name}"))
    if name in REPLACEMENTS:
        assert_same_answer(lake, "spark", spark_process, tpcds, statement, needs_rows=False)
    assert_same_answer(lake, "spark", spark_process, tpcds, with_parameters(name, statement))


@pytest.mark.parametrize("number", tpch.QUERIES)
def test_tpch_in_sparks_dialect(lake, spark_process, tpch_database, number):
    spark_process.rows(f"USE {CATALOG}.{tpch_database}")
    assert_same_answer(lake, "spark", spark_process, tpch_database, tpc_data.query(f"tpch/q{number}"))


@pytest.mark.parametrize("number", tpch.QUERIES)
def test_tpch_in_trinos_dialect(lake, trino_process, tpch_database, number):
    trino_process.use(CATALOG, tpch_database)
    assert_same_answer(lake, "trino", trino_process, tpch_database, tpc_data.query(f"tpch/q{number}"))
