"""Checks that a name in an unnamed namespace means nothing else in its part of the code.

A part is a layer, or a folder right under one that has BATCH_BY_FOLDER. The build compiles several
sources of a part as one unit. Two functions of one name would there be overloads, and a call in one
file could silently reach the other file's. So no other source may define the name too, nor call a
function of that name that a header declares.

The sources are formatted, so a declaration at namespace level starts in the first column.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

SOURCES = Path(__file__).resolve().parent.parent / "src"
UNNAMED_NAMESPACE = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.MULTILINE | re.DOTALL)
RAW_STRING = re.compile(r'R"(\w*)\(.*?\)\1"', re.DOTALL)
TYPE = re.compile(r"(?:struct|class|enum class|enum|concept) (\w+)(?: [{:=f]|;)")
FUNCTION_OR_VARIABLE = re.compile(r"[\w\[][^(={]*?[ *&](\w+)(?:\(| =|\{|;|\[)")
TEMPLATE_ARGUMENTS = re.compile(r"<[^<>]*>")
UNQUALIFIED_CALL = re.compile(r"(?<![\w.>:])(\w+)\(")


def code_of(path: Path) -> str:
    return RAW_STRING.sub('""', path.read_text(encoding="utf-8"))


def declared_name(line: str) -> str | None:
    if line.startswith(("template", "using", "namespace", "static_assert")):
        return None
    while (shorter := TEMPLATE_ARGUMENTS.sub("", line)) != line:
        line = shorter
    found = TYPE.match(line) or FUNCTION_OR_VARIABLE.match(line)
    return found[1] if found and found[1] != "operator" else None


def declared_names(texts: Iterable[str]) -> set[str]:
    return {name for text in texts for line in text.splitlines() if (name := declared_name(line))}


def clashes(sources: list[Path], public: set[str]) -> Iterator[str]:
    definers: dict[str, list[Path]] = defaultdict(list)
    callers: dict[str, list[Path]] = defaultdict(list)
    for source in sources:
        code = code_of(source)
        local = declared_names(UNNAMED_NAMESPACE.findall(code))
        for name in local:
            definers[name].append(source.relative_to(SOURCES))
        for name in (set(UNQUALIFIED_CALL.findall(code)) & public) - local:
            callers[name].append(source.relative_to(SOURCES))
    for name, paths in sorted(definers.items()):
        if len(paths) > 1:
            yield f"{name} is defined in {' and '.join(map(str, paths))}"
        elif callers[name]:
            yield f"{name} is defined in {paths[0]}, and {callers[name][0]} calls a header's"


def part_of(source: Path) -> tuple[tuple[str, ...], bool]:
    """The part's folder, and whether the source is among its tests. As in cmake/Targets.cmake."""
    folders = source.relative_to(SOURCES).parent.parts
    is_test = source.stem.endswith("_test") or "testing" in folders
    by_folder = "BATCH_BY_FOLDER" in (SOURCES / folders[0] / "CMakeLists.txt").read_text(encoding="utf-8")
    return folders[: 2 if by_folder else 1], is_test


def main() -> int:
    found: list[str] = []
    for (folders, _), sources in groupby(sorted(sorted(SOURCES.rglob("*.cc")), key=part_of), part_of):
        headers = [*(SOURCES / folders[0]).rglob("*.h"), *(SOURCES / "base").glob("*.h")]
        found += clashes(list(sources), declared_names(map(code_of, headers)))
    for clash in found:
        print(clash)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
