"""One Python client for each protocol, behind the same few calls."""

from dataclasses import dataclass

import adbc_driver_flightsql.dbapi
import psycopg
import pyarrow
import trino


@dataclass
class Connection:
    """With autocommit, while a `with` lasts. `secret` is a token or a password."""

    port: int
    user: str
    secret: str

    def __enter__(self):
        self.inner = self.connect()
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.inner.close()

    def rows(self, sql):
        return [list(row) for row in self.stream(sql)]

    def stream(self, sql):
        """Fetches rows only as they are taken."""
        cursor = self.inner.cursor()
        try:
            cursor.execute(sql)
            while cursor.description and (row := cursor.fetchone()) is not None:
                yield row
        finally:
            cursor.close()

    def execute(self, sql):
        self.rows(sql)

    @staticmethod
    def numbers(count):
        """A table of so many rows, whose column `id` counts from 0."""
        return f"TABLE(sequence(start => 0, stop => {count - 1})) AS numbers (id)"


class Trino(Connection):
    port_name = "port"
    errors = (trino.exceptions.Error, trino.exceptions.HttpError)

    def connect(self):
        auth = trino.auth.BasicAuthentication(self.user, self.secret)
        return trino.dbapi.connect(
            "127.0.0.1", self.port, user=self.user, auth=auth, allow_insecure_auth=True, max_attempts=1
        )

    def begin(self):
        self.inner.start_transaction()


class Flight(Connection):
    port_name = "flight_port"
    errors = (adbc_driver_flightsql.dbapi.Error, pyarrow.ArrowException, OSError)

    def connect(self):
        return adbc_driver_flightsql.dbapi.connect(
            f"grpc://127.0.0.1:{self.port}",
            db_kwargs={"username": self.user, "password": self.secret},
            autocommit=True,
        )

    @staticmethod
    def numbers(count):
        return f"range({count})"


class Postgres(Connection):
    port_name = "postgres_port"
    errors = (psycopg.Error,)

    def connect(self):
        return psycopg.connect(
            host="127.0.0.1",
            port=self.port,
            dbname="lakehouse",
            user=self.user,
            password=self.secret,
            autocommit=True,
        )

    def stream(self, sql):
        return self.inner.cursor().stream(sql)

    def execute(self, sql):
        self.inner.execute(sql)

    def begin(self):
        self.inner.autocommit = False


PROTOCOLS = [Trino, Flight, Postgres]


def connect(protocol, server, user="admin", secret=None):
    return protocol(getattr(server, protocol.port_name), user, secret or server.token)
