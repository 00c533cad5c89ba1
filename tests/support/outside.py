"""Statements that an outside catalog must run as a managed one does."""

import json

# Each is followed by a look at the table.
CHANGES = [
    "CREATE TABLE {t} (id BIGINT, region STRING, day DATE, tags ARRAY<STRING>) PARTITIONED BY (region)",
    "INSERT INTO {t} SELECT id, IF(id % 2 = 0, 'EU', 'US'), DATE '2024-01-31', array('x') FROM range(6)",
    "UPDATE {t} SET region = 'CH' WHERE id = 1",
    "ALTER TABLE {t} CREATE TAG early",
    "ALTER TABLE {t} SET TBLPROPERTIES ('write.delete.mode' = 'merge-on-read', 'color' = 'red')",
    "DELETE FROM {t} WHERE id = 2",
    "ALTER TABLE {t} UNSET TBLPROPERTIES ('color')",
    "ALTER TABLE {t} ADD COLUMN price INT",
    "ALTER TABLE {t} ALTER COLUMN price TYPE BIGINT",
    "ALTER TABLE {t} ADD PARTITION FIELD bucket(4, id)",
    "ALTER TABLE {t} RENAME COLUMN region TO area",
    "ALTER TABLE {t} DROP COLUMN tags",
    "ALTER TABLE {t} WRITE ORDERED BY id",
    "MERGE INTO {t} t USING (SELECT id FROM range(5, 8)) s ON t.id = s.id "
    "WHEN MATCHED THEN UPDATE SET price = 5 WHEN NOT MATCHED THEN INSERT (id, area) VALUES (s.id, 'JP')",
    "ALTER TABLE {t} CREATE BRANCH draft",
    "INSERT INTO {t}.branch_draft (id, area) VALUES (9, 'BR')",
    "ALTER TABLE {t} DROP PARTITION FIELD bucket(4, id)",
    "ALTER TABLE {t} DROP TAG early",
    "ALTER TABLE {t} DROP BRANCH draft",
    "INSERT OVERWRITE {t} SELECT * FROM {t} WHERE id > 0",
    "REPLACE TABLE {t} PARTITIONED BY (truncate(2, id)) AS SELECT id, upper(area) AS place FROM {t}",
    "INSERT INTO {t} VALUES (20, 'NZ')",
]


def assert_changes_match(tarn, table, judge):
    """Makes `CHANGES` to `table` and to a managed twin. `judge` loads the first with PyIceberg."""
    looks = ["SELECT * FROM {t} ORDER BY id", "DESCRIBE {t}", "SELECT name, type FROM {t}.refs ORDER BY name"]
    for change in CHANGES:
        statements = [
            text.format(t=t) for t in (table, "lakehouse.default.twin") for text in (change, *looks)
        ]
        answers = tarn.sql(*statements)
        assert answers[:4] == answers[4:], change
        ids = judge().scan(selected_fields=("id",)).to_arrow()["id"].to_pylist()
        assert sorted(ids) == [row[0] for row in answers[1]["rows"]], change
    assert sorted(ids) == [1, 3, 4, 5, 6, 7, 20]
    assert "color" not in judge().properties


def add_rest_catalog(tarn, uri, name="far", check=True, **fields):
    """A field that is None is left out."""
    resource = {"kind": "Catalog", "name": name, "type": "iceberg-rest", "uri": uri}
    resource |= {field: value for field, value in fields.items() if value is not None}
    return tarn.run("apply", "-f", "-", input=json.dumps(resource), check=check)
