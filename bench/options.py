"""What a part of the benchmark is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    binary: Path
    folder: Path
    """Empty, and removed after the part."""
    scale: float
    rounds: int
    queries: Sequence[int]
    peers: Sequence[str]
    peer_rounds: int
    csv_mb: int
    flight_rows: int
