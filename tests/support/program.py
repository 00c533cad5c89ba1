"""Runs the tarn program as a user would."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("TARN_BINARY") or ROOT / "build/bin/tarn").resolve()


def caches_of(size):
    """The environment for caches of so many bytes, with columns decoded as soon as they are read."""
    return {"TARN_TEST_COLUMN_CACHE": str(size), "TARN_TEST_METADATA_CACHE": str(size // 10)}


class Tarn:
    """The program on one data folder. `env` is all the environment that it gets."""

    def __init__(self, folder, env):
        self.folder = folder
        self.data_dir = folder / "data"
        self.env = {**env, "HOME": str(folder), "TARN_DATA_DIR": str(self.data_dir)}

    def through(self, url, token):
        """The program as the client of a server, with a home of its own."""
        folder = Path(tempfile.mkdtemp(prefix="client-", dir=self.folder))
        return Tarn(folder, self.env | {"TARN_SERVER": url, "TARN_TOKEN": token})

    def run(self, *args, check=True, env=None, **options):
        """Further options, such as `input`, go to `subprocess.run`. A crash fails even without `check`."""
        if "input" not in options:
            options.setdefault("stdin", subprocess.DEVNULL)
        done = subprocess.run(
            [BINARY, *args],
            env=self.env | (env or {}),
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=300,
            **options,
        )
        output = done.stdout[-2000:] + done.stderr[-4000:]
        assert done.returncode >= 0, f"tarn died of signal {-done.returncode}: {output}"
        assert done.returncode == 0 or not check, output
        return done

    def sql(self, *statements, check=True, **options):
        """The parsed answer to each statement. Without `check`, an error is an answer like another."""
        flags = [] if check else ["--continue-on-error"]
        flags += [part for statement in statements for part in ("-e", statement)]
        done = self.run("sql", "--format", "json", *flags, check=check, **options)
        answers = [json.loads(line) for line in done.stdout.split("\n") if line]
        assert len(answers) == len(statements), done.stderr
        return answers

    def rows(self, *statements):
        """The rows of the last statement."""
        return self.sql(*statements)[-1]["rows"]

    def error(self, statement, **options):
        """The code and the message of a statement that must fail."""
        [answer] = self.sql(statement, check=False, **options)
        assert "error" in answer, answer
        return answer["error"]

    def add_catalog(self, name, warehouse, storage=None, allowed=()):
        resource = {"kind": "Catalog", "name": name, "type": "managed", "warehouse": str(warehouse)}
        if storage is not None:
            resource["storage"] = storage
        if allowed:
            resource["allowedLocations"] = [str(location) for location in allowed]
        return self.run("apply", "-f", "-", input=json.dumps(resource))

    def allow(self, *folders):
        """Lets the tables of lakehouse lie in these folders too."""
        self.add_catalog("lakehouse", self.data_dir / "warehouse", allowed=folders)

    def table_folder(self, table):
        """Of a table in lakehouse.default."""
        [folder] = (self.data_dir / "warehouse/default").glob(f"{table}-*")
        return folder

    def metadata_file(self, table):
        return max(self.table_folder(table).glob("metadata/*.metadata.json"))
