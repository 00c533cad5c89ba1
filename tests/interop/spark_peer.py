"""A real Spark in local mode, with Iceberg's runtime."""

import json
import os
import select
import signal
import subprocess
import uuid
from pathlib import Path

import jvm
from statements import Engine, StatementError


class Spark(Engine):
    """Serves one thread at a time. Knows no catalog and no storage keys until `add_catalog`."""

    def __init__(self, folder, more_settings=None):
        self.log = folder / "log"
        settings = {
            "spark.master": "local[2]",
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.driver.memory": "1500m",
            "spark.driver.extraClassPath": f"{jvm.JARS}/spark/*",
            "spark.driver.extraJavaOptions": " ".join(jvm.flags(folder)),
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.extensions": "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
            "spark.sql.session.timeZone": "UTC",
            "spark.sql.shuffle.partitions": "1",
            "spark.sql.codegen.wholeStage": "false",
            "spark.default.parallelism": "1",
            **(more_settings or {}),
        }
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [jvm.ENV / "bin/python", "-I", Path(__file__).with_name("spark_driver.py")],
                env=jvm.environment(folder)
                | {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_HOSTNAME": "localhost"},
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                start_new_session=True,
            )
        try:
            [[self.version]] = self._ask(settings, jvm.START_SECONDS)["rows"]
            jvm.assert_only_on_loopback(self.process.pid)
        except BaseException:
            self.kill()
            raise

    def kill(self):
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def _ask(self, request, seconds=jvm.STATEMENT_SECONDS):
        print(json.dumps(request), file=self.process.stdin, flush=True)
        answered, _, _ = select.select([self.process.stdout], [], [], seconds)
        line = self.process.stdout.readline() if answered else ""
        if not line:
            self.kill()
            raise RuntimeError(f"Spark did not answer:\n{self.log.read_text()[-4000:]}")
        answer = json.loads(line)
        if "error" in answer:
            raise StatementError(f"{request.get('sql')}\n{answer['error']}")
        return answer

    def add_catalog(self, properties, name=None):
        """Adds a REST catalog with these properties of Iceberg's client, and returns its name.

        Spark reads a catalog's properties once, so a name cannot be used again.
        """
        name = name or f"c{uuid.uuid4().hex[:12]}"
        prefix = f"spark.sql.catalog.{name}"
        properties = {"type": "rest", "cache-enabled": "false"} | properties
        settings = {f"{prefix}.{key}": value for key, value in properties.items()}
        self._ask({"settings": {prefix: "org.apache.iceberg.spark.SparkCatalog", **settings}})
        return name

    def run(self, statement):
        return self._ask({"sql": statement})["rows"]

    def function_groups(self):
        return dict(self._ask({"groups": True})["rows"])

    def answer(self, statement, zone="UTC"):
        """Its columns and rows, or its error, in the form of `tarn sql --format json`."""
        try:
            return self._ask({"sql": statement, "spelt": True, "zone": zone})
        except StatementError as error:
            return {"error": {"message": str(error).removeprefix(statement).strip()}}
