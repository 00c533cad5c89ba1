-- These are only for PostgreSQL's clients.
SELECT '1'::int;
--! SYNTAX_ERROR
SELECT $1;
--! SYNTAX_ERROR
SELECT 'a' ~ 'a';
--! SYNTAX_ERROR
SELECT 1 = '1';
--! TYPE_MISMATCH
SELECT 'a_' LIKE 'a\_', typeof(CAST(NULL AS timestamp));
--> [false, "timestamp(3)"]
SELECT * FROM pg_catalog.pg_class;
--! DATABASE_NOT_FOUND
