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
