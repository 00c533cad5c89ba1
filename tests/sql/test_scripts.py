"""Runs the SQL scripts of this folder; README.md gives their format."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

import pytest

HERE = Path(__file__).parent
QUOTED = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`""")
BRACKETED = re.compile(r"\([^()]*\)")


@dataclass
class Step:
    line: int
    sql: str = ""
    expected: list = field(default_factory=list)


def read_steps(script):
    steps = []
    finished = True
    for number, line in enumerate(script.read_text(encoding="utf-8").split("\n"), 1):
        if finished and line.startswith(("-->", "--:", "--!")):
            steps[-1].expected.append((line[2], line[3:].strip()))
        elif not finished or (line.strip() and not line.startswith("--")):
            if finished:
                steps.append(Step(number))
            steps[-1].sql += line + "\n"
            finished = line.rstrip().endswith(";")
    return steps


def is_ordered(sql):
    text, found = QUOTED.sub("", sql), 1
    while found:
        text, found = BRACKETED.subn(" ", text)
    return "ORDER BY" in text.upper()


def spell(row):
    """Tells 1 from 1.0 and from true, as comparing the values would not."""
    return json.dumps(row, ensure_ascii=False)


def fault(step, answer):
    """What is wrong with the answer, or None."""
    errors, columns, rows = ([text for mark, text in step.expected if mark == kind] for kind in "!:>")
    if errors:
        code, _, text = errors[0].partition(" ")
        error = answer.get("error", {})
        right = error.get("code") == code and text in error["message"]
        return None if right else f"want {errors[0]}\n got {spell(answer)}"
    if "error" in answer:
        return f"failed: {spell(answer['error'])}"
    got_columns = ", ".join(f"{column['name']} {column['type']}" for column in answer["columns"])
    if columns and columns != [got_columns]:
        return f"want {columns[0]}\n got {got_columns}"
    want = [spell(json.loads(row)) for row in rows if row != "none"]
    got = [spell(row) for row in answer["rows"]]
    if not is_ordered(step.sql):
        want, got = sorted(want), sorted(got)
    return f"want {' '.join(want)}\n got {' '.join(got)}" if rows and want != got else None


@pytest.mark.parametrize("script", sorted(HERE.rglob("*.sql")), ids=lambda path: str(path.relative_to(HERE)))
def test_script(tarn, script):
    steps = read_steps(script)
    folder = script.relative_to(HERE).parts[0]
    dialect = folder if folder in ("trino", "postgres") else "spark"
    options = ["--dialect", dialect, "--format", "json", "--continue-on-error"]
    done = tarn.run("sql", *options, "-f", str(script), check=False)
    answers = [json.loads(line) for line in done.stdout.split("\n") if line]
    faults = [
        f"{script.name}:{step.line}: {step.sql}{found}"
        for step, answer in zip(steps, answers, strict=False)
        if (found := fault(step, answer))
    ]
    if faults:
        pytest.fail("\n\n".join(faults), pytrace=False)
    assert len(answers) == len(steps) > 0, done.stderr[-2000:]
    assert done.returncode == any("error" in answer for answer in answers)
