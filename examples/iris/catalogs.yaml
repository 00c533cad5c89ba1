# Two catalogs on the bucket iris of a MinIO server. Put in its address and your access key.
kind: Catalog
name: hive
defaultTableKind: hive
warehouse: s3://iris/hive
storage:
  endpoint: http://127.0.0.1:9000
  accessKey: YOUR_ACCESS_KEY
  secretKey: {env: MINIO_SECRET}
---
kind: Catalog
name: iceberg
warehouse: s3://iris/iceberg
storage:
  endpoint: http://127.0.0.1:9000
  accessKey: YOUR_ACCESS_KEY
  secretKey: {env: MINIO_SECRET}
