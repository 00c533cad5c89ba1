"""PostgreSQL's JDBC driver. The checks are in PgJdbc.java."""

from pathlib import Path

from java import run_source
from recipes import run_recipe
from support.certificates import make_certificate
from support.server import Server


def test_the_recipe(shared_server):
    assert run_recipe("pgJDBC", shared_server, jars=["postgresql"]) == "29.50\n"


def test_queries_batches_transactions_and_metadata(shared_server):
    url = f"jdbc:postgresql://127.0.0.1:{shared_server.postgres_port}/lakehouse"
    source = Path(__file__).with_name("PgJdbc.java")
    assert run_source(source, ["postgresql"], url, env={"TARN_TOKEN": shared_server.token}) == "done\n"


def test_tls(tarn):
    certificate, key = make_certificate(tarn.folder, "server")
    another, _ = make_certificate(tarn.folder, "another")
    with Server(tarn, {"tls": {"certificate": certificate, "key": key}}) as server:
        url = f"jdbc:postgresql://127.0.0.1:{server.postgres_port}/lakehouse?sslmode="
        modes = ["prefer", *(f"verify-full&sslrootcert={root}" for root in (certificate, another)), "disable"]
        source = Path(__file__).with_name("PgJdbcTls.java")
        printed = run_source(
            source, ["postgresql"], *(url + mode for mode in modes), env={"TARN_TOKEN": server.token}
        )
    assert printed.split() == ["200000", "200000", "08006", "28000"]
