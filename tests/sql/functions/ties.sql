-- Ties fall as they do in Spark with one partition.
SELECT mode(col, false) FROM VALUES (-10), (0), (10) AS tab(col);
--> [0]

SELECT string(approx_top_k(x)) FROM VALUES (0), (0), (1), (1), (2), (3), (4), (4) AS tab(x);
--> ["[{0, 2}, {4, 2}, {1, 2}, {2, 1}, {3, 1}]"]

SELECT string(approx_top_k(x)) FROM VALUES (1), (NULL), (2) AS tab(x);
--> ["[{2, 1}, {1, 1}, {null, 1}]"]

SELECT mode(int(id) - 50), mode(id * 5000000000), mode(string(id)), mode(id / 10), mode(float(id /
  8)), mode(decimal(id) * 0.05), mode(DATE '2020-01-01' + int(id)), mode(id % 2 = 0) FROM range(1,
  201);
--> [-26, 320000000000, "78", 9.7, 22.25, "0.05", "2020-02-17", false]

SELECT string(approx_top_k(id * 7, 8)), string(approx_top_k(id || 'é😀', 4)), string(approx_top_k(id
  / 10, 4)), string(approx_top_k(decimal(id) * 0.05, 4)) FROM range(200);
--> ["[{0, 1}, {637, 1}, {287, 1}, {1288, 1}, {252, 1}, {966, 1}, {147, 1}, {1127, 1}]", "[{103é😀, 1}, {167é😀, 1}, {69é😀, 1}, {123é😀, 1}]", "[{0.0, 1}, {5.9, 1}, {3.0, 1}, {12.0, 1}]", "[{0.00, 1}, {2.00, 1}, {8.65, 1}, {5.90, 1}]"]

SELECT DISTINCT string(approx_top_k(id * 7, 12) OVER ()) FROM range(45);
--> ["[{0, 1}, {217, 1}, {133, 1}, {14, 1}, {273, 1}, {280, 1}, {70, 1}, {224, 1}, {203, 1}, {147, 1}, {301, 1}, {245, 1}]"]

SELECT id % 2 AS k, mode(id) FROM range(1, 41) GROUP BY k ORDER BY k;
--> [0, 34]
--> [1, 13]

-- Where their order is not known, only a tie is refused.
SELECT mode(array(x)) FROM VALUES (1), (2), (2) AS t(x);
--> [[2]]

SELECT mode(array(x)) FROM VALUES (1), (2) AS t(x);
--! NOT_SUPPORTED Use mode(x, true)
