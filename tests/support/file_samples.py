"""Values that plain files must keep, as Spark SQL."""

from typing import NamedTuple


class Sample(NamedTuple):
    name: str
    type: str
    values: list[str]


FLAT = [
    Sample("flag", "BOOLEAN", ["true", "false"]),
    Sample("small", "INT", ["-2147483648", "0"]),
    Sample("big", "BIGINT", ["9223372036854775807", "-1"]),
    Sample("single", "FLOAT", ["0.1", "'-Infinity'"]),
    Sample("precise", "DOUBLE", ["1.2345678901234567e300", "'NaN'"]),
    Sample("cents", "DECIMAL(9, 2)", ["-1234567.89", "0"]),
    Sample("wide", "DECIMAL(38, 10)", ["'-1234567890123456789012345678.0123456789'", "'0.0000000001'"]),
    Sample("day", "DATE", ["'9999-12-31'", "'1600-02-29'"]),
    Sample("instant", "TIMESTAMP", ["'9999-12-31 23:59:59.999999Z'", "'1960-01-31 12:00:00.5Z'"]),
    Sample("reading", "TIMESTAMP_NTZ", ["'2024-03-31 02:30:00'", "'1900-01-01 00:00:00.000001'"]),
    Sample("words", "STRING", ["'Ünï, \"c\" \\\\ 😀'", "' x '"]),
]

NESTED = [
    Sample("bytes", "BINARY", ["X'00ff41'", "X''"]),
    Sample("list", "ARRAY<ARRAY<STRING>>", ["array(array('a', NULL, ''), NULL, array())", "array()"]),
    Sample("pairs", "MAP<STRING, DOUBLE>", ["map('a', 1.5, 'b', NULL)", "map()"]),
    Sample(
        "record", "STRUCT<a: INT, b: ARRAY<DATE>>", ["struct(1, array('2024-01-31'))", "struct(NULL, NULL)"]
    ),
]

TEXTS = [
    *["BZh9", "", None, " ", " a ", "null", "NULL", "\\N", "a,b;c", '"', '""', 'a"b', "\\", 'a\\"b\\'],
    *["a\nb", "a\r\nb\r", "\n", "#a", "\ufeffa", "\t", "é😀"],
]


def sample_table(columns):
    return ", ".join(["id INT", *[f"{column.name} {column.type}" for column in columns]])


def sample_query(columns):
    """A row for each sample value, and one of nulls between them."""

    def row(number, pick):
        values = [f"CAST({pick(column.values)} AS {column.type}) AS {column.name}" for column in columns]
        return f"SELECT {number} AS id, {', '.join(values)}"

    picks = [lambda values: values[0], lambda _: "NULL", lambda values: values[1]]
    return " UNION ALL ".join(row(number, pick) for number, pick in enumerate(picks)) + " ORDER BY id"
