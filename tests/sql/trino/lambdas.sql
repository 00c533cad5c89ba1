-- Lambdas.

SELECT any_match(a, x -> x > 1), all_match(a, x -> x > 1), none_match(a, x -> x > 1)
FROM (VALUES ARRAY[1, 2], ARRAY[NULL, 2], ARRAY[NULL, 1], ARRAY[2], ARRAY[1], ARRAY[], NULL) t(a);
--> [true, false, false]
--> [true, null, false]
--> [null, false, null]
--> [true, true, false]
--> [false, false, true]
--> [false, true, true]
--> [null, null, null]

SELECT any_match(a, x -> 1 / x > 0), all_match(a, x -> 1 / x < 0) FROM (VALUES ARRAY[1, 0]) t(a);
--> [true, false]

SELECT reduce(a, 0, (s, x) -> s + x, s -> s), reduce(a, '', (s, x) -> s || CAST(x AS varchar),
  s -> s), reduce(a, ARRAY[], (s, x) -> x || s, s -> s),
  reduce(a, NULL, (s, x) -> x, s -> coalesce(s, -1)), reduce(a, 0, (s, x) -> s + x / 2e0, s -> s)
FROM (VALUES ARRAY[BIGINT '1', 2], ARRAY[1, NULL], ARRAY[], NULL) t(a);
--> [3, "12", [2, 1], 2, 1.5]
--> [null, null, null, -1, null]
--> [0, "", [], -1, 0.0]
--> [null, null, null, null, null]

SELECT reduce(ARRAY[5, 6, 10], CAST(ROW(0, 0) AS ROW(total double, n integer)),
  (s, x) -> CAST(ROW(s.total + x, s.n + 1) AS ROW(total double, n integer)), s -> s.total / s.n),
  reduce(ARRAY[1.5, 2.5], CAST(0 AS decimal(38, 1)), (s, x) -> s + x, s -> s),
  reduce(ARRAY['abc', 'de'], '', (s, x) -> x, s -> s), reduce(sequence(1, 9), ROW(0, 1),
  (s, x) -> ROW(s[2], s[1] + s[2]), s -> s[1]);
--> [7.0, "4.0", "de", 34]

SELECT reduce(ARRAY[1.5, 2.5], 0, (s, x) -> s + x, s -> s);
--! TYPE_MISMATCH The lambda of reduce must give the type of its state, integer, and not decimal(1

SELECT zip_with(a, b, (x, y) -> ROW(y, x)), transform(a, x -> filter(b, y -> length(y) = x))
FROM (VALUES (ARRAY[1], ARRAY['a', 'bc']), (ARRAY[], ARRAY[]), (NULL, ARRAY['a'])) t(a, b);
--> [[{"field0": "a", "field1": 1}, {"field0": "bc", "field1": null}], [["a"]]]
--> [[], []]
--> [null, null]

SELECT map_filter(m, (k, v) -> v > n), transform_keys(m, (k, v) -> k || 'x'),
  transform_values(m, (k, v) -> ARRAY[v, n]),
  map_entries(map_zip_with(m, MAP(ARRAY['zz', 'a'], ARRAY[7, 8]), (k, x, y) -> coalesce(y, x)))
FROM (VALUES (MAP(ARRAY['a', 'b', 'c'], ARRAY[1, 2, NULL]), 1), (MAP(), 1), (NULL, 1)) t(m, n);
--> [{"b": 2}, {"ax": 1, "bx": 2, "cx": null}, {"a": [1, 1], "b": [2, 1], "c": [null, 1]}, [{"field0": "a", "field1": 8}, {"field0": "b", "field1": 2}, {"field0": "c", "field1": null}, {"field0": "zz", "field1": 7}]]
--> [{}, {}, {}, [{"field0": "zz", "field1": 7}, {"field0": "a", "field1": 8}]]
--> [null, null, null, null]

SELECT transform_keys(m, (k, v) -> 1) FROM (VALUES MAP(ARRAY[1, 2], ARRAY[1, 2])) t(m);
--! INVALID_ARGUMENT Map keys must be unique.

SELECT reduce((SELECT array_agg(v) FROM (VALUES 1, 2) t(v)), (SELECT 10),
  (s, x) -> s + x, s -> s * 2), array_sort((SELECT ARRAY[1, 2]), (x, y) -> y - x),
  (SELECT MAP(ARRAY[1], ARRAY[2]))[(SELECT 1)];
--> [26, [2, 1], 2]

SELECT reduce(array_agg(v) OVER (ORDER BY v), 1, (s, x) -> s * x, s -> s + v)
FROM (VALUES 2, 3) t(v);
--> [4]
--> [9]

SELECT sum(reduce(a, id, (s, x) -> s + x * id, s -> s)), count_if(all_match(a, x -> x < id % 5)),
  sum(array_histogram(transform(a, x -> x % 2))[0]), sum(MAP(a, reverse(a))[0]),
  sum(cardinality(combinations(a, 2)))
FROM (SELECT id, sequence(0, id % 9) AS a FROM UNNEST(sequence(1, 7000)) t(id) WHERE id % 11 <> 3);
--> [319344749, 1412, 17675, 25453, 84841]

-- A lambda and its array may read different queries.
CREATE TABLE tagged AS SELECT * FROM (VALUES (1, ARRAY['a', 'b'], 'a'), (2, ARRAY['b'], 'b'), (3, NULL, 'c'))
  v(id, tags, s);
--> [3]

SELECT id, (SELECT count(*) FROM tagged b WHERE any_match(a.tags, x -> x = b.s)),
  (SELECT count(*) FROM tagged b WHERE any_match(b.tags, x -> x = a.s))
FROM tagged a ORDER BY id;
--> [1, 2, 1]
--> [2, 1, 2]
--> [3, 0, 0]

SELECT a.id, l.joined FROM tagged a CROSS JOIN LATERAL (
  SELECT transform(a.tags, x -> x || b.s || a.s) AS joined FROM tagged b WHERE b.id = 3) l
ORDER BY id;
--> [1, ["aca", "bca"]]
--> [2, ["bcb"]]
--> [3, null]

SELECT id FROM tagged a WHERE EXISTS (SELECT 1 FROM tagged b WHERE b.id <> a.id
  AND any_match(a.tags, x -> any_match(b.tags, y -> y = x AND y = a.s)));
--> [2]

-- The array, or another argument, may be a subquery, a window or an aggregate.
SELECT id, (SELECT count(*) FROM tagged b
    WHERE any_match((SELECT max(tags) FROM tagged), x -> x = a.s AND x = b.s)),
  (SELECT transform((SELECT max(tags) FROM tagged c WHERE c.id = b.id), x -> x || a.s || b.s)
    FROM tagged b WHERE b.id = 1),
  (SELECT reduce(b.tags, (SELECT max(id) FROM tagged c WHERE c.id <= a.id), (n, x) -> n * 10 + a.id + b.id, n -> n)
    FROM tagged b WHERE b.id = 2)
FROM tagged a ORDER BY id;
--> [1, 0, ["aaa", "baa"], 13]
--> [2, 1, ["aba", "bba"], 24]
--> [3, 0, ["aca", "bca"], 35]

SELECT a.id, l.v FROM tagged a CROSS JOIN LATERAL (
  SELECT transform(array_agg(b.s) OVER (ORDER BY b.id), x -> x || a.s || b.s) AS v FROM tagged b WHERE b.id < 3) l
WHERE a.id = 3;
--> [3, ["aca"]]
--> [3, ["acb", "bcb"]]

SELECT id, (SELECT transform((SELECT max(tags) FROM tagged), x -> x || max(b.s) || a.s) FROM tagged b)
FROM tagged a ORDER BY id;
--> [1, ["bca"]]
--> [2, ["bcb"]]
--> [3, ["bcc"]]

-- Only the lambda reads the outer query.
SELECT id, (SELECT transform(ARRAY[10], x -> x + a.id)) FROM tagged a WHERE id = 2;
--> [2, [12]]

SELECT (SELECT any_match(a.tags, x -> x = (SELECT max(s) FROM tagged))) FROM tagged a;
--! NOT_SUPPORTED A lambda cannot hold a subquery.

-- Translations make lambdas of their own, as for a value that is random.
SELECT id, nullif(id + floor(random()), (SELECT min(id) FROM tagged)),
  id + floor(random()) BETWEEN rank() OVER (ORDER BY id DESC) AND 3,
  coalesce(id + floor(random()), 1 / (SELECT min(id) - 1 FROM tagged)),
  regexp_replace(s || CAST(floor(random()) AS varchar), (SELECT '(' || min(s) || ').*' FROM tagged), g -> g[1] || s)
FROM tagged ORDER BY id;
--> [1, null, false, 1.0, "aa"]
--> [2, 2.0, true, 2.0, "b0E0"]
--> [3, 3.0, true, 3.0, "c0E0"]

SELECT a.id, b.id FROM tagged a LEFT JOIN tagged b
  ON b.id + floor(random()) BETWEEN (SELECT max(id) + 1 FROM tagged c WHERE c.id = a.id) AND 2;
--> [1, 2]
--> [2, null]
--> [3, null]

SELECT id FROM tagged a WHERE MAP(ARRAY[s], ARRAY[transform(tags, x -> x || s)]) IN (
  SELECT MAP(ARRAY[s], ARRAY[transform(tags, x -> x || s)]) FROM tagged b WHERE b.id = 2);
--> [2]
