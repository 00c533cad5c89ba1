"""Measures the web console in Chromium, which runs on the same cores as the server, and without a GPU."""

import os
import subprocess
from pathlib import Path

from bench import ROOT


def run(binary: Path, rounds: int) -> list[str]:
    """Prints the figures, and returns what was wrong."""
    print(f"\nThe console, {rounds} rounds", flush=True)
    settings = {"TARN_BINARY": str(binary.resolve()), "TARN_BENCH_ROUNDS": str(rounds)}
    finished = subprocess.run([ROOT / "scripts/console.sh", "bench"], env=os.environ | settings, check=False)
    return ["The console's benchmark failed."] if finished.returncode else []
