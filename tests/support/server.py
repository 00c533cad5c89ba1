"""Runs `tarn serve` on loopback, and talks to it."""

import http.client
import itertools
import json
import re
import signal
import socket
import subprocess
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

from support.program import BINARY

ADMIN = object()
FREE_PORTS = ["--http-port", "0", "--flight-port", "0", "--postgres-port", "0"]
_numbers = itertools.count()


def eventually(condition, seconds=60):
    """Calls `condition` until it gives something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s in vain."
        time.sleep(0.02)
    return result


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @classmethod
    def of(cls, response):
        return cls(response.status, response.headers, response.read())

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def error(self):
        return self.json["error"]


class Server:
    """A server on the state of `tarn`, while a `with` lasts. `config` is its configuration.

    Leaving the `with` checks that it stops cleanly, and has answered no request with 500.
    """

    def __init__(self, tarn, config=None, args=(), env=None):
        self.tarn, self.config, self.args, self.env = tarn, config or {}, list(args), env or {}
        self.folder = tarn.folder / f"server-{next(_numbers)}"
        self.folder.mkdir()
        self.process = self.url = self.token = self.password = None
        self.port = 0
        self.flight_port = self.postgres_port = None  # They stay so where the protocol is off.
        self.tls = None  # An ssl.SSLContext, where the server has a certificate.
        self.allow_internal_errors = False

    def __enter__(self):
        return self.start()

    def __exit__(self, failure, *_):
        if failure:
            self.kill()
            print(self.log_text()[-4000:])
            return
        self.stop()
        errors = [line for line in self.log() if line.get("status") == 500 or line.get("code") == "INTERNAL"]
        assert self.allow_internal_errors or not errors, errors

    def start(self):
        """A later start takes the HTTP port of the first."""
        config = {"flightPort": 0, "postgresPort": 0} | self.config
        (self.folder / "config.yaml").write_text(json.dumps(config))
        flags = ["--config", self.folder / "config.yaml", "--http-port", str(self.port), *self.args]
        with (self.folder / "output").open("w") as output, (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [BINARY, "serve", *flags],
                env=self.tarn.env | self.env,
                cwd=self.tarn.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=log,
            )
        try:
            self.url = eventually(self._announced_url)
        except BaseException:
            self.kill()
            raise
        self.port = urlsplit(self.url).port
        self.flight_port = self._announced_port("Flight SQL")
        self.postgres_port = self._announced_port("PostgreSQL's protocol")
        if shown := re.search(r"Password: (.+)\n +Token: (.+)\n", self.output()):
            self.tarn.first_credentials = shown.groups()
        # Another server on this state may have been the one to show them.
        self.password, self.token = getattr(self.tarn, "first_credentials", (None, None))
        return self

    def _announced_url(self):
        assert self.process.poll() is None, self.log_text()
        ready = re.search(r"Tarn is ready at (\S+)\n", self.output())
        return ready and ready[1]

    def _announced_port(self, protocol):
        found = re.search(rf"{protocol} listens at (\S+)\n", self.output())
        return found and urlsplit(found[1]).port

    def stop(self, how=signal.SIGTERM):
        if self.process is not None:
            self.process.send_signal(how)
            assert self.wait() == 0, self.log_text()[-4000:]

    def wait(self):
        """The exit status."""
        try:
            return self.process.wait(60)
        finally:
            self.kill()

    def kill(self):
        if self.process is not None:
            self.process.kill()
            self.process.wait()
            self.process = None

    def restart(self):
        self.stop()
        self.start()

    def output(self):
        """Standard output since the last start."""
        return (self.folder / "output").read_text()

    def log_text(self):
        return (self.folder / "log").read_text()

    def log(self):
        return [json.loads(line) for line in self.log_text().split("\n")[:-1]]

    def socket(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=60)

    def connect(self):
        if self.tls:
            return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=120, context=self.tls)
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def request(self, method, path, body=None, *, token=ADMIN, headers=None, status=None):
        """A `body` that is no text or bytes is sent as JSON. With `status`, asserts that the reply has it."""
        token = self.token if token is ADMIN else token
        sent = {} if token is None else {"Authorization": f"Bearer {token}"}
        if body is not None:
            sent["Content-Type"] = "application/json"
            body = body if isinstance(body, str | bytes) else json.dumps(body)
            body = body.encode() if isinstance(body, str) else body
        connection = self.connect()
        try:
            connection.request(method, path, body, sent | (headers or {}))
            reply = Reply.of(connection.getresponse())
        finally:
            connection.close()
        assert status in (None, reply.status), f"{method} {path}: {reply.status} {reply.body[:2000]}"
        return reply

    def get(self, path, body=None, **options):
        return self.request("GET", path, body, **options)

    def head(self, path, body=None, **options):
        return self.request("HEAD", path, body, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body, **options)

    def put(self, path, body=None, **options):
        return self.request("PUT", path, body, **options)

    def delete(self, path, body=None, **options):
        return self.request("DELETE", path, body, **options)

    def sql(self, statement, token=ADMIN):
        """All rows of a statement that must succeed."""
        body = {"sql": statement, "waitSeconds": 60}
        query = self.post("/api/v1/queries", body, token=token, status=201).json
        assert query["state"] == "succeeded", query
        path = f"/api/v1/queries/{query['id']}/results"
        page = self.get(path, token=token, status=200).json
        rows = page["rows"]
        while page["nextPageToken"]:
            page = self.get(f"{path}?pageToken={page['nextPageToken']}", token=token, status=200).json
            rows += page["rows"]
        return rows
