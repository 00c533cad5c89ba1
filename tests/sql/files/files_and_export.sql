CREATE TEMPORARY VIEW src AS FROM VALUES (1, 'a', 2023), (2, 'b;c', 2024), (3, NULL, 2024) t(id, name, y);

-- Spark's defaults: no header, and every column is text.
INSERT OVERWRITE DIRECTORY 'plain' USING csv TABLE src;
SELECT * FROM csv.`plain` ORDER BY 1;
--: _c0 string, _c1 string, _c2 string
--> ["1", "a", "2023"]
--> ["2", "b;c", "2024"]
--> ["3", null, "2024"]

WITH w AS (SELECT id, name FROM src)
INSERT OVERWRITE DIRECTORY USING csv OPTIONS (path 'plain', Header true, sep ';') TABLE w;
SELECT f.id + 1, name FROM csv.`plain` WITH ('header' = 'true', 'inferSchema' = 'true', sep = ';') f ORDER BY 1;
--> [2, "a"]
--> [3, "b;c"]
--> [4, null]

SELECT id + 1, name FROM csv.`plain` WITH (detect = true) WHERE id = 2;
--> [3, "b;c"]

-- A folder may be rewritten from itself.
INSERT OVERWRITE DIRECTORY 'self' USING json SELECT id FROM src;
INSERT OVERWRITE DIRECTORY 'self' USING orc SELECT sum(id) AS total FROM json.`self`;
TABLE orc.`self`;
--> [6]

-- No rows still give the columns.
INSERT OVERWRITE DIRECTORY 'self' USING parquet SELECT id FROM src WHERE false;
TABLE parquet.`self`;
--: id int
--> none

COPY (SELECT y, id FROM src) TO 'parts' (PARTITION_BY (Y));
COPY (SELECT y, id FROM src) TO 'parts';
--! ALREADY_EXISTS OVERWRITE or APPEND
COPY (SELECT 2025 AS y, 4 AS id) TO 'parts' WITH (FORMAT parquet, PARTITION_BY y, APPEND);
SELECT y, sum(id) FROM parquet.`parts` GROUP BY y ORDER BY y;
--> [2023, 1]
--> [2024, 5]
--> [2025, 4]

SELECT sum(id) FROM parquet.`parts/y=202[35]/*.parquet`;
--> [5]

SELECT * FROM parquet.`parts` WITH (recursiveFileLookup = true) WHERE id = 1;
--> [1]

COPY (SELECT 2030 AS y, 9 AS id) TO 'parts' (PARTITION_BY y, OVERWRITE);
TABLE parquet.`parts`;
--> [9, 2030]

COPY src TO 'one.csv' (HEADER false, DELIMITER '|');
COPY src TO 'one.csv';
--! ALREADY_EXISTS OVERWRITE
CREATE VIEW over_files AS SELECT _c1 FROM csv.`one.csv` WITH (sep = '|') WHERE _c0 = '2';
TABLE over_files;
--> ["b;c"]

COPY src TO 'one.csv' (OVERWRITE);
SELECT count(*) FROM csv.`one.csv` WITH (header = true);
--> [3]

COPY (SELECT 'say "\\\\", twice' AS s) TO 'quotes.csv';
--! INVALID_ARGUMENT Set the option escape
COPY (SELECT 'say "\\\\", twice' AS s) TO 'quotes.csv' (ESCAPE '');
SELECT s FROM csv.`quotes.csv` WITH (header = true, escape = '');
--> ["say \"\\\\\", twice"]

-- A database may have the name of a format, and a table that of a keyword.
CREATE DATABASE csv;
CREATE TABLE csv.plain AS SELECT 7 AS n;
CREATE TABLE directory (n int);
INSERT OVERWRITE directory TABLE csv.plain;
TABLE directory;
--> [7]

SELECT * FROM directory WITH (header = true);
--! NOT_SUPPORTED They are for files
WITH w AS (SELECT 1) SELECT * FROM w WITH (header = true);
--! NOT_SUPPORTED is a CTE
SELECT * FROM csv.`one.csv` WITH (haeder = true);
--! INVALID_ARGUMENT header
SELECT * FROM csv.`one.csv` WITH (header = true, HEADER = false);
--! SYNTAX_ERROR given twice
SELECT * FROM csv.`one.csv` VERSION AS OF 1;
--! INVALID_ARGUMENT AS OF
SELECT * FROM avro.`one.csv`;
--! NOT_SUPPORTED avro
SELECT * FROM json.`none/*.json`;
--! FILE_NOT_FOUND

COPY src TO 'out.xlsx';
--! INVALID_ARGUMENT tells no format
COPY src TO 'out' (FORMAT avro);
--! NOT_SUPPORTED AVRO
COPY src TO 'out.parquet.gz';
--! INVALID_ARGUMENT compressed inside
COPY src TO 'out.csv' (PARTITION_BY y);
--! INVALID_ARGUMENT need a folder
COPY src TO 'out' (PARTITION_BY nope);
--! COLUMN_NOT_FOUND nope
COPY src TO 'out' (PARTITION_BY (id, name, y));
--! INVALID_ARGUMENT must leave a column
COPY src TO 'out' (OVERWRITE, APPEND);
--! SYNTAX_ERROR either
COPY src TO 'out/*';
--! INVALID_ARGUMENT wildcards
COPY src TO 'out.csv' (haeder);
--! INVALID_ARGUMENT haeder
COPY (SELECT id, id FROM src) TO 'out';
--! INVALID_ARGUMENT id
COPY src FROM 'one.csv';
--! SYNTAX_ERROR COPY INTO
INSERT OVERWRITE LOCAL DIRECTORY 'out' USING csv TABLE src;
--! NOT_SUPPORTED LOCAL
INSERT OVERWRITE DIRECTORY 'out' STORED AS orc TABLE src;
--! NOT_SUPPORTED USING
INSERT OVERWRITE DIRECTORY 'out' USING csv OPTIONS (path 'other') TABLE src;
--! SYNTAX_ERROR once
