"""Arrow's Flight SQL JDBC driver."""

from pathlib import Path

from java import run_source
from recipes import run_recipe

JARS = ["flight-sql-jdbc-driver"]


def test_recipe(shared_server):
    assert run_recipe("Flight SQL JDBC", shared_server, jars=JARS).split() == ["1", "2"]


def test_queries_updates_batches_metadata_and_cancelling(shared_server):
    env = {"TARN_TOKEN": shared_server.token, "TARN_PASSWORD": shared_server.password}
    source = Path(__file__).with_name("FlightJdbc.java")
    assert run_source(source, JARS, shared_server.flight_port, env=env).endswith("All held.\n")
