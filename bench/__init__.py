"""The benchmarks. They start their servers and peers with the tests' code."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

sys.path += [str(ROOT / "tests"), str(ROOT / "tests/interop")]
