"""Where Tarn knowingly answers otherwise. Each subject is a row of docs/differences.md."""

import re

# The subject, the verdict, and a pattern for the statements that show it.
KNOWN = {
    "spark": [
        ("`make_interval`", "retyped", r"^SELECT (try_)?make_interval\("),
    ],
    "trino": [],
}


def is_known(dialect, trial):
    return any(
        trial.verdict == verdict and re.search(pattern, trial.statement)
        for _, verdict, pattern in KNOWN[dialect]
    )
