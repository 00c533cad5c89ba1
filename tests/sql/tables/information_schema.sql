CREATE DATABASE Sales;
CREATE TABLE sales.Orders (id BIGINT NOT NULL COMMENT 'The key', price DECIMAL(9, 2), tags ARRAY<STRING>);
CREATE VIEW cheap (n COMMENT 'An order') AS SELECT id FROM sales.orders WHERE price < 1;
CREATE TEMPORARY VIEW passing AS SELECT 1;

SELECT * FROM information_schema.schemata;
--: catalog_name string, schema_name string
--> ["lakehouse", "default"]
--> ["lakehouse", "Sales"]
--> ["lakehouse", "information_schema"]

SELECT * FROM lakehouse.INFORMATION_SCHEMA.TABLES WHERE table_schema <> 'information_schema';
--: table_catalog string, table_schema string, table_name string, table_type string
--> ["lakehouse", "Sales", "Orders", "BASE TABLE"]
--> ["lakehouse", "default", "cheap", "VIEW"]

SELECT * FROM information_schema.columns WHERE table_schema <> 'information_schema';
--: table_catalog string, table_schema string, table_name string, column_name string, ordinal_position bigint, column_default string, is_nullable string, data_type string, comment string, error string
--> ["lakehouse", "Sales", "Orders", "id", 1, null, "NO", "bigint", "The key", null]
--> ["lakehouse", "Sales", "Orders", "price", 2, null, "YES", "decimal(9,2)", null, null]
--> ["lakehouse", "Sales", "Orders", "tags", 3, null, "YES", "array<string>", null, null]
--> ["lakehouse", "default", "cheap", "n", 1, null, "YES", "bigint", "An order", null]

SELECT * FROM information_schema.views;
--: table_catalog string, table_schema string, table_name string, view_definition string, error string
--> ["lakehouse", "default", "cheap", "SELECT id FROM sales.orders WHERE price < 1", null]

SELECT table_name, count(*) FROM information_schema.tables JOIN information_schema.columns USING (table_schema, table_name)
WHERE table_schema = 'information_schema' GROUP BY table_name;
--> ["columns", 10]
--> ["schemata", 2]
--> ["table_privileges", 10]
--> ["tables", 4]
--> ["views", 5]

ALTER TABLE sales.orders RENAME TO default.orders;
ALTER TABLE orders DROP COLUMN price;
SELECT table_schema, column_name, ordinal_position FROM information_schema.columns WHERE table_name = 'orders';
--> ["default", "id", 1]
--> ["default", "tags", 2]

SELECT * FROM information_schema.routines;
--! TABLE_NOT_FOUND lakehouse.information_schema.routines does not exist
CREATE DATABASE Information_Schema;
--! ALREADY_EXISTS built in
CREATE TABLE information_schema.t (id INT);
--! INVALID_ARGUMENT can only be queried
DELETE FROM information_schema.tables;
--! INVALID_ARGUMENT can only be queried
DROP DATABASE information_schema;
--! INVALID_ARGUMENT can only be queried
