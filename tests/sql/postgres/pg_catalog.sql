CREATE SCHEMA sales;
CREATE TABLE sales."Orders" (id bigint NOT NULL COMMENT 'The key', price decimal(10, 2), tags array(varchar), at timestamp, m map(int, int)) COMMENT 'All orders';
CREATE TABLE t (a int);
CREATE VIEW v AS SELECT a::text AS b FROM t;

SELECT nspname FROM pg_namespace;
--> ["default"]
--> ["information_schema"]
--> ["pg_catalog"]
--> ["sales"]
SELECT n.nspname, c.relname, c.relkind, pg_table_is_visible(c.oid), obj_description(c.oid, 'pg_class'), c.oid::regclass, pg_get_viewdef(c.oid)
FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace WHERE nspname IN ('default', 'sales');
--> ["sales", "Orders", "r", false, "All orders", "sales.\"Orders\"", null]
--> ["default", "t", "r", true, null, "t", null]
--> ["default", "v", "v", true, null, "v", "SELECT a::text AS b FROM t"]
SELECT attnum, attname, format_type(atttypid, atttypmod), attnotnull, col_description(attrelid, attnum)
FROM pg_attribute WHERE attrelid = 'SALES.orders'::regclass ORDER BY attnum;
--> [1, "id", "bigint", true, "The key"]
--> [2, "price", "numeric(10,2)", false, null]
--> [3, "tags", "text[]", false, null]
--> [4, "at", "timestamp without time zone", false, null]
--> [5, "m", "json", false, null]
SELECT count(*) = count(DISTINCT oid), min(oid) FROM (SELECT oid FROM pg_class UNION ALL SELECT oid FROM pg_namespace);
--> [true, 11]

-- A number stays while other tables come and go.
CREATE TABLE numbers AS SELECT oid, relname FROM pg_class WHERE relname IN ('Orders', 'v');
CREATE TABLE a (a int);
SELECT relname FROM numbers JOIN pg_class USING (oid, relname);
--> ["Orders"]
--> ["v"]

-- Names and numbers.
SELECT 'pg_class'::regclass::oid, 'pg_catalog.pg_type'::regclass::text, '1259'::regclass::text, 7::regclass, 0::regclass, to_regclass('nothing'), to_regclass('Orders');
--> [1259, "pg_type", "pg_class", "7", "-", null, null]
SELECT 'nothing'::regclass;
--! INVALID_ARGUMENT The regclass nothing does not exist
SELECT relname::regclass FROM pg_class;
--! NOT_SUPPORTED not a constant
SELECT 'int'::regtype::oid, 'int8'::regtype::text, to_regtype('text[]'), to_regtype('hstore'), 1184::regtype, 11::regnamespace, 'sales'::regnamespace::text;
--> [23, "bigint", 1009, null, "timestamp with time zone", "pg_catalog", "sales"]
SELECT format_type(1043, 14), format_type(1115, 3), format_type(1700, NULL), format_type(1, -1), format_type(NULL, 1);
--> ["character varying(10)", "timestamp(3) without time zone[]", "numeric", "???", null]
SELECT e.typname, t.typinput = 'pg_catalog.array_in'::regproc FROM pg_type t JOIN pg_type e ON t.typelem = e.oid WHERE t.typname = '_uuid';
--> ["uuid", true]
SELECT max(oid)::regnamespace FROM pg_namespace WHERE oid < 100;
--> ["pg_catalog"]
SELECT quote_ident('a_1'), quote_ident('select'), quote_ident('A"'), pg_size_pretty(10239), pg_size_pretty(10752), pg_size_pretty(-30000000);
--> ["a_1", "\"select\"", "\"A\"\"\"", "10239 bytes", "11 kB", "-29 MB"]
SELECT pg_size_pretty(pg_table_size(1259)), quote_ident(NULL), pg_is_other_temp_schema(11), array_length(NULL, 1);
--> [null, null, false, null]
SELECT catcode FROM pg_get_keywords() WHERE word = 'select';
--> ["R"]

-- The session.
USE sales;
SELECT version(), current_database(), current_schema(), current_schemas(true), current_schemas(false), current_setting('timezone'), 'orders'::regclass::text;
--> ["PostgreSQL 16.0 (Tarn)", "lakehouse", "sales", ["pg_catalog", "sales"], ["sales"], "UTC", "\"Orders\""]
SELECT current_setting('work_mem');
--! NOT_SUPPORTED only the settings in pg_settings

-- Its relations hide others of their names, and cannot be written.
CREATE TABLE pg_type (a int);
SELECT count(*) > 0 FROM pg_type;
--> [true]
SELECT count(*) FROM sales.pg_type;
--> [0]
SELECT 'sales.pg_type'::regclass::text, 'pg_type'::regclass;
--> ["sales.pg_type", 1247]
DELETE FROM pg_catalog.pg_class;
--! DATABASE_NOT_FOUND
SELECT * FROM pg_catalog.pg_locks;
--! TABLE_NOT_FOUND only the part of pg_catalog
SELECT * FROM system.pg_catalog.pg_class;
--! NOT_SUPPORTED only the current catalog
