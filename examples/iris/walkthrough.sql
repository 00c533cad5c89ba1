-- Queries a Parquet file where it lies, and copies it into an Iceberg table in the same bucket.
-- With a MinIO server that mc knows as "minio", and catalogs.yaml filled in, in this folder:
--   python generate.py                  (needs PyArrow)
--   mc mb minio/iris && mc cp iris.parq minio/iris/
--   MINIO_SECRET=... tarn apply -f catalogs.yaml
--   tarn sql --dialect trino -f walkthrough.sql
-- Or in place of the last, while `tarn serve --trust-loopback` runs, with Trino's own CLI:
--   trino --server http://localhost:8080 < walkthrough.sql

USE hive;

CREATE SCHEMA IF NOT EXISTS iris WITH (location = 's3a://iris/');

-- The file also has the column date_test, which the table leaves out.
CREATE TABLE IF NOT EXISTS hive.iris.iris_parquet (
  sepal_length DOUBLE,
  sepal_width DOUBLE,
  petal_length DOUBLE,
  petal_width DOUBLE,
  class VARCHAR
) WITH (location = 's3a://iris/', format = 'PARQUET');

USE iceberg;

CREATE SCHEMA IF NOT EXISTS iris WITH (location = 's3a://iris/');

-- Its folder is beneath the Hive table's, which does not read it.
CREATE TABLE IF NOT EXISTS iceberg.iris.iris_parquet (
  sepal_length DOUBLE,
  sepal_width DOUBLE,
  petal_length DOUBLE,
  petal_width DOUBLE,
  class VARCHAR
) WITH (format = 'PARQUET');

insert into iceberg.iris.iris_parquet (select * from hive.iris.iris_parquet);

SELECT class, count(*) AS flowers, round(avg(petal_length), 2) AS petal_length
FROM iceberg.iris.iris_parquet
GROUP BY class
ORDER BY class;
