-- Casts, and PostgreSQL's names for types.
SELECT '7'::int2 AS a, 7::int4 AS b, '7'::pg_catalog.int8 AS c, 1.5::float4 AS d, 1::float8 AS e, 7::text AS f, 'y'::bool AS g;
--: a smallint, b integer, c bigint, d real, e double, f varchar, g boolean
--> [7, 7, 7, 1.5, 1.0, "7", true]
SELECT 'abc'::character varying(2), 'a'::character(2), 'a '::bpchar, 'rv'::"char", 'x'::name, '12'::oid, CAST(1 AS pg_catalog.text);
--> ["ab", "a ", "a ", "r", "x", 12, "1"]
SELECT 1 + '2'::int * 3, -'2'::int, (1 + 2)::text::int, ARRAY[1, 2]::text[];
--> [7, -2, 3, ["1", "2"]]
SELECT 1::money;
--! SYNTAX_ERROR There is no type money

-- With no precision, nothing is rounded.
SELECT '1.005'::numeric AS a, 1.50::decimal AS b, '-1.5E+3'::numeric AS c, '1e-3'::numeric AS d, 7::numeric AS e, '1.005'::numeric(3, 2) AS f;
--: a decimal(4,3), b decimal(3,2), c decimal(4,0), d decimal(3,3), e decimal(10,0), f decimal(3,2)
--> ["1.005", "1.50", "-1500", "0.001", "7", "1.01"]
SELECT 1.5e0::numeric;
--! NOT_SUPPORTED needs a precision and a scale
CREATE TABLE loose (n numeric);
--! NOT_SUPPORTED NUMERIC without a precision
SELECT '2024-01-31T12:00:00.123456'::timestamp, '2024-01-31 12:00:00.123456+01'::timestamptz, '12:00:00.000001+02'::time::text;
--> ["2024-01-31 12:00:00.123456", "2024-01-31 11:00:00.123456", "12:00:00.000001"]
SELECT '2024-01-31 +01'::date, '2024-01-31 23:00:00-05'::timestamp, '2024-01-31T12:00:00Z'::timestamptz;
--> ["2024-01-31", "2024-01-31 23:00:00.000000", "2024-01-31 12:00:00.000000"]
SELECT '0044-03-15 BC'::date;
--! INVALID_CAST is not a valid date
SELECT '\x00fF'::bytea, 'a\\\001'::bytea, ' -inf'::float8, '{"a": [1]}'::jsonb::json = JSON '{"a":[1]}';
--> ["00ff", "615c01", "-Infinity", true]
SELECT '\x0'::bytea;
--! INVALID_CAST is not a valid varbinary
SELECT '{1, NULL ,3}'::int[], '{}'::int[], '{a b,"NULL",null,"q\",}"}'::text[], '{NULL}'::date[];
--> [[1, null, 3], [], ["a b", "NULL", null, "q\",}"], [null]]
SELECT '{1,}'::int[];
--! INVALID_CAST is not a valid array(integer)
SELECT '{{1},{2}}'::int[];
--! INVALID_CAST is not a valid array(integer)

-- A string literal takes the type of what it meets, and keeps all its digits.
CREATE TABLE t (id int8, price numeric(5, 2), ok bool, day date, at timestamptz, tags text[], name text);
INSERT INTO t VALUES ('1', '1.01', 't', '2024-01-31', '2024-01-31 12:00:00.000001+00', '{a,b}', 'a_b'), (2, 2, 'off', NULL, NULL, '{}', 'AxB');
SELECT id FROM t WHERE id = '1' AND ok = 'yes' AND day < '2024-02-01' AND tags = '{a,b}' AND at > '2024-01-31 13:00+01';
--> [1]
SELECT id FROM t WHERE price = '1.005';
--> none
SELECT id FROM t WHERE price BETWEEN '1.005' AND '1.011' AND id IN ('1', '2') AND 't';
--> [1]
UPDATE t SET price = '3.456' WHERE '2' = id;
SELECT price, coalesce(day, '2000-01-01') FROM t WHERE id = 2;
--> ["3.46", "2000-01-01"]
SELECT id FROM t WHERE id = '1.5';
--! INVALID_CAST '1.5' is not a valid bigint
SELECT id FROM t WHERE id = '1'::text;
--! TYPE_MISMATCH
SELECT id FROM t WHERE id = name;
--! TYPE_MISMATCH

-- Strings and comments.
SELECT E'a\tb\\\'; c''\'', e'\x41\101\u00e9\q\xc3\xa9', 'a\n' /* a /* nested; */ comment; */;
--> ["a\tb\\'; c''", "AAéqé", "a\\n"]
SELECT E'\xff';
--! SYNTAX_ERROR no valid UTF-8
SELECT $$a$$;
--! NOT_SUPPORTED between dollar signs

-- Patterns.
SELECT name ~ '^a', name !~ '^a', name ~* '^a', name !~* 'X', name LIKE 'a\_b', name ILIKE 'a_b', name ~ name FROM t ORDER BY id;
--> [true, false, true, true, true, true, true]
--> [false, true, true, false, false, true, true]
SELECT id FROM t WHERE name OPERATOR(pg_catalog.~) '^(a_b)$' COLLATE pg_catalog.default AND id operator(pg_catalog.=) 1;
--> [1]
SELECT name ~~ 'a%', name !~~ 'a%', name ~~* 'a%', name OPERATOR(pg_catalog.!~~*) 'a%', name OPERATOR(pg_catalog.||) id, name ~ NULL FROM t WHERE id = 2;
--> [false, true, true, false, "AxB2", null]
SELECT 'a' COLLATE "de_DE";
--! NOT_SUPPORTED A collation other than
SELECT 'n' || 1, 6 & 3, pg_catalog.upper('a');
--> ["n1", 2, "A"]

-- Comparisons with the elements of an array.
SELECT id FROM t WHERE id = ANY ('{2,3}') AND name <> ALL (ARRAY['x', 'y']);
--> [2]
SELECT 'a' = ANY (tags), 'a' <> ALL (tags), name < ALL (tags) FROM t ORDER BY id;
--> [true, false, false]
--> [false, true, true]
SELECT 1 > ANY (ARRAY[2, NULL]), 3 > ANY (ARRAY[2, NULL]), 3 > ALL (ARRAY[2, NULL]), 1 > ALL (ARRAY[2, NULL]), 1 = ANY (NULL), NULL = ANY ('{}'::int[]);
--> [null, true, null, false, null, false]
SELECT (SELECT max(id) FROM t) = ANY (ARRAY(SELECT id FROM t)), 1 = ANY (SELECT id FROM t);
--> [true, true]
SELECT id, (SELECT count(*) FROM t b WHERE substr(b.name, 1, 1) = ANY (a.tags)) FROM t a;
--> [1, 1]
--> [2, 0]

-- Arrays, and functions that give rows.
SELECT ARRAY(SELECT id FROM t ORDER BY 1 DESC), ARRAY(SELECT id FROM t WHERE false), ARRAY(SELECT name FROM t ORDER BY name LIMIT 1);
--> [[2, 1], [], ["AxB"]]
SELECT ARRAY(SELECT id FROM t ORDER BY name);
--! NOT_SUPPORTED ordered only by its own column
SELECT array_length(tags, 1), array_lower(tags, 1), array_upper(tags, 2), array_to_string(tags, '-') FROM t ORDER BY id;
--> [2, 1, null, "a-b"]
--> [null, null, null, ""]
SELECT string_agg(name, ',' ORDER BY id) FROM t;
--> ["a_b,AxB"]
SELECT count(*), max(s) FROM pg_catalog.generate_series(1, 100000) s;
--> [100000, 100000]
SELECT * FROM generate_series(5, 1, -2) UNION ALL SELECT * FROM generate_series(2, 1);
--> [5]
--> [3]
--> [1]
SELECT id, n FROM t, generate_series(2, id) n;
--> [2, 2]
SELECT tag FROM t, pg_catalog.unnest(tags) tag;
--> ["a"]
--> ["b"]
SELECT generate_series(1, 3), unnest(tags), (information_schema._pg_expandarray(tags)).n FROM t WHERE id = 1;
--: generate_series bigint, unnest varchar, n integer
--> [1, "a", 1]
--> [2, "b", 2]
--> [3, null, null]

-- Parameters.
PREPARE p FROM SELECT $2 || $2, id FROM t WHERE id = $1 LIMIT $3;
EXECUTE p USING '2', 'x', 5;
--> ["xx", 2]
SELECT $1;
--! INVALID_ARGUMENT The parameter $1 has no value
SELECT $0;
--! SYNTAX_ERROR a parameter from $1 to $65535
SELECT $65536;
--! SYNTAX_ERROR a parameter from $1 to $65535
CREATE VIEW v AS SELECT $1 AS a;
--! NOT_SUPPORTED A parameter in a view
