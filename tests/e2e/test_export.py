"""What COPY … TO and INSERT OVERWRITE DIRECTORY leave on disk, as other readers see it."""

import gzip
import json

import pyarrow.orc
import pyarrow.parquet as pq

ROWS = "SELECT * FROM VALUES (1, 'a,b'), (2, NULL) t(id, name)"
EXPECTED = [{"id": 1, "name": "a,b"}, {"id": 2, "name": None}]


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_name_chooses_the_format(tarn):
    names = ["a.parquet", "a.orc", "a.csv", "a.tsv", "a.jsonl", "a.CSV.gz"]
    tarn.sql(*[f"COPY ({ROWS}) TO 'out/{name}'" for name in names])
    out = tarn.folder / "out"
    assert sorted(contents(out)) == sorted(names)
    assert pq.read_table(out / "a.parquet").to_pylist() == EXPECTED
    assert pyarrow.orc.read_table(out / "a.orc").to_pylist() == EXPECTED
    assert (out / "a.csv").read_text() == 'id,name\n1,"a,b"\n2,\n'
    assert (out / "a.tsv").read_text() == "id\tname\n1\ta,b\n2\t\n"
    assert [json.loads(line) for line in (out / "a.jsonl").read_text().splitlines()] == EXPECTED
    assert gzip.decompress((out / "a.CSV.gz").read_bytes()) == (out / "a.csv").read_bytes()


def test_a_large_export_keeps_its_order(tarn):
    tarn.sql("COPY (SELECT id FROM range(500000) ORDER BY id DESC) TO 'a.parquet'")
    assert pq.read_table(tarn.folder / "a.parquet")["id"].to_pylist() == list(range(499_999, -1, -1))


def test_a_failed_export_changes_nothing(tarn):
    tarn.sql(f"COPY ({ROWS}) TO 'out/a.csv'")
    before = contents(tarn.folder / "out")
    failing = "SELECT 1 / (id - 400000) AS x FROM range(500000)"
    for statement in [
        f"COPY ({failing}) TO 'out/a.csv' (OVERWRITE)",
        f"COPY ({failing}) TO 'out' (APPEND)",
        f"INSERT OVERWRITE DIRECTORY 'out' USING json {failing}",
    ]:
        assert "zero" in tarn.error(statement)["message"]
        assert contents(tarn.folder / "out") == before


def test_an_overwrite_spares_what_is_not_an_export(tarn):
    tarn.sql("CREATE TABLE t AS SELECT 1 AS n", f"COPY ({ROWS}) TO 'out/keep/a.csv'")
    table = tarn.table_folder("t")
    (tarn.folder / "link").symlink_to(table)
    (tarn.folder / "linked").mkdir()
    (tarn.folder / "linked/k=1").symlink_to(table / "data")
    before = contents(table), contents(tarn.folder / "out")
    for location, why in [
        ("out", "holds the folder keep"),
        ("out/keep/a.csv", "is a file"),
        (tarn.data_dir, "holds the warehouse"),
        (table.parent, "belongs to a table"),
        (table / "data", "belongs to a table"),
        ("link/data", "belongs to a table"),
    ]:
        assert why in tarn.error(f"INSERT OVERWRITE DIRECTORY '{location}' USING csv SELECT 1")["message"]
    error = tarn.error("COPY (SELECT 2 AS n, 1 AS k) TO 'linked' (PARTITION_BY k, OVERWRITE)")
    assert "leads out of it" in error["message"]
    assert (contents(table), contents(tarn.folder / "out")) == before


def with_text(*texts):
    rows = ", ".join(f"({i}, CAST(X'{text.encode().hex()}' AS STRING))" for i, text in enumerate(texts))
    return f"FROM VALUES {rows} t(id, s)"


PLAIN_BACKSLASHES = ["a\\b", "\\\\host\\share", "end\\", "C:\\a,b", 'say "\\n"']
AMBIGUOUS_BACKSLASHES = ["a,\\\\b", 'a\\",b', "a,\\"]


def test_backslashes_come_back_or_are_refused(tarn):
    def read_back(name, options=""):
        rows = tarn.rows(f"SELECT s FROM csv.`{name}` WITH (header = true {options}) ORDER BY id")
        return [text for [text] in rows]

    tarn.sql(f"COPY ({with_text(*PLAIN_BACKSLASHES)}) TO 'plain.csv'", "COPY INTO t FROM 'plain.csv'")
    assert read_back("plain.csv") == PLAIN_BACKSLASHES
    assert tarn.rows("SELECT s FROM t ORDER BY id") == [[text] for text in PLAIN_BACKSLASHES]

    for text in AMBIGUOUS_BACKSLASHES:
        message = tarn.error(f"COPY ({with_text(text)}) TO 'no.csv'")["message"]
        assert "Column s" in message and "option escape" in message
    assert not (tarn.folder / "no.csv").exists()

    texts = PLAIN_BACKSLASHES + AMBIGUOUS_BACKSLASHES
    tarn.sql(
        f"COPY ({with_text(*texts)}) TO 'rfc.csv' (ESCAPE '')",
        f"COPY ({with_text(*texts)}) TO 'spark.csv' (ESCAPE '\\\\')",
    )
    assert read_back("rfc.csv", ", escape = ''") == texts
    assert read_back("spark.csv") == texts
    for name in ["rfc", "spark"]:
        rows = tarn.rows(f"COPY INTO {name} FROM '{name}.csv'", f"SELECT s FROM {name} ORDER BY id")
        assert rows == [[text] for text in texts]


def test_a_load_does_not_guess_at_sparks_backslashes(tarn):
    for name, text in [("bare", "a\\b"), ("quoted", "a,\\b")]:
        tarn.sql(f"INSERT OVERWRITE DIRECTORY '{name}' USING csv OPTIONS (header true) {with_text(text)}")
    assert tarn.rows("COPY INTO t FROM 'bare'", "SELECT s FROM t") == [["a\\b"]]
    assert "option escape" in tarn.error("COPY INTO u FROM 'quoted'")["message"]
    copy = "COPY INTO u FROM 'quoted' FORMAT_OPTIONS ('escape' = '\\\\')"
    assert tarn.rows(copy, "SELECT s FROM u") == [["a,\\b"]]


def test_backslashes_that_first_come_late_are_not_guessed_at(tarn):
    plain = "".join(f'{n},"a,b"\n' for n in range(400_000))
    late = '400000,"c,\\\\d"\n'
    (tarn.folder / "late.csv").write_text(f"id,s\n{plain}{late}")
    assert "option escape" in tarn.error("COPY INTO t FROM 'late.csv'")["message"]

    # A doubled quote shows that quotes are not escaped by a backslash.
    (tarn.folder / "shown.csv").write_text(f'id,s\n{plain}-1,"say ""no"""\n{plain}{late}')
    rows = tarn.rows("COPY INTO t FROM 'shown.csv'", "SELECT s FROM t WHERE id = 400000")
    assert rows == [["c,\\\\d"]]
