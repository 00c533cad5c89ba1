"""Loads files that a test makes up."""

import json


class Loader:
    """Names its files a, b and so on, with one extension."""

    def __init__(self, tarn, extension):
        self.tarn = tarn
        self.extension = extension

    def answer(self, *contents, table="t", **options):
        names = [f"{letter}.{self.extension}" for letter in "abcdef"[: len(contents)]]
        for name, content in zip(names, contents, strict=True):
            data = content.encode() if isinstance(content, str) else content
            (self.tarn.folder / name).write_bytes(data)
        flags = [part for key, value in options.items() for part in ("--option", f"{key}={value}")]
        done = self.tarn.run("load", *names, table, "--format", "json", *flags, check=False)
        return json.loads(done.stdout)

    def notes(self, *contents, **options):
        answer = self.answer(*contents, **options)
        assert "error" not in answer, answer
        return " ".join(answer["notes"])

    def table(self, *contents, table="t", **options):
        """The types by column, and the rows."""
        self.notes(*contents, table=table, **options)
        [result] = self.tarn.sql(f"SELECT * FROM {table}")
        return {column["name"]: column["type"] for column in result["columns"]}, result["rows"]

    def refusal(self, *contents, **options):
        answer = self.answer(*contents, **options)
        assert "error" in answer, answer
        assert answer["error"]["code"] != "INTERNAL", answer
        return answer["error"]["message"]
