"""Runs Java programs with the clients' jars."""

import os
import subprocess
import tempfile
from pathlib import Path

JAVA = Path(os.environ["TARN_CLIENTS_ENV"]) / "lib/jvm/bin/java"
JARS = Path(os.environ["TARN_CLIENTS_JARS"])
# Short runs start sooner so. Arrow's driver needs the last one.
OPTIONS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m", "-Dfile.encoding=UTF-8"]
OPTIONS += ["-Duser.timezone=UTC", "--add-opens=java.base/java.nio=ALL-UNNAMED"]


def jar(name):
    """`name` is trino-cli, trino-jdbc, flight-sql-jdbc-driver or postgresql."""
    [found] = JARS.glob(f"{name}*.jar")
    return found


def run_java(*args, env=None, check=True, **options):
    """Runs `java ARGS` in an empty home. Further options, such as `input`, go to `subprocess.run`."""
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run(
            [JAVA, *OPTIONS, f"-Duser.home={home}", *map(str, args)],
            env={"HOME": home, "LC_ALL": "C.UTF-8", "AWS_EC2_METADATA_DISABLED": "true"} | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=300,
            **options,
        )
    assert done.returncode == 0 or not check, done.stdout[-2000:] + done.stderr[-6000:]
    return done


def run_source(source, jars, *args, env=None):
    """Compiles and runs one .java file, with assertions on and the named jars. Gives its output."""
    class_path = os.pathsep.join(str(jar(name)) for name in jars)
    return run_java("-ea", "-cp", class_path, source, *args, env=env).stdout
