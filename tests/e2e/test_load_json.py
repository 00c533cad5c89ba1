"""JSON as programs and people save it gives the table of clean JSON Lines, or a clear error."""

import gzip
import json
import random

import pytest
from support.loading import Loader

RECORDS = [
    {"id": 1, "name": 'Mü "{[\\', "day": "2024-01-31", "zip": "01234", "at": {"x": 1.5}, "tags": ["a"]},
    {"id": 2, "name": "", "day": None, "zip": "99501", "at": None, "tags": []},
    {"id": 3, "zip": "10115", "at": {"x": -2}},
]
TABLE = (
    {
        "id": "bigint",
        "name": "string",
        "day": "date",
        "zip": "string",
        "at": "struct<x:double>",
        "tags": "array<string>",
    },
    [
        [1, 'Mü "{[\\', "2024-01-31", "01234", {"x": 1.5}, ["a"]],
        [2, "", None, "99501", None, []],
        [3, None, None, "10115", {"x": -2.0}, None],
    ],
)


def lines(records, **how):
    return "".join(json.dumps(record, ensure_ascii=False, **how) + "\n" for record in records)


LINES = lines(RECORDS)


@pytest.fixture
def load(tarn):
    return Loader(tarn, "json")


def test_every_way_of_saving_gives_the_same_table(load):
    ways = {
        "lines": LINES,
        "blank_lines": "\n" + LINES.replace("\n", "\r\n  \r\n"),
        "cr": LINES.replace("\n", "\r"),
        "concatenated": LINES.replace("\n", ""),
        "pretty": lines(RECORDS, indent="\t"),
        "array": json.dumps(RECORDS, indent=2),
        "arrays": lines([RECORDS[:2], [], RECORDS[2:]]),
        "wrapped": json.dumps({"orders": RECORDS}),
        "answer": json.dumps({"totalCount": 3, "orders": RECORDS, "meta": {"links": []}}),
        "deep": json.dumps({"took": 3, "links": [{"to": 1}], "hits": {"n": 3, "hits": RECORDS}}),
        "bom": LINES.encode("utf-8-sig"),
        "utf16": LINES.encode("utf-16"),
        "bare_utf16": LINES.encode("utf-16-be"),
        "windows": LINES.encode("cp1252"),
        "gzip": gzip.compress(json.dumps({"data": RECORDS}).encode()),
        "spelling": LINES.replace('"id": 2', '"ID": 2').replace('"id": 3', '" id ": 3'),
        "empty_for_null": LINES.replace('"day": null', '"day": ""'),
    }
    for name, content in ways.items():
        assert load.table(content, table=f"t_{name}") == TABLE, name


def test_a_wrapper_is_noted_or_else_asked_about(load, tarn):
    notes = load.notes(json.dumps({"page": 1, "data": RECORDS}), json.dumps({"page": 2, "data": []}))
    assert "The records are those in 'data'. Left out: page." in notes
    assert tarn.rows("SELECT count(*) FROM t") == [[3]]

    order = json.dumps({"order": 7, "items": [{"sku": "a"}, {"sku": "b"}]})
    assert "Set the option records to items" in load.refusal(order, table="o")
    assert load.table(order, table="items", records="items")[1] == [["a"], ["b"]]
    whole = [7, [{"sku": "a"}, {"sku": "b"}]]
    assert load.table(order, table="o", records="$")[1] == [whole]
    # A table's columns, another file or the extension show what it is.
    assert load.table(order, table="o")[1] == [whole] * 2
    assert load.table(order, table="items")[1] == [["a"], ["b"]] * 2
    assert load.table(order, order * 2, table="both")[1] == [whole] * 3
    assert Loader(tarn, "jsonl").table(order, table="line")[1] == [whole]

    two = json.dumps({"users": [{"a": 1}], "all": {"groups": [{"b": 2}]}})
    assert "one of users, all.groups" in load.refusal(two, table="two")
    assert load.table(two + two, table="two", records="all.groups")[1] == [[2], [2]]
    assert "has no key 'all.teams'" in load.refusal(two, table="two", records="all.teams")
    assert "option records" in load.refusal('{"data": [{"data": [{"data": []}]}]}', table="tree")
    frame = '{"a": {"0": 1, "1": 2}, "b": {"0": 3, "1": 4}}'
    assert "orient='records'" in load.refusal(frame, table="frame")


def test_numbers_keep_every_digit(load):
    text = (
        '{"big": 18446744073709551617, "exact": 0.12345678901234567890123, "real": 0.1, '
        f'"huge": {10**40}, "odd": NaN, "quoted": "12"}}\n'
        '{"big": -1, "exact": 2, "real": 1E3, "huge": 1.10, "odd": "-Infinity", "quoted": "1,234"}'
    )
    types, rows = load.table(text)
    assert list(types.values()) == [
        "decimal(38,0)",
        "decimal(38,23)",
        "double",
        "string",
        "double",
        "string",
    ]
    assert rows == [
        ["18446744073709551617", "0.12345678901234567890123", 0.1, str(10**40), "NaN", "12"],
        ["-1", "2." + "0" * 23, 1000.0, "1.10", "-Infinity", "1,234"],
    ]


@pytest.mark.parametrize("wrap", ["[{}]", '{{"rows": [{}]}}'])
def test_late_keys_and_types_in_a_large_array(load, tarn, wrap):
    records = [f'{{"id": {i}, "n": {i}, "code": {i}, "at": {{"x": "\\\\\\""}}}}' for i in range(120_000)]
    records.append('{"id": -1, "n": 0.5, "code": "A7", "at": {"y": [1]}, "late": true}')
    answer = load.answer(wrap.format(",\n".join(records)))
    assert [column["type"] for column in answer["columns"]] == [
        "bigint",
        "double",
        "string",
        "struct<x:string,y:array<bigint>>",
        "boolean",
    ]
    assert "Column code is text because it has numbers and strings." in answer["notes"]
    total = sum(range(120_000))
    assert tarn.rows("SELECT count(*), sum(id), sum(n), count(late), sum(length(at.x)) FROM t") == [
        [120_001, total - 1, total + 0.5, 1, 240_000]
    ]


def test_nesting(load, tarn):
    text = """
        {"mixed": {"a" : [1.50, "é"]}, "empty": {}, "none": null, "grid": [[1, null], null, []]}
        {"mixed": "plain", "empty": {}, "grid": [[2.5]]}
    """
    assert load.table(text) == (
        {"mixed": "string", "empty": "map<string,string>", "none": "string", "grid": "array<array<double>>"},
        [['{"a":[1.50,"é"]}', {}, None, [[1.0, None], None, []]], ["plain", {}, None, [[2.5]]]],
    )
    scores = [{"by_user": {f"u{i}": {"n": i}}} for i in range(300)]
    assert load.table(lines(scores), table="m") == (
        {"by_user": "map<string,struct<n:bigint>>"},
        [[score["by_user"]] for score in scores],
    )
    load.notes('{"a":' * 50 + "1" + "}" * 50, table="deep")
    assert tarn.rows(f"SELECT a{'.a' * 20} FROM deep") == [['{"a":' * 29 + "1" + "}" * 29]]
    assert "nests more than" in load.refusal('{"a":' + "[" * 100_000, table="deeper")
    assert "too many different keys" in load.refusal(lines({f"k{i}": 1} for i in range(6000)), table="w")


def test_a_word_among_numbers_makes_text_or_else_fails(load, tarn):
    text = '{"n": 1.50}\n{"n": "n/a"}'
    assert load.table(text) == ({"n": "string"}, [["1.50"], ["n/a"]])
    tarn.sql("CREATE TABLE whole (n INT)")
    assert "'n/a' does not fit" in load.refusal('{"n": "n/a"}', table="whole")
    assert load.table('{"n": 12.0} {"n": "13"} {"n": 1.4e1}', table="whole")[1] == [[12], [13], [14]]


def test_repeated_keys(load):
    assert load.table('{"a": 1, "a": 1}')[1] == [[1]]
    message = load.refusal('{"a": 0}\n{"a": 1, "a": 2}')
    assert "a.json, line 2, character 15, column a: " in message
    assert "repeatedkeys" in message
    assert load.table('{"a": 1, "a": 2}', table="last", repeatedkeys="last")[1] == [[2]]
    assert "'a' and 'A' have one column" in load.refusal('{"a": 1, "A": 2}')


def test_keys_that_differ_only_in_case_get_a_column_each(load):
    text = '{"e": "trade", "E": 5, "E_2": 6, "": 7, "k": {"t": 1, "T": 2}}\n{"E": 8, "k": {"T": 9}}'
    types, rows = load.table(text)
    assert list(types) == ["e", "E_3", "E_2", "_c0", "k"]
    assert rows == [["trade", 5, 6, 7, {"t": 1, "T_2": 2}], [None, 8, None, None, {"t": None, "T_2": 9}]]
    assert sorted(load.table(text)[1], key=str) == sorted(rows * 2, key=str)


def test_dates_in_strings(load, tarn):
    text = '{"at": "2024-01-31T12:00:00+05:30", "local": "2024-01-31 12:00:00.5", "v": "2024-13-01"}'
    assert load.table(text) == (
        {"at": "timestamp", "local": "timestamp_ntz", "v": "string"},
        [["2024-01-31 06:30:00.000000", "2024-01-31 12:00:00.500000", "2024-13-01"]],
    )
    open_date = '{"o": {"day": "03/04/2024"}}\n'
    message = load.refusal(open_date, table="d")
    assert "column o.day: '03/04/2024' is ambiguous" in message
    assert "dateformat" in message
    assert load.table(open_date, table="s", infertimestamp="false")[1] == [[{"day": "03/04/2024"}]]
    assert load.table(open_date, table="us", dateformat="MM/dd/yyyy")[1] == [[{"day": "2024-03-04"}]]
    proven = load.table(open_date + '{"o": {"day": "13/04/2024"}}', table="d")
    assert proven[1] == [[{"day": "2024-04-03"}], [{"day": "2024-04-13"}]]
    assert "line 1, character 15, column o.day: '03/04/2024' is" in load.refusal(open_date, table="d")


def test_a_bad_record_is_found_and_nothing_is_loaded(load, tarn):
    tarn.sql("CREATE TABLE t (id INT NOT NULL, price DECIMAL(5,2), items ARRAY<STRUCT<n: INT>>)")
    cases = {
        '{"id": 1, "items": [{"n": 1}, {"n": "x"}]}': "37, column items[1].n: 'x' does not fit the type int",
        '{"id": 3000000000}': "8, column id: '3000000000' does not fit",
        '{"id": 1.5}': "8, column id: '1.5' does not fit",
        '{"id": "1,234"}': "8, column id: '1,234' does not fit",
        '{"id": 1, "price": 1.005}': "20, column price: '1.005' does not fit",
        '{"id": 1, "items": {}}': "20, column items: '{}' does not fit",
        '{"id": 1, "items": [{"m": 1}]}': "27, column items[0].m: the table has no place",
        '{"price": 1}': "1: there is no value for id",
        '{"id": 1,}': "10: JSON allows no comma after the last item",
        '[{"id": 1},]': "12: JSON allows no comma after the last item",
        '{"id": 1 "price": 2}': "10: expected members",
        '{"id": 007}': "8: expected a value",
        '{"id": True}': "8: expected a value",
        "{'id': 1}": "2: expected members",
        '{"id": "é\\ud83d"}': "8: this string has a backslash",
        '{"id": "é': "10: the line ends within a string",
        '{"id": [1}': "10: expected ]",
        '{"id": 1': "1: the value that starts here is never closed",
        "[[1, 2]]": "2: expected a record",
        "// today": "1: expected a record, which is an object in { }, but found '// today'.",
    }
    for bad, expected in cases.items():
        assert f"a.json, line 2, character {expected}" in load.refusal(f'{{"id": 0}}\n{bad}\n{{"id": 2}}')
    assert "Remove the code fence" in load.refusal('```json\n{"id": 1}\n```')
    assert "the file ends" in load.refusal('[{"id": 1}')
    assert "has no option record." in load.refusal("{}", record="x")
    assert "no columns" in load.refusal("[]", table="none")
    assert tarn.rows("SELECT count(*) FROM t") == [[0]]


def test_an_existing_table_takes_other_spellings(load, tarn):
    tarn.sql(
        "CREATE TABLE t (first_name STRING, n DECIMAL(6,1), s STRUCT<a: DATE NOT NULL>, m MAP<INT, INT>)"
    )
    text = '{"firstName": 5, "N": "1.234,5", "m": {"1": 2}}\n{"n": 1.5, "s": {"A": "2024-01-31"}}'
    assert load.table(text, decimal=",")[1] == [
        ["5", "1234.5", None, {"1": 2}],
        [None, "1.5", {"a": "2024-01-31"}, None],
    ]


def test_damage_is_refused_exactly_where_python_refuses_it(tarn):
    good = '{"a":[1,-2.5e3,{"b":"x\\n\\u00e9"},[],{}],"c":{"d":null,"e":true},"f":"g"}'
    chance = random.Random(7)
    statements, expected = [], []
    for i in range(150):
        at = chance.randrange(1, len(good) - 1)
        text = good[:at] + chance.choice(["", *'{}[]",:\\ 0e-']) + good[at + chance.randrange(2) :]
        (tarn.folder / f"{i}.json").write_text(text)
        statements.append(f"SELECT count(*) FROM json.`{tarn.folder}/{i}.json`")
        try:
            json.loads(text)
            expected.append((text, [[1]]))
        except ValueError:
            expected.append((text, "CORRUPT_FILE"))
    answers = tarn.sql(*statements, check=False)
    for (text, outcome), answer in zip(expected, answers, strict=True):
        assert (answer.get("rows") or answer["error"]["code"]) == outcome, text


def declared(tarn, columns, text=""):
    folder = tarn.folder / "files"
    folder.mkdir()
    (folder / "part").write_text(text)
    tarn.allow(folder)
    tarn.sql(f"CREATE TABLE h ({columns}) USING json LOCATION '{folder}'")
    return folder / "part"


def test_a_table_reads_as_spark_and_hive_do_but_fails_on_a_bad_value(tarn):
    text = """
        {"ID": 1, "other": [1], "s": {"k": [1, 2]}, "at": 86400}
        [{"id": 2, "ID": 0, "s": 1.50}, {"id": 0, "id": 3, "at": "2024-01-31T12:00:00.000+01:00"}]
    """
    part = declared(tarn, "id INT, s STRING, at TIMESTAMP", text)
    assert tarn.rows("SELECT * FROM h") == [
        [1, '{"k":[1,2]}', "1970-01-02 00:00:00.000000"],
        [2, "1.50", None],
        [3, None, "2024-01-31 11:00:00.000000"],
    ]
    for bad in ['{"id": "x"}', '{"id": ""}', '{"at": "31/01/2024"}', '{"at": 1706702400000}']:
        part.write_text(bad)
        assert "part, line 1, character 8, column " in tarn.error("SELECT * FROM h")["message"]
    part.write_text('{"data": [{"day": "2024-01-31"}]}')
    [found] = tarn.sql(f"SELECT * FROM json.`{part}`")
    assert found["columns"] == [{"name": "data", "type": "array<struct<day:string>>"}]


def test_a_table_reads_back_what_it_wrote(tarn):
    values = {
        "BOOLEAN": "true",
        "TINYINT": "-128",
        "BIGINT": "-9223372036854775808",
        "DECIMAL(38,10)": "-1234567890123456789012345678.0123456789",
        "FLOAT": "1.1E-30",
        "ARRAY<DOUBLE>": "array(double('NaN'), double('-Infinity'), 4.9E-324, 1E7, NULL)",
        "ARRAY<STRING>": "array('', ' NULL ', 'NaN', 'a\\n\\u0000\\\\é')",
        "ARRAY<BINARY>": "array(x'00ff10ab', x'')",
        "DATE": "'0001-01-01'",
        "TIMESTAMP": "'9999-12-31 23:59:59.999999'",
        "TIMESTAMP_NTZ": "'1969-12-31 12:00:00.5'",
        "MAP<STRING, STRUCT<a: INT>>": "map('k', named_struct('a', 1), 'K', NULL, '', NULL)",
    }
    declared(tarn, ", ".join(f"c{i} {kind}" for i, kind in enumerate(values)))
    row = ", ".join(f"CAST({value} AS {kind})" for kind, value in values.items())
    query = f"SELECT {row} UNION ALL SELECT {', '.join(['NULL'] * len(values))}"
    read = tarn.rows(f"INSERT INTO h {query}", "SELECT * FROM h")
    assert sorted(read, key=str) == sorted(tarn.rows(query), key=str)


def test_a_load_into_a_table_names_the_keys_that_it_leaves_out(tarn, load):
    tarn.sql("CREATE TABLE t (id INT, text STRING)")
    large = json.dumps({"page": 1, "data": [{"id": 1, "text": "x" * 1000}] * 17_500})
    assert load.notes(large) == "The records are those in 'data'. Left out: page."
    # Only the table shows that this is a wrapper.
    order = json.dumps({"order": 7, "items": [{"id": 1, "text": "x"}]})
    assert load.notes(order) == "The records are those in 'items'. Left out: order."
