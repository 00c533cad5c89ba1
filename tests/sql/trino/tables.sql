-- Every statement about schemas, tables and views, in Trino's syntax.

CREATE SCHEMA IF NOT EXISTS shop;
SHOW CATALOGS;
--: Catalog varchar
--> ["lakehouse"]
--> ["system"]
SHOW SCHEMAS FROM lakehouse;
--: Schema varchar
--> ["default"]
--> ["information_schema"]
--> ["shop"]
USE lakehouse.shop;

CREATE TABLE orders (
  id integer NOT NULL COMMENT 'it''s the key',
  "placed at" timestamp(3) with time zone,
  code varchar(2),
  price decimal(9, 2),
  buyer row(name varchar, tags array(varchar))
) COMMENT 'sales' WITH (
  format = 'PARQUET',
  partitioning = ARRAY['bucket(id, 4)', 'day("placed at")'],
  sorted_by = ARRAY['price DESC', 'code'],
  extra_properties = MAP(ARRAY['write.delete.mode'], ARRAY['merge-on-read'])
);
DESCRIBE orders;
--: Column varchar, Type varchar, Extra varchar, Comment varchar
--> ["id", "integer", "", "it's the key"]
--> ["placed at", "timestamp(6) with time zone", "", ""]
--> ["code", "varchar", "", ""]
--> ["price", "decimal(9,2)", "", ""]
--> ["buyer", "row(name varchar, tags array(varchar))", "", ""]
SHOW CREATE TABLE orders;
--: Create Table varchar
--> ["CREATE TABLE lakehouse.shop.orders (\n   id integer NOT NULL COMMENT 'it''s the key',\n   \"placed at\" timestamp(6) with time zone,\n   code varchar,\n   price decimal(9,2),\n   buyer ROW(name varchar, tags ARRAY(varchar))\n)\nCOMMENT 'sales'\nWITH (\n   extra_properties = MAP(ARRAY['write.delete.mode','write.parquet.compression-codec'], ARRAY['merge-on-read','zstd']),\n   format = 'PARQUET',\n   format_version = 2,\n   partitioning = ARRAY['bucket(id, 4)','day(\"placed at\")'],\n   sorted_by = ARRAY['price DESC NULLS LAST','code ASC NULLS FIRST']\n)"]

-- Writes give their count of rows.
INSERT INTO orders VALUES
  (1, TIMESTAMP '2024-03-01 10:00:00 UTC', 'long', 1.50, ROW('Ann', ARRAY['a'])),
  (2, TIMESTAMP '2024-03-02 10:00:00 UTC', 'b', 2.50, NULL);
--: rows bigint
--> [2]
ALTER TABLE orders CREATE TAG "day-1";
UPDATE orders SET price = price * 2 WHERE id = 1;
--> [1]
DELETE FROM orders WHERE id = 9;
--> [0]
MERGE INTO orders o USING (VALUES (2, 'x'), (3, 'c')) s(id, code) ON o.id = s.id
WHEN MATCHED AND s.code = 'x' THEN DELETE
WHEN MATCHED THEN UPDATE SET code = s.code
WHEN NOT MATCHED THEN INSERT (id, code) VALUES (s.id, s.code);
--> [2]
SELECT id, code, price, buyer.name FROM orders;
--> [1, "long", "3.00", "Ann"]
--> [3, "c", null, null]
EXPLAIN DELETE FROM orders;
--: Query Plan varchar

SELECT id, price FROM orders FOR VERSION AS OF 'day-1';
--> [1, "1.50"]
--> [2, "2.50"]
SELECT count(*) FROM orders FOR TIMESTAMP AS OF TIMESTAMP '2999-01-01 00:00:00 UTC';
--> [2]
SELECT operation FROM "orders$snapshots" WHERE parent_id IS NULL;
--> ["append"]
CALL lakehouse.system.set_current_snapshot(schema_name => 'shop', table_name => 'orders', ref => 'day-1');
SELECT id FROM orders;
--> [1]
--> [2]

ALTER TABLE orders SET PROPERTIES partitioning = ARRAY['code'], sorted_by = DEFAULT;
ALTER TABLE orders ADD COLUMN IF NOT EXISTS code varchar;
ALTER TABLE orders ADD COLUMN buyer.age integer;
ALTER TABLE orders ADD COLUMN note varchar COMMENT 'free' FIRST;
ALTER TABLE orders DROP COLUMN IF EXISTS nothing;
ALTER TABLE orders DROP COLUMN buyer.tags;
ALTER TABLE orders RENAME COLUMN price TO cost;
ALTER TABLE orders ALTER COLUMN cost SET DATA TYPE decimal(12, 2);
ALTER TABLE orders ALTER COLUMN id DROP NOT NULL;
ALTER TABLE IF EXISTS nothing DROP COLUMN a;
COMMENT ON TABLE orders IS NULL;
COMMENT ON COLUMN orders.id IS NULL;
COMMENT ON COLUMN shop.orders.cost IS 'net';
ALTER TABLE orders RENAME TO old_orders;
SHOW CREATE TABLE old_orders;
--> ["CREATE TABLE lakehouse.shop.old_orders (\n   note varchar COMMENT 'free',\n   id integer,\n   \"placed at\" timestamp(6) with time zone,\n   code varchar,\n   cost decimal(12,2) COMMENT 'net',\n   buyer ROW(name varchar, age integer)\n)\nWITH (\n   extra_properties = MAP(ARRAY['write.delete.mode','write.parquet.compression-codec'], ARRAY['merge-on-read','zstd']),\n   format = 'PARQUET',\n   format_version = 2,\n   partitioning = ARRAY['code']\n)"]
SHOW COLUMNS FROM old_orders LIKE 'co_e';
--> ["code", "varchar", "", ""]

CREATE TABLE "old-copy" (k, v) WITH (format_version = 1) AS SELECT id, code FROM old_orders WITH DATA;
--> [2]
SELECT k, v FROM "old-copy";
--> [1, "long"]
--> [2, "b"]
ALTER TABLE "old-copy" SET PROPERTIES format_version = 2;
TRUNCATE TABLE "old-copy";
SELECT * FROM "old-copy";
--> none
CREATE OR REPLACE TABLE "old-copy" AS SELECT id FROM old_orders WITH NO DATA;
--> [0]
SELECT * FROM "old-copy";
--: id integer
--> none

CREATE OR REPLACE VIEW halves COMMENT 'rounded down' AS SELECT id / 2 AS half FROM old_orders;
SELECT * FROM halves;
--> [0]
--> [1]
SHOW CREATE VIEW halves;
--: Create View varchar
--> ["CREATE VIEW lakehouse.shop.halves\nCOMMENT 'rounded down'\nAS SELECT id / 2 AS half FROM old_orders"]
ALTER VIEW halves RENAME TO parts;
SHOW TABLES;
--: Table varchar
--> ["old-copy"]
--> ["old_orders"]
--> ["parts"]
SHOW TABLES FROM shop LIKE 'old$_%' ESCAPE '$';
--> ["old_orders"]
SHOW TABLES FROM information_schema LIKE '%a%';
--> ["schemata"]
--> ["table_privileges"]
--> ["tables"]
DROP VIEW parts;

CREATE TABLE bad (a int) WITH (partitionning = ARRAY['a']);
--! NOT_SUPPORTED Did you mean partitioning?
CREATE TABLE bad (a int) WITH (format = 'ORC');
--! NOT_SUPPORTED orc
CREATE TABLE bad (a int) WITH (format = 'PARQUET', format = 'PARQUET');
--! SYNTAX_ERROR given twice
CREATE TABLE bad (a int) WITH (partitioning = ARRAY['bucket(a)']);
--! SYNTAX_ERROR In 'bucket(a)': Expected ',' and a number of buckets
CREATE TABLE bad (a int) WITH (partitioning = ARRAY['b']);
--! COLUMN_NOT_FOUND b
CREATE TABLE bad (a int) WITH (extra_properties = MAP(ARRAY['a'], ARRAY[]));
--! INVALID_ARGUMENT 1 keys, but 0 values
CREATE TABLE bad (a int) PARTITIONED BY (a);
--! SYNTAX_ERROR WITH (…)
CREATE TABLE bad (a, b) AS SELECT 1;
--! INVALID_ARGUMENT
ALTER TABLE old_orders SET PROPERTIES location = 'elsewhere';
--! NOT_SUPPORTED location
ALTER TABLE old_orders EXECUTE optimize;
--! NOT_SUPPORTED EXECUTE

DROP TABLE IF EXISTS old_orders;
DROP SCHEMA shop;
--! IN_USE
DROP SCHEMA shop CASCADE;
SHOW SCHEMAS LIKE 's%';
--> none
