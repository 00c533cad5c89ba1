"""The table `every_type`: each type that a table can have, with its edge values."""

import math
from datetime import UTC, date, datetime, time
from decimal import Decimal
from uuid import UUID

NINES = "9" * 28 + "." + "9" * 10
TEXT = "a'b\"c\\d,{e} \t\n\r\u00e9\u4e16\U0001f600"


def typed(keyword, parse, *texts):
    return [(f"{keyword} '{text}'", parse(text)) for text in texts]


def instant(text):
    return datetime.fromisoformat(text.replace(" +", "+").replace(" UTC", "Z")).astimezone(UTC)


# A name, a type, and values, each in Trino's SQL and in Python. Maps and rows are dicts.
COLUMNS = [
    ("a_boolean", "boolean", [("true", True), ("false", False)]),
    ("an_int", "integer", typed("INTEGER", int, "0", str(-(2**31)), str(2**31 - 1))),
    ("a_bigint", "bigint", typed("BIGINT", int, "0", str(-(2**63)), str(2**63 - 1), str(2**53 + 1))),
    (
        "a_real",
        "real",
        [
            *typed("REAL", float, "1.5", "-0.0", "NaN", "Infinity", "-Infinity"),
            ("REAL '3.4028235E38'", (2 - 2**-23) * 2**127),
            ("REAL '1.4E-45'", 2**-149),
        ],
    ),
    (
        "a_double",
        "double",
        typed("DOUBLE", float, "1", "-0.0", "NaN", "Infinity", "-Infinity", "1.7976931348623157E308")
        + typed("DOUBLE", float, "4.9E-324", "0.30000000000000004"),
    ),
    ("a_decimal", "decimal(5,2)", typed("DECIMAL", Decimal, "0.00", "-0.01", "999.99", "-999.99")),
    ("a_wide_decimal", "decimal(38,10)", typed("DECIMAL", Decimal, NINES, f"-{NINES}", "0.0000000001")),
    ("a_string", "varchar", [("''", ""), ("'NULL'", "NULL"), ("'" + TEXT.replace("'", "''") + "'", TEXT)]),
    ("a_binary", "varbinary", [(f"X'{raw.hex()}'", raw) for raw in (b"", b"\0", bytes(range(256)))]),
    (
        "a_uuid",
        "uuid",
        typed("UUID", UUID, str(UUID(int=0)), str(UUID(int=2**128 - 1)))
        + typed("UUID", UUID, "12345678-9abc-def0-8123-456789abcdef"),
    ),
    (
        "a_date",
        "date",
        typed("DATE", date.fromisoformat, "2024-02-29", "0001-01-01", "9999-12-31", "1969-12-31")
        + typed("DATE", date.fromisoformat, "1582-10-10"),
    ),
    ("a_time", "time(6)", typed("TIME", time.fromisoformat, "00:00:00", "23:59:59.999999", "12:00:00.5")),
    (
        "a_timestamp",
        "timestamp(6)",
        typed("TIMESTAMP", datetime.fromisoformat, "2024-03-31 02:30:00", "0001-01-01 00:00:00")
        + typed("TIMESTAMP", datetime.fromisoformat, "9999-12-31 23:59:59.999999")
        + typed("TIMESTAMP", datetime.fromisoformat, "1969-12-31 23:59:59.999999"),
    ),
    (
        "an_instant",
        "timestamp(6) with time zone",
        typed("TIMESTAMP", instant, "2024-01-31 12:00:00.000001 +05:30", "0001-01-02 00:00:00 UTC")
        + typed("TIMESTAMP", instant, "9999-12-30 23:59:59.999999 UTC", "1969-12-31 23:59:59.999999 UTC"),
    ),
    ("an_array", "array(bigint)", [("ARRAY[]", []), (f"ARRAY[1, NULL, {2**63 - 1}]", [1, None, 2**63 - 1])]),
    (
        "some_strings",
        "array(varchar)",
        [("ARRAY['', 'NULL', NULL, 'a,\"b\\ {c}']", ["", "NULL", None, 'a,"b\\ {c}'])],
    ),
    (
        "some_arrays",
        "array(array(integer))",
        [("ARRAY[ARRAY[1, 2], ARRAY[], NULL, ARRAY[NULL]]", [[1, 2], [], None, [None]])],
    ),
    (
        "a_map",
        "map(varchar, integer)",
        [("MAP()", {}), ("MAP(ARRAY['', 'k\"'], ARRAY[1, NULL])", {"": 1, 'k"': None})],
    ),
    (
        "a_row",
        "row(n integer, s varchar)",
        [("ROW(1, 'x')", {"n": 1, "s": "x"}), ("ROW(NULL, NULL)", {"n": None, "s": None})],
    ),
]
NAMES = ["id"] + [name for name, _, _ in COLUMNS]
# A column is NULL where it has no more values, so the last row is all NULL.
_CELLS = [
    [(str(i), i)] + [values[i] if i < len(values) else ("NULL", None) for _, _, values in COLUMNS]
    for i in range(max(len(values) for _, _, values in COLUMNS) + 1)
]
ROWS = [[value for _, value in row] for row in _CELLS]
SELECT = "SELECT * FROM lakehouse.default.every_type ORDER BY id"


def create_every_type(client):
    """`client` is a `support.governance.Client`."""
    columns = ", ".join(f"{name} {sql_type}" for name, sql_type, _ in COLUMNS)
    rows = ", ".join("(" + ", ".join(text for text, _ in row) + ")" for row in _CELLS)
    client.rows(
        f"CREATE TABLE lakehouse.default.every_type (id integer, {columns})",
        f"INSERT INTO lakehouse.default.every_type VALUES {rows}",
        dialect="trino",
    )


def comparable(value):
    """`value` in a form in which NaN equals itself, -0.0 differs from 0.0, and 1 from true and 1.0."""
    if isinstance(value, list | tuple):
        return [comparable(part) for part in value]
    if isinstance(value, dict):
        return {key: comparable(part) for key, part in value.items()}
    if isinstance(value, float):
        return ("float", "nan" if math.isnan(value) else value.hex())
    return (type(value).__name__, value)
