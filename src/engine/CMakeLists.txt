tarn_layer(engine BATCH_BY_FOLDER
  USES base storage iceberg sql
  LIBRARIES duckdb Arrow::arrow_shared Parquet::parquet_shared roaring::roaring)
