"""The texts of the console's Connect page, in the clients that they are for."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pyodbc
import pytest
from java import JAVA, OPTIONS, jar, run_source
from support.governance import add_user
from support.program import BINARY, ROOT

# It needs quotes in a shell, and escapes in a URL.
USER = "o'hara@sales"
PRINT = """
import { recipes } from "./src/features/connect/recipes.ts";
console.log(JSON.stringify(recipes(JSON.parse(process.argv[1]))));
"""
JDBC = """
class Connect {
  public static void main(String[] args) throws Exception {
    String password = args[0].startsWith("jdbc:trino") ? null : System.getenv("TARN_TOKEN");
    try (var connection = java.sql.DriverManager.getConnection(args[0], args[1], password)) {
      var rows = connection.createStatement().executeQuery("SELECT current_user");
      while (rows.next()) System.out.println(rows.getString(1));
    }
  }
}
"""


@pytest.fixture(scope="module")
def token(shared_server):
    return add_user(shared_server, USER).token


@pytest.fixture(scope="module")
def texts(shared_server):
    target = shared_server.get("/api/v1/server", status=200).json
    target |= {"url": shared_server.url, "user": USER, "catalog": "lakehouse"}
    node = [ROOT / "scripts/console.sh", "exec", "node", "--input-type=module", "--eval", PRINT]
    printed = subprocess.run([*node, json.dumps(target)], stdout=subprocess.PIPE, check=True).stdout
    return {recipe["client"]: recipe["text"] for recipe in json.loads(printed)}


@pytest.fixture
def run(token, tmp_path):
    def run(*command, typed=""):
        path = os.environ["PATH"]
        env = {"PATH": path, "HOME": str(tmp_path), "TARN_TOKEN": token, "AWS_EC2_METADATA_DISABLED": "true"}
        env |= {"DBT_SEND_ANONYMOUS_USAGE_STATS": "false", "DO_NOT_TRACK": "1"}
        options = {"env": env, "cwd": tmp_path, "capture_output": True, "text": True, "timeout": 300}
        done = subprocess.run(command, input=typed, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.mark.parametrize("client", ["Python", "SQLAlchemy", "ADBC", "pandas", "Polars", "psycopg"])
def test_python(texts, run, client):
    assert USER in run(sys.executable, "-c", texts[client])


def test_pyiceberg(texts, run):
    assert run(Path(os.environ["TARN_ENV"]) / "bin/python", "-c", texts["PyIceberg"]) == "[]\n"


@pytest.mark.parametrize("client", ["Trino CLI", "psql", "tarn sql", "curl"])
def test_shell(texts, run, tmp_path, client):
    trino = shlex.join([str(JAVA), *OPTIONS, f"-Duser.home={tmp_path}", "-jar", str(jar("trino-cli"))])
    functions = f'trino() {{ {trino} "$@"; }}; tarn() {{ {shlex.quote(str(BINARY))} "$@"; }}\n'
    assert USER in run("bash", "-c", functions + texts[client], typed="SELECT current_user;\n")


@pytest.mark.parametrize(
    ("client", "driver"),
    [
        ("Trino JDBC", "trino-jdbc"),
        ("Flight SQL JDBC", "flight-sql-jdbc-driver"),
        ("PostgreSQL JDBC", "postgresql"),
    ],
)
def test_jdbc(texts, token, tmp_path, client, driver):
    source = tmp_path / "Connect.java"
    source.write_text(JDBC)
    url = texts[client].replace("TOKEN", token)
    assert run_source(source, [driver], url, USER, env={"TARN_TOKEN": token}) == f"{USER}\n"


def test_odbc(texts, token):
    driver = Path(os.environ["TARN_CLIENTS_ENV"]) / "lib/psqlodbcw.so"
    connection = pyodbc.connect(texts["ODBC"].replace("PostgreSQL Unicode", str(driver)), uid=USER, pwd=token)
    assert connection.execute("SELECT current_user").fetchval() == USER
    connection.close()


def test_dbt(texts, run, tmp_path):
    (tmp_path / "profiles.yml").write_text(texts["dbt"])
    (tmp_path / "dbt_project.yml").write_text("name: connect\nprofile: tarn\n")
    assert USER in run(Path(sys.executable).with_name("dbt"), "show", "--inline", "SELECT current_user AS u")
