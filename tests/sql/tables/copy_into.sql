-- What COPY INTO refuses. tests/e2e/test_copy_into.py has the files.

CREATE TABLE t (id INT);

COPY INTO t FROM '/no/such/folder' FILEFORMAT = CSV FORMAT_OPTIONS ('delimiter' = ';') COPY_OPTIONS ('force' = 'true');
--! FILE_NOT_FOUND /no/such/folder

COPY INTO t FROM '/no/such/folder' COPY_OPTIONS ('mergeSchema' = 'true');
--! INVALID_ARGUMENT There is no copy option mergeSchema

COPY INTO t FROM '/no/such/folder' COPY_OPTIONS ('changedFiles' = 'replace');
--! INVALID_ARGUMENT fail, skip or load

COPY INTO t FROM (SELECT 1);
--! NOT_SUPPORTED COPY INTO from a query

COPY INTO t FROM '/no/such/folder' FILEFORMAT = CSV PATTERN = '*.csv';
--! NOT_SUPPORTED PATTERN

INSERT INTO t VALUES (1);

ALTER TABLE t CREATE BRANCH audit;

COPY INTO t.branch_audit FROM '/no/such/folder';
--! NOT_SUPPORTED cannot load into a branch

CREATE TABLE plain (id INT) USING parquet LOCATION 'plain';

COPY INTO plain FROM '/no/such/folder';
--! NOT_SUPPORTED is a Hive-style table
