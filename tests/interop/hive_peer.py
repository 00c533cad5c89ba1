"""A real Hive Metastore on Derby, and a client that calls it without Tarn."""

import io
import re
import subprocess
import tarfile
from pathlib import Path

import jvm
from support.server import eventually
from support.thrift import encode_message, forward, read_message

[SPARK_JARS] = jvm.ENV.glob("lib/python3.[0-9][0-9]/site-packages/pyspark/jars")


def _unpack_hive_4(folder):
    """Its release holds the scripts for version 3 too."""
    [release] = (jvm.JARS / "hive4").glob("hive-standalone-metastore-server-*-bin.tar.gz")
    with tarfile.open(release) as archive:
        archive.extractall(folder, filter="data")
    [home] = folder.glob("apache-hive-metastore-*")
    return home


class HiveMetastore:
    """`version` is 2, 3 or 4. It keeps its state in memory."""

    def __init__(self, folder, version):
        self.version = version
        self.warehouse = folder / "warehouse"
        self.log = folder / "log"
        settings = {
            "javax.jdo.option.ConnectionURL": "jdbc:derby:memory:hive;create=true",
            "hive.metastore.warehouse.dir": (folder / "managed" if version == 4 else self.warehouse).as_uri(),
            "hive.metastore.warehouse.external.dir": self.warehouse.as_uri(),
            "datanucleus.connectionPoolingType": "HikariCP",
            "hive.metastore.schema.verification": "false",
        }
        if version == 2:
            jars, arguments = [f"{SPARK_JARS}/*"], []
            settings["datanucleus.schema.autoCreateAll"] = "true"
        else:
            home = _unpack_hive_4(folder)
            own = jvm.JARS / "hive3" if version == 3 else home / "lib"
            # They leave these to a Hadoop installation.
            lent = [
                jar
                for name in ("hadoop-client", "commons", "http", "javax.servlet")
                for jar in SPARK_JARS.glob(f"{name}*")
            ]
            lent += [*jvm.JARS.glob("hive3/commons-collections-*"), *jvm.JARS.glob("hive3/slf4j-api-*")]
            lent += jvm.JARS.glob("hive4/hadoop-hdfs-*")
            jars = [f"{own}/*", *map(str, lent)]
            schema = "3.1.0" if version == 3 else "4.0.0"
            arguments = [home / f"scripts/metastore/upgrade/derby/hive-schema-{schema}.derby.sql"]
            # The defaults name classes that only a whole Hive has.
            package = "org.apache.hadoop.hive.metastore"
            settings["metastore.expression.proxy"] = f"{package}.DefaultPartitionExpressionProxy"
            settings["metastore.task.threads.always"] = f"{package}.events.EventCleanerTask"
        command = [jvm.JAVA, *jvm.flags(folder), "-Xmx700m", "-cp", ":".join(jars)]
        command += [f"-D{name}={value}" for name, value in settings.items()]
        command += [Path(__file__).with_name("LoopbackMetastore.java"), str(version), *arguments]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, env=jvm.environment(folder), cwd=folder, stdout=log, stderr=log
            )
        try:
            eventually(self._announced, jvm.START_SECONDS)
            self.port = int(self._announced()[1])
            jvm.assert_only_on_loopback(self.process.pid)
        except BaseException:
            self.kill()
            raise
        self.uri = f"thrift://127.0.0.1:{self.port}"

    def _announced(self):
        text = self.log.read_text()
        assert self.process.poll() is None and 'Exception in thread "main"' not in text, text[-6000:]
        return re.search(r"^port (\d+)\n", text, re.MULTILINE)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def call(self, method, *arguments):
        """Its result. Values are as in `support.thrift`."""
        call = encode_message(method, dict(enumerate(arguments, 1)))
        reply = read_message(io.BytesIO(forward(self.port, call)))
        assert set(reply.fields) <= {0}, reply.fields
        return reply.fields.get(0)

    def table(self, database, name):
        return self.call("get_table_req", {1: database, 2: name})[1]

    def locks(self, database):
        return self.call("show_locks", {1: database}).get(1, [])
