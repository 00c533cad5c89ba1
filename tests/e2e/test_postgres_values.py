"""Values on PostgreSQL's port are, byte for byte, what a real PostgreSQL sends and takes."""

import json
import random
import struct
from urllib.parse import urlsplit

import pytest
from support.postgres_wire import SYNC, Wire, connect, describe, parse, run
from support.program import Tarn
from support.server import Server

ZONE = "Europe/Paris"
TEXT = "a''b\"c\\d,{e} \t\u00e9\U0001f600"


def cast(ours, theirs, *texts):
    return [(f"CAST('{text}' AS {ours})", f"CAST('{text}' AS {theirs})") for text in texts]


def some_decimals():
    chance = random.Random(8)
    for scale in range(39):
        digits = "".join(chance.choices("0000123456789", k=chance.randint(1, 38))).zfill(scale)
        whole, fraction = digits[: len(digits) - scale], digits[len(digits) - scale :]
        text = f"{chance.choice(['', '-'])}{whole or 0}.{fraction}".rstrip(".")
        yield from cast(f"decimal(38,{scale})", f"numeric(38,{scale})", text)


SPECIAL = ["0", "-0.0", "NaN", "Infinity", "-Infinity", "0.1", "0.0001", "0.00001", "123456", "1234567"]
# The same value in Tarn's SQL and in PostgreSQL's.
SCALARS = [
    *cast("boolean", "bool", "true", "false"),
    *cast("tinyint", "int2", "-128"),
    *cast("smallint", "int2", "-32768", "32767"),
    *cast("integer", "int4", "-2147483648", "7"),
    *cast("bigint", "int8", "-9223372036854775808", "9223372036854775807"),
    *cast("real", "float4", *SPECIAL, "1e6", "999999.9", "3.4028235e38", "1.4e-45"),
    *cast("double", "float8", *SPECIAL, "1e15", "999999999999999.9", "1.7976931348623157e308", "4.9e-324"),
    *cast("decimal(9,4)", "numeric(9,4)", "0", "0.0001", "-10000", "9999.9999"),
    *cast("decimal(38,0)", "numeric(38,0)", "0", "100000000", "9" * 38),
    *some_decimals(),
    *cast("varchar", "text", "", "NULL", " ", TEXT),
    *cast("varchar(9)", "varchar(9)", "abc"),
    *cast("char(5)", "char(5)", "ab"),
    ("X''", "''::bytea"),
    ("X'00275cff'", r"'\x00275cff'::bytea"),
    *cast("uuid", "uuid", "12345678-9abc-def0-8123-456789abcdef"),
    *cast("date", "date", "2024-02-29", "0001-01-01", "1969-12-31", "2000-01-01", "9999-12-31"),
    ("DATE '0001-01-01' - INTERVAL '400' DAY", "DATE '0001-01-01' - 400"),
    ("DATE '9999-12-31' + INTERVAL '1' DAY", "DATE '10000-01-01'"),
    *cast("time(6)", "time(6)", "00:00:00", "12:00:00.5", "23:59:59.999999"),
    *cast("timestamp(6)", "timestamp(6)", "2024-03-31 02:30:10", "1969-12-31 23:59:59.999999"),
    (
        "TIMESTAMP '0001-01-01 00:00:00.000000' - INTERVAL '1' SECOND",
        "'0001-12-31 23:59:59 BC'::timestamp(6)",
    ),
    *[
        (f"TIMESTAMP '{text}'", f"'{text}'::timestamptz(6)")
        for text in [
            "2024-01-31 12:00:00.000001 +05:30",
            "2024-07-01 00:00:00.000000 UTC",
            "1800-01-01 00:00:00.000000 UTC",
        ]
    ],
    *[(f"INTERVAL '{n}' MONTH", f"'{n} mons'::interval") for n in (0, 1, -1, 12, 14, -26)],
    ("INTERVAL '1' DAY", "'1 day'::interval"),
    ("INTERVAL '2 03:04:05.6' DAY TO SECOND", "'2 days 03:04:05.6'::interval"),
    ("INTERVAL -'1 00:00:01' DAY TO SECOND", "'-1 day -1 second'::interval"),
    ("INTERVAL '-90' MINUTE", "'-90 minutes'::interval"),
    ("JSON '{\"a\":[1,null]}'", "'{\"a\":[1,null]}'::json"),
]
ARRAYS = [(f"ARRAY[{ours}, NULL]", f"ARRAY[{theirs}, NULL]") for ours, theirs in SCALARS]
ARRAYS += [("CAST(ARRAY[] AS array(date))", "'{}'::date[]"), ("ARRAY[1, 2]", "ARRAY[1, 2]")]
every_value = pytest.mark.parametrize("values", [SCALARS, ARRAYS], ids=["scalars", "arrays"])
both_formats = pytest.mark.parametrize("form", [0, 1], ids=["text", "binary"])


@pytest.fixture(scope="module")
def ours(tmp_path_factory, program_env):
    tarn = Tarn(tmp_path_factory.mktemp("values"), program_env)
    with Server(tarn) as server, connect(server, TimeZone=ZONE) as wire:
        yield wire


@pytest.fixture(scope="module")
def theirs(postgres):
    url = urlsplit(postgres)
    with Wire(url.port) as wire:
        wire.sign_in(url.password, url.username, "postgres", TimeZone=ZONE, client_encoding="UTF8")
        yield wire


def select(wire, expressions, *values, **options):
    """The type and the bytes of each."""
    answer = wire.ask(run("SELECT " + ", ".join(expressions), *values, **options), SYNC)
    assert "E" not in answer.kinds, answer.error
    return [(column[1], cell) for column, cell in zip(answer.columns, answer.cells[0], strict=True)]


@every_value
@both_formats
def test_results(ours, theirs, values, form):
    expected = select(theirs, [text for _, text in values], results=[form])
    found = select(ours, [text for text, _ in values], results=[form])
    assert [each for each in zip(found, expected, values, strict=True) if each[0] != each[1]] == []


@every_value
@both_formats
def test_parameters(ours, theirs, values, form):
    texts = [text for _, text in values]
    types, cells = zip(*select(theirs, texts, results=[form]), strict=True)
    markers = [f"${n + 1}" for n in range(len(values))]
    found = select(ours, markers, *cells, types=types, formats=[form], results=[1 - form])
    expected = select(theirs, texts, results=[1 - form])
    # A string parameter has no length, so it comes back as text.
    strings = {1042: 25, 1043: 25, 1014: 1009, 1015: 1009}
    for (oid, cell), (their_oid, their_cell), text in zip(found, expected, texts, strict=True):
        assert oid == strings.get(their_oid, their_oid), text
        assert cell == their_cell or (their_oid in (1014, 1015) and cell[12:] == their_cell[12:]), text


def test_other_spellings_of_parameters(ours, theirs):
    given = [
        *[(16, text) for text in ("TRUE", "no", " on ", "0")],
        (23, " +7 "),
        *[(1700, text) for text in ("1E+3", "1.50e-2", ".5", "-0")],
        (701, "-inf"),
        (17, r"a\\b\000\377"),
        (2950, "{123456789ABCDEF08123456789ABCDEF}"),
        (1082, "2024-01-31 +01"),
        (1083, "12:30+01:00"),
        (1114, "2024-01-31T12:00:00.1234567+05"),
        *[(1184, text) for text in ("2024-01-31", "2024-01-31 12:00:00Z", "0044-03-15 12:00:00-08 BC")],
        *[(1186, text) for text in ("1.5 years", "0 years 0 mons 1 days 2 hours 3 mins 4.5 secs")],
        (1009, r'{ a b , "" ,null,\"x, "NULL"}'),
    ]
    types, texts = zip(*given, strict=True)
    markers = [f"${n + 1}" for n in range(len(given))]
    assert select(ours, markers, *texts, types=types) == select(theirs, markers, *texts, types=types)


@pytest.mark.parametrize(
    ("oid", "value", "state"),
    [
        (21, "32768", "22P02"),
        (23, "1.5", "22P02"),
        (700, "1e39", "22P02"),
        (1700, "NaN", "22P02"),
        (1700, "1." + "1" * 38, "22P02"),
        (1082, "2023-02-29", "22P02"),
        (1082, "infinity", "22P02"),
        (1083, "24:00:00", "22P02"),
        (1114, "999999-01-01 00:00:00", "22P02"),
        (1186, "1 mon 1 day", "0A000"),
        (17, r"\x0", "22P02"),
        (1007, "{{1},{2}}", "22P02"),
        (1007, "{" + "1," * 100_000 + "1}", "54000"),
        (25, b"\xff", "22021"),
        (23, b"\0\0\0", "22P03"),
        (23, b"\0\0\0\0\0", "22P03"),
        (1082, b"\x7f\xff\xff\xff", "22P02"),
        (1184, b"\x80" + b"\0" * 7, "22P02"),
        (1700, struct.pack("!5h", 1, 0, 0, 0, 10_000), "22P03"),
        (1700, struct.pack("!4H", 0, 0, 0xC000, 0), "22P02"),
        (1007, struct.pack("!5i", 1, 0, 23, 2**31 - 1, 1), "22P03"),
        (1007, struct.pack("!3i", 0, 0, 20), "22P03"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_value_that_cannot_be_held_is_refused(ours, oid, value, state):
    answer = ours.ask(run("SELECT $1", value, types=[oid], formats=[isinstance(value, bytes)]), SYNC)
    assert answer.state == state and answer.error["M"].startswith("Parameter $1: ")


def test_columns_have_postgresqls_lengths_and_modifiers(ours, theirs):
    types = ["smallint", "real", "decimal(10,2)", "varchar(7)", "char(3)", "time(3)", "timestamp(0)", "uuid"]
    text = "SELECT " + ", ".join(f"CAST(NULL AS {name}) AS c{n}" for n, name in enumerate(types))
    assert ours.sql(text).columns == theirs.sql(text).columns


@both_formats
def test_nested_values_are_json_both_ways(ours, form):
    table = f"nested_{form}"
    columns = "m map(varchar, integer), r row(n integer, s varchar), a array(array(bigint))"
    assert ours.sql(f"CREATE TABLE {table} ({columns})").tags == ["CREATE TABLE"]
    values = [{'k"': 1, "": None}, {"n": 1, "s": "x"}, [[1], [], None]]
    insert = f"INSERT INTO {table} VALUES ($1, $2, $3)"
    assert ours.ask(parse(insert), describe("S"), SYNC).parameter_types == [114] * 3
    assert ours.ask(run(insert, *map(json.dumps, values), formats=[form]), SYNC).tags == ["INSERT 0 1"]
    found = select(ours, ["m", "r", f"a FROM {table}"], results=[form])
    assert [(oid, json.loads(cell)) for oid, cell in found] == [(114, value) for value in values]
