"""Takes a metastore back to the schema of an earlier release."""

import contextlib
import sqlite3
import subprocess

# By the number of the migration that they undo.
UNDO = {
    2: "DROP TABLE tarn_external_folders; ALTER TABLE tarn_tables DROP COLUMN definition",
    3: "DROP INDEX tarn_former_tables_by_name",
    4: "DROP TABLE tarn_worksheets",
    5: "DROP TABLE tarn_query_details; DROP INDEX tarn_queries_unfinished",
}


def run_in_metastore(tarn, script):
    """No server may be running on a SQLite one."""
    if url := tarn.env.get("TARN_METASTORE"):
        subprocess.run(["psql", "-Xqc", script, url], check=True)
    else:
        with contextlib.closing(sqlite3.connect(tarn.data_dir / "metastore.db")) as database:
            database.executescript(script)


def go_back_to_schema(tarn, version):
    steps = [undo for number, undo in reversed(UNDO.items()) if number > version]
    run_in_metastore(tarn, "; ".join([*steps, f"DELETE FROM tarn_migrations WHERE version > {version}"]))
