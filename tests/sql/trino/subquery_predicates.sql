-- ANY, SOME and ALL.
SELECT x, x = ALL (SELECT 1 WHERE false), x > ANY (SELECT 1 WHERE false), x <> ALL (VALUES 2, NULL),
  x < ALL (VALUES 2, NULL), x < ANY (VALUES 2, NULL), x = ALL (VALUES 2, NULL),
  x <> SOME (VALUES 2, 2), x = ANY (VALUES 2, 3), x >= ALL (VALUES 1.5, 2.0)
FROM (VALUES 1, 2, 3, NULL) t(x);
--> [1, true, false, null, null, true, false, true, false, false]
--> [2, true, false, false, false, null, null, false, true, true]
--> [3, true, false, null, false, null, false, true, true, true]
--> [null, true, false, null, null, null, null, null, null, null]

SELECT x
FROM (VALUES (1,1),(1,2),(2,5),(2,5)) t(k,x)
WHERE x >= ALL (SELECT y FROM (VALUES (1,1),(1,2),(2,5)) u(j,y) WHERE j = k);
--> [2]
--> [5]
--> [5]

SELECT k, sum(x) > ALL (VALUES 1e0, 4e0), max(s) > ANY (VALUES 'a')
FROM (VALUES (1,1e0,'a'),(2,5e0,'b')) t(k,x,s)
GROUP BY k;
--> [2, true, true]
--> [1, false, false]

-- NaN counts only where it is the only value.
SELECT x, x < ALL (VALUES 2e0, nan()), x > ALL (VALUES 0e0, nan()), x < ANY (VALUES 2e0, nan()),
  x > ANY (VALUES 0e0, NULL), x = ALL (VALUES 1e0, nan()), x <> ANY (VALUES 1e0, nan()),
  x >= ALL (VALUES nan()), x < ALL (VALUES 2e0, NULL), x > ALL (SELECT 1e0 WHERE false)
FROM (VALUES 1e0, nan(), NULL) t(x);
--> [1.0, true, true, true, true, true, false, false, null, true]
--> ["NaN", false, false, false, null, false, true, false, false, true]
--> [null, null, null, null, null, null, null, null, null, true]

-- IN finds NaN and inner NULLs, except as a filter.
SELECT ARRAY[1,NULL] IN (VALUES ARRAY[1,NULL]), ARRAY[1,2] IN (VALUES ARRAY[1,NULL]),
  nan() IN (VALUES nan()), ARRAY[1] IN (VALUES ARRAY[2], NULL);
--> [true, false, true, null]

SELECT a, b, (a,b) IN (SELECT c,d FROM (VALUES (1,NULL),(2,2)) u(c,d))
FROM (VALUES (1,NULL),(1,2),(2,NULL),(2,2)) t(a,b);
--> [1, null, true]
--> [1, 2, false]
--> [2, null, false]
--> [2, 2, true]

SELECT a, b
FROM (VALUES (1,NULL),(1,2),(2,NULL),(2,2)) t(a,b)
WHERE (a,b) IN (SELECT c,d FROM (VALUES (1,NULL),(2,2)) u(c,d));
--> [2, 2]

SELECT a, b
FROM (VALUES (1,NULL),(1,2),(2,NULL),(2,2)) t(a,b)
WHERE (a,b) NOT IN (SELECT c,d FROM (VALUES (1,NULL),(2,2)) u(c,d));
--> [1, 2]
--> [2, null]

SELECT x FROM (VALUES nan(), 1e0) t(x) WHERE x IN (SELECT y FROM (VALUES nan(), 1e0) u(y));
--> [1.0]

SELECT x, x IN (SELECT y FROM (VALUES nan(), 1e0) u(y)) FROM (VALUES nan(), 1e0, 2e0) t(x);
--> ["NaN", true]
--> [1.0, true]
--> [2.0, false]

SELECT x
FROM (VALUES ARRAY[1], ARRAY[2], ARRAY[NULL]) t(x)
WHERE x IN (SELECT y FROM (VALUES ARRAY[1], ARRAY[NULL]) u(y));
--> [[1]]

-- Rows, and a subquery of several columns as one.
SELECT (1,2) = (SELECT 1,2), (SELECT 1 AS a, 2 AS b).b, (SELECT 1, 2 WHERE false) IS NULL,
  r IN (SELECT 1, 2)
FROM (SELECT ROW(1,2) AS r);
--> [true, 2, false, true]

SELECT (1,2) = (1,2), (1,2) < (1,3), (1,NULL) = (1,2), (1,NULL) = (2,2), (1,2) IN ((1,2),(3,4)),
  (1,2) IS DISTINCT FROM (1,NULL), (1,2) BETWEEN (1,1) AND (2,0), (1, 'a') <> (1.0, 'b');
--> [true, true, null, false, true, true, true, true]

SELECT ARRAY[1] < ALL (VALUES ARRAY[2]);
--! NOT_SUPPORTED arrays or rows with ANY or ALL

-- A key of GROUP BY may repeat an item that holds a subquery.
SELECT CASE WHEN n IN (SELECT 1) THEN 'in' ELSE 'out' END kind, count(*)
FROM (VALUES 0, 1, -2, NULL, 4) t(n)
GROUP BY CASE WHEN n IN (SELECT 1) THEN 'in' ELSE 'out' END ORDER BY kind;
--> ["in", 1]
--> ["out", 4]

-- The fields of a row that a subquery gives are named in lower case, even from quotes.
SELECT CAST((SELECT 1 AS Ab, 2 AS "Cd") AS json);
--> ["{\"ab\":1,\"cd\":2}"]

-- A correlated IN is NULL only for a value that is NULL as a whole.
SELECT k, x IN (SELECT y FROM (VALUES (1,ARRAY[1,NULL]), (2,ARRAY[1,2]),(3,NULL),(4,ARRAY[2,2])) u(j,y)
  WHERE j=k) FROM (VALUES (1,ARRAY[1,NULL]),
  (2,ARRAY[1,NULL]),(3,ARRAY[1,2]),(4,ARRAY[1,NULL]),(2,NULL),(5,NULL)) t(k,x) ORDER BY k, 2;
--> [1, false]
--> [2, false]
--> [2, null]
--> [3, null]
--> [4, false]
--> [5, false]

SELECT k, (x,z) IN (SELECT y,w FROM (VALUES (1,1,NULL), (2,1,2),(3,1,NULL),(4,2,2)) u(j,y,w) WHERE j=k) FROM
  (VALUES (1,1,NULL), (2,1,NULL),(3,1,2),(4,1,NULL)) t(k,x,z) ORDER BY k;
--> [1, false]
--> [2, false]
--> [3, false]
--> [4, false]

SELECT k FROM (VALUES (1,1,NULL), (2,1,NULL),(3,1,2),(4,1,NULL)) t(k,x,z) WHERE (x,z) NOT IN (SELECT y,w
  FROM (VALUES (1,1,NULL), (2,1,2),(3,1,NULL),(4,2,2)) u(j,y,w) WHERE j=k) ORDER BY k;
--> [1]
--> [2]
--> [3]
--> [4]

-- Under OR, IN is no filter of its own.
SELECT k FROM (VALUES (1,1,NULL), (3,1,2)) t(k,x,z) WHERE k > 7 OR (x,z) IN (SELECT y,w FROM (VALUES
  (1,NULL), (1,2)) u(y,w)) ORDER BY k;
--> [1]
--> [3]

SELECT k FROM (VALUES (1,nan()), (3,1e0)) t(k,x) WHERE k > 7 OR (k < 5 AND x IN (SELECT y FROM (VALUES
  nan(), 1e0) u(y))) ORDER BY k;
--> [1]
--> [3]
