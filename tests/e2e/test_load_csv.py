"""CSV files as people save them give the table of a clean one, or an error that says what to do."""

import bz2
import csv
import gzip
import io
import json
import random
import zipfile
import zlib

import pyarrow as pa
import pytest

CLEAN = """id,name,price,day,zip,ok
1,"Müller, José",1234.5,2024-01-31,01234,true
2,"Ann ""A"" Lee",-7.25,2024-03-04,99501,false
3,,0.99,,00501,true
"""
COLUMNS = {
    "id": "bigint",
    "name": "string",
    "price": "double",
    "day": "date",
    "zip": "string",
    "ok": "boolean",
}
ROWS = [
    [1, "Müller, José", 1234.5, "2024-01-31", "01234", True],
    [2, 'Ann "A" Lee', -7.25, "2024-03-04", "99501", False],
    [3, None, 0.99, None, "00501", True],
]


def rewritten(replacements=None, **dialect):
    text = io.StringIO()
    rows = csv.reader(io.StringIO(CLEAN))
    csv.writer(text, **dialect).writerows(
        [(replacements or {}).get(cell, cell) for cell in row] for row in rows
    )
    return text.getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def load(tarn, *contents, table="t", **options):
    """The answer to loading files with these contents, which are named a.csv, b.csv and so on."""
    names = [f"{letter}.csv" for letter, _ in zip("abcdef", contents, strict=False)]
    for name, content in zip(names, contents, strict=True):
        (tarn.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    flags = [part for key, value in options.items() for part in ("--option", f"{key}={value}")]
    return json.loads(tarn.run("load", *names, table, "--format", "json", *flags, check=False).stdout)


def loaded(tarn, *contents, table="t", **options):
    """The types by column, and the rows."""
    answer = load(tarn, *contents, table=table, **options)
    assert "error" not in answer, answer
    [result] = tarn.sql(f"SELECT * FROM {table}")
    return {column["name"].lower(): column["type"] for column in result["columns"]}, result["rows"]


def refusal(tarn, *contents, **options):
    answer = load(tarn, *contents, **options)
    assert "error" in answer, answer
    return answer["error"]["message"]


GERMAN = {
    "1234.5": "1.234,50",
    "-7.25": "-7,25",
    "0.99": "0,99",
    "2024-01-31": "31.01.2024",
    "2024-03-04": "04.03.2024",
}
HEADER, *LINES = CLEAN.splitlines(keepends=True)
SAVED = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16 with tabs": rewritten(delimiter="\t").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "german excel": rewritten(GERMAN, delimiter=";").encode("cp1252"),
    "accountant": rewritten({"1234.5": "1,234.50", "-7.25": "(7.25)", "true": "TRUE"}),
    "month first": rewritten({"2024-01-31": "1/31/2024", "2024-03-04": "3/4/2024"}),
    "day first": rewritten({"2024-01-31": "31/01/2024", "2024-03-04": "04/03/2024"}),
    "names of months": rewritten({"2024-01-31": "31-Jan-2024", "2024-03-04": "March 4, 2024"}),
    "all in quotes": rewritten(quoting=csv.QUOTE_ALL),
    "backslashes": CLEAN.replace('""', '\\"'),
    "pipes": rewritten(delimiter="|"),
    "spaces": CLEAN.replace(",", " , ").replace("Müller , ", "Müller,"),
    "excel's hint": "sep=;\n" + rewritten(delimiter=";"),
    "title": "Sales report\n\n" + CLEAN,
    "padded title and groups": "Sales,,,,,\n,,,,,\nWho,,What,,,\n" + CLEAN,
    "export details": "Exported:,2024-05-01\nBy,ana\n\n" + CLEAN,
    "empty rows": "\n" + HEADER + "\n" + LINES[0] + "  \n,,,,,\n" + LINES[1] + LINES[2] + ",,,,,\n\n",
    "empty last column": CLEAN.replace("\n", ",\n"),
    "header in capitals": HEADER.upper().replace(",", " ,") + "".join(LINES),
    "joined files": HEADER + LINES[0] + HEADER + LINES[1] + LINES[2],
    "gzip in two members": gzip.compress(CLEAN[:40].encode()) + gzip.compress(CLEAN[40:].encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "zstd": pa.compress(CLEAN.encode(), "zstd", asbytes=True),
    "zip": zipped({"data/a.csv": CLEAN, "__MACOSX/._a.csv": "x"}),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_gives_the_same_table(tarn, way):
    assert loaded(tarn, SAVED[way]) == (COLUMNS, ROWS)
    assert loaded(tarn, SAVED[way]) == (COLUMNS, ROWS + ROWS)


def test_types_keep_every_digit(tarn):
    cases = {
        "big": (["9223372036854775807", "-1"], "bigint", [2**63 - 1, -1]),
        "bigger": (["9223372036854775808", "1"], "decimal(38,0)", ["9223372036854775808", "1"]),
        "huge": (["1" * 39, "1"], "string", ["1" * 39, "1"]),
        "fine": (
            ["0.12345678901234567891", "2"],
            "decimal(38,20)",
            ["0.12345678901234567891", "2." + "0" * 20],
        ),
        "mixed": (["9007199254740993", "0.5"], "decimal(38,1)", ["9007199254740993.0", "0.5"]),
        "printed": (["0.30000000000000004", "1e-7"], "double", [0.1 + 0.2, 1e-7]),
        "endless": (["NaN", "-inf"], "double", ["NaN", "-Infinity"]),
        "phone": (["+4930123456", "+15551234567"], "string", ["+4930123456", "+15551234567"]),
        "address": (["192.168.100.200"] * 2, "string", ["192.168.100.200"] * 2),
        "missing": (["NULL", "4"], "bigint", [None, 4]),
        "country": (["NA", "DE"], "string", ["NA", "DE"]),
        "local": (
            ["2024-01-31", "2024-01-31 1:30 PM"],
            "timestamp_ntz",
            ["2024-01-31 00:00:00.000000", "2024-01-31 13:30:00.000000"],
        ),
        "zoned": (
            ["2024-01-31T12:00:00.5Z", "2024-01-31 12:00+02:00"],
            "timestamp",
            ["2024-01-31 12:00:00.500000", "2024-01-31 10:00:00.000000"],
        ),
        "nanos": (["2024-01-31 12:00:00.123456789", ""], "string", ["2024-01-31 12:00:00.123456789", None]),
    }
    lines = [cases, *zip(*(texts for texts, _, _ in cases.values()), strict=True)]
    types, rows = loaded(tarn, "".join(",".join(line) + "\n" for line in lines))
    assert types == {name: type_ for name, (_, type_, _) in cases.items()}
    assert [list(column) for column in zip(*rows, strict=True)] == [values for _, _, values in cases.values()]


def test_what_shows_only_after_many_rows_counts(tarn):
    early = "".join(f"{i},{i},{i},plain text,03/04/2024,{i}\n" for i in range(150_000))
    content = "id,amount,code,name,day,zip\n" + early + "150000,0.5,n/a,José,31/12/2024,007\n"
    answer = load(tarn, content.encode("cp1252"))
    assert "Column code is text because of 'n/a'." in answer["notes"]
    assert tarn.rows("SELECT * FROM t WHERE id IN (7, 150000) ORDER BY id") == [
        [7, 7.0, "7", "plain text", "2024-04-03", "7"],
        [150000, 0.5, "n/a", "José", "2024-12-31", "007"],
    ]
    assert tarn.rows("SELECT count(*), count(DISTINCT id) FROM t") == [[150_001, 150_001]]


def test_quotes_and_line_ends_in_values_survive_the_cuts_between_chunks(tarn):
    rng = random.Random(7)
    pieces = ['"', '""', ",", "\n", "\r\n", '\n"', "é", "語", "\\", "x" * 70]
    values = ["<" + "".join(rng.choices(pieces, k=40)) + ">" for _ in range(25_000)]
    text = io.StringIO()
    csv.writer(text).writerows([("id", "text"), *enumerate(values)])
    content = text.getvalue()
    assert loaded(tarn, content)[1] == [list(row) for row in enumerate(values)]
    lines = content.count("\n")
    assert f"a.csv, line {lines + 1}, column id: 'x'" in refusal(tarn, content + "x,y\n")


@pytest.mark.parametrize(
    ("content", "words", "options", "rows"),
    [
        (
            "id,day\n1,03/04/2024\n",
            ["column day", "'03/04/2024'", "dateformat"],
            {"dateformat": "dd/MM/yyyy"},
            [[1, "2024-04-03"]],
        ),
        (
            "id,at\n1,3/4/2024 8:00\n",
            ["column at", "dateformat"],
            {"dateformat": "MM/dd/yyyy"},
            [[1, "2024-03-04 08:00:00.000000"]],
        ),
        ("id;n\n1;1.234\n", ["column n", "'1.234'", "decimal"], {"decimal": ","}, [[1, 1234]]),
        ('id,n\n1,"1,234"\n', ["column n", "decimal"], {"decimal": ","}, [[1, 1.234]]),
        ("k,n\na,1\nb,2\nTotal,3\n", ["line 4", "skipfooter"], {"skipfooter": 1}, [["a", 1], ["b", 2]]),
        ("k,n\n,kg\na,1\nb,2\n", ["line 2", "headerrows"], {"headerrows": 2}, [["a", 1], ["b", 2]]),
        ("land,2020\nChile,5\n", ["line 1", "header"], {"header": "true"}, [["Chile", 5]]),
        (
            "a,b\n1,2\n3\n",
            ["line 3, column b", "allowshortrows"],
            {"allowshortrows": "true"},
            [[1, 2], [3, None]],
        ),
        ('a,b\n1,"x" y\n', ["line 2, column b", "quote"], {"quote": ""}, [[1, '"x" y']]),
        (
            "a,b\n1,Привет\n".encode("cp1251"),
            ["line 2", "encoding"],
            {"encoding": "windows-1251"},
            [[1, "Привет"]],
        ),
    ],
)
def test_doubt_names_the_option_that_settles_it(tarn, content, words, options, rows):
    message = refusal(tarn, content)
    assert all(word in message for word in ["a.csv", *words]), message
    assert loaded(tarn, content, **options)[1] == rows


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("1,a\n2,b\n", [[1, "a"], [2, "b"]]),
        ("land,2019,2020\nChile,5,6\n", [["Chile", 5, 6]]),
        (",n\n0,5\n1,6\n", [[0, 5], [1, 6]]),
        ("a,,c\nx,y,z\n", [["x", "y", "z"]]),
        ("a,A\n1,2\n", [[1, 2]]),
        ("price\n1,5\n2,25\n", [[1.5], [2.25]]),
        ("tags\na;b\nc\nd;e;f\n", [["a;b"], ["c"], ["d;e;f"]]),
        ("id,n\n1,1.234\n", [[1, 1.234]]),
        ("a;b\n1.234;0,5\n", [[1234, 0.5]]),
        ('id\tname\n1\t"Weird Al" Y.\n', [[1, '"Weird Al" Y.']]),
        ("k,n\nTotal,1\na,2\nTotal,3\n", [["Total", 1], ["a", 2], ["Total", 3]]),
        ("Name:,City:\nx,y\n", [["x", "y"]]),
        ("k,v\r\r\na,none\r\r\nb,1\r\r\nc,2\r\r\n", [["a", "none"], ["b", "1"], ["c", "2"]]),
        ("a,b\n", []),
    ],
)
def test_unusual_tables_lose_no_row(tarn, content, rows):
    assert loaded(tarn, content)[1] == rows


def test_bad_input_gives_its_place_and_commits_nothing(tarn):
    tarn.sql("CREATE TABLE t (id INT NOT NULL, unit_price DECIMAL(5,2), day DATE)")
    start = "ID,Unit Price,day\n1,2.5,2024-01-31\n\n"
    for line, words in {
        "x,1,": "line 4, column id: 'x' does not fit the type int",
        "3000000000,1,": "line 4, column id: '3000000000' does not fit",
        ",1,": "line 4, column id: there is no value",
        "2,1.2345,": "line 4, column unit_price: '1.2345' does not fit the type decimal(5,2)",
        "2,1000,": "line 4, column unit_price: '1000' does not fit",
        "2,1,2024-02-30": "line 4, column day: '2024-02-30' does not fit",
        "2,1,2024-02-01 12:00": "line 4, column day",
        "2,1,03/04/2024": "line 4, column day: '03/04/2024' is ambiguous",
        "2,1,,9": "line 4, column 4: the row has 4 values",
        '2,"1,\n3,1,': "line 4, column Unit Price: the quote that opens here is never closed",
    }.items():
        assert f"a.csv, {words}" in refusal(tarn, start + line + "\n")
    assert "has a column 'cost', which the table lacks" in refusal(tarn, "id,cost\n1,2\n")
    assert "cut short" in refusal(tarn, gzip.compress(start.encode())[:-6])
    assert "zip archive of 2 files" in refusal(tarn, zipped({"a": start, "b": start}))
    assert "line 5: the text is not in UTF-8" in refusal(tarn, (start + "2,1,é\n").encode() + b"3,1,\xe9\n")
    assert "Did you mean delimiter?" in refusal(tarn, start, delimeter=";")
    assert tarn.rows("SELECT count(*) FROM t") == [[0]]
    assert loaded(tarn, start + "2.0,3,\n")[1] == [[1, "2.50", "2024-01-31"], [2, "3.00", None]]


def test_notes_say_what_was_skipped_and_why_a_column_is_text(tarn):
    assert load(tarn, "Sales\n\nid;cost;day\n1;5,50 €;1/31/24\n".encode("cp1252"))["notes"] == [
        "The encoding is windows-1252.",
        "The delimiter is ';'.",
        "a.csv, line 3: the table starts here. The lines above were skipped.",
        "Column cost is text because of '5,50 €'.",
        "Column day is text. To read '1/31/24' as a date, set the option dateformat.",
    ]


def test_each_file_has_its_own_layout(tarn):
    types, rows = loaded(tarn, "id,n\n1,2\n", "N;more;ID\n2,5;x;2\n")
    assert types == {"id": "bigint", "n": "double", "more": "string"}
    assert sorted(rows) == [[1, 2.0, None], [2, 2.5, "x"]]


def table_over(tarn, name, columns, content, **options):
    folder = tarn.folder / "files" / name
    folder.mkdir(parents=True)
    (folder / "part").write_bytes(content.encode())
    tarn.allow(tarn.folder / "files")
    pairs = ", ".join(f"{key} {json.dumps(value)}" for key, value in options.items())
    clause = f"OPTIONS ({pairs})" if pairs else ""
    tarn.sql(f"CREATE TABLE {name} ({columns}) USING csv {clause} LOCATION '{folder}'")
    return f"SELECT * FROM {name}"


def test_a_table_detects_nothing(tarn):
    spark = table_over(tarn, "spark", "a INT, b STRING", '1, x \n\n2,"q\\"\\\\"\n3\n4,"",extra\n')
    assert tarn.rows(spark) == [[1, " x "], [2, 'q"\\'], [3, None], [4, ""]]

    options = {"delimiter": "\x01", "quote": "", "escape": "\\", "nullvalue": "\\N", "emptyisnull": "false"}
    content = 'title\n1\x01"x\n\\N\x01\\N\n\x01\n2\x01a\\\x01b\\\\N\nend\n'
    hive = table_over(tarn, "hive", "a INT, b STRING", content, skiprows="1", skipfooter="1", **options)
    assert tarn.rows(hive) == [[1, '"x'], [None, None], [None, ""], [2, "a\x01b\\N"]]

    named = table_over(
        tarn, "named", "a INT, b INT", '#"\nB||x||a\n1||2||3\n', header="true", sep="||", comment="#"
    )
    assert tarn.rows(named) == [[3, 1]]

    bad = table_over(tarn, "bad", "a INT, b DATE", "1,2024-01-31\n2,31/01/2024\n")
    assert "part, line 2, column b: '31/01/2024' does not fit" in tarn.error(bad)["message"]


@pytest.mark.parametrize("megabytes", [0, 17])
def test_a_load_into_a_table_says_what_it_skipped(tarn, megabytes):
    tarn.sql("CREATE TABLE t (id INT, code STRING, more INT)")
    # By itself, the file leaves open what 03/04/2024 is.
    text = "Sales\n\nid,code\n1,03/04/2024\n" + f"2,{'x' * 1000}\n" * (megabytes * 1050)
    assert load(tarn, text)["notes"] == [
        "a.csv, line 3: the table starts here. The lines above were skipped.",
        "No row has a value for more.",
    ]


def test_a_row_of_text_is_not_lost_as_a_header(tarn):
    people = "Ann,Paris\nBob,Rome\n"
    tarn.sql("CREATE TABLE t (name STRING, city STRING)", "CREATE TABLE typed (name STRING, n INT)")
    assert "set the option header to false" in refusal(tarn, people)
    assert "may be the header, or data" in refusal(tarn, people, enforceschema="true")
    assert "may be the header, or data" in refusal(tarn, "A1,x\n2,y\n3,z\n", enforceschema="true")
    assert load(tarn, people, header="false")["rows"] == 2
    assert load(tarn, people, enforceschema="true", header="true")["rows"] == 1

    [note] = load(tarn, "who,age\nAnn,7\n", table="typed", enforceschema="true")["notes"]
    assert "taken for a header" in note
    [note] = load(tarn, people, table="new")["notes"]
    assert "taken for the header" in note


@pytest.mark.parametrize("name", ["a.csv.lz4", "a.csv.deflate"])
def test_lz4_and_deflate(tarn, name):
    pack = zlib.compress if "deflate" in name else lambda text: pa.compress(text, "lz4", asbytes=True)
    path = tarn.folder / name
    path.write_bytes(pack(CLEAN.encode()))
    tarn.run("load", name, "t")
    assert tarn.rows("SELECT * FROM t") == ROWS
    assert tarn.rows(f"SELECT * FROM csv.`{path}` WITH (detect = true)") == ROWS
    path.write_bytes(path.read_bytes()[:-5])
    assert "cut short" in tarn.run("load", name, "t", check=False).stderr


def test_a_note_says_when_empty_strings_become_null(tarn):
    text = 'id,name\n1,""\n2,\n3,x\n'
    [note] = load(tarn, text, table="noted")["notes"]
    assert "quotedemptyisnull" in note
    assert loaded(tarn, text, quotedemptyisnull="false")[1] == [[1, ""], [2, None], [3, "x"]]
    assert load(tarn, '"id","name"\n"1",""\n"2","x"\n', table="all_quoted")["notes"] == []
