-- The catalog system, as Trino's JDBC driver and SQLAlchemy ask it.

CREATE SCHEMA Shop;
CREATE TABLE shop.Order_Lines (
  Id bigint NOT NULL COMMENT 'The key', price decimal(9, 2), note varchar, at timestamp(6) with time zone,
  tags array(integer), ratio double, place row(x integer)
) COMMENT 'Sold';
CREATE TABLE shop.orderxlines (n integer);
CREATE VIEW shop.cheap AS SELECT id FROM shop.order_lines;

SHOW SCHEMAS FROM system;
--> ["audit"]
--> ["information_schema"]
--> ["jdbc"]
--> ["metadata"]
--> ["runtime"]
SELECT TABLE_CAT FROM system.jdbc.catalogs ORDER BY TABLE_CAT;
--> ["lakehouse"]
--> ["system"]
SELECT TABLE_SCHEM, TABLE_CATALOG FROM system.jdbc.schemas WHERE TABLE_CATALOG = 'lakehouse' ORDER BY TABLE_SCHEM;
--> ["default", "lakehouse"]
--> ["information_schema", "lakehouse"]
--> ["shop", "lakehouse"]
SELECT TABLE_TYPE FROM system.jdbc.table_types;
--> ["TABLE"]
--> ["VIEW"]

SELECT TABLE_CAT, TABLE_SCHEM, TABLE_NAME, TABLE_TYPE, REMARKS, TYPE_CAT, TYPE_SCHEM, TYPE_NAME, SELF_REFERENCING_COL_NAME, REF_GENERATION
FROM system.jdbc.tables WHERE TABLE_SCHEM LIKE 'shop' ESCAPE '\' AND TABLE_TYPE IN ('TABLE', 'VIEW')
ORDER BY TABLE_TYPE, TABLE_CAT, TABLE_SCHEM, TABLE_NAME;
--> ["lakehouse", "shop", "order_lines", "TABLE", null, null, null, null, null, null]
--> ["lakehouse", "shop", "orderxlines", "TABLE", null, null, null, null, null, null]
--> ["lakehouse", "shop", "cheap", "VIEW", null, null, null, null, null, null]

SELECT COLUMN_NAME, DATA_TYPE, TYPE_NAME, COLUMN_SIZE, DECIMAL_DIGITS, NUM_PREC_RADIX, NULLABLE, REMARKS, CHAR_OCTET_LENGTH, ORDINAL_POSITION, IS_NULLABLE, IS_GENERATEDCOLUMN
FROM system.jdbc.columns WHERE TABLE_CAT = 'lakehouse' AND TABLE_NAME LIKE 'order\_lines' ESCAPE '\' ORDER BY ORDINAL_POSITION;
--> ["Id", -5, "bigint", 19, null, 10, 0, "The key", null, 1, "NO", "NO"]
--> ["price", 3, "decimal(9,2)", 9, 2, 10, 1, null, null, 2, "YES", "NO"]
--> ["note", 12, "varchar", 2147483647, null, null, 1, null, 2147483647, 3, "YES", "NO"]
--> ["at", 2014, "timestamp(6) with time zone", 62, 6, null, 1, null, null, 4, "YES", "NO"]
--> ["tags", 2003, "array(integer)", null, null, null, 1, null, null, 5, "YES", "NO"]
--> ["ratio", 8, "double", 53, null, 2, 1, null, null, 6, "YES", "NO"]
--> ["place", 2000, "row(x integer)", null, null, null, 1, null, null, 7, "YES", "NO"]
SELECT count(DISTINCT table_name) FROM system.jdbc.columns WHERE table_cat = 'system' AND table_schem = 'jdbc';
--> [13]

SELECT TYPE_NAME, DATA_TYPE, PRECISION, LITERAL_PREFIX, CREATE_PARAMS, CASE_SENSITIVE, SEARCHABLE, MAXIMUM_SCALE, NUM_PREC_RADIX
FROM system.jdbc.types WHERE DATA_TYPE IN (3, 12, 2014) ORDER BY DATA_TYPE;
--> ["decimal", 3, 38, null, "precision,scale", false, 2, 38, 10]
--> ["varchar", 12, 2147483647, "'", null, true, 3, null, null]
--> ["timestamp with time zone", 2014, 62, null, null, false, 2, 6, null]

SELECT PROCEDURE_CAT, PROCEDURE_SCHEM, PROCEDURE_NAME, null, null, null, REMARKS, PROCEDURE_TYPE, SPECIFIC_NAME
FROM system.jdbc.procedures ORDER BY PROCEDURE_CAT, PROCEDURE_SCHEM, PROCEDURE_NAME, SPECIFIC_NAME;
--> none
SELECT COLUMN_NAME, COLUMN_TYPE, PRECISION, LENGTH, SCALE, RADIX, NULLABLE FROM system.jdbc.procedure_columns;
--> none
SELECT CLASS_NAME FROM system.jdbc.udts UNION ALL SELECT SUPERTYPE_NAME FROM system.jdbc.super_types
UNION ALL SELECT SUPERTABLE_NAME FROM system.jdbc.super_tables UNION ALL SELECT ATTR_NAME FROM system.jdbc.attributes
UNION ALL SELECT COLUMN_USAGE FROM system.jdbc.pseudo_columns;
--> none

SELECT table_name, "comment" FROM "system"."metadata"."table_comments" WHERE "catalog_name" = 'lakehouse' AND "schema_name" = 'shop';
--> ["order_lines", "Sold"]
--> ["orderxlines", null]
--> ["cheap", null]

-- Each use of a listing has its own filter, and a filter on both sides of an outer join loses no row.
WITH t AS (SELECT * FROM information_schema.columns)
SELECT a.column_name, b.column_name FROM t a, t b WHERE a.table_name = 'cheap' AND b.table_name = 'orderxlines';
--> ["id", "n"]
SELECT t.table_name, v.table_name FROM information_schema.tables t
LEFT JOIN information_schema.views v ON v.table_name = t.table_name AND t.table_name = 'cheap'
WHERE t.table_schema = 'shop' OR t.table_type = 'none';
--> ["order_lines", null]
--> ["orderxlines", null]
--> ["cheap", "cheap"]

DELETE FROM system.jdbc.tables;
--! NOT_SUPPORTED can only be read
SELECT * FROM system.jdbc.table;
--! TABLE_NOT_FOUND Did you mean tables?
SELECT * FROM system.jdbc.tables FOR VERSION AS OF 1;
--! INVALID_ARGUMENT AS OF needs
