"""The Trino CLI, and Trino's JDBC driver."""

import shlex
import subprocess
import sys
from pathlib import Path

import trino
from java import JAVA, OPTIONS, jar, run_java, run_source
from recipes import run_recipe
from support.certificates import make_certificate
from support.program import ROOT
from support.server import Server

EXAMPLE = ROOT / "examples/iris"


def cli(*args, **options):
    return run_java("-jar", jar("trino-cli"), *args, **options)


def test_the_cli_runs_the_iris_walkthrough_with_no_flag_but_the_server(tarn, minio, bucket):
    def example(name):
        text = (EXAMPLE / name).read_text().replace("://iris/", f"://{bucket.name}/")
        return text.replace("http://127.0.0.1:9000", minio.endpoint).replace("YOUR_ACCESS_KEY", bucket.name)

    subprocess.run([sys.executable, EXAMPLE / "generate.py"], cwd=tarn.folder, check=True)
    minio.mc("cp", tarn.folder / "iris.parq", f"minio/{bucket.name}/")
    tarn.run("apply", "-f", "-", input=example("catalogs.yaml"), env={"MINIO_SECRET": bucket.secret_key})

    with Server(tarn, args=["--trust-loopback"]) as server:
        done = cli("--server", f"http://localhost:{server.port}", input=example("walkthrough.sql"))

    told = [line for line in done.stderr.splitlines() if line.startswith(("USE", "CREATE", "INSERT"))]
    assert told == [*["USE", "CREATE SCHEMA", "CREATE TABLE"] * 2, "INSERT: 150 rows"]
    assert [line.rsplit(",", 1)[0] for line in done.stdout.splitlines()] == [
        '"Iris-setosa","50"',
        '"Iris-versicolor","50"',
        '"Iris-virginica","50"',
    ]
    assert tarn.rows("SELECT count(*) FROM iceberg.iris.iris_parquet") == [[150]]


def test_the_clis_recipe(shared_server, tmp_path):
    command = shlex.join([str(JAVA), *OPTIONS, f"-Duser.home={tmp_path}", "-jar", str(jar("trino-cli"))])
    (tmp_path / "trino").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    (tmp_path / "trino").chmod(0o755)
    path = {"PATH": f"{tmp_path}:/usr/bin:/bin"}
    assert run_recipe("Trino CLI", shared_server, env=path) == '"EU","29.50"\n"US","7.25"\n'


def test_the_cli_is_told_how_to_sign_in(shared_server):
    done = cli("--server", shared_server.url, "--execute", "SELECT 1", check=False)
    assert done.returncode != 0
    assert "--trust-loopback" in done.stderr


def test_over_tls_a_password_or_a_token_signs_in(tarn, monkeypatch):
    certificate, key = make_certificate(tarn.folder, "server")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", certificate)
    with Server(tarn, {"tls": {"certificate": certificate, "key": key}}) as server:
        done = cli(
            *("--server", server.url, "--truststore-path", certificate, "--user", "admin", "--password"),
            *("--progress", "--ignore-errors", "--execute", "SELECT current_user; SELECT 1,\n  nope"),
            env={"TRINO_PASSWORD": server.password},
            check=False,
        )
        auth = trino.auth.JWTAuthentication(server.token)
        connection = trino.dbapi.connect(server.url, auth=auth)
        assert connection.cursor().execute("SELECT current_user").fetchall() == [["admin"]]

    assert done.stdout == '"admin"\n', done.stderr
    assert "FINISHED, 1 node" in done.stderr
    assert "failed: line 2:3: " in done.stderr


def test_the_jdbc_recipe(shared_server):
    assert run_recipe("Trino's JDBC driver", shared_server, jars=["trino-jdbc"]) == "3 7.25\n"


def test_jdbc_queries_binds_browses_and_cancels(shared_server):
    url = f"jdbc:trino://127.0.0.1:{shared_server.port}/lakehouse/sales?user=admin"
    url += f"&extraCredentials=token:{shared_server.token}"
    assert run_source(Path(__file__).with_name("TrinoJdbc.java"), ["trino-jdbc"], url) == "done\n"
