CREATE TABLE t (id int);

INSERT INTO t VALUES (1);

-- Nothing claims to have undone that.
ROLLBACK;
--! INVALID_ARGUMENT No transaction is open

COMMIT;
--! INVALID_ARGUMENT No transaction is open

SAVEPOINT a;
--! INVALID_ARGUMENT No transaction is open

BEGIN;

SELECT * FROM t;
--> [1]

START TRANSACTION;
--! INVALID_ARGUMENT do not nest

INSERT INTO t VALUES (2);
--! NOT_SUPPORTED INSERT is not supported inside a transaction, and has changed nothing.

EXECUTE IMMEDIATE 'DELETE FROM t';
--! NOT_SUPPORTED turn autocommit on

UPDATE t SET id = 3;
--! NOT_SUPPORTED inside a transaction

TRUNCATE TABLE t;
--! NOT_SUPPORTED inside a transaction

DROP TABLE t;
--! NOT_SUPPORTED inside a transaction

CREATE TABLE u AS SELECT * FROM t;
--! NOT_SUPPORTED inside a transaction

CALL system.rollback_to_snapshot('t', 1);
--! NOT_SUPPORTED inside a transaction

-- The session's own settings are no part of it.
CREATE TEMPORARY VIEW v AS SELECT id + 1 AS n FROM t;

SHOW TABLES LIKE 'u';
--> none

ROLLBACK WORK;

SELECT * FROM v;
--> [2]

-- Savepoints.
BEGIN TRANSACTION ISOLATION LEVEL READ COMMITTED READ WRITE;

SAVEPOINT a;

SAVEPOINT a;

SAVEPOINT b;

ROLLBACK TO A;

RELEASE b;
--! RESOURCE_NOT_FOUND There is no savepoint b.

RELEASE SAVEPOINT a;

ROLLBACK TO SAVEPOINT a;

RELEASE a;

ROLLBACK TO a;
--! RESOURCE_NOT_FOUND There is no savepoint a.

COMMIT AND CHAIN;
--! NOT_SUPPORTED AND CHAIN

END;

-- Plain files have no snapshots.
CREATE TABLE h (id int) USING parquet;

START TRANSACTION READ ONLY;

SELECT count(*) FROM h;
--> [0]

SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;

SELECT count(*) FROM h;
--! NOT_SUPPORTED plain files have no snapshots

SELECT * FROM t;
--> [1]

ABORT;

START TRANSACTION ISOLATION LEVEL SERIALIZABLE;
--! NOT_SUPPORTED Use REPEATABLE READ

START TRANSACTION ISOLATION LEVEL HIGH;
--! SYNTAX_ERROR an isolation level

BEGIN SELECT 1;
--! NOT_SUPPORTED A block of statements

INSERT INTO t VALUES (2);

SELECT count(*) FROM t;
--> [2]
