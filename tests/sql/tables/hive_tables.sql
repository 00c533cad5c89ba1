-- Hive-style tables in folders that the catalog chooses.

CREATE TABLE t (day date, id int COMMENT 'key', name string) USING parquet PARTITIONED BY (day) COMMENT 'plain';
SELECT * FROM t;
--: id int, name string, day date
--> none
INSERT INTO t VALUES (1, 'a', DATE '2024-01-01'), (2, NULL, DATE '2024-01-02'), (3, 'c', NULL);
INSERT INTO t PARTITION (day = '2024-01-02') VALUES (4, 'd');
INSERT INTO t (name, id) VALUES ('e', 5);
INSERT INTO t PARTITION (id = 1) VALUES ('f', NULL);
--! INVALID_ARGUMENT id is not one
SELECT * FROM t ORDER BY id;
--> [1, "a", "2024-01-01"]
--> [2, null, "2024-01-02"]
--> [3, "c", null]
--> [4, "d", "2024-01-02"]
--> [5, "e", null]
SELECT a.id, b.id FROM t a JOIN t b ON a.id = b.id + 1 WHERE a.day = '2024-01-02' AND b.day IS NULL;
--> [4, 3]
INSERT INTO t SELECT id + 10, name, day FROM t;
SELECT count(*) FROM t;
--> [10]

SHOW CREATE TABLE t;
--> ["CREATE TABLE lakehouse.default.t (\n  id INT COMMENT 'key',\n  name STRING,\n  day DATE)\nUSING parquet\nPARTITIONED BY (day)\nCOMMENT 'plain'"]
SHOW TBLPROPERTIES t;
--> ["comment", "plain"]
DESCRIBE t;
--> ["id", "int", "key"]
--> ["name", "string", null]
--> ["day", "date", null]
--> ["", "", ""]
--> ["# Partitioning", "", ""]
--> ["Part 0", "day", ""]
SELECT table_type, column_name FROM information_schema.tables JOIN information_schema.columns USING (table_name) WHERE table_name = 't' ORDER BY ordinal_position;
--> ["BASE TABLE", "id"]
--> ["BASE TABLE", "name"]
--> ["BASE TABLE", "day"]

-- What is for Iceberg alone is refused, and changes nothing.
UPDATE t SET name = 'x';
--! NOT_SUPPORTED Hive-style table of plain files, so you cannot update
DELETE FROM t;
--! NOT_SUPPORTED Hive-style
MERGE INTO t USING (SELECT 9 AS id) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id);
--! NOT_SUPPORTED Hive-style
TRUNCATE TABLE t;
--! NOT_SUPPORTED Hive-style
INSERT OVERWRITE t SELECT * FROM t;
--! NOT_SUPPORTED Hive-style
INSERT INTO t.branch_main SELECT * FROM t;
--! NOT_SUPPORTED Hive-style
SELECT * FROM t VERSION AS OF 'main';
--! NOT_SUPPORTED Hive-style
SELECT * FROM t TIMESTAMP AS OF '2024-01-01';
--! NOT_SUPPORTED Hive-style
SELECT * FROM t.branch_main;
--! NOT_SUPPORTED Hive-style
SELECT * FROM t.files;
--! NOT_SUPPORTED Hive-style
CALL system.rollback_to_snapshot('t', 1);
--! NOT_SUPPORTED Hive-style
ALTER TABLE t ADD COLUMN more int;
--! NOT_SUPPORTED Hive-style
CREATE OR REPLACE TABLE t (id int);
--! NOT_SUPPORTED Hive-style
CREATE OR REPLACE TABLE t (id int) USING parquet;
--! NOT_SUPPORTED Drop that one first
DROP TABLE t PURGE;
--! NOT_SUPPORTED without PURGE
CREATE TABLE t (id int) USING orc;
--! ALREADY_EXISTS
CREATE TABLE IF NOT EXISTS t USING orc AS SELECT 1 AS id;

CREATE DATABASE other;
ALTER TABLE t RENAME TO other.u;
CREATE VIEW v AS SELECT id FROM other.u WHERE id < 3;
CREATE TABLE ice AS SELECT 0 AS id;
MERGE INTO ice USING other.u s ON ice.id = s.id WHEN NOT MATCHED THEN INSERT *;
SELECT count(*), (SELECT sum(id) FROM v) FROM ice;
--> [11, 3]
DROP DATABASE other;
--! IN_USE u

-- Each format gives back what a query wrote, with the partition column last.
CREATE TABLE source AS SELECT * FROM VALUES ('x/y', 1, 'a,"b"', 1.50), ('z', 2, NULL, NULL) AS s(part, id, text, price);
CREATE TABLE o STORED AS ORC PARTITIONED BY (part) AS TABLE source;
CREATE TABLE j USING json PARTITIONED BY (part) AS TABLE source;
CREATE TABLE c USING csv OPTIONS (Header true, sep ';') PARTITIONED BY (part) AS TABLE source;
SELECT *, count(*) FROM (TABLE o UNION ALL TABLE j UNION ALL TABLE c) GROUP BY ALL ORDER BY id;
--> [1, "a,\"b\"", "1.50", "x/y", 3]
--> [2, null, null, "z", 3]
EXPLAIN CREATE TABLE bad USING csv AS SELECT array(1) AS list;
--! NOT_SUPPORTED nested

CREATE TABLE bad USING parquet AS SELECT 1 / (id - 2) AS x FROM source;
--! DIVISION_BY_ZERO
CREATE TABLE bad (a int NOT NULL) USING parquet;
--! NOT_SUPPORTED NOT NULL
CREATE TABLE bad (a int, b int) USING parquet PARTITIONED BY (bucket(2, a));
--! NOT_SUPPORTED whole columns
CREATE TABLE bad (a int, b array<int>) USING parquet PARTITIONED BY (b);
--! NOT_SUPPORTED cannot be a partition column
CREATE TABLE bad (a int) USING parquet PARTITIONED BY (a);
--! INVALID_ARGUMENT not a partition column
CREATE TABLE bad (a int) USING parquet PARTITIONED BY (b);
--! COLUMN_NOT_FOUND b
CREATE TABLE bad (a int) USING csv OPTIONS (delimeter ';');
--! INVALID_ARGUMENT delimeter
CREATE TABLE bad (a int) USING delta;
--! NOT_SUPPORTED USING delta
CREATE TABLE bad USING parquet;
--! SYNTAX_ERROR a list of columns
CREATE EXTERNAL TABLE bad (a int) USING parquet;
--! SYNTAX_ERROR LOCATION
SHOW TABLES LIKE 'bad';
--> none
