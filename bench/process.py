"""What Linux tells of a running process."""

import time
from pathlib import Path

IDLE_SHARE = 0.03
IDLE_SECONDS = 0.5
LONGEST_WAIT_SECONDS = 120


def cpu_seconds(pid: int) -> float:
    # The clock that clock_getcpuclockid gives on Linux. /proc counts only hundredths.
    return time.clock_gettime(~pid << 3 | 2)


def peak_bytes(pid: int) -> int:
    """Of resident memory."""
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024


def await_idle(pid: int) -> None:
    for _ in range(int(LONGEST_WAIT_SECONDS / IDLE_SECONDS)):
        before = cpu_seconds(pid)
        time.sleep(IDLE_SECONDS)
        if cpu_seconds(pid) - before < IDLE_SHARE * IDLE_SECONDS:
            return
    print(f"The process is still busy after {LONGEST_WAIT_SECONDS} s without a query.", flush=True)
