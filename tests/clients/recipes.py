"""Runs the recipes of docs/clients.md as they are printed, but for the ports."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from java import run_source
from support.program import ROOT

PORTS = {"8080": "port", "32010": "flight_port", "15432": "postgres_port"}


def code_blocks(heading):
    """The language and the text of each block under a heading, up to the next one."""
    blocks, section = [], None
    text = (ROOT / "docs/clients.md").read_text()
    for found in re.finditer(r"^```(\w*)\n(.*?)^```$|^#+ ([^\n]*)$", text, re.MULTILINE | re.DOTALL):
        if found[3]:
            section = found[3]
        elif section == heading:
            blocks.append((found[1], found[2]))
    assert blocks, f"docs/clients.md has no code under the heading {heading}."
    return blocks


def recipe(heading, server, index=0):
    """The text of a block, with the ports of `server`."""
    ports = rf"\b({'|'.join(PORTS)})\b"
    return re.sub(ports, lambda port: str(getattr(server, PORTS[port[0]])), code_blocks(heading)[index][1])


def run_recipe(heading, server, index=0, jars=(), env=None):
    """Runs a block of Python, shell or Java, with the admin's token in TARN_TOKEN. Gives its output.

    Java is the body of a method that sees java.sql and java.util.
    """
    language, text = code_blocks(heading)[index][0], recipe(heading, server, index)
    env = {"TARN_TOKEN": server.token} | (env or {})
    with tempfile.TemporaryDirectory() as home:
        if language == "java":
            source = Path(home) / "Recipe.java"
            source.write_text(
                "import java.sql.*;\nimport java.util.*;\n"
                f"class Recipe {{ public static void main(String[] args) throws Exception {{\n{text}}} }}\n"
            )
            return run_source(source, jars, env=env)
        command = {"python": [sys.executable, "-c"], "sh": ["bash", "-euo", "pipefail", "-c"]}[language]
        done = subprocess.run(
            [*command, text],
            env={"PATH": os.environ["PATH"], "HOME": home, "AWS_EC2_METADATA_DISABLED": "true"} | env,
            cwd=home,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-6000:]
    return done.stdout
