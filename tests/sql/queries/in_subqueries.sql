-- Where the standard gives NULL, Spark gives false for both IN and NOT IN with a subquery.
CREATE TABLE t AS SELECT id, nullif(id, 3) AS x FROM range(1, 4);

CREATE TABLE u AS SELECT id AS k, nullif(id, 2) AS y FROM range(1, 3);

SELECT id, x IN (SELECT y FROM u), x NOT IN (SELECT y FROM u), NOT (x IN (SELECT y FROM u)), (x IN (SELECT y
  FROM u)) IS NULL, (x NOT IN (SELECT y FROM u)) IS NULL, NOT (x NOT IN (SELECT y FROM u)), NOT NOT (x IN
  (SELECT y FROM u)) FROM t ORDER BY id;
--> [1, true, false, false, false, false, true, true]
--> [2, false, false, false, false, false, false, false]
--> [3, false, false, false, false, false, false, false]

SELECT id, x IN (SELECT k FROM u WHERE k=1), NOT x IN (SELECT k FROM u WHERE k=1), x NOT IN (SELECT y FROM u
  WHERE k>5), x IN (SELECT y FROM u WHERE k>5) FROM t ORDER BY id;
--> [1, true, false, true, false]
--> [2, false, true, true, false]
--> [3, false, false, true, false]

SELECT id, NOT (x IN (SELECT y FROM u) AND id>0), NOT (x IN (SELECT y FROM u) OR id<0), NOT (x NOT IN
  (SELECT y FROM u) OR id<0), NOT (x NOT IN (SELECT y FROM u) AND id>0), x IN (SELECT y FROM u) AND id>0
  FROM t ORDER BY id;
--> [1, false, false, true, true, true]
--> [2, false, false, false, false, false]
--> [3, false, false, false, false, false]

SELECT id, (x IN (SELECT y FROM u)) = false, (x IN (SELECT y FROM u)) = true, (x IN (SELECT y FROM u)) <>
  true, (x IN (SELECT y FROM u)) <=> false, (x IN (SELECT y FROM u)) IS FALSE, (x IN (SELECT y FROM u)) IS
  NOT TRUE, (x IN (SELECT y FROM u)) IS UNKNOWN, (x IN (SELECT y FROM u)) IS NOT FALSE, (x IN (SELECT y FROM
  u)) IS TRUE, (x NOT IN (SELECT y FROM u)) = false, (x NOT IN (SELECT y FROM u)) IS FALSE FROM t ORDER BY
  id;
--> [1, false, true, false, false, false, false, false, true, true, true, true]
--> [2, false, false, false, true, true, true, false, false, false, false, true]
--> [3, false, false, false, true, true, true, false, false, false, false, true]

SELECT id, if(x IN (SELECT y FROM u),1,0), CASE WHEN x NOT IN (SELECT y FROM u) THEN 1 ELSE 0 END,
  coalesce(x IN (SELECT y FROM u), true), int(x IN (SELECT y FROM u)),
  NOT coalesce(x IN (SELECT y FROM u),true), NOT if(x IN (SELECT y FROM u),true,false),
  if(x IN (SELECT y FROM u),false,true) FROM t ORDER BY id;
--> [1, 1, 0, true, 1, false, false, false]
--> [2, 0, 0, false, 0, true, true, true]
--> [3, 0, 0, false, 0, true, true, true]

SELECT id, x IN (SELECT y FROM u WHERE k<=id), x NOT IN (SELECT y FROM u WHERE k<=id) FROM t ORDER BY id;
--> [1, true, false]
--> [2, false, false]
--> [3, false, false]

SELECT id, (x,id) IN (SELECT y,k FROM u), (x,id) NOT IN (SELECT y,k FROM u) FROM t ORDER BY id;
--> [1, true, false]
--> [2, false, false]
--> [3, false, true]

SELECT id FROM t WHERE (x IN (SELECT y FROM u)) IS NULL ORDER BY id;
--> none

SELECT id FROM t WHERE (x IN (SELECT y FROM u)) = false ORDER BY id;
--> none

SELECT id FROM t WHERE (x IN (SELECT y FROM u)) IS FALSE ORDER BY id;
--> [2]
--> [3]

SELECT id FROM t WHERE (x IN (SELECT y FROM u)) IS NOT TRUE ORDER BY id;
--> [2]
--> [3]

SELECT id FROM t WHERE NOT (x IN (SELECT y FROM u) OR id<0) ORDER BY id;
--> none

SELECT id FROM t WHERE NOT (x IN (SELECT y FROM u) AND id>0) ORDER BY id;
--> none

SELECT id FROM t WHERE x NOT IN (SELECT y FROM u) OR id<0 ORDER BY id;
--> none

SELECT id FROM t WHERE NOT coalesce(x IN (SELECT y FROM u), true) ORDER BY id;
--> [2]
--> [3]

SELECT id FROM t WHERE (x,id) NOT IN (SELECT y,k FROM u) ORDER BY id;
--> [3]

SELECT id, x IN (SELECT y FROM u) f, NOT f FROM t ORDER BY id;
--> [1, true, false]
--> [2, false, true]
--> [3, false, true]

SELECT count(x IN (SELECT y FROM u)), count(x NOT IN (SELECT y FROM u)), count_if(x IN (SELECT y FROM u)),
  max(x NOT IN (SELECT y FROM u)) FROM t;
--> [3, 3, 1, false]

SELECT x IN (SELECT y FROM u) f, count(*) FROM t GROUP BY 1 ORDER BY 1;
--> [false, 2]
--> [true, 1]

SELECT id, max(x) IN (SELECT y FROM u), max(x) NOT IN (SELECT y FROM u) FROM t GROUP BY id ORDER BY id;
--> [1, true, false]
--> [2, false, false]
--> [3, false, false]

SELECT NULL IN (SELECT y FROM u), NULL NOT IN (SELECT y FROM u), 5 IN (SELECT y FROM u), 5 NOT IN (SELECT y
  FROM u), cast(NULL as bigint) IN (SELECT k FROM u);
--> [null, null, false, false, null]

SELECT 1 IN (SELECT NULL), 1 NOT IN (SELECT cast(NULL as int)), 1 IN (SELECT * FROM VALUES (2),(NULL)), NULL
  IN (SELECT 1);
--> [false, false, false, null]

SELECT x IN (SELECT * FROM VALUES (1),(NULL)), x NOT IN (SELECT * FROM VALUES (1),(NULL)) FROM VALUES
  (1),(2),(NULL) t(x);
--> [true, false]
--> [false, false]
--> [false, false]

-- Through a column, its answer depends on whether it merges the two queries.
SELECT id, NOT f FROM (SELECT id, x IN (SELECT y FROM u) f FROM t) ORDER BY id;
--! NOT_SUPPORTED may later be negated

SELECT id FROM (SELECT id, x IN (SELECT y FROM u) f FROM t) WHERE NOT f ORDER BY id;
--! NOT_SUPPORTED may later be negated

SELECT id FROM (SELECT id, x IN (SELECT y FROM u) f FROM t) WHERE f = false ORDER BY id;
--! NOT_SUPPORTED may later be negated

CREATE VIEW flags AS SELECT id, x IN (SELECT y FROM u) AS f FROM t;

SELECT id, f FROM flags ORDER BY id;
--> [1, true]
--> [2, false]
--> [3, false]

SELECT id FROM flags WHERE NOT f;
--! NOT_SUPPORTED may later be negated

SELECT id FROM (SELECT id, coalesce(x IN (SELECT y FROM u), false) AS f FROM t) WHERE NOT f ORDER BY id;
--> [2]
--> [3]

SELECT id FROM (SELECT id, id IN (SELECT k FROM u) AS f FROM t) WHERE NOT f;
--> [3]

SELECT id FROM t WHERE NOT CAST(x IN (SELECT y FROM u) AS boolean);
--! NOT_SUPPORTED negated CAST or CASE

SELECT NOT CASE WHEN id > 0 THEN x IN (SELECT y FROM u) ELSE true END FROM t;
--! NOT_SUPPORTED negated CAST or CASE

SELECT if(id > 0, x IN (SELECT y FROM u), true) = false FROM t;
--! NOT_SUPPORTED negated CAST or CASE

SELECT id FROM t WHERE NOT CAST(id IN (SELECT k FROM u) AS boolean);
--> [3]

SELECT CASE x IN (SELECT y FROM u) WHEN false THEN 1 END FROM t;
--! NOT_SUPPORTED with WHEN false

SELECT CASE id IN (SELECT k FROM u) WHEN true THEN 1 WHEN false THEN 0 END FROM t ORDER BY id;
--> [1]
--> [1]
--> [0]
