"""PostgreSQL's JDBC driver. The checks are in PgJdbc.java."""

from pathlib import Path

from java import run_source
from recipes import run_recipe


def test_the_recipe(shared_server):
    assert run_recipe("pgJDBC", shared_server, jars=["postgresql"]) == "29.50\n"


def test_queries_batches_transactions_and_metadata(shared_server):
    url = f"jdbc:postgresql://127.0.0.1:{shared_server.postgres_port}/lakehouse"
    source = Path(__file__).with_name("PgJdbc.java")
    assert run_source(source, ["postgresql"], url, env={"TARN_TOKEN": shared_server.token}) == "done\n"
