-- Arguments on which Trino fails, mostly in a way that TRY does not catch, and their neighbours.
SELECT try(element_at(ARRAY[1], n)) FROM (VALUES -9223372036854775808, 1) t(n);
--! NOT_SUPPORTED not supported as an index

SELECT element_at(ARRAY[n], n) FROM (VALUES 4294967297, -4294967297, 9223372036854775807) t(n);
--> [null]
--> [null]
--> [null]

SELECT n, try(element_at(MAP(ARRAY[ROW(n,2)], ARRAY[1]), ROW(n, NULL))) FROM (VALUES 1,2,3,4,5,6) t(n);
--! NOT_SUPPORTED key that holds NULL

SELECT element_at(MAP(ARRAY[ROW(n,2)], ARRAY[1]), ROW(n+10, NULL)) FROM (VALUES 1,2,3,4,5,6) t(n);
--> [null]
--> [null]
--> [null]
--> [null]
--> [null]
--> [null]

SELECT slice(ARRAY[1,2,3], 2, 9223372036854775806), slice(ARRAY[1,2,3], 2, 2147483647), slice(ARRAY[1,2,3],
  2, 4294967296);
--> [[], [2, 3], [2, 3]]

SELECT slice(ARRAY[1,2,3], -1, 9223372036854775807);
--> [[]]

SELECT substr('abc', -3, 2147483647), substr('abc', -2, 2147483646), substr('abc', -1, 2147483645), substr('abc', -9, 2147483647);
--> ["abc", "bc", "c", ""]

SELECT try(substr(s, -1, 2147483647)) FROM (VALUES 'abc', 'a') t(s);
--! NOT_SUPPORTED end beyond 32 bits

SELECT substr(X'010203', 2, 2147483647);
--! NOT_SUPPORTED end beyond 32 bits

SELECT substr(X'010203', 4, 2147483647), substr(X'010203', 2, 2147483646);
--> ["", "0203"]

SELECT try(split_part(s, '', 2147483648)) FROM (VALUES 'abc', '') t(s);
--! NOT_SUPPORTED beyond 32 bits

SELECT try(strpos(s, 'a', -9223372036854775808)) FROM (VALUES 'abc', '') t(s);
--> [null]
--> [null]

SELECT strpos('a', '', -9223372036854775808);
--! INVALID_ARGUMENT out of range for strpos

SELECT reduce_agg(x, NULL, (a,b) -> b, (a,b) -> a) FROM (VALUES 1,2,3) t(x);
--> [null]

SELECT reduce_agg(x, 0, (a,b) -> nullif(a+b,3), (a,b) -> a) FROM (VALUES 1,2,3) t(x);
--! NOT_SUPPORTED lambda that gives NULL

SELECT array_sort(sequence(1,40), (a,b) -> if((a*b+a)%3=0,1,-1));
--! NOT_SUPPORTED contradicts itself

SELECT element_at(m, ARRAY[1, NULL]) FROM (VALUES MAP(ARRAY[ARRAY[1, 2], ARRAY[2]], ARRAY['a', 'b'])) u(m);
--! NOT_SUPPORTED key that holds NULL

-- JSON's null.
SELECT try(json_array_get(j, 0)) FROM (VALUES '[null]', '[1]') t(j);
--> [null]
--> ["1"]

SELECT try(json_array_get(j, -1)) FROM (VALUES '[null]', '[1]') t(j);
--! NOT_SUPPORTED negative index

SELECT CAST(ARRAY[j] AS array(varchar)) FROM (VALUES JSON '1', JSON '"a"') t(j);
--> [["1"]]
--> [["a"]]

SELECT CAST(ARRAY[j] AS array(bigint)) FROM (VALUES JSON '1', JSON 'null') t(j);
--! NOT_SUPPORTED cast of array(json) to array(bigint)

SELECT CAST(ARRAY[j] AS array(decimal(30,1))) FROM (VALUES JSON '1', JSON '2') t(j);
--> [["1.0"]]
--> [["2.0"]]

SELECT CAST(ARRAY[j] AS array(varchar)) FROM (VALUES JSON 'null', JSON '2') t(j);
--! NOT_SUPPORTED holds JSON's null

SELECT CAST(MAP(ARRAY[1],ARRAY[j]) AS map(int,bigint)) FROM (VALUES JSON '1', NULL) t(j);
--> [{"1": 1}]
--> [{"1": null}]

SELECT try_cast(MAP(ARRAY[1],ARRAY[j]) AS map(int,bigint)) FROM (VALUES JSON '1', JSON 'null') t(j);
--> [{"1": 1}]
--> [null]

SELECT try(CAST(MAP(ARRAY[1],ARRAY[j]) AS map(int,bigint))) FROM (VALUES JSON '1', JSON 'null') t(j);
--! NOT_SUPPORTED holds JSON's null

SELECT CAST(ROW(j) AS row(a bigint)) FROM (VALUES JSON '1', JSON 'null') t(j);
--> [{"a": 1}]
--> [{"a": null}]

-- The errors of SQL/JSON.
SELECT try(json_value(j, 'lax $.a' ERROR ON EMPTY)) FROM (VALUES '{}', '{"a":1}') t(j);
--! NOT_SUPPORTED inside TRY

SELECT try(json_value(j, 'lax $.a' ERROR ON ERROR)) FROM (VALUES '{', '{"a":1}') t(j);
--! NOT_SUPPORTED inside TRY

SELECT try(json_value(j, 'strict $.a' ERROR ON ERROR)) FROM (VALUES '{}', '{"a":1}') t(j);
--! NOT_SUPPORTED inside TRY

SELECT try(json_value(j, 'lax $.a' RETURNING int ERROR ON ERROR)) FROM (VALUES '{"a":"x"}', '{"a":1}') t(j);
--! NOT_SUPPORTED inside TRY

SELECT try(json_query(j, 'lax $.a' ERROR ON EMPTY)) FROM (VALUES '{}', '{"a":1}') t(j);
--! NOT_SUPPORTED inside TRY

SELECT try(json_exists(j, 'strict $.a' ERROR ON ERROR)) FROM (VALUES '{}', '{"a":1}') t(j);
--! NOT_SUPPORTED inside TRY

SELECT try(json_array(j FORMAT JSON)) FROM (VALUES '{', '{"a":1}') t(j);
--! NOT_SUPPORTED inside TRY

SELECT try(json_object(j : 1, 'a' : 2)) FROM (VALUES 'b', 'a') t(j);
--! NOT_SUPPORTED inside TRY

SELECT try(json_object('a' : j FORMAT JSON)) FROM (VALUES '{', '1') t(j);
--! NOT_SUPPORTED inside TRY

SELECT try(json_object(j : 1)) FROM (VALUES NULL, 'a') t(j);
--> [null]
--> ["{\"a\":1}"]

SELECT try(json_query(j, 'lax $.a' RETURNING varchar(2))) FROM (VALUES '{}', '{"a":12345}') t(j);
--> [null]
--> ["12"]
