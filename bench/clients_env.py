"""The environment of the SQL clients, which is not the one that the benchmarks run in."""

import subprocess
from functools import cache
from pathlib import Path

from bench import ROOT


@cache
def python() -> Path:
    """Its interpreter. Installs it if it is missing."""
    printed = subprocess.check_output([ROOT / "scripts/clients.sh", "--which-python"], text=True)
    return Path(printed.splitlines()[-1])
