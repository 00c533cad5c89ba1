CREATE TABLE t (id integer, name varchar, region varchar) WITH (type = 'HIVE', format = 'CSV', csv_separator = '|', skip_header_line_count = 1, partitioned_by = ARRAY['region']);
INSERT INTO t VALUES (1, 'a|b', 'EU'), (2, NULL, 'US'), (3, '', 'US');
--> [3]
SELECT * FROM t ORDER BY id;
--> [1, "a|b", "EU"]
--> [2, null, "US"]
--> [3, "", "US"]
SHOW CREATE TABLE t;
--> ["CREATE TABLE lakehouse.default.t (\n   id integer,\n   name varchar,\n   region varchar\n)\nWITH (\n   type = 'HIVE',\n   format = 'CSV',\n   format_options = MAP(ARRAY['delimiter','skiprows'], ARRAY['|','1']),\n   partitioned_by = ARRAY['region']\n)"]
CREATE TABLE u WITH (type = 'HIVE', format = 'ORC') AS SELECT id FROM t;
--> [3]
SELECT * FROM "u$snapshots";
--! NOT_SUPPORTED Hive-style
SELECT * FROM u FOR VERSION AS OF 1;
--! NOT_SUPPORTED Hive-style

-- INSERT would not write the lines that reading skips.
CREATE TABLE titled (id integer) WITH (type = 'HIVE', format = 'CSV', skip_header_line_count = 3);
INSERT INTO titled VALUES 1;
--! INVALID_ARGUMENT more than one line to skip

CREATE TABLE bad (a int, b int) WITH (type = 'HIVE', partitioned_by = ARRAY['a']);
--! INVALID_ARGUMENT last ones
CREATE TABLE bad (a int, b int) WITH (partitioned_by = ARRAY['b']);
--! NOT_SUPPORTED Use partitioning
CREATE TABLE bad (a int) WITH (csv_separator = ';');
--! NOT_SUPPORTED for Hive-style tables
CREATE TABLE bad (a int) WITH (type = 'HIVE', csv_separator = ';');
--! INVALID_ARGUMENT needs format = 'CSV'
CREATE TABLE bad (a int) WITH (type = 'HIVE', format = 'AVRO');
--! NOT_SUPPORTED AVRO
CREATE TABLE bad (a int) WITH (type = 'HIVE', format = 'CSV', skip_header_line_count = 'one');
--! INVALID_ARGUMENT skiprows
CREATE TABLE bad (a int) WITH (external_location = 'x', partitioning = ARRAY['a']);
--! INVALID_ARGUMENT do not go together
CREATE TABLE ice (a int);
ALTER TABLE ice SET PROPERTIES partitioned_by = ARRAY['a'];
--! NOT_SUPPORTED only to CREATE TABLE
CREATE SCHEMA bad WITH (owner = 'x');
--! NOT_SUPPORTED other than location

-- A single name is a schema's if there is one, and else a catalog's.
CREATE SCHEMA elsewhere;
USE elsewhere;
USE lakehouse;
SELECT current_schema;
--> ["default"]
CREATE SCHEMA lakehouse;
USE lakehouse;
SELECT current_schema;
--> ["lakehouse"]
