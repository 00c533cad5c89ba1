CREATE TABLE pay (name STRING, dept INT, amount INT);
INSERT INTO pay VALUES ('a', 1, 10), ('b', 1, 30), ('c', 2, 20), ('d', NULL, 5);

SELECT name FROM pay p WHERE amount > (SELECT avg(amount) FROM pay WHERE dept = p.dept);
--> ["b"]

SELECT name, (SELECT count(*) FROM pay q WHERE q.dept = p.dept AND q.name <> p.name) FROM pay p;
--> ["a", 1]
--> ["b", 1]
--> ["c", 0]
--> ["d", 0]

SELECT name FROM pay p WHERE NOT EXISTS (SELECT * FROM pay q WHERE q.amount > p.amount);
--> ["b"]

SELECT (SELECT amount FROM pay WHERE false);
--> [null]

SELECT (SELECT amount FROM pay);
--! TOO_MANY_ROWS

SELECT (SELECT name, amount FROM pay);
--! TYPE_MISMATCH 1 column

SELECT 1 IN (SELECT dept FROM pay), 7 IN (SELECT dept FROM pay), 2.0 IN (SELECT dept FROM pay), NULL IN (SELECT dept FROM pay WHERE false);
--> [true, false, true, false]

SELECT id FROM range(4) WHERE id NOT IN (SELECT dept FROM pay);
--> none

SELECT name FROM pay WHERE (dept, amount) IN (SELECT dept, max(amount) FROM pay GROUP BY dept);
--> ["b"]
--> ["c"]

-- A row that differs in one column is no match, even if another is NULL.
SELECT id FROM range(4, 7) WHERE (9, id) NOT IN (SELECT dept, amount FROM pay);
--> [4]
--> [6]

-- A subquery above GROUP BY sees the keys, and nothing else.
SELECT dept, (SELECT max(name) FROM pay q WHERE q.dept = p.dept) FROM pay p GROUP BY dept;
--> [1, "b"]
--> [2, "c"]
--> [null, null]

SELECT dept, (SELECT max(name) FROM pay q WHERE q.amount = p.amount) FROM pay p GROUP BY dept;
--! INVALID_GROUPING amount

SELECT (SELECT max(p.amount) FROM range(1)) FROM pay p;
--! NOT_SUPPORTED outer query

SELECT dept FROM pay GROUP BY dept HAVING sum(amount) IN (SELECT id * 20 FROM range(2));
--> [2]

-- CTEs see those before them, and hide tables and outer CTEs.
WITH pay AS (SELECT amount FROM pay WHERE dept = 1), twice(n) AS (SELECT amount * 2 FROM pay)
SELECT a.n, (WITH twice AS (SELECT 0 AS n) SELECT n FROM twice) FROM twice a JOIN twice b USING (n);
--> [20, 0]
--> [60, 0]

WITH a AS (SELECT 1 AS n) (WITH b AS (SELECT n + 1 AS n FROM a) SELECT * FROM b);
--> [2]

WITH a AS (SELECT 1), A AS (SELECT 2) SELECT * FROM a;
--! ALREADY_EXISTS twice

SELECT * FROM (WITH hidden AS (SELECT 1) SELECT * FROM hidden), hidden;
--! TABLE_NOT_FOUND hidden

SELECT * FROM (SELECT 1, 2) t(a);
--! INVALID_ARGUMENT 1 column names for 2 columns
