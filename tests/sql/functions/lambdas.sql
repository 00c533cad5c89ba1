-- Lambdas.

SELECT transform(a, x -> x * k), transform(a, (x, i) -> i + k), filter(a, (x, i) -> x > i + k),
  transform(a, 5)
FROM VALUES (array(3, NULL, 1), 1), (array(), 2), (NULL, 3), (array(7), NULL) t(a, k);
--> [[3, null, 1], [1, 2, 3], [3], [5, 5, 5]]
--> [[], [], [], []]
--> [null, null, null, null]
--> [[null], [null], [], [5]]

SELECT transform(a, (x, i) -> transform(x, (y, j) -> array(i, j, y, size(x), k))),
  transform(a, x -> filter(x, x -> x > k))
FROM VALUES (array(array(1, 2), NULL, array(), array(3)), 1) t(a, k);
--> [[[[0, 0, 1, 2, 1], [0, 1, 2, 2, 1]], null, [], [[3, 0, 3, 1, 1]]], [[2], null, [], [3]]]

SELECT exists(a, x -> x > 1), forall(a, x -> x > 1)
FROM VALUES (array(1, 2)), (array(NULL, 2)), (array(NULL, 1)), (array(2)), (array(1)), (array()),
  (NULL) t(a);
--> [true, false]
--> [true, null]
--> [null, false]
--> [true, true]
--> [false, false]
--> [false, true]
--> [null, null]

SELECT exists(a, x -> 1 / x > 0), forall(a, x -> 1 / x < 0) FROM VALUES (array(1, 0)) t(a);
--> [true, false]

SELECT exists(a, x -> 1 / x > 0) FROM VALUES (array(0, 1)) t(a);
--! DIVISION_BY_ZERO Division by zero. Divide by nullif(x, 0) to get NULL.

SELECT aggregate(a, k, (s, x) -> s * 10 + x), reduce(a, '', (s, x) -> concat(x, s)),
  aggregate(a, k, (s, x) -> s + x, s -> coalesce(s, -1))
FROM VALUES (array(1, 2, 3), 0), (array(1, NULL), 1), (array(), 7), (NULL, 1), (array(1),
  NULL) t(a, k);
--> [123, "321", 6]
--> [null, null, -1]
--> [7, "", 7]
--> [null, null, null]
--> [null, "1", -1]

SELECT aggregate(a, named_struct('n', 0, 'total', 0d),
  (s, x) -> named_struct('n', s.n + 1, 'total', s.total + x), s -> s.total / s.n),
  aggregate(a, cast(array() AS array<int>), (s, x) -> array_prepend(s, x)),
  aggregate(a, cast(map() AS map<int, int>), (s, x) -> map_concat(s, map(x, size(s))))
FROM VALUES (array(1, 2, 6)), (array(4)), (NULL) t(a);
--> [3.0, [6, 2, 1], {"1": 0, "2": 1, "6": 2}]
--> [4.0, [4], {"4": 0}]
--> [null, null, null]

SELECT aggregate(a, 0, (s, x) -> s + aggregate(x, s, (u, y) -> u + y * k))
FROM VALUES (array(array(1, 2), array(), array(3)), 2), (array(array(5)), 3) t(a, k);
--> [30]
--> [15]

SELECT aggregate(a, 0, (s, x) -> s + x) FROM VALUES (array(2147483647, 1)) t(a);
--! OVERFLOW Overflow in addition of integer (2147483647 + 1).

SELECT zip_with(a, b, (x, y) -> concat(coalesce(x, 0), y))
FROM VALUES (array(1), array('a', 'b')), (array(1, 2), array('a')), (array(), array()),
  (NULL, array('a')), (array(1), NULL) t(a, b);
--> [["1a", "0b"]]
--> [["1a", null]]
--> [[]]
--> [null]
--> [null]

SELECT map_filter(m, (k, v) -> v > n), transform_keys(m, (k, v) -> concat(k, n)),
  transform_values(m, (k, v) -> array(v, n))
FROM VALUES (map('a', 1, 'b', 2, 'c', NULL), 1), (map(), 1), (NULL, 1) t(m, n);
--> [{"b": 2}, {"a1": 1, "b1": 2, "c1": null}, {"a": [1, 1], "b": [2, 1], "c": [null, 1]}]
--> [{}, {}, {}]
--> [null, null, null]

SELECT transform_keys(m, (k, v) -> v) FROM VALUES (map(1, 1, 2, 1)) t(m);
--! INVALID_ARGUMENT Map keys must be unique.

SELECT transform_keys(m, (k, v) -> v) FROM VALUES (map(1, 1, 2, NULL)) t(m);
--! INVALID_ARGUMENT Map keys can not be NULL.

SELECT map_entries(map_zip_with(a, b, (k, x, y) -> array(k, x, y)))
FROM VALUES (map(2, 20, 1, 10), map(3L, 300, 1L, 100)), (map(), map()), (NULL, map(1L, 1)) t(a, b);
--> [[{"key": 2, "value": [2, 20, null]}, {"key": 1, "value": [1, 10, 100]}, {"key": 3, "value": [3, null, 300]}]]
--> [[]]
--> [null]

SELECT transform(a, x -> 1 / k), exists(a, x -> 1 / k > 0), aggregate(a, 0d, (s, x) -> 1 / k)
FROM VALUES (array(), 0), (NULL, 0), (array(1), 1) t(a, k);
--> [[], false, 0.0]
--> [null, null, null]
--> [[1.0], true, 1.0]

-- Aggregates, windows and subqueries as arguments.

SELECT transform(sort_array(collect_list(v)), x -> x / sum(v)), slice(sort_array(collect_list(v)),
  1, cast(count(*) AS int) - 1), aggregate(collect_list(v), max(v),
  (s, x) -> s + x, s -> s + min(v))
FROM VALUES (1), (3) t(v);
--> [[0.25, 0.75], [1], 8]

SELECT element_at(collect_list(v) OVER (ORDER BY v), row_number() OVER (ORDER BY v)),
  array_remove(array(1, 3), lag(v) OVER (ORDER BY v))
FROM VALUES (1), (3) t(v);
--> [1, null]
--> [3, [3]]

SELECT slice((SELECT array(1, 2, 3)), (SELECT 2), 1), array_remove((SELECT array(1, 2)),
  (SELECT 2)), sequence((SELECT 1), (SELECT 2)), str_to_map('a=1', ',', (SELECT '=')),
  array_contains((SELECT array(1)), (SELECT 1));
--> [[2], [1], [1, 2], {"a": "1"}, true]

-- More rows than fit in a vector.

SELECT sum(aggregate(a, id, (s, x) -> s + x * id)), count_if(exists(a, x -> x = id % 5)),
  sum(size(array_distinct(transform(a, x -> x % 3)))), sum(array_sort(a, (x, y) -> int(y - x))[0]),
  sum(size(map_filter(map_from_arrays(a, a), (k, v) -> v < id % 4))),
  sum(array_max(zip_with(a, slice(a, 2, 3), (x, y) -> x * y + id)))
FROM (SELECT id, sequence(0, id % 9) AS a FROM range(7000) WHERE id % 11 <> 3);
--> [319141749, 4951, 16967, 25446, 8839, 19821517]

SELECT sum(length(aggregate(a, repeat('z', 20), (s, x) -> if(x % 2 = 0, concat(s, id), s)))),
  sum(aggregate(a, array(0L, 1L), (s, x) -> array(s[1], s[0] + s[1]))[1]),
  sum(transform_values(map_from_entries(arrays_zip(a, reverse(a))), (k, v) -> v * id)[1])
FROM (SELECT id, if(id % 13 = 0, NULL, sequence(0, id % 17)) AS a FROM range(7000));
--> [247460, 2567191, 159589810]

SELECT aggregate(sequence(1, 5000), 0L, (s, x) -> s + x),
  size(filter(sequence(1, 5000), (x, i) -> x = i + 1)), array_sort(sequence(1, 300),
  (x, y) -> y - x)[7];
--> [12502500, 5000, 293]

SELECT id, exists(sequence(0, id % 3), x -> x = id % 2), aggregate(sequence(0, id % 4),
  '', (s, x) -> concat(s, id)), aggregate(slice(array(1, 2), 1, int(id % 3)),
  id, (s, x) -> s * 10 + id)
FROM range(8);
--> [0, true, "0", 0]
--> [1, true, "11", 11]
--> [2, true, "222", 222]
--> [3, false, "3333", 3]
--> [4, true, "4", 44]
--> [5, true, "55", 555]
--> [6, true, "666", 6]
--> [7, true, "7777", 77]

SELECT sum(hash(transform(a, (x, i) -> aggregate(slice(a, 1, i), '', (s, y) -> concat(s, x, y, id))))),
  sum(hash(filter(a, x -> forall(a, y -> (x + y + id) % 7 > 0)))), count_if(exists(a, x -> x > k)),
  sum(hash(CASE WHEN k > 2 THEN aggregate(a, array(k), (s, x) -> if(x = k, s, array_append(s, id))) END))
FROM (SELECT id, id % 5 AS k, if(id % 13 = 0, NULL, slice(sequence(0L, 9L), 2, int(id % 6))) AS a FROM range(5000));
--> [172281738916, -1063223883795, 2304, 240700493434]

SELECT sum(hash(map_values(transform_values(m, (k, v) -> v + id)))), sum(m[id % 4]),
  sum(hash(array_insert(array_union(a, array(id)), 2, id))),
  sum(hash(slice(a, -1, 1), array_remove(a, id % 3), flatten(array(a, a)), sort_array(a, false))),
  sum(hash(map_values(map_zip_with(m, map(id % 3, id), (k, x, y) -> coalesce(x, y)))))
FROM (SELECT id, a, map_from_arrays(a, a) AS m FROM (SELECT id, if(id % 13 = 0, NULL, sequence(0, id % 6)) AS a FROM range(5000)) ORDER BY id % 7 LIMIT 6000)
WHERE id % 3 > 0;
--> [170386677907, 3460, 36390085642, -848889293096, 1573748167914]

-- Stored arrays and maps.

CREATE TABLE baskets (id BIGINT, items ARRAY<BIGINT>, prices MAP<BIGINT, BIGINT>);

INSERT INTO baskets
SELECT id, sequence(0, id % 3), map_from_arrays(sequence(0, id % 3), array_repeat(id, int(id % 3) + 1))
FROM range(5000);

SELECT count(*), count_if(aggregate(items, 0L, (s, x) -> s + prices[x]) = id * size(items))
FROM baskets WHERE exists(items, x -> 2 div (x + 1) = 0);
--> [1666, 1666]

-- A lambda may read several queries, beside a subquery, a window or an aggregate.

CREATE TABLE tagged AS
SELECT * FROM VALUES (1, array('a', 'b'), 'a'), (2, array('b'), 'b'), (3, NULL, 'c') v(id, tags, s);

SELECT id, (SELECT count(*) FROM tagged b
    WHERE exists((SELECT max(tags) FROM tagged), x -> x = a.s AND x = b.s)),
  (SELECT aggregate(b.tags, (SELECT max(id) FROM tagged), (n, x) -> n * 10 + a.id + b.id)
    FROM tagged b WHERE b.id = 2),
  (SELECT transform((SELECT max(tags) FROM tagged), x -> x || max(b.s) || a.s) FROM tagged b),
  (SELECT transform(array(10), x -> x + a.id))
FROM tagged a ORDER BY id;
--> [1, 0, 33, ["bca"], [11]]
--> [2, 1, 34, ["bcb"], [12]]
--> [3, 0, 35, ["bcc"], [13]]

SELECT a.id, l.v FROM tagged a, LATERAL (
  SELECT transform(collect_list(b.s) OVER (ORDER BY b.id), x -> x || a.s || b.s) AS v FROM tagged b WHERE b.id < 3) l
WHERE a.id = 3;
--> [3, ["aca"]]
--> [3, ["acb", "bcb"]]

-- Translations make lambdas of their own, as for a value that is random.
SELECT id, nullif(id + int(rand()), (SELECT min(id) FROM tagged)),
  locate((SELECT max(s) FROM tagged), 'cbc', id + int(rand())),
  nullif(id + int(rand()), rank() OVER (ORDER BY id DESC))
FROM tagged ORDER BY id;
--> [1, null, 1, 1]
--> [2, 2, 3, null]
--> [3, 3, 3, 3]
