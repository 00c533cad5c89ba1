"""The three SQL protocols, on a server whose metastore is PostgreSQL."""

from support.flight import FlightSql
from support.postgres_wire import connect
from support.server import Server


def over_trino(server, sql):
    reply, rows = server.post("/v1/statement", sql, status=200).json, []
    while True:
        assert "error" not in reply, reply
        rows += reply.get("data", [])
        if "nextUri" not in reply:
            return rows
        reply = server.get(reply["nextUri"].removeprefix(server.url), status=200).json


def test_each_reads_what_all_have_written(tarn, postgres_url):
    tarn.env["TARN_METASTORE"] = postgres_url
    with Server(tarn) as server, connect(server) as wire:
        flight = FlightSql(server).sign_in("admin", server.password)
        flight.update("CREATE TABLE t (way STRING)")
        assert flight.update("INSERT INTO t VALUES ('flight')") == 1
        assert wire.sql("INSERT INTO t VALUES ('postgres')").tags == ["INSERT 0 1"]
        assert over_trino(server, "INSERT INTO t VALUES ('trino')") == [[1]]
        select, expected = "SELECT way FROM t ORDER BY way", [["flight"], ["postgres"], ["trino"]]
        assert flight.rows(select) == wire.sql(select).rows == over_trino(server, select) == expected
