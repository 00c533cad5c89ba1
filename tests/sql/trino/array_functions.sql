-- Subscripts.

SELECT a[1], element_at(a, -1), element_at(a, 3), element_at(a, -4)
FROM (VALUES ARRAY[1, 2, 3], ARRAY[NULL, 5], NULL) t(a);
--> [1, 3, 3, null]
--> [null, 5, null, null]
--> [null, null, null, null]

SELECT a[-1] FROM (VALUES ARRAY[1]) t(a);
--! INVALID_ARGUMENT The index -1 is out of bounds for an array of 1 elements. Here they count from 1

SELECT element_at(a, 0) FROM (VALUES ARRAY[1]) t(a);
--! INVALID_ARGUMENT The index 0 is out of bounds for an array of 1 elements. Here they count from 1.

SELECT m[k]
FROM (VALUES (MAP(ARRAY['a', 'b'], ARRAY[1, NULL]), 'a'), (MAP(ARRAY['b'], ARRAY[NULL]), 'b'),
  (MAP(), NULL), (NULL, 'a')) t(m, k);
--> [1]
--> [null]
--> [null]
--> [null]

SELECT element_at(MAP(ARRAY[0e0, nan()], ARRAY[1, 2]), k) FROM (VALUES -0e0, nan(), 1e0, NULL) t(k);
--> [1]
--> [null]
--> [null]
--> [null]

SELECT element_at(m, k), m[ARRAY[2]]
FROM (VALUES ARRAY[1, 2], ARRAY[3, NULL], NULL) t(k),
  (VALUES MAP(ARRAY[ARRAY[1, 2], ARRAY[2]], ARRAY['a', 'b'])) u(m);
--> ["a", "b"]
--> [null, "b"]
--> [null, "b"]

SELECT MAP(ARRAY[ROW(1, 'a')], ARRAY[1])[ROW(k, 'a')] FROM (VALUES 2) t(k);
--! INVALID_ARGUMENT The map has no such key. Use element_at to get NULL.

SELECT TRY(m['z']), TRY(a[2]), TRY(slice(a, 0, 1)), TRY(MAP(a, ARRAY[1, 2])),
  TRY(MAP(a || a, a || a)), TRY(transform(a, x -> 1 / (x - 1))), transform(a, x -> TRY(1 / (x - 1)))
FROM (VALUES (MAP(ARRAY['a'], ARRAY[1]), ARRAY[1])) t(m, a);
--> [null, null, null, null, null, null, [null]]

SELECT MAP(ARRAY[1], ARRAY[1])[NULL], ARRAY[1][NULL], cardinality(NULL), map_keys(NULL),
  element_at(MAP(ARRAY[1], ARRAY[1]), 1.5), ROW(1, 'a')[2];
--> [null, null, null, null, null, "a"]

-- Slices, and adding elements.

SELECT slice(ARRAY[1, 2, 3], s, n)
FROM (VALUES (1, 0), (2, 9), (-1, 1), (-3, 2), (-4, 2), (4, 1), (NULL, 1), (1, NULL)) t(s, n);
--> [[]]
--> [[2, 3]]
--> [[3]]
--> [[1, 2]]
--> [[]]
--> [[]]
--> [null]
--> [null]

SELECT slice(a, 1, -1) FROM (VALUES ARRAY[1]) t(a);
--! INVALID_ARGUMENT A slice cannot have -1 elements.

SELECT trim_array(a, n)
FROM (VALUES (ARRAY[1, 2], 0), (ARRAY[1, 2], 2), (ARRAY[], 0), (NULL, 1), (ARRAY[1], NULL)) t(a, n);
--> [[1, 2]]
--> [[]]
--> [[]]
--> [null]
--> [null]

SELECT trim_array(a, 2) FROM (VALUES ARRAY[1]) t(a);
--! INVALID_ARGUMENT Cannot trim 2 elements from an array of 1.

SELECT a || x, x || a, concat(a, a, ARRAY[1.5]), reverse(a), ARRAY[a] || a
FROM (VALUES (ARRAY[1, NULL], 2), (ARRAY[], NULL), (NULL, 1)) t(a, x);
--> [[1, null, 2], [2, 1, null], ["1.0", null, "1.0", null, "1.5"], [null, 1], [[1, null], [1, null]]]
--> [null, null, ["1.5"], [], [[], []]]
--> [null, null, null, null, null]

SELECT ARRAY['a'] || 'bcd', ARRAY[] || 1, ARRAY[ROW(1, 'a')] || ROW(2, 'bc');
--> [["a", "bcd"], [1], [{"field0": 1, "field1": "a"}, {"field0": 2, "field1": "bc"}]]

SELECT repeat(x, n) FROM (VALUES ('a', 2), (NULL, 1), ('a', 0), ('a', NULL)) t(x, n);
--> [["a", "a"]]
--> [[null]]
--> [[]]
--> [null]

SELECT repeat(1, n) FROM (VALUES -1) t(n);
--! INVALID_ARGUMENT repeat makes 0 to 10000 elements, not -1.

SELECT repeat(1, n) FROM (VALUES 10001) t(n);
--! INVALID_ARGUMENT repeat makes 0 to 10000 elements, not 10001.

SELECT flatten(a) FROM (VALUES ARRAY[ARRAY[1], ARRAY[], NULL, ARRAY[2, NULL]], ARRAY[], NULL) t(a);
--> [[1, 2, null]]
--> [[]]
--> [null]

SELECT zip(a, b), zip(a, b, a)
FROM (VALUES (ARRAY[1, 2], ARRAY[true]), (ARRAY[], ARRAY[]), (NULL, ARRAY[false])) t(a, b);
--> [[{"field0": 1, "field1": true}, {"field0": 2, "field1": null}], [{"field0": 1, "field1": true, "field2": 1}, {"field0": 2, "field1": null, "field2": 2}]]
--> [[], []]
--> [null, null]

SELECT ngrams(a, 2), ngrams(a, 9), combinations(a, 0), combinations(a, 2), combinations(a, 3)
FROM (VALUES ARRAY[1, 2, NULL, 4], ARRAY[1], ARRAY[], NULL) t(a);
--> [[[1, 2], [2, null], [null, 4]], [[1, 2, null, 4]], [[]], [[1, 2], [1, null], [2, null], [1, 4], [2, 4], [null, 4]], [[1, 2, null], [1, 2, 4], [1, null, 4], [2, null, 4]]]
--> [[[1]], [[1]], [[]], [], []]
--> [[[]], [[]], [[]], [], []]
--> [null, null, null, null, null]

SELECT ngrams(a, 0) FROM (VALUES ARRAY[1]) t(a);
--! INVALID_ARGUMENT An n-gram cannot have 0 elements.

SELECT combinations(a, 6) FROM (VALUES ARRAY[1]) t(a);
--! INVALID_ARGUMENT A combination may have 0 to 5 elements, not 6.

SELECT combinations(sequence(1, 100), 3);
--! INVALID_ARGUMENT The combinations would hold more than 100000 elements.

SELECT array_join(ARRAY[1.5e0, NULL, 1e20], ','), array_join(ARRAY[DATE '2024-01-01', NULL],
  ',', '?'), array_join(ARRAY[true], ','), array_join(ARRAY[NULL], ',', 'x'),
  array_join(ARRAY[TIMESTAMP '2024-01-01 00:00:00.5'], ','), array_join(ARRAY[1], ',', NULL);
--> ["1.5E0,1.0E20", "2024-01-01,?", "true", "x", "2024-01-01 00:00:00.5", null]

SELECT array_sort(shuffle(a)) FROM (VALUES ARRAY[3, NULL, 1, 2], ARRAY[], NULL) t(a);
--> [[1, 2, 3, null]]
--> [[]]
--> [null]

-- Seeking, and sets.

SELECT contains(a, x), array_position(a, x), array_remove(a, x)
FROM (VALUES (ARRAY[1, NULL, 2, 2], 2), (ARRAY[1, NULL], 3), (ARRAY[1], 3), (ARRAY[NULL], NULL),
  (ARRAY[], 1), (ARRAY[], NULL), (NULL, 1)) t(a, x);
--> [true, 3, [1, null]]
--> [null, 0, [1, null]]
--> [false, 0, [1]]
--> [null, null, null]
--> [false, 0, []]
--> [null, null, null]
--> [null, null, null]

SELECT contains(a, x), array_position(a, x), array_remove(a, x)
FROM (VALUES (ARRAY[0e0, nan()], nan()), (ARRAY[1e0, 0e0], -0e0), (ARRAY[NULL, 1e0], 2e0),
  (ARRAY[1e0], NULL)) t(a, x);
--> [false, 0, [0.0, "NaN"]]
--> [true, 2, [1.0]]
--> [null, 0, [null, 1.0]]
--> [null, null, null]

SELECT contains(a, x), array_position(a, x), array_remove(a, x)
FROM (VALUES (ARRAY[ARRAY[1], NULL, ARRAY[1, 2]], ARRAY[1, 2]),
  (ARRAY[ARRAY[1, NULL]], ARRAY[2, 2]), (ARRAY[NULL], ARRAY[1])) t(a, x);
--> [true, 3, [[1], null]]
--> [false, 0, [[1, null]]]
--> [null, 0, [null]]

SELECT contains(a, ARRAY[1, 2]) FROM (VALUES ARRAY[ARRAY[1, NULL], ARRAY[1, 2]]) t(a);
--! NOT_SUPPORTED Seeking among arrays or rows that hold NULL is not supported.

SELECT contains(a, a[2]), array_position(a, a[2]), cardinality(array_distinct(a))
FROM (VALUES ARRAY[MAP(ARRAY[1, 2], ARRAY[3, 4]), MAP(ARRAY[2, 1], ARRAY[4, 3])]) t(a);
--> [true, 1, 1]

SELECT array_distinct(a), array_union(a, b), array_intersect(a, b), array_intersect(b, a),
  array_except(a, b), arrays_overlap(a, b)
FROM (VALUES (ARRAY[3, 1, NULL, 3, NULL], ARRAY[NULL, 1, 3]), (ARRAY[1, NULL], ARRAY[2]),
  (ARRAY[], ARRAY[NULL]), (ARRAY[1], ARRAY[2]), (NULL, ARRAY[1]), (ARRAY[1], NULL)) t(a, b);
--> [[3, 1, null], [3, 1, null], [3, 1, null], [3, 1, null], [], true]
--> [[1, null], [1, null, 2], [], [], [1, null], null]
--> [[], [null], [], [], [], false]
--> [[1], [1, 2], [], [], [1], false]
--> [null, null, null, null, null, null]
--> [[1], null, null, null, null, null]

SELECT array_distinct(a), array_except(a, ARRAY[nan()]), arrays_overlap(ARRAY[a[1]], ARRAY[a[2]]),
  arrays_overlap(ARRAY[a[3]], ARRAY[a[4]]), contains_sequence(a, ARRAY[nan(), NULL])
FROM (VALUES ARRAY[0e0, -0e0, nan(), nan(), NULL]) t(a);
--> [[0.0, "NaN", null], [0.0, null], true, true, true]

SELECT array_distinct(ARRAY[ARRAY[1, NULL], ARRAY[1, NULL]]), arrays_overlap(ARRAY[ARRAY[1, NULL]],
  ARRAY[ARRAY[2, NULL]]), array_union(ARRAY['a'], ARRAY['bc', 'a']), array_union(ARRAY[1],
  ARRAY[1.5]);
--> [[[1, null]], false, ["a", "bc"], ["1.0", "1.5"]]

SELECT arrays_overlap(a, a) FROM (VALUES ARRAY[ARRAY[1, NULL]]) t(a);
--! NOT_SUPPORTED Ordering arrays or rows that hold NULL is not supported.

SELECT contains_sequence(a, b)
FROM (VALUES (ARRAY[1, 1, 2], ARRAY[1, 2]), (ARRAY[1, 3, 2], ARRAY[1, 2]), (ARRAY[], ARRAY[]),
  (ARRAY[1], ARRAY[1, 1]), (NULL, ARRAY[1])) t(a, b);
--> [true]
--> [false]
--> [true]
--> [false]
--> [null]

-- Order.

SELECT array_sort(a), array_min(a), array_max(a)
FROM (VALUES ARRAY[nan(), 2e0, -infinity()], ARRAY[nan()], ARRAY[NULL, 1e0], ARRAY[], NULL) t(a);
--> [["-Infinity", 2.0, "NaN"], "-Infinity", 2.0]
--> [["NaN"], "NaN", "NaN"]
--> [[1.0, null], null, null]
--> [[], null, null]
--> [null, null, null]

SELECT array_sort(a), array_min(a), array_max(a)
FROM (VALUES ARRAY['é', 'z', 'Z'], ARRAY[NULL, 'a'], ARRAY[], NULL) t(a);
--> [["Z", "z", "é"], "Z", "é"]
--> [["a", null], null, null]
--> [[], null, null]
--> [null, null, null]

SELECT array_sort(a), array_min(a), array_max(a)
FROM (VALUES ARRAY[ARRAY[2e0, NULL], ARRAY[nan()], ARRAY[1e0, 2e0]], ARRAY[NULL, ARRAY[1e0]]) t(a);
--> [[[1.0, 2.0], [2.0, null], ["NaN"]], [1.0, 2.0], [2.0, null]]
--> [[[1.0], null], null, null]

SELECT array_sort(a) FROM (VALUES ARRAY[ROW(1, NULL), ROW(1, 2)]) t(a);
--! NOT_SUPPORTED Ordering arrays or rows that hold NULL is not supported.

SELECT array_sort(a, (x, y) -> IF(x < y, 1, IF(x = y, 0, -1))),
  array_sort(a, (x, y) -> IF(x < y, -1, IF(x = y, 0, 1)))
FROM (VALUES ARRAY[3, 1, 2, 5, 4], ARRAY[3, NULL, 2, NULL, 7, 1], ARRAY[], NULL) t(a);
--> [[5, 4, 3, 2, 1], [1, 2, 3, 4, 5]]
--> [[7, null, 2, null, 3, 1], [3, null, 1, 2, null, 7]]
--> [[], []]
--> [null, null]

SELECT array_sort(a, (x, y) -> x - y) FROM (VALUES ARRAY[3, 1]) t(a);
--! INVALID_ARGUMENT The comparator of array_sort gave NULL, or a number that it may not give.

-- Sequences.

SELECT sequence(a, b), sequence(a, b, s)
FROM (VALUES (1, 4, 2), (3, 1, -5), (1, 1, -1), (NULL, 1, 1), (1, 2, NULL)) t(a, b, s);
--> [[1, 2, 3, 4], [1, 3]]
--> [[3, 2, 1], [3]]
--> [[1], [1]]
--> [null, null]
--> [[1, 2], null]

SELECT sequence(a, 1, 0) FROM (VALUES 1) t(a);
--! INVALID_ARGUMENT The step of a sequence cannot be zero.

SELECT sequence(a, 10001) FROM (VALUES 1) t(a);
--! INVALID_ARGUMENT A sequence may have up to 10000 elements.

SELECT cardinality(sequence(1, 10000)), sequence(DATE '2024-03-01', DATE '2024-02-28'),
  sequence(DATE '2024-01-01', DATE '2024-01-20', INTERVAL '7' DAY);
--> [10000, ["2024-03-01", "2024-02-29", "2024-02-28"], ["2024-01-01", "2024-01-08", "2024-01-15"]]

SELECT sequence(a, b, s)
FROM (VALUES (DATE '2024-01-31', DATE '2024-04-29', INTERVAL '1' MONTH),
  (DATE '2024-03-31', DATE '2024-01-31', INTERVAL '-1' MONTH),
  (DATE '2020-02-29', DATE '2022-02-28', INTERVAL '1' YEAR),
  (DATE '2023-03-28', DATE '2023-01-31', INTERVAL '-1' MONTH)) t(a, b, s);
--> [["2024-01-31", "2024-02-29", "2024-03-31"]]
--> [["2024-03-31", "2024-02-29", "2024-01-31"]]
--> [["2020-02-29", "2021-02-28", "2022-02-28"]]
--> [["2023-03-28", "2023-02-28"]]

SELECT sequence(d, DATE '2024-01-03', INTERVAL '36' HOUR) FROM (VALUES DATE '2024-01-01') t(d);
--! INVALID_ARGUMENT A sequence of dates must go in steps of days or months.

SELECT sequence(d, DATE '2024-01-03', INTERVAL '-1' MONTH) FROM (VALUES DATE '2024-01-01') t(d);
--! INVALID_ARGUMENT The step of a sequence, an interval, does not lead from its start to its end.

SELECT sequence(TIMESTAMP '2024-01-31 10:00:00', TIMESTAMP '2024-04-30 09:00:00', INTERVAL '1' MONTH),
  sequence(TIMESTAMP '2024-03-31 10:00:00', TIMESTAMP '2024-02-29 11:00:00', INTERVAL '-1' MONTH),
  sequence(DATE '2024-01-01', TIMESTAMP '2024-01-02 00:00:00.123', INTERVAL '12' HOUR);
--> [["2024-01-31 10:00:00.000000", "2024-02-29 10:00:00.000000", "2024-03-31 10:00:00.000000"], ["2024-03-31 10:00:00.000000", "2024-02-29 10:00:00.000000"], ["2024-01-01 00:00:00.000000", "2024-01-01 12:00:00.000000", "2024-01-02 00:00:00.000000"]]

-- Taking nothing away keeps the elements that repeat.
SELECT array_except(a, b) r FROM (VALUES (ARRAY[5, 5], ARRAY[]), (ARRAY[5, 5, NULL, NULL],
  ARRAY[1])) t(a, b);
--> [[5, 5]]
--> [[5, null]]
