"""Runs clang-tidy on every C++ file of a build, and remembers which passed.

A file is checked again only if it, one of the project's headers that it includes, its flags or
the checks changed. Other headers belong to the toolchain, whose folder is among the flags.

Most of the time would go into parsing the same few libraries, so those are precompiled.
"""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE_ROOTS = (ROOT / "src", ROOT / "tests")
PASSED = Path(os.environ["TARN_CACHE"]) / "tidy"
KEPT_FLAGS = ("-D", "-I", "-std=")

COMMON_HEADERS = (
    *("algorithm", "array", "chrono", "cmath", "functional", "map", "memory", "mutex", "optional"),
    *("set", "span", "string", "unordered_map", "variant", "vector", "fmt/format.h"),
)
HEAVY_HEADERS = ("gmock/gmock.h", "gtest/gtest.h", "nlohmann/json.hpp")


@cache
def direct_includes(path: Path) -> list[Path]:
    names = re.findall(r'^#include "(.+)"', path.read_text(encoding="utf-8"), re.MULTILINE)
    return [root / name for name in names for root in INCLUDE_ROOTS if (root / name).exists()]


def with_includes(source: Path) -> list[Path]:
    found, waiting = {source}, [source]
    while waiting:
        new = set(direct_includes(waiting.pop())) - found
        found |= new
        waiting += new
    return sorted(found)


def clang_flags(command: str) -> list[str]:
    """Keeps the part of a GCC command line that bears on what the code means."""
    words = shlex.split(command)
    compiler = Path(next(word for word in words if word.endswith("g++")))
    target = compiler.name.removesuffix("-g++")
    toolchain = compiler.parent.parent
    flags = [f"--target={target}", f"--gcc-toolchain={toolchain}", f"--sysroot={toolchain / target}/sysroot"]
    for index, word in enumerate(words):
        if word.startswith(KEPT_FLAGS):
            flags.append(word)
        elif word == "-isystem":
            flags += words[index : index + 2]
    return flags


class Precompiled:
    """The common headers, with each set of heavy ones that is asked for. Thread-safe."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._made: dict[tuple[str, ...], Path] = {}
        self._lock = threading.Lock()

    def for_unit(self, paths: list[Path], flags: list[str]) -> Path:
        text = "".join(path.read_text(encoding="utf-8") for path in paths)
        heavy = tuple(name for name in HEAVY_HEADERS if f"#include <{name}>" in text)
        with self._lock:
            if heavy not in self._made:
                self._made[heavy] = self._make(COMMON_HEADERS + heavy, flags)
            return self._made[heavy]

    def _make(self, names: tuple[str, ...], flags: list[str]) -> Path:
        header = self._folder / f"{len(self._made)}.h"
        header.write_text("".join(f"#include <{name}>\n" for name in names), encoding="utf-8")
        # A unit may define more than its precompiled header did, but not less.
        shared = [flag for flag in flags if not flag.startswith("-D") or flag == "-DNDEBUG"]
        made = header.with_suffix(".pch")
        command = ["clang++-22", "-x", "c++-header", "-fpch-instantiate-templates", str(header)]
        subprocess.run([*command, "-o", str(made), *shared], check=True)
        return made


def check(source: Path, flags: list[str], precompiled: Precompiled) -> bool:
    paths = with_includes(source)
    digest = hashlib.sha256(" ".join(flags).replace(str(ROOT), "").encode())
    for path in [ROOT / ".clang-tidy", *paths]:
        digest.update(str(path.relative_to(ROOT)).encode() + b"\0" + path.read_bytes())
    stamp = PASSED / digest.hexdigest()
    if stamp.exists():
        return True
    command = ["clang-tidy", "--quiet", str(source), "--", *flags]
    command += ["-include-pch", str(precompiled.for_unit(paths, flags))]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def sources_of(unit: Path) -> list[Path]:
    """The build compiles batches. Each source is checked alone, so that it includes all it needs."""
    if unit.parent.name != "Unity":
        return [unit]
    return list(map(Path, re.findall(r'^#include "(.+)"', unit.read_text(encoding="utf-8"), re.MULTILINE)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds compile_commands.json")
    parser.add_argument("paths", type=Path, nargs="*", help="check only these files or folders")
    options = parser.parse_args()
    wanted = [path.resolve() for path in options.paths] or INCLUDE_ROOTS
    units = {
        source: clang_flags(entry["command"])
        for entry in json.loads((options.build / "compile_commands.json").read_text(encoding="utf-8"))
        for source in sources_of(Path(entry["file"]))
        if any(source.is_relative_to(path) for path in wanted)
    }
    PASSED.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        check_unit = partial(check, precompiled=Precompiled(Path(folder)))
        results = list(pool.map(check_unit, units.keys(), units.values()))
    print(f"clang-tidy: {results.count(False)} of {len(results)} files have findings")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
