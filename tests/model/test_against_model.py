"""Random writes and changes of schema and partitioning, checked against a plain list of rows.

Each seed runs with each of `SETTINGS`. TARN_TEST_SEEDS sets how many there are.
"""

import json
import os
import random

import pytest
from model.table import Table
from support.program import caches_of

CHANGES = 40
SETTINGS = {
    "usual": {},
    "no pruning or cache": {"TARN_TEST_PRUNING": "off"} | caches_of(0),
    "all cached": caches_of(100_000_000),
    "tiny caches": caches_of(100_000),
}


@pytest.mark.parametrize("settings", SETTINGS)
@pytest.mark.parametrize("seed", range(int(os.environ.get("TARN_TEST_SEEDS", "5"))))
def test_random_changes(tarn, seed, settings):
    table = Table(random.Random(seed), format_version=1 if seed % 5 == 4 else 2)
    for _ in range(CHANGES):
        table.change_randomly()
        table.check()
    table.check_tags()

    script = tarn.folder / "script.sql"
    script.write_text("".join(f"{sql};\n" for sql, _ in table.steps), encoding="utf-8")
    done = tarn.run("sql", "--format", "json", "-f", script, env=SETTINGS[settings], check=False)
    answers = [json.loads(line) for line in done.stdout.split("\n") if line]
    for line, ((sql, want), answer) in enumerate(zip(table.steps, answers, strict=True), 1):
        where = f"{script}:{line}: {sql}"
        assert "error" not in answer, where
        if want is not None:
            assert answer["rows"] == want, where
