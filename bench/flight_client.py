"""A session with Tarn's server over Flight SQL."""

from pyarrow import ArrowException, flight  # type: ignore[import-untyped]
from support.flight import FlightSql, descriptor
from support.server import Server

from bench import process
from bench.answers import Rows
from bench.engines import Run, StatementError, measure


class FlightClient:
    """A run lasts until its rows are Python's values. Its CPU time is the server's."""

    def __init__(self, server: Server, database: str, dialect: str, timeout: float | None) -> None:
        assert server.process
        self._pid: int = server.process.pid
        session = FlightSql(server).sign_in("admin", server.token)
        self._client = session.client
        headers = [*session.headers, (b"dialect", dialect.encode())]
        self._options = flight.FlightCallOptions(headers=headers, timeout=timeout)
        self.rows(f"USE {database}")

    def run(self, statement: str) -> Run:
        return measure(lambda: self.rows(statement), lambda: process.cpu_seconds(self._pid))

    def rows(self, statement: str) -> Rows:
        try:
            info = self._client.get_flight_info(descriptor("CommandStatementQuery", statement), self._options)
            table = self._client.do_get(info.endpoints[0].ticket, self._options).read_all()
        except flight.FlightTimedOutError as error:
            raise TimeoutError(statement) from error
        except (ArrowException, flight.FlightError) as error:
            raise StatementError(f"{error}\n{statement}") from error
        return list(zip(*(column.to_pylist() for column in table.columns), strict=True))
