"""A real Trino of one node, with the Iceberg connector and the one that makes TPC-DS's data."""

import base64
import json
import subprocess
import time
import urllib.request

import jvm
from statements import Engine, StatementError
from support.postgres_server import free_port

HOME = jvm.ENV / "opt/trino-server"


def write_properties(path, properties):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{key}={value}\n" for key, value in properties.items()))


def plain(value, signature):
    """A value of Trino's protocol as `tarn sql --format json` gives it."""
    kind, arguments = signature["rawType"], [argument["value"] for argument in signature["arguments"]]
    if value is None:
        return None
    if kind == "array":
        return [plain(item, arguments[0]) for item in value]
    if kind == "map":
        return {key: plain(item, arguments[1]) for key, item in value.items()}
    if kind == "row":
        names = [(field.get("fieldName") or {}).get("name", f"field{i}") for i, field in enumerate(arguments)]
        fields = zip(names, arguments, value, strict=True)
        return {name: plain(item, field["typeSignature"]) for name, field, item in fields}
    if kind == "varbinary":
        return base64.b64decode(value).hex()
    if kind == "timestamp with time zone":
        return value.removesuffix(" UTC")
    return value


class Trino(Engine):
    """`catalogs` maps each catalog's name to its properties, which Trino reads as it starts.

    With `full_speed_heap`, a size like "6g", it is set up to run fast and not to start fast.
    """

    def __init__(self, folder, catalogs, full_speed_heap=None):
        self.log = folder / "log"
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.session = {}
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        (folder / "plugin").mkdir()
        for plugin in ("iceberg", "tpcds"):
            (folder / "plugin" / plugin).symlink_to(HOME / "plugin" / plugin)
        for name, properties in catalogs.items():
            write_properties(folder / f"etc/catalog/{name}.properties", properties)
        config = {
            "coordinator": "true",
            "node.environment": "test",
            "node.bind-ip": "127.0.0.1",
            "node.internal-address": "127.0.0.1",
            "http-server.http.port": port,
            "http-server.log.enabled": "false",
            "discovery.uri": self.url,
            "web-ui.enabled": "false",
        }
        if not full_speed_heap:
            config |= {"task.concurrency": 1, "task.max-writer-count": 1}
        write_properties(folder / "etc/config.properties", config)
        command = [jvm.JAVA, *jvm.flags(folder, quick_start=not full_speed_heap)]
        command += [f"-Xmx{full_speed_heap or '1500m'}", "-XX:ReservedCodeCacheSize=256m"]
        command += ["-Djdk.attach.allowAttachSelf=true"]
        command += ["-Dconfig=etc/config.properties", "-cp", f"{HOME}/lib/*", "io.trino.server.TrinoServer"]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command,
                env=jvm.environment(folder),
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            self._await_start()
            jvm.assert_only_on_loopback(self.process.pid)
        except BaseException:
            self.kill()
            raise

    def _await_start(self):
        deadline = time.monotonic() + jvm.START_SECONDS
        while "SERVER STARTED" not in (log := self.log.read_text()):
            assert self.process.poll() is None and time.monotonic() < deadline, log[-4000:]
            time.sleep(0.2)

    def await_scans(self, table):
        """Trino answers some seconds before it learns that its own node has the catalogs."""
        deadline = time.monotonic() + jvm.START_SECONDS
        while True:
            try:
                return self.run(f"SELECT * FROM {table}")
            except StatementError as error:
                if "No nodes available" not in str(error) or time.monotonic() > deadline:
                    raise
            time.sleep(0.5)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def use(self, catalog, schema):
        self.session = {"X-Trino-Catalog": catalog, "X-Trino-Schema": schema}

    def run(self, statement):
        return self._ask(statement, "UTC")["rows"]

    def answer(self, statement, zone="UTC"):
        """Its columns and rows, or its error, in the form of `tarn sql --format json`."""
        try:
            return self._ask(statement, zone)
        except StatementError as error:
            return {"error": {"message": str(error).removeprefix(statement).strip()}}

    def _ask(self, statement, zone):
        headers = {"X-Trino-User": "test", "X-Trino-Time-Zone": zone, **self.session}
        headers["X-Trino-Client-Capabilities"] = "PARAMETRIC_DATETIME"
        url, body, columns, rows = f"{self.url}/v1/statement", statement.encode(), [], []
        deadline = time.monotonic() + jvm.STATEMENT_SECONDS
        while url:
            assert time.monotonic() < deadline, f"Trino did not finish {statement}"
            request = urllib.request.Request(url, body, headers)
            with self.opener.open(request, timeout=jvm.STATEMENT_SECONDS) as reply:
                page = json.load(reply)
            if "error" in page:
                messages, cause = [], page["error"]["failureInfo"]
                while cause:
                    messages.append(f"{cause['type']}: {cause.get('message')}")
                    cause = cause.get("cause")
                raise StatementError("\n".join([statement, *messages]))
            columns = page.get("columns", columns)
            for row in page.get("data", []):
                values = zip(row, columns, strict=True)
                rows.append([plain(value, column["typeSignature"]) for value, column in values])
            url, body = page.get("nextUri"), None
        return {"columns": [{"name": c["name"], "type": c["type"]} for c in columns], "rows": rows}
