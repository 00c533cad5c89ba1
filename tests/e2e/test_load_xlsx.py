"""Workbooks as people lay them out give the table of a clean one, or an error that says what to do."""

import datetime as dt
import io
import zipfile

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from support.loading import Loader

HEADER = ["id", "name", "price", "day", "zip", "ok"]
DATA = [
    [1, "Müller & <Co>", 1234.5, dt.date(2024, 1, 31), "01234", True],
    [2, "Ann", 1.234, dt.date(2024, 3, 4), "99501", False],
    [3, None, -7, None, "00501", True],
]
TABLE = (
    dict(zip(HEADER, ["bigint", "string", "double", "date", "string", "boolean"], strict=True)),
    [
        [1, "Müller & <Co>", 1234.5, "2024-01-31", "01234", True],
        [2, "Ann", 1.234, "2024-03-04", "99501", False],
        [3, None, -7.0, None, "00501", True],
    ],
)
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def load(tarn):
    return Loader(tarn, "xlsx")


def workbook(rows, *, merged=(), others=None, hidden=(), epoch=None, iso_dates=False):
    """A cell may be a pair of a value and its number format."""
    book = openpyxl.Workbook(iso_dates=iso_dates)
    book.epoch = epoch or book.epoch
    book.remove(book.active)
    for name, lines in ({"Data": rows} | (others or {})).items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for y, line in enumerate(lines, 1):
            for x, value in enumerate(line, 1):
                if isinstance(value, tuple):
                    sheet.cell(y, x, value[0]).number_format = value[1]
                elif value is not None:
                    sheet.cell(y, x, value)
    for cells in merged:
        book["Data"].merge_cells(cells)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def with_parts(parts, method=zipfile.ZIP_DEFLATED, slash="/"):
    """A workbook with these parts in place of its own. None removes one."""
    source = zipfile.ZipFile(io.BytesIO(workbook([HEADER, *DATA])))
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in ({name: source.read(name) for name in source.namelist()} | parts).items():
            if content is not None:
                archive.writestr(name.replace("/", slash), content)
    return data.getvalue()


def sheet_xml(rows):
    return f"<worksheet><sheetData>{rows}</sheetData></worksheet>"


def changed(column, values):
    return [
        HEADER,
        *([*row[:column], new, *row[column + 1 :]] for row, new in zip(DATA, values, strict=True)),
    ]


def test_every_layout_gives_the_same_table(load):
    rows = [HEADER, *DATA]
    ways = {
        "clean": workbook(rows),
        "titles": workbook([["Orders"], ["Exported:", dt.date(2024, 5, 1)], [], *rows], merged=["A1:F1"]),
        "offset": workbook([[], *([None, None, *row] for row in rows)]),
        "empty_rows": workbook([HEADER, [], DATA[0], [" "], DATA[1], DATA[2], [(None, "0.00")]]),
        "empty_column": workbook([[*row[:2], None, *row[2:]] for row in rows]),
        "spaces": workbook([[f" {name}\n" for name in HEADER], *DATA]),
        "groups": workbook(
            [["id", "Order", None, None, "More"], [None, *HEADER[1:]], *DATA],
            merged=["A1:A2", "B1:D1", "E1:F1"],
        ),
        "backslashes": with_parts({}, slash="\\"),
        "mac": workbook(rows, epoch=CALENDAR_MAC_1904),
        "iso": workbook(rows, iso_dates=True),
        "zeros_by_format": workbook(changed(4, [(1234, "00000"), (99501, "00000"), (501, "00000")])),
        "typed_numbers": workbook(changed(2, ["1.234,50", 1.234, "-7"])),
        "typed_dates": workbook(changed(3, ["31/01/2024", "04/03/2024", None])),
        "empty_sheet": workbook(rows, others={"Sheet2": []}),
    }
    for name, content in ways.items():
        assert load.table(content, table=f"t_{name}") == TABLE, name


def test_number_formats(load):
    cells = [
        (45322.75, "yyyy-mm-dd hh:mm", "2024-01-31 18:00:00.000000"),
        (45322.520833333299, "m/d/yy h:mm", "2024-01-31 12:30:00.000000"),
        (45322.5, "mm-dd-yy", "2024-01-31 12:00:00.000000"),
        (45322, "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "2024-01-31"),
        (45322, 'yyyy"年"m"月"', "2024-01-31"),
        (45322, "MMM", "2024-01-31"),
        (59, "d-mmm-yy", "1900-02-28"),
        (61, "d-mmm-yy", "1900-03-01"),
        (0.5625, "h:mm AM/PM", "13:30:00"),
        (1.5, "[h]:mm:ss", "36:00:00"),
        (90.25 / 86400, "mm:ss.0", "00:01:30.25"),
        (12, '0 "days"', 12),
        (12.5, "#,##0.00\\ [$USD];[Red]-0.00", 12.5),
        (0.15, "0%", 0.15),
        (1e20, "0.00E+00", 1e20),
        (12345678, "000\\-00\\-0000", "012-34-5678"),
        ("1.10", "@", "1.10"),
    ]
    rows = [[f"c{i}" for i in range(len(cells))], [cell[:2] for cell in cells]]
    assert load.table(workbook(rows))[1] == [[cell[2] for cell in cells]]
    assert "cell A2, column d: it holds the number 60" in load.refusal(
        workbook([["d"], [(60, "yyyy-mm-dd")]]), table="leap"
    )


def test_strings_and_formulas_as_other_programs_write_them(load):
    strings = """<x:sst xmlns:x="urn:x"><x:si><x:t>a</x:t></x:si><x:si/>
        <x:si><x:r><x:rPr><x:b/></x:rPr><x:t xml:space="preserve">東 </x:t></x:r> <x:r><x:t>京</x:t></x:r>
        <x:rPh><x:t>とうきょう</x:t></x:rPh></x:si></x:sst>"""
    rows = """
        <row><c t="s"><v>0</v></c><c t="inlineStr"><is><t>b</t></is></c><c t="str"><v>c</v></c></row>
        <row><c t="s"><v>2</v></c><c><f>1+1</f><v>2</v></c>
            <c t="str"><f>A1</f><v>x_x000D__x005F_x0041_</v></c></row>
        <row r="9"><c t="s"><v>1</v></c><c><v>12345678901234567890</v></c><c t="str"><f>""</f><v/></c></row>
        <row><c r="C10" t="inlineStr"><is><r><t>y</t></r><r><t>z</t></r></is></c></row>"""
    links = """<Relationships>
        <Relationship Id="rId1" Type="x/worksheet" Target="../xl/worksheets/sheet1.xml"/>
        <Relationship Id="s" Type="x/sharedStrings" Target="/texts.xml"/></Relationships>"""
    parts = {"texts.xml": strings, SHEET: sheet_xml(rows), "xl/_rels/workbook.xml.rels": links}
    assert load.table(with_parts(parts)) == (
        {"a": "string", "b": "decimal(38,0)", "c": "string"},
        [["東 京", "2", "x\r_x0041_"], [None, "12345678901234567890", None], [None, None, "yz"]],
    )


def test_cells_without_a_value(load):
    errors = workbook(changed(2, [1, "#N/A", 3]))
    message = load.refusal(errors)
    assert "a.xlsx, sheet 'Data', cell C3, column price: it holds #N/A. Set the option errorcells" in message
    assert [row[2] for row in load.table(errors, errorcells="null")[1]] == [1, None, 3]
    assert [row[2] for row in load.table(errors, table="n", nullvalue="#N/A")[1]] == [1, None, 3]
    assert "never calculated" in load.refusal(workbook(changed(2, [1, "=1+1", 3])))
    zero = sheet_xml('<row><c t="str"><v>price</v></c></row><row><c><f>1+1</f><v>0</v></c></row>')
    assert "never calculated" in load.refusal(with_parts({SHEET: zero}))


def test_what_is_no_plain_number_stays_as_it_was_typed(load):
    rows = [["id", "price", "cost"], [1, "n/a", "$5"], [2, 1.5, "$7"], [3, 2, "$9"]]
    assert load.table(workbook(rows))[1] == [[1, "n/a", "$5"], [2, "1.5", "$7"], [3, "2", "$9"]]
    assert load.table(workbook(rows[:1]), table="bare") == (dict.fromkeys(rows[0], "string"), [])
    grouped = workbook([["price", "n"], ["1.234,5", "1.500"]])
    assert "column n: '1.500' is ambiguous" in load.refusal(grouped, table="g")
    assert load.table(grouped, table="g", decimal=",")[1] == [[1234.5, 1500]]


def test_merged_cells(load):
    rows = [["region", "n"], ["North", 1], [None, 2], [None, 3], ["South", 4]]
    book = workbook(rows, merged=["A2:A3"])
    assert "mergedcells" in load.notes(book, table="noted")
    assert load.table(book)[1] == [["North", 1], ["North", 2], [None, 3], ["South", 4]]
    assert load.table(book, table="first", mergedcells="first")[1] == rows[1:]
    rows = [["id", "Sales", None, "Cost"], [None, "Q1", "Q2", "Q1", "Q2"], [1, 2, 3, 4, 5], [6, 7, 8, 9, 10]]
    types, values = load.table(workbook(rows, merged=["A1:A2", "B1:C1", "D1:E1"]), table="groups")
    assert (list(types), values) == (["id", "Sales Q1", "Sales Q2", "Cost Q1", "Cost Q2"], rows[2:])
    words = workbook([["Name", None, "Place"], ["first", "last", "city"], ["A", "B", "C"]], merged=["A1:B1"])
    assert "headerrows" in load.refusal(words, table="words")
    assert load.table(words, table="words", headerrows=2) == (
        dict.fromkeys(["first", "last", "city"], "string"),
        [["A", "B", "C"]],
    )


def test_no_sheet_with_data_is_dropped_unasked(load, tarn):
    book = workbook([HEADER, *DATA], others={"Old": [["n"], [5]]}, hidden=["Old"])
    assert "several sheets with data: 'Data', 'Old' (hidden). Set the option sheet" in load.refusal(book)
    assert "has no sheet 'New'. It has 'Data', 'Old'" in load.refusal(book, sheet="New")
    assert load.table(book, sheet="old")[1] == [[5]]
    assert load.table(book, table="first", sheet=1) == TABLE
    assert load.table(workbook([], others={"Second": [HEADER, *DATA]}), table="second") == TABLE
    noted = workbook([HEADER, *DATA], others={"Read me": [["Exported today"]]})
    assert "Left out, as only a few lines of notes: 'Read me'" in load.notes(noted, table="noted")
    assert tarn.rows(f"SELECT * FROM xlsx.`{tarn.folder}/a.xlsx`") == TABLE[1]
    assert "several sheets" in load.refusal(workbook([HEADER, *DATA], others={"Notes": [["id", "note"]]}))


def test_what_is_in_doubt_names_its_option(load):
    rows = [HEADER, *DATA]
    cases = [
        ([*rows, ["Total", None, 1228.734]], "row 5: this row seems to hold totals", {"skipfooter": 1}),
        ([*rows, [], ["Source: us"], ["No warranty"]], "row 6: the sheet seems to end in", {"skipfooter": 2}),
        ([HEADER, [None, None, "EUR"], *DATA], "row 2: this row seems to give units", {"headerrows": 2}),
    ]
    for i, (content, expected, option) in enumerate(cases):
        message = load.refusal(workbook(content))
        assert expected in message
        assert all(f"{key} to {value}" in message for key, value in option.items())
        assert load.table(workbook(content), table=f"t{i}", **option) == TABLE
    dates = workbook(changed(3, [dt.date(2024, 1, 31), "04/03/2024", None]))
    assert "column day: '04/03/2024' is ambiguous" in load.refusal(dates)
    assert load.table(dates, dateformat="dd/MM/yyyy") == TABLE
    assert load.table(workbook([HEADER[::-1], *rows]), table="skipped", skiprows=1) == TABLE


def test_an_existing_table(load, tarn):
    tarn.sql("CREATE TABLE t (order_id INT NOT NULL, price DECIMAL(5,2), day DATE)")
    header = ["Day", "Order ID", "PRICE"]
    rows = load.table(workbook([header, [dt.datetime(2024, 1, 31), 1, 0.7999999999999999]]))[1]
    assert rows == [[1, "0.80", "2024-01-31"]]
    good = [dt.date(2024, 1, 31), 2, 1]
    cases = {
        "cell C3, column price: '1.005' does not fit": [header, good, [None, 2, 1.005]],
        "cell A3, column day: '45322' does not fit": [header, good, [45322, 2, 1]],
        "row 3, column order_id: there is no value": [header, good, [None, None, 1]],
        "cell E3: the table has no column for 'x'": [header, good, [*good, None, "x"], good, good],
        "has a column 'more', which the table lacks": [[*header, "more"], good],
        "has 2 columns for the table's 3": [[1, 2], [3, 4]],
    }
    for expected, content in cases.items():
        assert expected in load.refusal(workbook(content))
    assert load.table(workbook([[None, 7, 1.5, dt.date(2024, 2, 1)]]))[1] in (
        [*rows, [7, "1.50", "2024-02-01"]],
        [[7, "1.50", "2024-02-01"], *rows],
    )


def test_a_long_sheet_whose_end_differs(load, tarn):
    rows = '<row><c t="str"><v>id</v></c><c t="str"><v>n</v></c></row>'
    rows += "".join(f"<row><c><v>{i}</v></c><c><v>{i}</v></c></row>" for i in range(110_000))
    rows += '<row><c t="str"><v>A7</v></c><c><v>0.5</v></c><c/><c t="b"><v>1</v></c></row>'
    answer = load.answer(with_parts({SHEET: sheet_xml(rows)}))
    assert {c["name"]: c["type"] for c in answer["columns"]} == {
        "id": "string",
        "n": "double",
        "_c3": "boolean",
    }
    assert tarn.rows("SELECT count(DISTINCT id), sum(n), count(_c3) FROM t") == [
        [110_001, sum(range(110_000)) + 0.5, 1]
    ]


def test_damaged_and_foreign_files(load, tarn):
    whole = with_parts({}, zipfile.ZIP_STORED)
    cell = "<row><c {}><v>{}</v></c></row>"
    entities = '<!DOCTYPE w [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]>' + sheet_xml(
        cell.format('t="str"', "&b;")
    )
    cases = [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "old .xls workbook"),
        (with_parts({"xl/workbook.bin": ""}), ".xlsb"),
        (
            with_parts({"[Content_Types].xml": None, "META-INF/manifest.xml": "", "content.xml": ""}),
            "an OpenDocument file",
        ),
        (b"id,name\n1,a\n", "is not an xlsx workbook"),
        (b"", "is not an xlsx workbook"),
        (whole[: len(whole) // 2], "Cannot unpack a.xlsx"),
        (whole.replace(b"1234.5", b"9234.5"), "CRC"),
        (with_parts({SHEET: None}), f"it lacks {SHEET}"),
        (with_parts({SHEET: "<worksheet><sheetData>" + cell.format("", 1)}), f"is damaged in {SHEET}"),
        (with_parts({SHEET: sheet_xml(cell.format('t="s"', 999))}), "cell A1 refers to a text"),
        (with_parts({SHEET: sheet_xml(cell.format('s="999"', 1))}), "cell A1 refers to a style"),
        (with_parts({SHEET: sheet_xml(cell.format("", "1x"))}), "cell A1 is not the number"),
        (with_parts({SHEET: sheet_xml(cell.format('r="ZZZZ1"', 1))}), "is no cell of row 1"),
        (with_parts({SHEET: sheet_xml('<row r="2"/><row r="1"/>')}), "out of order"),
        (with_parts({SHEET: entities}), "DOCTYPE"),
        (with_parts({SHEET: "<a>" * 1000}), "nest too deeply"),
        (with_parts({SHEET: sheet_xml(cell.format('t="str"', "a" * 2_000_000))}), "over 1 MB"),
        (with_parts({SHEET: sheet_xml("<row/>" * 7_000_000)}), "zip bomb"),
        (workbook([]), "no columns"),
    ]
    for content, expected in cases:
        assert expected in load.refusal(content)
    assert tarn.rows("SHOW TABLES") == []


def test_a_load_into_a_table_says_what_it_leaves_out(tarn, load):
    tarn.sql("CREATE TABLE t (id INT, code STRING)", "CREATE TABLE people (name STRING, city STRING)")
    rows = [["Report"], [], ["id", "code"], [1, "03/04/2024"]]
    notes = load.notes(workbook(rows, others={"Read me": [["Made by hand"]]}))
    assert "'Read me'" in notes and "The rows above were skipped" in notes
    people = workbook([["Ann", "Paris"], ["Bob", "Rome"]])
    assert "may be the header, or data" in load.refusal(people, table="people", enforceschema="true")


def test_a_workbook_in_sql(tarn):
    path = tarn.folder / "a.xlsx"
    path.write_bytes(workbook([HEADER, *DATA], others={"More": [["n"], [7]]}))
    assert "several sheets" in tarn.error(f"SELECT * FROM xlsx.`{path}`")["message"]
    assert tarn.rows(f"SELECT * FROM xlsx.`{path}` WITH (sheet = 'Data')") == TABLE[1]
    assert tarn.rows(f"SELECT count(*) FROM xlsx.`{path}` WITH (sheet = 'More')") == [[1]]
