CREATE TABLE t (id bigint, s varchar, price decimal(5,2), day date, at timestamp(6), tags array(varchar));

PREPARE p FROM INSERT INTO t (day, id, tags) VALUES (?, ?, ?);

DESCRIBE INPUT p;
--> [0, "date"]
--> [1, "bigint"]
--> [2, "array(varchar)"]

PREPARE p FROM SELECT ?, CAST(? AS real), id + ?, upper(?) FROM t
WHERE ? < price AND day BETWEEN ? AND ? AND id IN (?, 2) AND s LIKE ? AND ? AND at > ? LIMIT ?;

DESCRIBE INPUT p;
--> [0, "unknown"]
--> [1, "real"]
--> [2, "bigint"]
--> [3, "varchar"]
--> [4, "decimal(5,2)"]
--> [5, "date"]
--> [6, "date"]
--> [7, "bigint"]
--> [8, "varchar"]
--> [9, "boolean"]
--> [10, "timestamp(6)"]
--> [11, "bigint"]

-- A value must not be cut to the length of what it is compared with, nor fail where TRY_CAST would not.
PREPARE p FROM SELECT CAST('ab' AS varchar(2)) = ?, TIMESTAMP '2024-01-01 00:00:00' < ?, TRY_CAST(? AS integer);

DESCRIBE INPUT p;
--> [0, "varchar"]
--> [1, "timestamp(6)"]
--> [2, "unknown"]

PREPARE p FROM UPDATE t SET price = price + ? WHERE s = ?;

DESCRIBE INPUT p;
--> [0, "decimal(5,2)"]
--> [1, "varchar"]

PREPARE p FROM DELETE FROM t WHERE missing = ?;

DESCRIBE INPUT p;
--! COLUMN_NOT_FOUND missing

START TRANSACTION ISOLATION LEVEL READ UNCOMMITTED, READ WRITE;

PREPARE p FROM INSERT INTO t (id) VALUES (?);

EXECUTE p USING 1;
--! NOT_SUPPORTED INSERT is not supported inside a transaction

COMMIT;

SELECT count(*) FROM t;
--> [0]
