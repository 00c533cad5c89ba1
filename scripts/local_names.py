"""Checks that no two sources of a folder define the same name in an unnamed namespace.

The build compiles several sources of a folder as one unit. Two functions of one name would there
be overloads, and a call in one file could silently reach the other file's.

The sources are formatted, so a declaration at namespace level starts in the first column.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UNNAMED_NAMESPACE = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.MULTILINE | re.DOTALL)
RAW_STRING = re.compile(r'R"(\w*)\(.*?\)\1"', re.DOTALL)
TYPE = re.compile(r"(?:struct|class|enum class|enum|concept) (\w+)(?: [{:=f]|;)")
FUNCTION_OR_VARIABLE = re.compile(r"[\w\[][^(={]*?[ *&](\w+)(?:\(| =|\{|;|\[)")
TEMPLATE_ARGUMENTS = re.compile(r"<[^<>]*>")


def declared_name(line: str) -> str | None:
    if line.startswith(("template", "using", "namespace", "static_assert")):
        return None
    while (shorter := TEMPLATE_ARGUMENTS.sub("", line)) != line:
        line = shorter
    found = TYPE.match(line) or FUNCTION_OR_VARIABLE.match(line)
    return found[1] if found and found[1] != "operator" else None


def local_names(source: Path) -> set[str]:
    text = RAW_STRING.sub('""', source.read_text(encoding="utf-8"))
    lines = (line for body in UNNAMED_NAMESPACE.findall(text) for line in body.splitlines())
    return {name for line in lines if (name := declared_name(line))}


def main() -> int:
    definers: dict[tuple[Path, bool, str], list[str]] = defaultdict(list)
    for source in sorted((ROOT / "src").rglob("*.cc")):
        for name in local_names(source):
            definers[source.parent, source.stem.endswith("_test"), name].append(source.name)
    clashes = sorted((key, files) for key, files in definers.items() if len(files) > 1)
    for (folder, _, name), files in clashes:
        print(f"{folder.relative_to(ROOT)}: {name} is defined in {' and '.join(files)}")
    return 1 if clashes else 0


if __name__ == "__main__":
    sys.exit(main())
