"""What the Java peers share: where they are installed, and how they are started and watched."""

import ipaddress
import os
import sys
from pathlib import Path

if "TARN_INTEROP_ENV" not in os.environ:
    raise RuntimeError("Run these tests with ./dev test interop, which installs the peers.")

ENV = Path(os.environ["TARN_INTEROP_ENV"])
JARS = Path(os.environ["TARN_INTEROP_JARS"])
JAVA_HOME = ENV / "lib/jvm"
JAVA = JAVA_HOME / "bin/java"

COMMON_FLAGS = ["-XX:-UsePerfData", "-Djava.net.preferIPv4Stack=true"]
# In tests, the peers live for minutes and handle few rows, so starting fast matters more than running fast.
FLAGS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", *COMMON_FLAGS]
START_SECONDS = 900
STATEMENT_SECONDS = 600


def environment(home):
    """All the environment that a peer gets. It holds no storage keys."""
    return {
        "PATH": f"{JAVA_HOME}/bin:{os.environ['PATH']}",
        "JAVA_HOME": str(JAVA_HOME),
        "HOME": str(home),
        "TMPDIR": str(home),
        "TZ": "UTC",
        "LC_ALL": "C.UTF-8",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_REGION": "us-east-1",
    }


def flags(home, quick_start=True):
    return [*(FLAGS if quick_start else COMMON_FLAGS), f"-Duser.home={home}", f"-Djava.io.tmpdir={home}"]


def _sockets(pid):
    """The inodes of the sockets of a process and its descendants."""
    found = set()
    for descriptor in Path(f"/proc/{pid}/fd").glob("*"):
        try:
            target = os.readlink(descriptor)
        except FileNotFoundError:
            continue
        if target.startswith("socket:["):
            found.add(target[8:-1])
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        try:
            listed = children.read_text().split()
        except OSError:
            continue
        for child in listed:
            found |= _sockets(child)
    return found


def _address(text):
    """The kernel prints an address as 32-bit numbers."""
    words = [int(text[at : at + 8], 16).to_bytes(4, sys.byteorder) for at in range(0, len(text), 8)]
    address = ipaddress.ip_address(b"".join(words))
    return getattr(address, "ipv4_mapped", None) or address


def listeners(pid):
    """The address and port of each listening TCP socket of a process and its descendants."""
    sockets = _sockets(pid)
    found = []
    for table in Path("/proc/net").glob("tcp*"):
        for line in table.read_text().splitlines()[1:]:
            fields = line.split()
            if fields[3] == "0A" and fields[9] in sockets:
                address, port = fields[1].split(":")
                found.append((_address(address), int(port, 16)))
    return found


def assert_only_on_loopback(pid):
    found = listeners(pid)
    assert found, "The peer's listeners could not be seen."
    assert all(address.is_loopback for address, _ in found), found
