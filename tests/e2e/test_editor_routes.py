"""What a SQL editor asks for: a script's statements, the functions, and rows as text."""

import json

import pytest
from support.governance import add_user
from support.query_api import address, run, submit
from test_queries_api import ALL_TYPES


@pytest.fixture
def split(server):
    def statements(sql, **fields):
        found = server.post("/api/v1/split", {"sql": sql, **fields}, status=200).json["statements"]
        return [sql.encode()[each["start"] : each["end"]].decode() for each in found]

    return statements


def test_a_script_is_split_at_its_own_semicolons(split):
    assert split("") == split(" ;\n; -- a;\n /* b; */ ;") == []
    assert split("SELECT 'é😀;' ;\n\n -- two\n SELECT `a;b` /* ; */ FROM t\r\n;;SELECT 3 \n") == [
        "SELECT 'é😀;'",
        "SELECT `a;b` /* ; */ FROM t",
        "SELECT 3",
    ]
    escaped = r"SELECT 'a\'; SELECT 'b'"
    assert split(escaped) == [escaped]
    assert split(escaped, dialect="trino") == [r"SELECT 'a\'", "SELECT 'b'"]


def test_what_is_left_open_is_one_statement_that_fails(server, split):
    for rest in ["SELECT 'a; SELECT 3;", "/* a; SELECT 3;", "SELECT `a; SELECT 3"]:
        assert split(f"SELECT 1; {rest}\n") == ["SELECT 1", rest]
        assert "offset" in submit(server, rest, waitSeconds=60)["error"]


def test_a_script_has_a_bound(server):
    error = server.post("/api/v1/split", {"sql": "a;" * 100_001}).error
    assert error["code"] == "LIMIT_EXCEEDED" and "100000 statements" in error["message"]


def test_functions_are_those_that_can_be_called(server):
    ana = add_user(server, "ana", catalogs=())

    def functions(parameters):
        listed = server.get(f"/api/v1/functions{parameters}", token=ana.token, status=200).json["functions"]
        return {each.pop("name"): each for each in listed}

    spark, trino = functions(""), functions("?dialect=trino")
    assert list(spark) == sorted(spark)
    assert list(spark) == [name for (name,) in ana.rows("SHOW FUNCTIONS") if name.isidentifier()]
    assert spark["upper"] == {"kind": "scalar", "topic": "Strings"}
    assert [spark[name]["kind"] for name in ("sum", "rank", "explode")] == [
        "aggregate",
        "window",
        "generator",
    ]
    assert "explode" not in trino and "approx_distinct" in trino


def test_values_as_text(server):
    query = run(server, ALL_TYPES, session={"timeZone": "Asia/Tokyo"})
    page = server.get(address(query, "/results", format="text"), status=200).json
    assert page["columns"] == query["columns"]
    assert page["rows"] == [
        [
            *(None, "true", "1", "2", "3", "9223372036854775807", "1.5000000000", "0.1", "1.0E300", "NaN"),
            *(
                "-Infinity",
                'é"\n😀',
                "00ff",
                "2024-01-31",
                "2024-01-31 20:00:00+09:00",
                "2024-01-31 12:00:00.5",
            ),
            *("INTERVAL '14' MONTH", "INTERVAL '36' HOUR", "[1,null]", '{"1":["x"]}'),
            '{"a":1,"b":{"c":"2000-01-01"}}',
        ]
    ]


def test_nested_instants_are_in_the_zone_of_the_others(server):
    sql = "SELECT t, array(t), map(t, 9223372036854775807) FROM (SELECT TIMESTAMP'2024-01-31 12:00:00Z' AS t)"
    query = run(server, sql, session={"timeZone": "+09:00"})
    [[plain, listed, keyed]] = server.get(address(query, "/results", format="text"), status=200).json["rows"]
    assert plain == "2024-01-31 21:00:00+09:00"
    assert json.loads(listed) == ["2024-01-31 21:00:00.000000"]
    assert json.loads(keyed) == {"2024-01-31 21:00:00.000000": 2**63 - 1}


def test_an_instant_has_its_offset(server):
    instants = ["2024-11-03 05:30:00", "2024-11-03 06:30:00.5", "1800-01-01 12:00:00"]
    sql = "SELECT " + ", ".join(f"TIMESTAMP'{each}Z'" for each in instants)
    for zone, expected in {
        "UTC": instants,
        "America/New_York": [
            "2024-11-03 01:30:00-04:00",
            "2024-11-03 01:30:00.5-05:00",
            "1800-01-01 07:03:58-04:56:02",
        ],
    }.items():
        query = run(server, sql, session={"timeZone": zone})
        assert server.get(address(query, "/results", format="text"), status=200).json["rows"] == [expected]


def test_pages_of_text(server):
    query = run(server, "SELECT id, if(id % 2 = 0, '', NULL) FROM range(100000)")
    rows, token = [], ""
    while token is not None:
        path = address(query, "/results", format="text", pageSize=30_000, pageToken=token)
        page = server.get(path, status=200).json
        rows, token = rows + page["rows"], page["nextPageToken"]
    assert rows == [[str(n), None if n % 2 else ""] for n in range(100_000)]
    nothing = server.get(address(run(server, "USE default"), "/results", format="text"), status=200).json
    assert nothing == {"columns": [], "rows": [], "nextPageToken": None}
